"""A small deck, made up for these tests, and ways to read it."""

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from rules.games.shape_duel.settings import CHARACTERS, Character
from rules.problems import Refused

HEADER = "name,edges,symmetry,age,reciprocal,bonus"
LINES = [
    "Zoë,3,0.25,11,2,attack",
    "Größe,8,2.5,40,6.75,",
    "Wedge,5,1,9,4,defense escape",
]
ROWS = (
    Character(name="Zoë", edges=3, symmetry=0.25, age=11, reciprocal=2, bonus=["attack"]),
    Character(name="Größe", edges=8, symmetry=2.5, age=40, reciprocal=6.75),
    Character(name="Wedge", edges=5, symmetry=1, age=9, reciprocal=4, bonus=["defense", "escape"]),
)


def table(*lines):
    return "".join(f"{line}\n" for line in lines)


CLEAN = table(HEADER, *LINES)


def read(content, file="deck.csv", sheet=CHARACTERS):
    return sheet.read(content.encode() if isinstance(content, str) else content, file)


def refusal(content, file="deck.csv"):
    with pytest.raises(Refused) as caught:
        read(content, file)
    return caught.value


def places(content):
    return [(problem.row, problem.column) for problem in refusal(content).problems]


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


_AWKWARD = [*"=+-@'\",;|\\n\n\t\r {[é\u0303\u200b\ufeff\xa0\u2028名🎲", "\\n", "name", "1,5"]
_names = st.lists(
    st.sampled_from(_AWKWARD) | st.characters(exclude_categories=["Cc", "Cs"]), max_size=6
).map("".join)
_amounts = st.integers(0, 9_990_000).map(lambda parts: parts / 10_000) | st.just(1.234)


@st.composite
def characters(draw):
    name = draw(_names) + draw(st.sampled_from("x=\"'")) + draw(_names)
    return Character(
        name=name,
        edges=draw(st.integers(0, 999)),
        symmetry=draw(_amounts),
        age=draw(st.integers(0, 999)),
        reciprocal=draw(_amounts),
        bonus=draw(st.lists(st.sampled_from(["attack", "defense", "escape"]), max_size=3)),
        copies=draw(st.integers(6, 100)),
    )
