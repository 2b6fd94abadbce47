"""Small games of written rules, for the tests of what they show."""

from pathlib import Path

PARLOUR, LANDS = (
    Path(__file__).with_name(f"{name}.rules").read_text() for name in ("parlour", "lands")
)
GOODS = [
    {"name": "Apple", "cost": 1, "copies": 6},
    {"name": "The Baron", "cost": 2},
    {"name": "<b>Cask</b> {seat 1}", "cost": 3},
    *(
        {"name": name, "cost": 4, "copies": 4}
        for name in ("Drum", "Egg", "Fig", "Gem", "Hat", "Ink")
    ),
]
