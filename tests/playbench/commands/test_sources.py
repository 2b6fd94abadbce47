import io
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from rules.drawing.files import FILES, read_files
from rules.versions.variant_files import read_variant
from tests.pictures import MAGENTA, font, picture, share_of, svg, zipped

EXPORT = "export free-table --out v.toml --sheet"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def exported():
    """Returns the ruleset, its rows' pictures, and the names in its text `files`."""
    ruleset = read_variant(Path("v.toml").read_bytes(), "")[1]
    arts = [row.art.partition("#")[:2] for row in ruleset.sheets["cards"]]
    names = [file.name for file in read_files(ruleset.text(FILES))]
    return ruleset, [name * bool(found) for name, found in arts], names


@pytest.mark.parametrize("packed", [True, False], ids=["zip", "folder"])
def test_a_list_comes_with_its_pictures_and_no_bad_one_refuses_it(playbench, packed):
    rows = ["Toad,D:\\art\\red\\ACE.PNG,Gain :fly: now.", "Newt,blue/ace,", "Reed Frog,,"]
    rows += ["Bad,bad.png,", "Gone,gone.png,", "Either,ace.png,"]
    files = {"game/list.csv": "\n".join(["Title,Image,Effect", *rows]), "game/bad.png": "no"}
    pictures = ["red/ace.png", "blue/ace.png", "reed_frog.png", "fly.png", "back.png", "spare.png"]
    files |= {f"game/{name}": picture(color=(n, 0, 0)) for n, name in enumerate(pictures)}
    write({"deck": zipped(files)} if packed else {f"deck/{name}": files[name] for name in files})
    done = playbench(f"{EXPORT} cards=deck")
    ruleset, arts, names = exported()
    assert arts == ["game/red/ace.png", "game/blue/ace.png", "reed_frog.png", "", "", ""]
    assert names == ["game/back.png", "game/fly.png"]
    assert 'shows = "game/back.png"' in ruleset.texts["templates"]
    for words in (
        '"game/bad.png": Left out. This is not',
        'any of "game/',
        'calls for "game/spare.png"',
    ):
        assert words in done.err


def test_files_are_found_beside_the_list_and_the_templates_and_never_above(playbench):
    boxes = '{ kind = "text", shows = "A", font = "Pond" }, { kind = "picture", shows = "frame" }'
    write(
        {
            "list/cards.csv": "name,art,back\nToad,PICS/Toad.png,../secret.png\nNewt,,pics/b.png",
            **dict.fromkeys(["list/pics/toad.png", "list/pics/b.png", "list/Newt.png"], picture()),
            **dict.fromkeys(["secret.png", "look/frame.png", "look/other.png"], picture()),
            "look/t.toml": f"[fronts.Card]\nboxes = [{boxes}]",
            "look/fonts/p.ttf": font(),
            "look/fonts/pb.ttf": font(weight=700),
        }
    )
    done = playbench(f"{EXPORT} cards=list/cards.csv --templates look/t.toml")
    _, arts, names = exported()
    assert (arts, done.status) == (["toad.png", "Newt.png"], 0)
    assert names == ["fonts/p.ttf", "fonts/pb.ttf", "frame.png", "pics/b.png"]


def test_a_file_beside_a_list_is_no_cards_picture_by_chance(playbench):
    write({"cards.csv": "name\nToad\nNewt\nFly", "toad.png": picture(), "misc/newt.png": picture()})
    playbench(f"{EXPORT} cards=cards.csv")
    assert exported()[1] == ["", "", ""]
    write({"newt.png": picture()})
    assert "picture of the card of its name" in playbench(f"{EXPORT} cards=cards.csv").err
    assert list(map(bool, exported()[1])) == [True, True, False]


@pytest.mark.slow
def test_finished_images_make_a_deck_in_their_own_size(playbench):
    image = Image.new("RGB", (825, 1425), "white")
    for x in range(0, 825, 2):
        image.paste("black", (x, 0, x + 1, 1425))
    image.save("fine.png")
    files = {
        "Major/2x Fool.png": Path("fine.png").read_bytes(),
        "Major/back.svg": svg('<rect width="11" height="19" fill="#f0f"/>', "0 0 11 19"),
    }
    write({"deck.zip": zipped(files | {"Tiles/lake.png": picture(size=(90, 90))})})
    done = playbench("export free-table --sheet cards=deck.zip --format png --out cards")
    assert "card_size is tarot" in done.err
    assert Image.open("cards/cards-fool.png").tobytes() == image.tobytes()
    assert share_of(MAGENTA, Image.open("cards/back.png")) > 0.99
    assert Image.open("cards/cards-lake.png").size == (750, 750)


def test_a_column_of_file_names_makes_a_deck(playbench):
    write(
        {
            "list.csv": "File,Qty\na.png,2\nb.png,1",
            **{f"{n}.png": picture(size=(70, 50)) for n in "ab"},
        }
    )
    playbench(f"{EXPORT} cards=list.csv")
    ruleset, arts, _ = exported()
    assert (arts, ruleset.settings.card_size) == (["a.png", "b.png"], "landscape")
    assert 'look = "picture"' in ruleset.texts["templates"]


def test_pictures_that_are_called_like_the_rows_go_to_them(playbench):
    write(
        {
            "cards.csv": "name,text\nToad,Hop.\nNewt,Swim.",
            "art.zip": zipped({"toad.png": picture()}),
        }
    )
    playbench(f"{EXPORT} cards=cards.csv")
    playbench("export v.toml --out v.toml --sheet cards=art.zip")
    assert exported()[1] == ["toad.png", ""]


def test_a_zip_with_nothing_of_use_is_refused(playbench):
    write({"deck.zip": zipped({"cards.xls": b""})})
    done = playbench(f"{EXPORT} cards=deck.zip")
    assert (done.status, 'no picture. It holds "cards.xls"' in done.err) == (2, True)


def test_a_workbooks_own_pictures_go_to_their_rows(playbench):
    book = openpyxl.Workbook()
    for row in ("Name", "Text", "Picture"), ("Toad", "Hop."), ("Newt", "Swim."):
        book.active.append(row)
    book.active.add_image(openpyxl.drawing.image.Image(io.BytesIO(picture())), "C3")
    book.save("cards.xlsx")
    playbench(f"{EXPORT} cards=cards.xlsx")
    assert [*map(bool, exported()[1])] == [False, True]
