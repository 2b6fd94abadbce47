"""Labels are put into words."""

import pytest

from rules.engine.state import who
from rules.workshop.showing.wording import sentence


@pytest.mark.parametrize(
    ("value", "rest", "expected"),
    [
        ("1", " coin(s)", "Bid 1 coin"),
        ("0", " coin(s)", "Bid 0 coins"),
        ("11", " gold coin(s) now", "Bid 11 gold coins now"),
        ("0.1", " coin(s)", "Bid 0.1 coins"),
        ("2", " box(es) and 1 hat(s)", "Bid 2 boxes and 1 hat"),
        ("many", " coin(s)", "Bid many coin(s)"),
        (who(1), " coin(s)", f"Bid {who(1)} coin(s)"),
    ],
)
def test_an_ending_in_brackets_follows_its_number(value, rest, expected):
    assert sentence(["Bid ", 0, rest], [value]) == expected
