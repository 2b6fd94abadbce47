"""Refuses templates whose parts each keep to their limits, and which together take too long.

The work grows with the cards times the boxes times their words, and a web process does some of it
whenever it saves a version or opens a table. So it is counted first, which is quick.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rules.drawing.sizes import PIXELS_PER_MM, Size
from rules.drawing.templates.cells import CODE
from rules.drawing.templates.conditions import holds, tests_of
from rules.drawing.templates.dressing import Dresser, is_dressed
from rules.drawing.templates.model import TemplateBox
from rules.drawing.templates.sides import Side
from rules.drawing.templates.text import TEMPLATES
from rules.problems import Problem, Refused, quoted

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

# A step is about as much work as one test of a cell, or one sign of markup.
MAX_STEPS = 500_000
BOX_STEPS = 3
# Each different back is built whenever backs are compared.
BACK_BOX_STEPS = 40
CHARACTERS_A_STEP = 50
# Ten times the largest face.
MAX_PAINTED_PIXELS = 90_000_000
# How many times slower than painting a layer it is to turn one.
TURNING = 4
_SIGN = re.compile(r"[*_~]+|[\n\\&<\[{:·]| or ")


def require_quick_templates(ruleset: "Ruleset") -> None:
    if is_dressed(ruleset):
        require_quick_dresser(Dresser.of(ruleset))


def require_quick_dresser(dresser: Dresser) -> None:
    total = 0.0
    for done, steps in enumerate(_steps_by_card(dresser)):
        if (total := total + steps) > MAX_STEPS:
            raise _refusal(
                f"Laying out these {len(dresser.cards):,} cards takes over the limit of "
                f"{MAX_STEPS:,} steps, which is reached after {done:,} of them. Use fewer boxes "
                "and conditions, make some columns private notes, or split the list."
            )


def _refusal(message: str) -> Refused:
    return Refused(Problem(message, text=TEMPLATES.name))


@lru_cache(256)
def _text_steps(text: str) -> float:
    return len(text) / CHARACTERS_A_STEP + len(_SIGN.findall(text))


def _test_steps(conditions: Iterable[str]) -> float:
    return sum(len(each) / CHARACTERS_A_STEP + sum(map(len, tests_of(each))) for each in conditions)


class _Weight(NamedTuple):
    """What a side takes on any card, and how often it prints each column."""

    steps: float
    printed: Counter[str]


def _weight(side: Side) -> _Weight:
    own = side.template.boxes
    if sum(_painted(box, side.size) for box in own) > MAX_PAINTED_PIXELS:
        raise _refusal(
            f"At its size, the boxes of {quoted(side.name)} cover over the limit of "
            f"{MAX_PAINTED_PIXELS:,} pixels. A turned box counts {TURNING} times the square that "
            "it turns in."
        )
    # A look has the same words in several places, of which a card takes one.
    of_look = {(box.shows, box.label): box for box in side.boxes[: len(side.boxes) - len(own)]}
    texts = [text for box in (*of_look.values(), *own) for text in (box.shows, box.label, box.icon)]
    tests = _test_steps(box.when for box in side.boxes)
    steps = BOX_STEPS * (len(of_look) + len(own)) + tests + sum(map(_text_steps, texts))
    return _Weight(steps, Counter(name for text in texts for name in CODE.findall(text)))


def _painted(box: TemplateBox, size: Size) -> float:
    width, height = size.pixels
    border = box.thickness * bool(box.line) * PIXELS_PER_MM / size.zoom
    wide, tall = box.width * width / 100 + border, box.height * height / 100 + border
    if not box.turn % 360:
        return min(wide, width) * min(tall, height)
    diagonal = math.hypot(wide, tall)
    return TURNING * min(diagonal, width) * min(diagonal, height)


def _steps_by_card(dresser: Dresser) -> Iterator[float]:
    templates = (*dresser.templates.fronts.values(), *dresser.templates.backs.values())
    choosing = _test_steps(each.when for each in templates)
    weights: dict[int, _Weight] = {}
    backs: set[tuple[object, ...]] = set()
    for card in dresser.cards:
        steps = choosing
        if dressed := dresser.dress(card):
            filled = dressed.reader.filled_cell
            for side in filter(None, (dressed.front, dressed.rear)):
                if id(side) not in weights:
                    weights[id(side)] = _weight(side)
                fixed, printed = weights[id(side)]
                steps += fixed + sum(n * _text_steps(filled(name)) for name, n in printed.items())
            if dressed.rear and dressed.back_inputs not in backs:
                backs.add(dressed.back_inputs)
                shown = (holds(box.when, dressed.reader.cell) for box in dressed.rear.boxes)
                steps += BACK_BOX_STEPS * sum(shown)
        yield steps
