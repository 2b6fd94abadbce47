import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.game import Preset
from rules.loading.registry import game_named, games
from tests.tiers import slow_unless
from variants.models import Variant, Version
from variants.presets import preset_version, store_presets

HEADER = "name,edges,symmetry,age,reciprocal,copies\n"


def submit(client, url, **changes):
    """Post a version's form as a browser would: with what the page showed, and these changes."""
    shown = {field.name: field.value() for field in client.get(url).context["form"]}
    kept = {name: value for name, value in shown.items() if value not in (None, False)}
    return client.post(url, kept | changes)


@pytest.fixture
def edit(client, owner, version):
    client.force_login(owner)
    url = reverse("edit-version", args=[version.variant_id, 1])
    return lambda **changes: submit(client, url, **changes)


def upload(text):
    return {"file-characters": SimpleUploadedFile("characters.csv", text.encode("cp1252"))}


@pytest.mark.parametrize(
    ("slug", "name"),
    [
        pytest.param(slug, name, marks=slow_unless(name == game.standard_preset))
        for slug, game in games().items()
        for name in game.presets
    ],
)
def test_an_untouched_form_saves_the_same_rules(client, owner, slug, name):
    base = preset_version(game_named(slug), name)
    client.force_login(owner)
    saved = submit(client, reverse("fork-version", args=[base.variant_id, 1]), name="Mine")
    assert saved.status_code == 302, saved.context["form"].errors
    mine = Version.objects.get(variant__owner=owner)
    # A game that is begun from a starter stands on its own.
    parent = None if slug == "workshop" else base
    assert (mine.data, mine.number, mine.parent) == (base.data, 1, parent)


def test_saving_adds_a_version_and_leaves_the_old_one(edit, version):
    edit(**upload(HEADER + "Café,4,4,9,2,9\n"), **{"set-stack_size": "4"})
    new = version.variant.newest()
    assert (new.number, new.data["settings"]["stack_size"]) == (2, 4)
    assert [row["name"] for row in new.data["sheets"]["characters"]] == ["Café"]
    assert Version.objects.get(pk=version.pk).data == version.data
    with pytest.raises(TypeError, match="never changes"):
        new.save()


def test_errors_are_named_and_all_that_was_typed_is_kept(edit, version):
    typed = {"note": "Why", "set-stack_size": "x", "rows-characters": HEADER + "Typed,1,1,1,1,9\n"}
    page = edit(**upload(HEADER + "Square,four,4,9,2,9\n"), **typed)
    form = page.context["form"]
    assert form.errors.keys() == {"file-characters", "set-stack_size"}
    assert form.errors["file-characters"][0].startswith("characters.csv, row 2, column edges")
    assert {name: form[name].value() for name in typed} == typed
    assert "Square,4,4" in edit(**upload(HEADER + "Square,4,4,9,2,9\n"), **typed).text
    assert version.variant.versions.count() == 1


def test_rules_that_nobody_could_play_are_refused(edit):
    assert "the deck has 6" in str(edit(**{"set-stack_size": "4"}).context["form"].errors)


def test_a_designers_text_stays_text(client, edit, version):
    markup = "<b>&amp;</b>"
    edit(**upload(f"{HEADER}{markup},4,4,9,2,9\n"), note=markup)
    Variant.objects.update(name=markup)
    for url in ("/", version.variant.get_absolute_url(), "/admin/variants/version/"):
        page = client.get(url).text
        assert markup not in page
        assert "&lt;b&gt;&amp;amp;" in page


@pytest.mark.django_db
def test_a_changed_preset_gets_a_new_version(monkeypatch):
    store_presets()
    store_presets()
    assert Version.objects.count() == sum(len(game.presets) for game in games().values())
    game = game_named("shape-duel")
    monkeypatch.setattr(game, "presets", {"standard": Preset("", {"stack_size": 2})})
    versions = preset_version(game, "standard").variant.versions.order_by("number")
    assert [each.ruleset.settings.stack_size for each in versions] == [3, 2]
