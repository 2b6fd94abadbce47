"""The printed dominoes."""

from cards.paint.painting import paint
from rules.games.theme_parque.faces import HALF
from rules.games.theme_parque.game import GAME
from rules.rulesets import preset
from tests.rules.games.theme_parque.positions import row

STANDARD = preset(GAME)


def test_the_faces_are_the_deck_and_the_entrance():
    assert sum(face.copies for face in GAME.faces(STANDARD)) == 49 + 1


def crossing_at(image, half, side):
    """Which pixels along a half's side are not grass."""
    left = half * HALF
    ends = {"n": 0, "s": HALF - 1, "w": left, "e": left + HALF - 1}
    places = [(left + n, ends[side]) if side in "ns" else (ends[side], n) for n in range(HALF)]
    pixels = [image.getpixel(place)[:3] for place in places]
    found = [n for n, (red, green, blue) in enumerate(pixels) if green < max(red, blue)]
    return (found[0], found[-1]) if found else None


def test_paths_cross_every_open_side_at_one_place_and_no_closed_side():
    texts = [
        f"{kind} {left} | {kind} {right}"
        for kind in ("path", "common", "rare")
        for left, right in (("nesw", "ws"), ("n", "ne"), ("we", "nws"))
    ]
    rows = [*map(row, texts), row("Carousel | Tree", copies=40)]
    faces = list(GAME.faces(STANDARD.changed(sheets={"dominoes": rows})))
    for text, face in zip(texts, faces[1:], strict=False):
        image = paint(face).image
        for half, (words, outer) in enumerate(zip(text.split(" | "), ("nsw", "nse"), strict=True)):
            for side in outer:
                span = crossing_at(image, half, side)
                if side in words.split()[1]:
                    # The same distance from both corners, so that a turned domino lines up too.
                    assert abs(span[0] - 146) <= 2, (text, side)
                    assert abs(HALF - 1 - span[1] - 146) <= 2, (text, side)
                else:
                    assert span is None, (text, side)
