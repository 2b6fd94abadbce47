import json
import os
import subprocess
import zipfile
from pathlib import Path
from urllib.request import url2pathname

import pypdfium2
import pytest
from PIL import Image

from tests.cards.export.test_build import images_on
from tests.pictures import MAGENTA, picture, share_of
from tests.sites import PLAYBENCH
from variants import pictures

DECK = "name,edges,symmetry,age,reciprocal,copies,art\nOrb,0,1,2,3,6,{}\nCube,4,1,2,3,6,\n"
SMALL = "export shape-duel --sheet characters=deck.csv"


@pytest.fixture(autouse=True)
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text(DECK.format(""))


def test_a_variant_file_carries_its_art_to_a_machine_that_never_saw_it(playbench, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/orb.png").write_bytes(picture())
    (tmp_path / "deck.csv").write_text(DECK.format("art\\orb.png"))
    assert playbench(f"{SMALL} --format variant --out mine.toml").status == 0
    (tmp_path / "art/orb.png").unlink()
    env = os.environ | {"PLAYBENCH_CACHE": "elsewhere", "PLAYBENCH_DATA": "data"}
    line = "export mine.toml --format png --bleed --out cards"
    done = subprocess.run([*PLAYBENCH, *line.split()], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr, Path("data").exists()) == (0, "", False)
    with Image.open("cards/characters-orb.png") as card:
        assert (card.size, share_of(MAGENTA, card) > 0.2) == ((825, 1125), True)
    assert playbench("export mine.toml --format variant --out again/mine.toml").status == 0
    assert Path("again/mine.toml").read_text() == Path("mine.toml").read_text()


def test_a_sheet_cannot_name_a_picture_outside_its_folder(playbench, tmp_path):
    (tmp_path / "private.png").write_bytes(picture())
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent/deck.csv").write_text(DECK.format("../private.png"))
    playbench("export shape-duel --sheet characters=sent/deck.csv --format variant --out v.toml")
    assert "[art]" not in Path("v.toml").read_text()


def test_a_pdf_of_what_changed_names_what_to_take_out(playbench):
    playbench(f"{SMALL} --format variant --out old.toml")
    Path("deck.csv").write_text(DECK.format("").replace("Cube,4", "Cube,5"))
    done = playbench(f"{SMALL} --format pdf --changed-from old.toml --no-backs --out new.pdf")
    assert (done.out, done.err) == ("new.pdf\n", "Take out 6 × Cube (characters).\n")
    assert len(pypdfium2.PdfDocument("new.pdf")) == 2


def test_a_saved_object_points_at_the_files_beside_it_and_a_zip_holds_the_images(playbench):
    playbench(f"{SMALL} --format tts --out table")
    [deck] = json.loads(Path("table/saved-object.json").read_text())["ObjectStates"]
    assert Path(url2pathname(deck["CustomDeck"]["1"]["FaceURL"].removeprefix("file://"))).is_file()
    playbench(f"{SMALL} --format png --out cards.zip")
    names = ["characters-orb.png", "characters-cube.png", "back.png", "about.txt"]
    assert zipfile.ZipFile("cards.zip").namelist() == names


@pytest.mark.parametrize(
    ("kind", "out", "file"),
    [
        ("csv", "sheets", "sheets/characters.csv"),
        ("csv", "a.csv", "a.csv"),
        ("ods", "a.ods", "a.ods"),
    ],
)
def test_exported_sheets_give_the_same_variant(playbench, kind, out, file):
    assert playbench(f"{SMALL} --format {kind} --out {out}").out == f"{file}\n"
    playbench(f"{SMALL} --format variant --out a/v.toml")
    playbench(f"export shape-duel --sheet characters={file} --format variant --out b/v.toml")
    assert Path("a/v.toml").read_text() == Path("b/v.toml").read_text()


@pytest.mark.parametrize(("out", "start"), [("a.TOML", 'name = "a"'), ("a.tsv", "name\tedges")])
def test_a_files_ending_stands_for_its_format(playbench, out, start):
    assert playbench(f"{SMALL} --out {out}").out == f"{out}\n"
    assert Path(out).read_text("utf-8-sig").startswith(start)


def test_an_option_of_another_format_is_refused(playbench):
    done = playbench(f"{SMALL} --format csv --bleed --out x")
    assert (done.status, done.err) == (2, "playbench: --bleed is only for png and pdf.\n")


def test_a_picture_is_decoded_once_until_its_file_changes(playbench, tmp_path, monkeypatch):
    decoded, store = [], pictures.stored_picture
    monkeypatch.setattr(pictures, "stored_picture", lambda *a: decoded.append(1) or store(*a))
    (tmp_path / "deck.csv").write_text(DECK.format("orb.png"))
    written = []
    for size in ((41, 40), (41, 40), (40, 41)):
        (tmp_path / "orb.png").write_bytes(picture(size=size))
        playbench(f"{SMALL} --out v.toml")
        written.append(Path("v.toml").read_text())
    assert (len(decoded), written[0] == written[1], written[1] == written[2]) == (2, True, False)


@pytest.mark.slow
def test_a_pdf_takes_a_layout_an_offset_and_a_rulebook_with_pictures(playbench, tmp_path):
    (tmp_path / "list.csv").write_text("name\nImp\n")
    (tmp_path / "map.png").write_bytes(picture(size=(600, 200)))
    (tmp_path / "coin.png").write_bytes(picture(size=(20, 20)))
    (tmp_path / "rules.md").write_text("Pay :coin:.\n\n![](map.png)\n\n![](gone.png)")
    line = "export free-table --sheet cards=list.csv --set card_size=30x40 --out a.pdf"
    done = playbench(f"{line} --rules rules.md --back-offset -1.5 2")
    assert (done.err.count("is missing"), done.err.count('"gone.png" is missing')) == (1, 1)
    pdf = pypdfium2.PdfDocument("a.pdf")
    assert "-1.5 mm right and 2 mm down" in pdf[1].get_textpage().get_text_range()
    assert [round(right - left) for left, _, right, _ in images_on(pdf[2])] == [11, 288]
    playbench(f"{line} --layout single")
    trims = [page.get_trimbox() for page in pypdfium2.PdfDocument("a.pdf")]
    assert trims == [pytest.approx((9, 9, 94, 122.3), abs=0.2)] * 2


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--back-offset 7 0", "from -6 to 6"),
        ("--back-offset nan 0", "from -6 to 6"),
        ("--back-offset 1 1 --no-backs", "does not go with --no-backs"),
        ("--layout fold-over --no-backs", "does not go with --layout fold-over"),
        ("--layout single --format png", "only for pdf"),
    ],
)
def test_print_flags_that_cannot_be_followed_are_refused(playbench, flags, why):
    done = playbench(f"{SMALL} --out a.pdf {flags}")
    assert (done.status, why in done.err) == (2, True)
