"""What a sweep of one card's cell says of that card: where it is strong, ordinary or not taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rules.engine.words import listed
from rules.fields import as_text
from rules.rulesets import Ruleset
from simulations.balance.card_plans import ORDINARY, STRONG, UNUSED, WEAK, strength_in
from simulations.cell_names import CellName, in_context, rows_of
from simulations.play.named_cards import POINTS, STRENGTH, TAKEN, Card, cards_of
from simulations.studies.base import Run
from simulations.studies.cells import is_number, records, value_now
from simulations.wording import figure

Point = Mapping[str, Any]

LEVELS = {STRONG: "strong", ORDINARY: "ordinary", WEAK: "a burden", UNUSED: "hardly ever taken"}
_KEPT = ("trial", "value", TAKEN, "offered", "times", "level", "sure")


def card_of(ruleset: Ruleset, cell: CellName | None) -> Card | None:
    """Returns the card that a cell belongs to, or None if the game does not count its use."""
    if cell is None:
        return None
    rows = records(ruleset, cell.sheet)
    row = rows[rows_of(rows, cell.card)[0]]
    # A row with no copies is a card in those candidates that give it some.
    spare = row.get("copies") == 0 and cell.column == "copies"
    return Card(cell.sheet, row["name"]) if spare else cards_of(ruleset).get(row["name"])


@dataclass(frozen=True)
class CardSweep:
    card: Card
    cell: CellName
    now: Any
    # For a number inside a cell, its line of rules.
    context: str

    @classmethod
    def of(cls, ruleset: Ruleset, cell: CellName | None) -> "CardSweep | None":
        if cell is None or (card := card_of(ruleset, cell)) is None:
            return None
        rows = records(ruleset, cell.sheet)
        text = as_text(rows[rows_of(rows, cell.card)[0]].get(cell.column))
        context = in_context(text, cell.number) if cell.number else ""
        return cls(card, cell, value_now(ruleset, cell), context)

    def points(self, trials: Sequence[Run]) -> list[Point]:
        """Returns the card's figures at each value that could be played with it."""
        return [
            {"trial": number, "value": run["values"][str(self.cell)], **found}
            for number, run in enumerate(trials)
            for found in run["result"].get("strengths", [])
            if found["name"] == self.card.name
        ]

    def _distance(self, point: Point) -> float:
        if is_number(self.now) and is_number(point["value"]):
            return float(abs(point["value"] - self.now))
        return as_text(point["value"]) != as_text(self.now)

    def best(self, points: Sequence[Point]) -> Point | None:
        """Returns the ordinary value that is nearest to today's.

        If there is none, a strong card still gets the nearest value at which it is no longer so.
        """
        nearest = sorted(points, key=lambda each: (self._distance(each), not each["sure"]))
        found = [each for each in nearest if each["level"] == ORDINARY]
        if not found and nearest and nearest[0]["level"] == STRONG:
            found = [each for each in nearest if each["level"] == UNUSED]
        return found[0] if found else None

    def summary(self, points: Sequence[Point]) -> dict[str, Any]:
        """Builds the result's "card"."""
        share = all(each["share"] for each in points) or any(POINTS not in e for e in points)
        best = self.best(points)
        return {
            "name": self.card.name,
            "cell": str(self.cell),
            "column": self.cell.place,
            "context": self.context,
            "now": self.now,
            "share": share,
            "metric": self.card.metric(STRENGTH if share else POINTS).name,
            "ordinary_at": best["value"] if best and best["level"] == ORDINARY else None,
            "points": [
                {name: each[name] for name in _KEPT}
                | {
                    STRENGTH: strength_in(each, share),
                    "ordinary": each["ordinary"] if each["share"] == share else None,
                    "today": not self._distance(each),
                    "best": each is best,
                }
                for each in points
            ],
        }


def _spans(points: Sequence[Point], level: str) -> str:
    """Words the values of one level, as "2 to 4 and 7"."""
    values = [each["value"] for each in points]
    ordered = all(map(is_number, values)) and values == sorted(values)
    spans = []
    for own, group in groupby(points, key=lambda each: each["level"]):
        texts = [as_text(each["value"]) for each in group]
        if own == level:
            spans += [f"{texts[0]} to {texts[-1]}"] if ordered and texts[2:] else texts
    return listed(spans, "and")


def _strength(card: Mapping[str, Any], point: Point) -> str:
    return figure(point[STRENGTH], card["share"]) + " points" * (not card["share"])


def headlines(card: Mapping[str, Any]) -> list[str]:
    """Says where the card becomes ordinary, and what it is at the other values."""
    name, column, points = card["name"], card["column"], card["points"]
    best, today = (next((e for e in points if e[mark]), None) for mark in ("best", "today"))
    if best is None:
        first = f"{name} is ordinary at no {column} that was tried."
        if all(each["level"] == STRONG for each in points):
            first += " Try a wider range, or another of its cells. Or it is a card that all need."
    elif best["level"] == UNUSED:
        first = (
            f"{name} stops being strong at {column} {as_text(best['value'])}, but there it is "
            f"{LEVELS[UNUSED]}. For an ordinary card, try another of its cells."
        )
    elif best["today"]:
        first = f"{name} is ordinary at today's {column} of {as_text(best['value'])}: its "
        first += f"strength is {_strength(card, best)}."
    else:
        first = f"{name} {'becomes' if today else 'is'} ordinary at {column} "
        first += f"{as_text(best['value'])}: its strength is {_strength(card, best)}"
        first += (
            f", against {_strength(card, today)} at today's {as_text(today['value'])}."
            if today
            else "."
        )
    if best and not best["sure"]:
        first += " That is near the limit of ordinary; more games would tell."
    found = dict.fromkeys(each["level"] for each in points)
    second = "; ".join(f"{LEVELS[level]} at {_spans(points, level)}" for level in found)
    taken = [each for each in points if each[TAKEN]]
    if taken and UNUSED not in found:
        second += "; and the bots take it at every value"
    where = f" The number is the one marked in “{card['context']}”." * bool(card["context"])
    return [first, f"Of the values tried, it is {second}.{where}"]


def confirmed(card: Mapping[str, Any], found: Mapping[str, Any]) -> tuple[str, str]:
    """Returns the verdict on the best value, and its sentence, from its `strengths` entry."""
    best = next(each for each in card["points"] if each["best"])
    same = found["level"] == best["level"]
    verdict = "unclear" if not found["sure"] else "met" if same else "missed"
    words = {
        "met": "Fresh seeds confirm it",
        "unclear": "Fresh seeds leave it open",
        "missed": f"Fresh seeds do not confirm it, since they find it {LEVELS[found['level']]}",
    }
    strength = _strength(card, {STRENGTH: strength_in(found, card["share"])})
    at = f"{card['column']} {as_text(best['value'])}"
    line = f"{words[verdict]}: at {at} its strength is {strength}."
    return "unclear" if same and best["level"] == UNUSED else verdict, line
