"""Where fronts and backs lie, in every layout and at any size."""

import random
from itertools import combinations

import pypdfium2
import pytest
from PIL import Image
from pydantic import ValidationError

from cards.export.booklet.measures import crossing
from cards.export.build import Printing
from cards.export.choices import MAX_OFFSET, Choices
from cards.export.grids import EDGE, PAPERS, best_grid
from rules.drawing.faces import POKER
from rules.problems import Refused
from tests.cards.export.test_build import BLUE, RED, edition, face, images_on, pdf_of, where

MM = 72 / 25.4
FLIPS = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM


def on_paper(spot, x, y):
    """Where a point of a face, measured from its middle, lands."""
    for _ in range(spot.turns % 4):
        x, y = -y, x
    return spot.center[0] + x, spot.center[1] + y


@pytest.mark.parametrize("folded", [False, True])
def test_at_any_size_each_point_of_a_back_meets_its_front_and_nothing_overlaps(folded):
    rng, tried = random.Random(1), set()
    for _ in range(300):
        size, paper = (
            (rng.randint(300, 2400), rng.randint(300, 2400)),
            rng.choice([*PAPERS.values()]),
        )
        grid = best_grid(size, paper, rng.random() < 0.5, folded)
        fronts, axis = grid.fronts(), grid.fold or 0
        for front in fronts:
            tried.add((grid.fold, grid.turned))
            x, y = rng.uniform(-0.5, 0.5) * size[0], rng.uniform(-0.5, 0.5) * size[1]
            # Turned over like a page, a piece keeps its top, and swaps its left and right.
            behind = list(on_paper(grid.behind(front), -x, y))
            behind[axis] = paper[axis] - behind[axis]
            assert behind == pytest.approx(on_paper(front, x, y))
        spots = [*fronts, *map(grid.behind, fronts if folded else ())]
        room = [side + grid.gap - 1e-6 for side in grid.piece]
        for spot in spots:
            assert all(
                abs(spot.center[n] - paper[n] / 2) + room[n] / 2 <= paper[n] / 2 - EDGE
                for n in (0, 1)
            )
        for one, other in combinations(spots, 2):
            assert any(abs(one.center[n] - other.center[n]) >= room[n] for n in (0, 1))
    assert len(tried) == (4 if folded else 2)


@pytest.mark.parametrize("paper", PAPERS)
def test_four_poker_cards_fit_a_folded_sheet(paper):
    assert len(best_grid(POKER, PAPERS[paper], False, folded=True).fronts()) == 4


def two_sided(size, copies=1, **more):
    return edition(face("c/One", RED, copies, size, **more), face("back", BLUE, 0, size, **more))


def rendered(page, scale=0.5):
    return page.render(scale=scale).to_pil().convert("RGB")


@pytest.mark.parametrize(
    ("size", "cut", "bleed"),
    [
        (POKER, "", False),
        ((1050, 750), "", True),
        ((1400, 1300), "", False),
        ((480, 554), "hex", True),
    ],
)
def test_a_folded_sheet_has_each_back_upright_behind_its_front(size, cut, bleed):
    pdf, content = pdf_of(two_sided(size, cut=cut), layout="fold-over", bleed=bleed)
    assert (len(pdf), b"/Simplex" in content) == (2, True)
    grid = best_grid(size, PAPERS["a4"], bleed, folded=True)
    sheet, spot = rendered(pdf[1]), grid.fronts()[0]
    folded = sheet.transpose(FLIPS[grid.fold])

    def seen_at(image, x, y):
        return tuple(round(each * 0.12) for each in on_paper(spot, x, y)), image

    left, top = 55 - size[0] / 2, 55 - size[1] / 2
    for (at, image), color in (
        (seen_at(sheet, 0, 0), RED),
        (seen_at(folded, 0, 0), BLUE),
        (seen_at(sheet, left, top), "#000000"),
        (seen_at(folded, -left, top), "#000000"),
    ):
        assert where(image, color).getpixel(at) == 255


def test_a_piece_too_large_to_fold_gets_its_back_on_the_next_page():
    pdf, _ = pdf_of(two_sided((200, 280), zoom=10), layout="fold-over")
    assert "too large to fold" in pdf[0].get_textpage().get_text_range()
    assert [bool(where(rendered(page, 0.1), BLUE).getbbox()) for page in pdf][1:] == [False, True]


def test_a_piece_in_parts_has_its_back_in_mirrored_parts():
    pdf, _ = pdf_of(two_sided((400, 300), zoom=10))
    sides = [rendered(page, 0.2) for page in list(pdf)[2:]]
    marked = [where(each.reduce(8), "#000000").getbbox() is not None for each in sides]
    assert marked == [True, False, False, True]


def test_an_offset_moves_only_the_backs_and_their_trim_box():
    rng, cards = random.Random(2), two_sided((450, 300), copies=3)
    plain, _ = pdf_of(cards)
    for _ in range(5):
        right, down = (rng.uniform(-MAX_OFFSET, MAX_OFFSET) for _ in "xy")
        moved, _ = pdf_of(cards, back_offset_x=right, back_offset_y=down)
        assert images_on(moved[2]) == images_on(plain[2])
        before, after = ([*images_on(pdf[3]), pdf[3].get_trimbox()] for pdf in (plain, moved))
        for old, new in zip(before, after, strict=True):
            shift = [(b - a) / MM for a, b in zip(old, new, strict=True)]
            assert shift == pytest.approx([right, -down] * 2, abs=0.01)


@pytest.mark.parametrize("offset", [MAX_OFFSET + 0.1, -50, float("nan")])
def test_an_offset_has_limits(offset):
    with pytest.raises(ValidationError):
        Choices(back_offset_y=offset)


def test_the_first_sheet_measures_the_offset():
    pdf, _ = pdf_of(two_sided((300, 300)), back_offset_x=2, back_offset_y=-1)

    def middles(page):
        boxes = [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        return [((x + right) / 2, (y + top) / 2) for x, y, right, top in boxes]

    cross, (*ticks, ring) = middles(pdf[0])[-1], middles(pdf[1])
    assert cross[0] == pytest.approx(crossing(PAPERS["a4"])[0] * 0.24, abs=0.01)
    shows_through = pdf[1].get_width() - cross[0], cross[1]
    assert ring == pytest.approx((shows_through[0] + 2 * MM, shows_through[1] + MM), abs=0.02)
    steps = list(range(-MAX_OFFSET, MAX_OFFSET + 1))
    assert [(x - shows_through[0]) / MM for x, _ in ticks[::2]] == pytest.approx(steps, abs=0.01)
    assert [(shows_through[1] - y) / MM for _, y in ticks[1::2]] == pytest.approx(steps, abs=0.01)


@pytest.mark.parametrize("bleed", [False, True])
def test_a_sheets_trim_box_follows_its_outer_cuts(bleed):
    pdf, _ = pdf_of(two_sided((600, 600), copies=5), bleed=bleed)
    for page in list(pdf)[2:]:
        lefts, bottoms, rights, tops = zip(*images_on(page)[-5:], strict=True)
        printed = min(lefts), min(bottoms), max(rights), max(tops)
        assert page.get_bleedbox() == pytest.approx(printed, abs=0.15)
        inward = [b - a for a, b in zip(page.get_bleedbox(), page.get_trimbox(), strict=True)]
        assert inward == pytest.approx([9 * bleed] * 2 + [-9 * bleed] * 2, abs=0.01)


def test_a_print_shop_gets_each_face_alone_at_its_own_size():
    faces = [face("a/One", RED, 2, (300, 450)), face("back", BLUE, 0, (300, 450))]
    faces += [face("b/Map", RED, 1, (200, 100), cut="board", zoom=3)]
    pdf, _ = pdf_of(edition(*faces), layout="single")
    sizes = [(72, 108)] * 4 + [(144, 72)] * 2
    assert [page.get_trimbox() for page in pdf] == [(9, 9, 9 + w, 9 + h) for w, h in sizes]
    assert [page.get_bleedbox() for page in pdf] == [(0, 0, 18 + w, 18 + h) for w, h in sizes]
    corners = [rendered(page, 2).getpixel((-1, -1)) for page in pdf]
    red, blue, white = (255, 0, 0), (0, 0, 255), (255, 255, 255)
    assert corners == [pytest.approx(each, abs=5) for each in (red, blue, red, blue, red, white)]
    assert "CC BY-SA" in pdf.get_metadata_dict()["Subject"]
    with pytest.raises(Refused, match="no piece that is new since Test v2"):
        Printing(edition(*faces), Choices(layout="single"), edition(*faces))


@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize(("cut", "size"), [("round", (472, 472)), ("hex", (354, 409))])
def test_a_disc_or_a_hex_has_a_line_to_cut_along(cut, size, bleed):
    pdf, _ = pdf_of(edition(face("c/One", "#ffffff", 1, size, cut=cut)), bleed=bleed)
    line = list(pdf[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))[-1]
    assert line.get_bounds() == pytest.approx(pdf[1].get_trimbox(), abs=0.6)
    assert pypdfium2.raw.FPDFPath_CountSegments(line) == (7 if cut == "hex" else 13)
