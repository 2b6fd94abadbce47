"""The geometry of the charts of cards' strength, in percent, since pages allow no inline styles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from frontend.reports.charts import round_step
from rules.fields import as_text
from simulations.wording import figure

Card = Mapping[str, Any]

# The plot's edges.
LEFT, RIGHT, TOP, BOTTOM = 13.0, 99.0, 7.0, 87.0
# Labels are placed so that they stay apart on the narrowest screen, where a letter and a line of
# text take about these parts of the chart.
LETTER, LINE = 2.3, 4.2
LONGEST_LABEL = 16
# For each screen: the width of a letter, and how many cards with no finding may be named.
SCREENS = {"narrow": (LETTER, 5), "wide": (0.8, 30)}
# With more cards, a narrow screen draws smaller marks.
DENSE = 40
# The room between two costs, in widths of a card.
GAP = 1.5


def _percent(place: float) -> str:
    return f"{place:.2f}%"


def _ends(estimate: Mapping[str, Any]) -> dict[str, float]:
    value = estimate["value"]
    return {e: value if estimate[e] is None else estimate[e] for e in ("value", "low", "high")}


@dataclass(frozen=True)
class Axis:
    """A scale of strengths that holds 0, with round ticks."""

    bottom: int
    top: int
    step: float
    share: bool

    @classmethod
    def of(cls, cards: Sequence[Card], share: bool, more: Sequence[float] = ()) -> "Axis":
        ends = [0, *more, *(end for card in cards for end in _ends(card["strength"]).values())]
        step = round_step(max((max(ends) - min(ends)) / 6, 0.01))
        bottom = math.floor(min(ends) / step)
        return cls(bottom, max(math.ceil(max(ends) / step), bottom + 1), step, share)

    def part(self, value: float) -> float:
        return (value / self.step - self.bottom) / (self.top - self.bottom)

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * self.part(value)

    def ticks(self) -> list[dict[str, Any]]:
        scale, unit = (100, "%") if self.share else (1, "")
        return [
            {
                "y": _percent(self.y(count * self.step)),
                "label": f"{count * self.step * scale:,g}{unit}",
                "zero": not count,
            }
            for count in range(self.bottom, self.top + 1)
        ]

    def marks(self, card: Card) -> dict[str, str]:
        return {end: _percent(self.y(value)) for end, value in _ends(card["strength"]).items()}

    def bar(self, card: Card) -> dict[str, str]:
        """Places an estimate from left to right, for a row of a table."""
        ends = _ends(card["strength"]) | {"zero": 0}
        return {end: _percent(4 + 92 * self.part(value)) for end, value in ends.items()}


def _labels(
    cards: Sequence[Card], places: Mapping[int, float], axis: Axis, letter: float
) -> list[dict[str, str]]:
    """Names as many of the cards as have room above their whiskers, the first ones first."""
    # A label must cover neither another nor the mark of a named card.
    marks = ((places[e["row"]], axis.y(e["strength"]["value"])) for e in cards)
    taken = [(x - letter / 2, x + letter / 2, y + LINE / 3) for x, y in marks]
    labels: list[dict[str, str]] = []
    for card in cards:
        ends, x, text = _ends(card["strength"]), places[card["row"]], card["name"]
        text = text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"
        y, width = min(axis.y(ends["high"]) - 1.5, axis.y(ends["value"]) - LINE), letter * len(text)
        anchor = "end" if x + width / 2 > 100 else "start" if x - width / 2 < LEFT else "middle"
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        clash = (
            start < left + width and left < end and abs(y - at) < LINE for start, end, at in taken
        )
        if (card["verdict"] == "dominant" and not labels) or not any(clash):
            taken.append((left, left + width, y))
            place = {"x": _percent(x), "y": _percent(y), "anchor": anchor}
            labels.append(place | {"text": text, "shape": card["verdict"]})
    return labels


def _cost(card: Card) -> float:
    return -math.inf if card["cost"] is None else float(card["cost"])


def against_cost(cards: Sequence[Card], share: bool) -> dict[str, Any]:
    """Sets the cards side by side in a band for each cost, so that no two hide each other."""
    strong = (card for card in cards if card["verdict"] == "dominant")
    limits = {card["row"]: card["limit"] for card in strong if card["limit"] is not None}
    axis = Axis.of(cards, share, list(limits.values()))
    ordered = sorted(cards, key=lambda card: (_cost(card), card["strength"]["value"]))
    groups = [list(group) for _, group in groupby(ordered, key=_cost)]
    unit, left, named_to = (RIGHT - LEFT) / (len(cards) + GAP * len(groups)), LEFT, 0.0
    bands, places = [], dict[int, float]()
    for group in groups:
        width, name = unit * (len(group) + GAP), as_text(group[0]["cost"]) or "none"
        middle, half = left + width / 2, LETTER * (len(name) + 0.5) / 2
        named_to = middle + half if (fits := middle - half >= named_to) else named_to
        band = {"x": _percent(left), "width": _percent(width), "middle": _percent(middle)}
        bands.append(band | {"name": name * fits})
        places |= {e["row"]: left + unit * (GAP / 2 + 0.5 + at) for at, e in enumerate(group)}
        left += width
    others = [card for card in cards if card["verdict"] == "ordinary"]
    found = [card for card in cards if card["verdict"] != "ordinary"]
    found.sort(key=lambda card: card["verdict"] != "dominant")
    labels = {
        screen: _labels([*found, *others[:most]], places, axis, letter)
        for screen, (letter, most) in SCREENS.items()
    }
    points = [
        {
            **axis.marks(card),
            "x": _percent(places[card["row"]]),
            "row": card["row"],
            "shape": card["verdict"],
            "limit": card["row"] in limits and _percent(axis.y(limits[card["row"]])),
            "title": f"{card['name']}: {figure(card['strength'], share)}",
        }
        for card in [*others, *reversed(found)]
    ]
    chart = {"ticks": axis.ticks(), "bands": bands, "points": points, "labels": labels.items()}
    return chart | {"dense": len(cards) > DENSE}


def along_values(card: Mapping[str, Any]) -> dict[str, Any]:
    """Builds the curve of one card's strength over the values of its swept cell."""
    points, share = card["points"], card["share"]
    limits = [each["ordinary"] for each in points if each["level"] != "unused"]
    axis = Axis.of(points, share, [each for each in limits if each is not None])
    values, width = [each["value"] for each in points], (RIGHT - LEFT) / len(points)
    ordered = all(type(each) in (int, float) for each in values) and values == sorted(values)
    longest = max(len(as_text(each)) for each in values)
    every = math.ceil(LETTER * (longest + 1) / width)
    drawn: list[dict[str, Any]] = []
    for at, each in enumerate(points):
        limit = None if each["level"] == "unused" else each["ordinary"]
        drawn.append(
            axis.marks(each)
            | {
                "x": _percent(LEFT + width * (at + 0.5)),
                "left": _percent(LEFT + width * at),
                "right": _percent(LEFT + width * (at + 1)),
                "width": _percent(width),
                "name": as_text(each["value"]) if at % every == 0 else "",
                "shape": {"strong": "dominant", "ordinary": "ordinary"}.get(each["level"], "weak"),
                "limit": limit is not None and _percent(axis.y(limit)),
                "before": drawn[-1] if ordered and drawn else None,
                "title": f"{as_text(each['value'])}: {figure(each['strength'], share)}",
                "today": each["today"],
                "best": each["best"],
            }
        )
    return {"ticks": axis.ticks(), "points": drawn}
