"""The geometry of studies' charts, in percent or as classes, since pages allow no inline styles."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from frontend.reports.charts import round_step
from rules.fields import as_text
from simulations.wording import figure, parts

Result = Mapping[str, Any]
Estimate = Mapping[str, Any]

SHADES = 8


def _shade(value: float, low: float, high: float) -> int:
    return min(int(SHADES * (value - low) / (high - low)), SHADES - 1) if high > low else 0


def _estimates(result: Result, name: str) -> list[Estimate | None]:
    return [trial.get("figures", {}).get(name) for trial in result["trials"]]


def _ends(estimate: Estimate) -> dict[str, float]:
    value = estimate["value"]
    return {
        end: value if estimate[end] is None else estimate[end] for end in ("value", "low", "high")
    }


def curve(result: Result, label: Mapping[str, Any]) -> dict[str, Any]:
    """Builds the curve of a sweep of one setting. A value that cannot be played leaves a gap."""
    estimates, (axis,) = _estimates(result, label["name"]), result["axes"]
    scale, unit = (100, "%") if label["share"] else (1, "")
    ends = [end * scale for each in estimates if each for end in _ends(each).values()]
    step = round_step(max((max(ends) - min(*ends, 0)) / 4, 1e-6))
    bottom = math.floor(min(*ends, 0) / step)
    top = max(math.ceil(max(ends) / step), bottom + 1)
    # Choices have no order, so no line joins them.
    ordered = all(type(each) in (int, float) for each in axis) and axis == sorted(axis)
    places = axis if ordered else range(len(axis))

    def y(value: float) -> str:
        return f"{86 - 80 * (value / step - bottom) / (top - bottom):.2f}%"

    points: list[dict[str, Any]] = []
    for index, estimate in enumerate(estimates):
        along = (places[index] - places[0]) / (places[-1] - places[0] or 1)
        point: dict[str, Any] = {"x": f"{18 + 74 * along:.2f}%", "name": as_text(axis[index])}
        point["named"] = index % math.ceil(len(axis) / 7) == 0
        if estimate:
            point |= {end: y(value * scale) for end, value in _ends(estimate).items()}
            point["figure"] = figure(estimate, label["share"])
            point["before"] = points[-1] if ordered and index and estimates[index - 1] else None
        points.append(point)
    ticks = [{"y": y(n * step), "label": f"{n * step:,g}{unit}"} for n in range(bottom, top + 1)]
    return {"points": points, "ticks": ticks, "setting": result["varied"][0]}


def sweep_map(result: Result, label: Mapping[str, Any]) -> dict[str, Any]:
    estimates, (down, across) = _estimates(result, label["name"]), result["axes"]
    values = [each["value"] for each in estimates if each]
    cells = [
        {
            "shade": _shade(each["value"], min(values), max(values)),
            "text": parts(each, label["share"]),
        }
        if each
        else {"text": ("–", "")}
        for each in estimates
    ]
    return {
        "corner": "{} ↓\n{} →".format(*result["varied"]),
        "columns": [as_text(each) for each in across],
        "rows": [
            (as_text(each), cells[row * len(across) : (row + 1) * len(across)])
            for row, each in enumerate(down)
        ],
    }


def matchup_map(names: Sequence[str], found: Result) -> dict[str, Any]:
    """Builds the heat map of fights, strongest first, so that an upset stands out."""
    from simulations.reports.estimates import ALPHA, exact_interval

    def cell(attacker: int, defender: int) -> dict[str, Any]:
        counts = found["counts"][attacker][defender]
        share = counts[0] / sum(counts)
        low, high = exact_interval(counts[0], sum(counts), ALPHA)
        wins = figure({"value": share, "low": low, "high": high}, share=True)
        title = f"{names[attacker]} beats {names[defender]} in {wins} of its attacks."
        if odds := "odds" in found and found["odds"][attacker][defender]:
            title += f" The exact odds are {odds[0]:.2%}."
        return {"shade": _shade(share, 0, 1), "text": (f"{100 * share:.0f}", ""), "title": title}

    order = sorted(range(len(names)), key=lambda each: -found["fighters"][each]["wins"])
    return {
        "corner": "Attacker ↓\nDefender →",
        "dense": True,
        "columns": [names[each] for each in order],
        "rows": [(names[row], [cell(row, column) for column in order]) for row in order],
    }


def set_ranges(result: Result, label: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Builds each set's row: its mean and interval and, for turns, single games' range."""
    estimates, lengths = _estimates(result, label["name"]), label["name"].endswith("turns")
    marks = {number: _ends(each) for number, each in enumerate(estimates) if each}
    for number in marks if lengths else ():
        marks[number] |= zip(
            ("short", "long"), result["trials"][number]["single_games"], strict=True
        )
    ends = [0, *(end for each in marks.values() for end in each.values())]
    low, span = min(ends), max(ends) - min(ends) or 1
    return [
        {
            "number": number,
            "figure": parts(estimates[number] or {}, label["share"]),
            **{name: f"{2 + 96 * (end - low) / span:.2f}%" for name, end in each.items()},
        }
        for number, each in marks.items()
    ]
