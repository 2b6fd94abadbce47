"""Lays out a report's figures of cards and factions, the same in the terminal and on the page."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from simulations.wording import Report, parts

COMPONENT_FIGURES = {
    "shows_up": ("Shows up", True),
    "used": ("Is used", True),
    "uses": ("Uses a game", False),
    "wins": ("Goes with winning", True),
    "points": ("Points", False),
}

# The same figures of a faction or role, which a seat holds all game.
HELD_FIGURES = {"used": "Is in the game", "wins": "Its holder wins", "points": "Points"}


def component_tables(report: Report) -> list[dict[str, Any]]:
    """Builds a table for each kind of component, with the best first and no empty column."""
    kinds: dict[tuple[str, bool], list[Mapping[str, Any]]] = {}
    for component in sorted(report.get("components", []), key=lambda each: not each.get("held")):
        kinds.setdefault((component["kind"], component.get("held", False)), []).append(component)
    tables = []
    for (kind, held), members in kinds.items():
        columns = HELD_FIGURES if held else {n: each[0] for n, each in COMPONENT_FIGURES.items()}
        shown = [name for name in columns if any(each.get(name) for each in members)]
        order = next(name for name in ("wins", "points", "uses", "used") if name in shown)
        members.sort(key=lambda each: -each[order]["value"] if each.get(order) else math.inf)
        rows = [
            (
                each["name"],
                [each.get(n) and parts(each[n], COMPONENT_FIGURES[n][1]) for n in shown],
            )
            for each in members
        ]
        title = f"{kind} held all game" if held else kind
        tables.append({"kind": title, "titles": [columns[name] for name in shown], "rows": rows})
    return tables


def about_components(reports: Sequence[Report]) -> str:
    """Says what the tables of components cannot show."""
    components = (each for report in reports for each in report.get("components", ()))
    if not any(each.get("wins") and not each.get("held") for each in components):
        return ""
    return (
        "“Goes with winning” is how often the seats that used a card won. It does not show that "
        "the card made them win."
    )
