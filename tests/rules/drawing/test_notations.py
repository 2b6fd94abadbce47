"""Fuzzes the small parsers that templates and uploads rest on."""

import random
from contextlib import suppress

import pytest

from rules.drawing.files import read_files
from rules.drawing.sizes import size_named
from rules.drawing.templates.colors import painted
from rules.drawing.templates.conditions import holds
from rules.drawing.templates.conditions import tests_of as parsed
from rules.problems import Refused

ODD = ["", " ", "\n", "\x00", "\x02", "٣", "９", "²", "İ", "%", "-", ".", ",", "9" * 30]
ID = "#" + "a" * 32


def condition(text):
    with suppress(ValueError):
        parsed(text)
        return True
    return False


def size(text):
    with suppress(ValueError):
        return size_named(text)


def files(text):
    with suppress(Refused):
        return read_files(text)


@pytest.mark.parametrize(
    ("read", "bits"),
    [
        (
            lambda text: condition(text) and holds(text, lambda name: text[::-1]) in (True, False),
            ["a", " or ", " and ", "no ", " has ", " is ", "not ", *'<>=!≤"“”{}|2'],
        ),
        (
            lambda text: painted(text, lambda _: "#123456"),
            ["red", "#abc", " dark", " 5%", "{a}"],
        ),
        (size, ["hex", "round", "tarot", "40", "x", "×", "mm", " landscape", "0"]),
        (files, ["a.png", ID, f"a{ID}", " font 400", "-700", " italic", " Lora", "format = 1"]),
    ],
    ids=["condition", "paint", "size", "files"],
)
def test_any_text_is_read_or_refused(read, bits):
    rng = random.Random(3)
    texts = ["".join(rng.choices(bits * 3 + ODD, k=rng.randint(1, 6))) for _ in range(2000)]
    assert 20 < sum(bool(read(text)) for text in texts) < 1980
