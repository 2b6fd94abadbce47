import io
import json
import os

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.drawing.files import FILES, file_in, read_files, uploads_of
from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.pictures import font, picture, svg, zipped
from variants import supplies
from variants.fonts import font_name, font_path
from variants.importing import edited, import_variant
from variants.models import Version
from variants.packing import variant_file
from variants.pictures import is_stored, picture_name
from variants.uploads import clear_unused
from variants.versions import create_variant

LIST = "Title,Image,Effect\nToad,toad,Gain :fly: now.\nNewt,newt.png,Swim away.\n"


@pytest.fixture
def blank(owner):
    return create_variant(owner, "Pond", preset(game_named("free-table")))


def sent(client, address, files, **fields):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(address, {"file": uploads, **fields}).json()


def saved(client, version, path, files):
    answer = sent(client, f"/api/v1/versions/{version.pk}/{path}", files)
    return Version.objects.get(pk=answer["version_id"]), " ".join(answer["notices"])


def names(ruleset):
    return [file.name for file in read_files(ruleset.text(FILES))]


def test_the_api_takes_a_zip_and_then_more_files(designer, blank):
    files = {"cards.csv": LIST, "a/Toad.png": picture(), "a/fly.png": picture(color="red")}
    first, notices = saved(
        designer, blank, "sheets/cards", {"d.zip": zipped(files | {"x.png": "no"})}
    )
    toad, newt = first.ruleset.sheets["cards"]
    assert (toad.art[:9], newt.art, names(first.ruleset)) == (
        "Toad.png#",
        "newt.png",
        ["a/fly.png"],
    )
    assert '"x.png": Left out.' in notices
    assert '"newt.png"' in notices

    colors = {"toad.png": "green", "newt.png": "blue", "fly.png": "black", "frame.png": "gold"}
    second, notices = saved(
        designer, first, "files", {n: picture(color=c) for n, c in colors.items()}
    )
    assert not uploads_of(first.ruleset).keys() & uploads_of(second.ruleset).keys()
    assert names(second.ruleset) == ["a/fly.png", "frame.png"]
    assert notices == '"frame.png": Kept, though nothing calls it yet.'


def test_a_handful_of_images_makes_a_deck(designer, blank):
    files = {f"{name}.png": picture(size=(55, 95), color=name) for name in ("red", "blue")}
    version, notices = saved(designer, blank, "sheets/cards", files | {"back.png": picture()})
    assert [(row.name, row.back) for row in version.ruleset.sheets["cards"]] == [
        *(("blue", "back.png"), ("red", "back.png"))
    ]
    assert (version.ruleset.settings.card_size, names(version.ruleset)) == ("tarot", ["back.png"])
    assert "card_size is tarot" in notices


def test_images_with_a_print_shops_bleed_are_cards_of_the_cut_size(designer, blank):
    version, notices = saved(designer, blank, "sheets/cards", {"a.png": picture(size=(600, 825))})
    assert version.ruleset.settings.card_size == "mini"
    assert "mini cards with a bleed" in notices
    assert "proportions" not in notices


def test_a_list_with_no_picture_column_keeps_its_pictures_when_it_comes_again(designer, blank):
    files = {"cards.csv": b"Title,Cost\nToad,1\n", "toad.png": picture()}
    first, _ = saved(designer, blank, "sheets/cards", files)
    second, _ = saved(designer, first, "sheets/cards", {"cards.csv": b"Title,Cost\nToad,2\n"})
    assert second.ruleset.sheets["cards"][0].art == first.ruleset.sheets["cards"][0].art != ""


def test_files_past_the_time_or_the_quota_are_left_out(designer, blank, settings, monkeypatch):
    files = {"cards.csv": LIST.encode(), "toad.png": picture(color=(1, 2, 77))}
    settings.ART_MB = 0
    assert "limit of 0 MB" in saved(designer, blank, "sheets/cards", files)[1]
    monkeypatch.setattr("variants.api.files.MAX_SECONDS", -1)
    address = f"/api/v1/versions/{blank.pk}/files"
    assert f"over {supplies.MAX_SECONDS} seconds" in str(sent(designer, address, files))


@pytest.mark.slow
def test_fonts_and_icons_are_charged_kept_and_carried(designer, owner, blank):
    files = {"p.woff": font("Kept", flavor="woff"), "dot.svg": svg('<circle r="33"/>')}
    version, _ = saved(designer, blank, "files", files)
    spare = file_in(sent(designer, reverse("upload"), {"s.ttf": font("Spare")})["files"][0]["line"])
    icon, kept = read_files(version.ruleset.text(FILES))
    stored = [picture_name(icon.id), font_name(kept.id), font_name(spare.id)]
    for name in stored:
        os.utime(default_storage.path(name), (0, 0))
    clear_unused()
    assert [*map(default_storage.exists, stored)] == [True, True, False]
    assert {*owner.uploads.values_list("picture", flat=True)} == {icon.id, kept.id}

    content = b"".join(variant_file("Pond", version.ruleset)[0])
    for name in stored:
        default_storage.delete(name)
    assert import_variant(owner, io.BytesIO(content), "pond.toml").data == version.data
    assert is_stored(icon.id)
    assert font_path(kept.id)


def test_a_thumbnail_is_for_its_sender_and_those_who_see_its_version(designer, stranger, blank):
    def status(version, key=""):
        address = reverse("thumbnail", args=[version.variant_id, version.number, file.id])
        return designer.get(address, {"key": key}).status_code

    [answer] = sent(designer, reverse("upload"), {"a.png": picture()}, path="x/a.png")["files"]
    file = file_in(answer["line"])
    version, _ = saved(designer, blank, "files", {"a.png": picture()})
    assert [status(blank), status(blank, answer["key"]), status(version)] == [404, 200, 200]
    designer.force_login(stranger)
    own = create_variant(stranger, "Own", blank.ruleset)
    assert (file.name, status(version), status(own, answer["key"])) == ("x/a.png", 404, 404)


def test_the_form_learns_where_its_uploads_belong(designer):
    lines = [f"{name}.png#{number:032}" for number, name in enumerate(("toad", "fly", "spare"))]
    rows = [["name", "text", "art"], ["Toad", ":fly:", ""], ["Newt", "", "newt.png"], ["", "", ""]]
    fields = {"rows": json.dumps(rows), "sent": "\n".join(lines), "text-files": ""}
    answer = designer.post(reverse("place-uploads"), fields).json()
    assert (answer["arts"], answer["missing"]) == ([lines[0], "newt.png", ""], ["newt.png"])
    assert answer["files"] == f"format = 1\n{lines[1]}"
    for bad in ("[1,2]", "[[1],[2]]", "{", "[" * 9999):
        assert designer.post(reverse("place-uploads"), {"rows": bad}).status_code == 422


def test_a_save_keeps_the_uploads_that_are_called_by_then():
    base = preset(game_named("free-table"))
    lines = [
        f"{name}.png#{number:032}" for number, name in enumerate(("a/x", "b/x", "fly", "idle"))
    ]
    rows = base.game.sheets[0].read(b"name,text,art\nA,:fly:,b/x.png\nB,,a/x\n").all_rows
    ruleset = edited(base, {}, {"cards": rows}, {}, lines)
    assert ([row.art for row in ruleset.sheets["cards"]], names(ruleset)) == (
        lines[1::-1],
        ["fly.png"],
    )


def test_a_picture_called_back_is_the_back_of_new_templates_that_have_none():
    texts = {"templates": '# Mine\n[fronts.A]\nlook = "clean"', "files": f"back.png#{1:032}"}
    text = edited(preset(game_named("free-table")), {}, {}, texts).texts["templates"]
    assert "# Mine" in text
    assert 'shows = "back.png"' in text
