"""Exports of a game of plain colored pieces, whose files are read back by other programs."""

import io
import json
import tracemalloc
from itertools import groupby
from types import SimpleNamespace

import pypdfium2
import pytest
from PIL import Image, ImageColor, ImageStat

from cards.export.build import MAX_PIECES, Edition, Printing
from cards.export.choices import Choices
from cards.paint import painting
from cards.paint.low_ink import paled
from rules.drawing.art import each_shape
from rules.drawing.board_faces import board_face
from rules.drawing.faces import MARGIN, POKER, Box, Face, Figure, RichText, Text
from rules.fields import Settings
from rules.loading.registry import games
from rules.problems import Refused
from rules.rulesets import Ruleset, preset

RED, GREEN, BLUE, GOLD = "#ff0000", "#00c000", "#0000ff", "#ffc000"


def face(key, color, copies=1, size=POKER, **more):
    """It has a black square in its top left corner, which shows how it is turned."""
    ground = Figure((Box(0, 0, *size).inset(-MARGIN),), color)
    shapes = (ground, Figure((Box(9, 9, 90, 90),), "#000000"))
    return Face(key, key.split("/")[-1], copies, size, shapes, **more)


def edition(*faces, label="Test v2", rules=()):
    game = SimpleNamespace(
        slug="test",
        name="Test",
        is_blank=False,
        designer_of=lambda ruleset: "the tests",
        faces=lambda ruleset: faces[0]() if any(map(callable, faces)) else iter(faces),
        rulebook=lambda ruleset: list(rules),
    )
    return Edition(label, Ruleset(game, Settings(), {}))


def pdf_of(edition, since=None, **choices):
    Printing(edition, Choices(**choices), since).write_pdf(output := io.BytesIO())
    return pypdfium2.PdfDocument(output.getvalue()), output.getvalue()


def images_on(page):
    """Left, bottom, right and top of each, in points."""
    return [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def places_of(words, page):
    """Searches as a viewer does, and returns the bounds of each hit."""
    text, found = page.get_textpage(), []
    search = text.search(words, match_case=True)
    while hit := search.get_next():
        boxes = [text.get_rect(at) for at in range(text.count_rects(*hit))]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        found.append((min(lefts), min(bottoms), max(rights), max(tops)))
    return found


def seen(page):
    return page.render(scale=0.5).to_pil().convert("RGB")


def where(image, color):
    wanted = ImageColor.getrgb(color)
    bands = [
        band.point(lambda v, w=w: 255 * (abs(v - w) < 30))
        for band, w in zip(image.split(), wanted, strict=True)
    ]
    return Image.merge("RGB", bands).convert("L").point(lambda v: 255 * (v == 255))


@pytest.mark.parametrize(("bleed", "size"), [(False, (750, 1050)), (True, (825, 1125))])
def test_png_files_have_print_size_and_a_bleed_of_their_background(bleed, size):
    cards = edition(face("cards/Ace", RED, 3), face("cards/ACE", GREEN), face("../../up", BLUE))
    files = dict(Printing(cards, Choices(format="png", bleed=bleed)).files())
    assert list(files) == ["cards-ace.png", "cards-ace-2.png", "up.png", "about.txt"]
    image = Image.open(io.BytesIO(files["cards-ace.png"]))
    assert (image.size, image.info["dpi"]) == (size, pytest.approx((300, 300), abs=0.01))
    assert {image.getpixel((0, 0)), image.getpixel((size[0] - 1, size[1] - 1))} == {(255, 0, 0)}
    assert where(image, "#000000").getbbox()[:2] == ((47, 47) if bleed else (9, 9))
    assert "3 × cards-ace.png" in files["about.txt"].decode()
    assert "CC BY-SA" in files["about.txt"].decode()


@pytest.mark.parametrize(("paper", "points"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_nine_poker_cards_fit_a_page_at_true_size_and_share_one_image(paper, points):
    pdf, content = pdf_of(edition(face("cards/Ace", RED, 10)), paper=paper)
    assert (len(pdf), pdf[1].get_size()) == (3, pytest.approx(points, abs=0.01))
    cards, small_print = images_on(pdf[1]), places_of("Test v2", pdf[1])
    assert {(round(r - x, 1), round(t - y, 1)) for x, y, r, t in cards} == {(180, 252)}
    assert len(cards) == len(small_print) == 9
    for card, words in zip(cards, small_print, strict=True):
        assert card[0] < words[0] < words[2] < card[2]
        assert card[1] < words[1] < words[3] < card[1] + 9
    assert content.count(b"/DCTDecode") == 1
    marks = [each.get_bounds() for each in pdf[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    above = {round((x + r) / 2) for x, y, r, _ in marks if y > cards[0][3]}
    assert above == {round(card[side]) for card in cards for side in (0, 2)}


@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize("size", [POKER, (900, 450)])
def test_each_back_lies_behind_its_own_front(size, bleed):
    faces = [face("a/One", RED, 1, size), face("b/Two", GREEN, 1, size)]
    faces += [face("back/b", GOLD, 0, size), face("back", BLUE, 0, size)]
    pdf, _ = pdf_of(edition(*faces), bleed=bleed)
    assert len(pdf) == 4
    width = pdf[3].get_width()
    mirrored = [(width - r, y, width - x, t) for x, y, r, t in images_on(pdf[3])[-2:]]
    # A bleed is one pixel, or 0.24 points, wider on one side.
    assert mirrored == [pytest.approx(each, abs=0.25) for each in images_on(pdf[2])]
    front, behind = seen(pdf[2]), seen(pdf[3]).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    for color, back in ((RED, BLUE), (GREEN, GOLD)):
        box = where(front, color).getbbox()
        middle = ((box[0] + box[2]) // 2, (box[1] + box[3]) // 2)
        assert where(behind, back).getpixel(middle) == 255
        # Turned over like a page, a piece has its top where it was: the corner mark changes sides.
        front_mark, back_mark = (where(side.crop(box), "#000000") for side in (front, behind))
        upright = (box[2] - box[0] > box[3] - box[1]) == (size[0] > size[1])
        flip = Image.Transpose.FLIP_LEFT_RIGHT if upright else Image.Transpose.FLIP_TOP_BOTTOM
        whole = front_mark.transpose(flip).reduce(4).point(lambda v: 255 * (v == 255)).getbbox()
        assert back_mark.getpixel((whole[0] * 4 + 3, whole[1] * 4 + 3)) == 255


def test_a_piece_larger_than_the_paper_is_printed_whole_in_parts():
    pdf, _ = pdf_of(edition(face("board", RED, 1, (4000, 1000))))
    widths = [(box := where(seen(page), RED).getbbox())[2] - box[0] for page in list(pdf)[1:]]
    assert widths == pytest.approx([2000 / 300 * 72 / 2] * 2, abs=2)


def test_only_what_changed_is_printed_and_the_rest_is_taken_out():
    old = edition(face("c/Same", RED, 2), face("c/Edited", GREEN), face("c/Fewer", BLUE, 3))
    new = edition(face("c/Same", RED, 3), face("c/Edited", GOLD), face("c/Fewer", BLUE, 1))
    printing = Printing(new, Choices(format="png"), old)
    assert [(piece.title, piece.copies) for piece in printing.pieces] == [
        ("Same", 1),
        ("Edited", 1),
    ]
    assert printing.take_out == ["1 × Edited (c)", "2 × Fewer (c)"]
    assert "Take out\n1 × Edited (c)\n2 × Fewer (c)" in dict(printing.files())["about.txt"].decode()
    assert len(images_on(pdf_of(new, old)[0][1])) == 2


def test_a_new_back_changes_every_card_that_has_it():
    old, new = (edition(face("c/One", RED, 2), face("back", back, 0)) for back in (BLUE, GOLD))
    assert Printing(new, Choices(), old).count == 2
    assert Printing(new, Choices(), new).count == 0


def numbered(count, changed=-1):
    def one(n):
        return face(f"c/{n}", f"#{n:04x}{'ff' if n == changed else '11'}", 1 + (n == 0), (120, 168))

    return [*map(one, range(count)), face("back", BLUE, 0, (120, 168))]


def test_changing_one_card_of_100_draws_one_card():
    assert Printing(edition(*numbered(100)), Choices()).painted >= 100
    assert Printing(edition(*numbered(100, 57), label="Test v3"), Choices()).painted == 1


def test_faces_are_not_all_in_memory_at_once():
    def heavy():
        for n in range(40):
            yield Face(f"c/{n}", "", 1, (9, 9), (Text(" " * 500_000, Box(0, 0, 9, 9), 9, RED),))

    Printing(edition(heavy), Choices())
    tracemalloc.start()
    Printing(edition(heavy), Choices())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * 500_000 / 4


def test_tabletop_simulator_finds_each_card_where_its_id_points():
    faces = numbered(75)
    files = dict(Printing(edition(*faces), Choices(format="tts")).files("http://site/"))
    [deck] = json.loads(files["saved-object.json"])["ObjectStates"]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert (deck["Name"], len(deck["DeckIDs"]), len(deck["CustomDeck"])) == ("DeckCustom", 76, 2)
    assert "CC BY-SA" in deck["Description"]
    for card in deck["ContainedObjects"]:
        number, place = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        assert (sheet["NumWidth"] <= 10, sheet["NumHeight"] <= 7) == (True, True)
        assert sheet["BackURL"].removeprefix("http://site/") in files
        image = Image.open(io.BytesIO(files[sheet["FaceURL"].removeprefix("http://site/")]))
        row, column = divmod(place, sheet["NumWidth"])
        spot = (
            (column + 0.5) / sheet["NumWidth"] * image.width,
            (row + 0.85) / sheet["NumHeight"] * image.height,
        )
        assert image.getpixel(spot) == pytest.approx((0, int(card["Nickname"]), 0x11), abs=2)


def saved_object(*faces):
    printing = Printing(edition(*faces), Choices(format="tts"))
    files = dict(printing.files())
    return json.loads(files["saved-object.json"])["ObjectStates"], files, printing.warnings


def place_in(files, card, side):
    number, place = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(number)]
    image = Image.open(io.BytesIO(files[sheet[side]]))
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    row, column = divmod(place, sheet["NumWidth"])
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def test_a_deck_with_own_backs_and_landscape_cards_stays_one_deck():
    tall, wide = (210, 300), (300, 210)
    [deck], files, warnings = saved_object(
        face("c/Tall", RED, 2, tall, back="one", pile="Pond"),
        face("c/Wide", GREEN, 1, wide, back="two", pile="Pond"),
        face("one", BLUE, 0, tall),
        face("two", GOLD, 0, wide),
    )
    assert (deck["Nickname"], deck["Transform"]["scaleZ"], warnings) == ("Pond", 0.286, [])
    assert [sheet["UniqueBack"] for sheet in deck["CustomDeck"].values()] == [True]
    cards = deck["ContainedObjects"]
    assert [card.get("SidewaysCard", False) for card in cards] == [False, False, True]
    for card, colors in zip(cards[1:], ((RED, BLUE), (GREEN, GOLD)), strict=True):
        for side, color in zip(("FaceURL", "BackURL"), colors, strict=True):
            image = place_in(files, card, side)
            assert (image.size, where(image, color).getpixel((100, 200))) == (tall, 255)
            assert where(image, "#000000").getpixel((160 if "SidewaysCard" in card else 50, 50))


def test_a_deck_of_two_shapes_is_parted_with_a_notice():
    decks, _, warnings = saved_object(
        face("c/Disc", RED, 2, (210, 210), cut="round", pile="Pond"),
        face("c/Hex", RED, 2, (200, 230), cut="hex", pile="Pond", zoom=2),
    )
    shapes = [
        (deck["CustomDeck"].popitem()[1]["Type"], deck["Transform"]["scaleZ"]) for deck in decks
    ]
    assert shapes == [(4, 0.2), (3, 0.438)]
    assert warnings == ['"Pond" has pieces of 2 sizes or shapes, and each makes a deck of its own.']


def test_about_says_each_fronts_back_and_size():
    small, large = (118, 118), (236, 118)
    faces = [face("c/A", RED, 1, small, back="x", cut="round"), face("c/B", RED, 1, large)]
    faces += [face("x", BLUE, 0, small, cut="round"), face("back", BLUE, 0, large)]
    about = dict(Printing(edition(*faces), Choices(format="png")).files())["about.txt"].decode()
    assert "The back of each front\nc-a.png: x.png\nc-b.png: back.png\n" in about
    assert "10 × 10 mm, round: c-a.png, x.png\n20 × 10 mm: c-b.png, back.png\n" in about


def test_a_disc_does_not_take_the_image_of_a_tile_with_the_same_shapes():
    shapes = (Figure((Box(0, 0, 120, 120),), RED), RichText((), Box(0, 0, 9, 9), 9, RED))
    faces = [Face(cut, cut, 1, (120, 120), shapes, cut=cut) for cut in ("square", "round")]
    files = dict(Printing(edition(*faces), Choices(format="png")).files())
    corners = [Image.open(io.BytesIO(files[f"{each.key}.png"])).getpixel((2, 2)) for each in faces]
    assert corners == [(255, 0, 0), (255, 255, 255)]


def test_a_piece_that_only_grew_has_changed():
    old, new = (edition(face("c/Map", RED, 1, (120, 120), zoom=zoom)) for zoom in (1, 2))
    assert Printing(new, Choices(), old).count == 1


@pytest.mark.parametrize(("ground", "darker"), [("#ffffff", True), ("#101040", False)])
def test_small_print_has_no_plate_and_shows_on_any_ground(ground, darker):
    pdf, _ = pdf_of(edition(face("c/A", ground, 1, (300, 300))))
    [(left, bottom, right, top)] = places_of("Test v2", pdf[1])
    crop = left, bottom, pdf[1].get_width() - right, pdf[1].get_height() - top
    label = pdf[1].render(scale=4, crop=crop).to_pil().convert("L")
    plain, stat = ImageColor.getcolor(ground, "L"), ImageStat.Stat(label)
    assert stat.median[0] == pytest.approx(plain, abs=4)
    assert abs(stat.extrema[0][not darker] - plain) > 120


def test_a_cards_words_can_be_found_and_small_print_keeps_off_them():
    def card(key, top):
        words = Text(f"Bog {key}", Box(0, top, 300, 40), 30, "#000000")
        return Face(f"c/{key}", key, 1, (300, 300), (words,))

    cards = edition(card("Toad", 20), card("Newt", 260))
    page = pdf_of(cards)[0][1]
    toad, newt = images_on(page)
    [found], [label] = places_of("Bog Newt", page), places_of("Test v2", page)
    assert newt[0] < found[0] < found[2] < newt[2]
    assert newt[1] < found[1] < found[3] < newt[1] + 10
    assert toad[0] < label[0] < toad[2]
    assert places_of("Test v2", pdf_of(cards, small_print=False)[0][1]) == []


def test_a_sheet_of_large_pieces_stays_within_4096_pixels():
    boards = [face(f"b/{n}", RED, 1, (3000, 900)) for n in range(2)]
    files = dict(Printing(edition(*boards), Choices(format="tts")).files())
    sizes = [Image.open(io.BytesIO(files[name])).size for name in files if name.startswith("sheet")]
    assert [max(size) for size in sizes] == [4096]


def test_too_many_pieces_are_refused_before_any_is_painted():
    with pytest.raises(Refused, match="limit of 10,000"):
        Printing(edition(face("c/Many", RED, MAX_PIECES + 1)), Choices())


@pytest.mark.parametrize("game", games().values(), ids=lambda game: game.slug)
def test_low_ink_saves_more_than_half_and_keeps_all_text(game):
    first = next(iter(game.faces(preset(game))))

    def ink(each):
        return 255 - ImageStat.Stat(painting.paint(each).image.convert("L")).mean[0]

    def words(each):
        return [shape.text for shape in each_shape(each.shapes) if isinstance(shape, Text)]

    assert ink(paled(first)) < ink(first) / 2
    assert words(paled(first)) == words(first)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_low_ink_keeps_a_boards_cells_apart(grid):
    board = board_face("boards/Bank", "Bank", grid, (3, 2), printed_cell=60)
    image = painting.paint(paled(board)).image.convert("L")
    across = [image.getpixel((x, 30)) < 160 for x in range(10, image.width - 40)]
    assert sum(dark for dark, _ in groupby(across)) >= 2
