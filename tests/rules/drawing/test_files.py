import csv
import io
import random
from contextlib import suppress

import pytest

from rules.drawing.called_files import Called
from rules.drawing.card_images import list_of_images, size_for
from rules.drawing.file_names import Finder
from rules.drawing.files import (
    FILES,
    MAX_FONTS,
    File,
    file_in,
    font_named,
    picture_named,
    read_files,
    tidy_name,
    with_files,
    write_files,
)
from rules.drawing.font_styles import Style
from rules.drawing.sizes import size_named
from rules.problems import Refused
from rules.sheets.columns import Column
from rules.versions.merging import merged

PATHS = ["art/Bog Toad.png", "red/ace.png", "blue/ace.png", "blue/two.png", "Épée.JPG", "-1.png"]
PATHS += ["1-1.png", "pad.png", "pad.svg", "old/art/Bog Toad.png"]


def key(number):
    return f"{number:032x}"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("bog toad", "art/Bog Toad.png"),
        ("C:\\Users\\me\\art\\BOG_TOAD.PNG", "art/Bog Toad.png"),
        ("https://example.org/x/Bog%20Toad.png?raw=1", "art/Bog Toad.png"),
        ("BogToad.psd", "art/Bog Toad.png"),
        ("old/art/bog-toad", "old/art/Bog Toad.png"),
        ("./red/ace", "red/ace.png"),
        ("e\u0301pe\u0301e.jpg", "Épée.JPG"),
        ("epee", "Épée.JPG"),
        ("pad", "pad.svg"),
        ("pad.png", "pad.png"),
        *((typed, "") for typed in ("ace.png", "red/two.png", "1", "+1", "11", "", "art")),
    ],
)
def test_a_name_finds_the_file_that_is_meant(typed, found):
    assert Finder(PATHS).find(typed) == found


def test_a_folder_called_like_a_cell_tells_two_files_apart():
    assert Finder(PATHS).find("ace.png", ["Ace", "Blue"]) == "blue/ace.png"
    many = Finder(f"cards/{number}/front.png" for number in range(99))
    assert many.find("front", ["77"]) == many.find("77/front.png") == "cards/77/front.png"


def test_a_family_gives_its_styles():
    weights = {"Light": 300, "Regular": 400, "Bold": 700, "Black": 900}
    fonts = [File(f"P-{n}.ttf", key(w), Style("Pond Sans", w, w)) for n, w in weights.items()]
    fonts += [File("P-It.ttf", key(1), Style("Pond Sans", italic=True))]
    fonts += [File("V[wght].ttf", key(2), Style("Reed", 100, 900)), File("reed.png", key(3))]
    text = FILES.checked(write_files(fonts))

    def styles(name):
        return [font_named(text, name, bold, italic) for italic in (0, 1) for bold in (0, 1)]

    assert styles("pond sans") == styles("fonts/p-regular.ttf") == [key(400), key(700), key(1), ""]
    assert styles("P-Light")[:2] == [key(300), key(700)]
    assert styles("P-Black")[:2] == [key(900)] * 2
    assert styles("Reed") == [key(2), key(2), "", ""]
    assert (styles("Comic"), picture_named(text, "Reed")) == ([""] * 4, key(3))


def test_the_text_has_limits_and_a_format():
    fonts = [File(f"{n}.ttf", key(n), Style("F")) for n in range(MAX_FONTS + 1)]
    text, left_out = with_files("", fonts)
    assert (len(read_files(text)), left_out) == (MAX_FONTS, fonts[-1:])
    long, left_out = with_files("", (File(f"{n:0150}", key(n)) for n in range(600)))
    assert (FILES.checked(long), bool(left_out)) == (long, True)
    for bad, words in [
        (write_files(fonts), "41 fonts, over the limit of 40"),
        ("format = 2", 'line 1: .*format 1, not "2"'),
        ("format = 1\nsword.svg", "line 2: .*like FILE#ID"),
    ]:
        with pytest.raises(Refused, match=words):
            FILES.checked(bad)


def test_two_peoples_files_are_merged_by_file():
    def data(**files):
        text = write_files(File(name, key(number)) for name, number in files.items())
        return {"format": 2, "game": "x", "settings": {}, "sheets": {}, "texts": {"files": text}}

    start = data(a=1, b=1, c=1, z=1)
    both, clashes = merged(start, data(a=2, c=2, m=1, z=2), data(a=3, b=1, n=1, z=1))
    assert (both, clashes) == (data(a=3, c=2, m=1, n=1, z=2), ["The file a is yours"])


def test_names_are_found_in_cells_and_templates():
    columns = [Column("kind", "Type", "label"), Column("b", "B", "back"), Column("n", "N", "note")]
    rows = [{"kind": "Bog", "b": "reeds", "n": "x.png", "text": "{Type}: :fly: [Toad] {G}"}]
    boxes = '{ kind = "picture", shows = "{art} or f/{Type}.png" }, { kind = "text", font = "P" }'
    (called := Called()).add_cells(rows, columns)
    called.add_templates(f'[icons]\nG = "leaf"\n[fronts.A]\nboxes = [{boxes}]', rows, columns)
    surely = dict.fromkeys(["reeds", "fly", "G", "leaf", "f/Bog.png"], True)
    assert (called.pictures, [*called.fonts]) == (surely | {"Toad": False}, ["P"])


def cards(*paths):
    rows = csv.DictReader(io.StringIO(list_of_images(paths)[0].decode()))
    return [" | ".join(filter(None, (row[key] for key in row if key != "art"))) for row in rows]


def test_finished_images_make_a_list():
    assert cards(
        "d/card10.png", "d/card2.jpg", "d/card2.png", "d/Back.PNG", "d/Fight Back.png"
    ) == [f"{name} | 1 | d/Back.PNG" for name in ("card2", "card10", "Fight Back")]
    assert cards("3x Toad.png", "Newt[face,2].png", "Newt[back].png", "Fly x4.png", "2x2.png") == [
        *("2x2 | 1", "Toad | 3", "Fly | 4", "Newt | 2 | Newt[back].png")
    ]
    assert cards(
        "A/x_front.png", "A/x_back.png", "A/y.png", "B/y.png", "B back.png", "back.png"
    ) == [*("x front | 1 | A | A/x_back.png", "y | 1 | A | back.png", "y | 1 | B | B back.png")]
    assert cards("fronts/1.png", "fronts/2.png", "backs/1.png", "backs/all.png") == [
        *("1 | 1 | backs/1.png", "2 | 1 | backs/all.png")
    ]


@pytest.mark.parametrize(
    ("pixels", "size"),
    [
        ((744, 1039), "poker"),
        ((300, 420), "poker"),
        ((868, 1500), "tarot"),
        ((525, 750), "mini"),
        ((1500, 1071), "landscape"),
        ((825, 1125), "poker"),
        ((816, 1110), "63x88"),
        ((825, 825), "square"),
        ((850, 1150), "72x97.4"),
        ((200, 400), "53.1x106.3"),
    ],
)
def test_an_images_proportions_give_a_size(pixels, size):
    assert size_for(pixels) == size


def test_any_names_give_a_text_that_reads_back_and_a_list():
    rng = random.Random(2)
    bits = [*"aé/\\ .#_-[],3x:{}%\n\x00\u2028=", "back", "face", ".png", key(7), " font 4 italic "]
    for _ in range(300):
        names = [tidy_name("".join(rng.choices(bits, k=rng.randint(0, 9)))) for _ in range(4)]
        files = [File(name, key(number)) for number, name in enumerate(names)]
        assert {*read_files(FILES.checked(write_files(files)))} <= {*files}
        assert file_in(files[0].line) == files[0]
        assert Finder(names).find(names[0]) in (*names, "")
        assert 0 < len(cards(*names)) <= 4
        Called().add_cells([{"text": " ".join(names)}], [])
        size_named(size_for((rng.randint(1, 3000), rng.randint(1, 3000))))
        with suppress(Refused):
            picture_named(FILES.checked("".join(rng.choices(bits, k=9))), names[0])
