from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cards.jobs import renderings
from cards.paint.painting import fingerprint
from rules.drawing.printed import illustrated_faces
from rules.loading.registry import games
from rules.rulesets import preset
from simulations.models import Job
from tests.pictures import picture
from tests.variants.test_versions import HEADER, submit
from variants.models import Version
from variants.presets import preset_version
from variants.versions import add_version, freezable


def page(name, version):
    return reverse(name, args=[version.variant_id, version.number])


def test_a_form_that_was_open_during_another_save_joins_it_in(designer, version, co_designer):
    theirs = version.ruleset.changed({"ties": "nobody", "turn_limit": 50})
    add_version(version.variant, theirs, co_designer, parent=version)
    mine = {"seen": 1, "set-stack_size": "2", "set-turn_limit": "60"}
    told = designer.get(submit(designer, page("edit-version", version), **mine)["Location"]).text
    settings = version.variant.newest().ruleset.settings
    assert (settings.ties, settings.stack_size, settings.turn_limit) == ("nobody", 2, 60)
    assert "Turn limit is your 60, not their 50" in told


def test_changes_that_cannot_be_played_together_are_both_kept_apart(designer, version, owner):
    add_version(version.variant, version.ruleset.changed({"stack_size": 1, "siblings": 2}), owner)
    second = add_version(
        version.variant, version.ruleset.changed({"stack_size": 6, "siblings": 2}), owner
    )
    base = version.variant.versions.get(number=2)
    saved = submit(designer, page("edit-version", base), **{"seen": 2, "set-siblings": "1"})
    assert "cannot be played" in designer.get(saved["Location"]).text
    assert version.variant.newest().ruleset.settings.stack_size == 1
    assert Version.objects.get(pk=second.pk).ruleset.settings.stack_size == 6


@pytest.mark.slow
def test_saves_at_the_same_moment_all_end_up_in_the_newest_version(sites):
    first = sites[0].post(
        "/variants",
        name="Race",
        base="shape-duel",
        sheets={
            "characters": [
                {"name": "Orb", "edges": 0, "symmetry": 1, "age": 1, "reciprocal": 1, "copies": 40}
            ]
        },
    )
    changes = {"stack_size": 2, "turn_limit": 77, "ties": "nobody", "defense_formula": "product"}
    assert sites[1].token

    def save(turn, name):
        path = f"/variants/{first['variant_id']}/versions"
        return sites[turn % 2].post(path, base=first["id"], settings={name: changes[name]})

    with ThreadPoolExecutor(4) as pool:
        saved = sorted(pool.map(save, range(4), changes), key=lambda each: each["number"])
    assert [each["number"] for each in saved] == [2, 3, 4, 5]
    assert saved[-1]["data"]["settings"] == first["data"]["settings"] | changes


def test_any_two_versions_compare_and_an_old_one_comes_back(designer, version, owner):
    first, *rest = version.ruleset.sheets["characters"]
    rows = {"characters": [first.model_copy(update={"age": 77}), *rest]}
    second = add_version(version.variant, version.ruleset.changed({"turn_limit": 9}), owner)
    third = add_version(version.variant, second.ruleset.changed(sheets=rows), owner, parent=second)
    for each in (version, third):
        renderings.draw(each.rendering.pk)
    differs = designer.get(
        page("diff", second), {"since": version.pk, "to": 3}, follow=True
    ).context["differs"]
    [row] = differs["rows"]
    assert list(map(str, differs["settings"])) == ["Turn limit 1000 → 9"]
    assert str(row["change"]) == f"{first.name}: age {first.age} → 77"
    assert len({designer.get(row[side]["preview"]).content for side in ("old", "new")}) == 2

    designer.post(page("go-back", version))
    back = version.variant.newest()
    assert (back.number, back.data, back.parent) == (4, version.data, third)
    assert "Run a quick simulation" in designer.get(back.get_absolute_url()).text
    designer.post(page("quick-simulation", back))
    assert [part.version for part in Job.objects.get().parts.all()] == [third, back]


@pytest.mark.parametrize("game", games().values(), ids=lambda game: game.slug)
def test_freezing_keeps_the_pieces_and_frees_them_of_the_seed(designer, owner, game):
    standard = preset_version(game, "standard")
    told = designer.post(page("freeze", standard), follow=True).text
    if not freezable(preset(game)):
        assert "nothing to freeze" in told
        return
    frozen = Version.objects.get(variant__owner=owner).ruleset
    before, after = (
        sorted((fingerprint(face), face.copies) for face in illustrated_faces(each))
        for each in (standard.ruleset, frozen.changed({"layout_seed": 12345}))
    )
    assert (after, freezable(frozen)) == (before, [])


def test_a_file_is_previewed_against_the_rows_in_the_form(designer, version):
    def preview(text):
        url = reverse("read-sheet", args=[version.variant_id, 1, "characters"])
        file = SimpleUploadedFile("deck.csv", (HEADER + text).encode())
        return designer.post(
            url, {"file": file, "rows": f"{HEADER}A,1,1,1,1,9\nB,1,1,1,1,9\n"}
        ).json()

    changes = preview("A,2,1,1,1,9\nC,1,1,1,1,9\n")["changes"]
    assert [each["text"] for each in changes] == ["A: edges 1 → 2", "C: added", "B: removed"]
    problems = preview("A,x,1,1,1,9\nC,1,1,y,1,9\n")["problems"]
    assert [(each["row"], each["column"]) for each in problems] == [(2, "edges"), (3, "age")]
    assert version.variant.versions.count() == 1


def test_art_outlasts_a_spreadsheet_and_a_variant_file(designer, version, settings, tmp_path):
    art = designer.post("/api/v1/art", {"file": SimpleUploadedFile("Orb.png", picture())}).json()[
        "art"
    ]
    rows = {"rows-characters": f"{HEADER.strip()},art\nOrb,1,1,1,1,9,images/orb.PNG\n"}
    submit(designer, page("edit-version", version), uploads=art, **rows)
    submit(designer, page("edit-version", version.variant.newest()), note="Again", **rows)
    newest = version.variant.newest()
    assert (newest.number, newest.ruleset.sheets["characters"][0].art[-33:]) == (3, art[-33:])
    file = designer.get(page("variant-file", newest)).content

    settings.MEDIA_ROOT = tmp_path
    designer.post("/variants/import/", {"file": SimpleUploadedFile("v.toml", file)})
    imported = Version.objects.latest("pk")
    assert imported != newest
    designer.post("/variants/import/", {"file": SimpleUploadedFile("v.toml", file)})
    assert Version.objects.latest("pk") == imported
    assert designer.get(page("variant-file", imported)).content == file


def test_pictures_of_one_name_stay_on_their_own_rows(designer, version):
    def uploaded(color):
        file = SimpleUploadedFile("image.png", picture(color=color))
        return designer.post("/api/v1/art", {"file": file}).json()["art"]

    def save(uploads, **arts):
        lines = "".join(f"{name},1,1,1,1,9,{art}\n" for name, art in arts.items())
        fields = {"rows-characters": f"{HEADER.strip()},art\n{lines}", "uploads": uploads}
        submit(designer, page("edit-version", version.variant.newest()), **fields)
        return [row.art for row in version.variant.newest().ruleset.sheets["characters"]]

    red, blue = uploaded("red"), uploaded("blue")
    assert save(f"{red}\n{blue}", A=red, B=blue) == [red, blue]
    assert save("", B="image.png", A="image.png", C="image.png") == [blue, red, "image.png"]
