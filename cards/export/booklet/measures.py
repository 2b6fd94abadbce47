"""The marks on the first sheet that measure a printer: its scale, and where it puts backs."""

from cards.export.booklet.lines import Style, one_line
from cards.export.booklet.pages import SIDE
from cards.export.choices import MAX_OFFSET
from cards.export.pdf.page import Alphabet, Page, width_of
from rules.drawing.faces import DPI, Ellipse, Point
from rules.drawing.sizes import PIXELS_PER_MM

# How much of the page's foot the marks take.
RULER_HEIGHT, CROSS_HEIGHT = 160, 620
_CROSS_ARM = 15 * PIXELS_PER_MM


def _label(page: Page, alphabet: Alphabet, words: str, middle: Point, size: int) -> None:
    letters = one_line(words, Style(size, bold=True))
    start = middle[0] - width_of(letters, size) / 2, middle[1] + 0.35 * size
    page.write(alphabet, letters, start, size)


def draw_ruler(page: Page, alphabet: Alphabet) -> None:
    x, y = float(SIDE), page.size[1] - 270
    for length, words in ((50 * PIXELS_PER_MM, "5 cm"), (2 * DPI, "2 inches")):
        page.line((x, y - 18), (x, y), (x + length, y), (x + length, y - 18), width=3)
        _label(page, alphabet, words, (x + length / 2, y - 30), 32)
        x += length + 80


def crossing(paper: tuple[float, float]) -> Point:
    """It is half way across, so it has the same place on both sides of the sheet."""
    return paper[0] / 2, paper[1] - 620


def draw_cross(page: Page) -> None:
    x, y = crossing(page.size)
    page.line((x - _CROSS_ARM, y), (x + _CROSS_ARM, y), width=4)
    page.line((x, y - _CROSS_ARM), (x, y + _CROSS_ARM), width=4)


def draw_scales(page: Page, alphabet: Alphabet, offset: Point) -> None:
    """Draws a scale for each arm of the cross, and a ring where `offset` expects its middle."""
    with page.placed(crossing(page.size)):
        near, far = 9 * PIXELS_PER_MM, 13.5 * PIXELS_PER_MM
        for mark in range(-MAX_OFFSET, MAX_OFFSET + 1):
            at, named = mark * PIXELS_PER_MM, mark % 3 == 0
            end = near + (3 if named else 2) * PIXELS_PER_MM
            page.line((at, -near), (at, -end), width=2)
            page.line((-near, at), (-end, at), width=2)
            if named:
                words = str(mark).replace("-", "−")
                _label(page, alphabet, words, (at, -far), 24)
                _label(page, alphabet, words, (-far - 4, at), 24)
        _label(page, alphabet, "Right, mm", (0, -far - 45), 28)
        _label(page, alphabet, "Down, mm", (-far - 110, 0), 28)
        page.outline(Ellipse(offset, PIXELS_PER_MM, PIXELS_PER_MM), grey=0, width=2)
