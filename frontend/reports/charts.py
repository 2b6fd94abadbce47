"""The geometry of a report's charts, in percent, so that their text keeps its size on a phone."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simulations.wording import Report, endings, figures, leading_metric, parts, side_name, sides_of

BINS = 30
COLOURS = 4
FIGURE_CHARTS = 2


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20... (or their tenths) that is not under `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def _ended(report: Report) -> Counter[int]:
    """Counts the games that were not cut off, by their length."""
    lengths = Counter(dict(report["lengths"]))
    lengths[report["turn_limit"]] -= round(report["cut_off"]["value"] * report["games"])
    return +lengths


def _usual_longest(lengths: Counter[int]) -> int:
    """Returns the length that 98% of games stay within.

    Longer games share one bar, or they would squash the histogram.
    """
    left = 0.02 * lengths.total()
    for length in sorted(lengths, reverse=True):
        left -= lengths[length]
        if left < 0:
            return length
    return 1


def length_charts(reports: Sequence[Report]) -> list[dict[str, Any]]:
    """A histogram for each variant, all on the same scales."""
    ended = [_ended(report) for report in reports]
    longest = max(map(_usual_longest, ended))
    width = int(round_step(max(1, longest / BINS)))
    every = int(round_step(max(1, (longest // width + 1) / 5)))
    # A whole number of ticks, so that the bar of all longer games gets its label.
    count = (longest // width // every + 1) * every
    labels = [
        f"{start} to {start + width - 1}" if width > 1 else str(start)
        for start in range(0, count * width, width)
    ] + [f"{count * width} or more", "Cut off"]
    series = []
    for report, lengths in zip(reports, ended, strict=True):
        games = [0] * (count + 1) + [report["games"] - lengths.total()]
        for length, times in lengths.items():
            games[min(length // width, count)] += times
        series.append(games)
    tallest = max(max(games) for games in series)
    # The cut-off bar stands apart, with room for its label.
    slot = 78 / (count + 1)
    return [
        {
            "variant": report["variant"],
            "series": position % COLOURS,
            "bars": [
                {
                    "label": label,
                    "games": each,
                    "share": f"{each / report['games']:.1%}",
                    "cut_off": index > count,
                    "x": f"{94 - slot / 2 if index > count else 2 + index * slot:.2f}%",
                    "width": f"{0.88 * slot:.2f}%",
                    "y": f"{84 - 80 * each / tallest:.2f}%",
                    "height": f"{80 * each / tallest:.2f}%",
                }
                for index, (label, each) in enumerate(zip(labels, games, strict=True))
            ],
            "ticks": [
                {
                    "x": f"{2 + index * slot:.2f}%",
                    "label": f"{index * width}{'+' * (index == count)}",
                }
                for index in range(0, count + 1, every)
            ],
        }
        for position, (report, games) in enumerate(zip(reports, series, strict=True))
    ]


def _bars(
    rows: Sequence[tuple[str, int, Mapping[str, Any]]], share: bool = True
) -> list[dict[str, Any]]:
    """Builds a bar with whiskers for each (label, series, estimate)."""

    def reach(estimate: Mapping[str, Any], part: str) -> float:
        # A mean of few games has no interval.
        return float(estimate["value" if estimate[part] is None else part])

    marks = ("value", "low", "high", "even")
    ends = [{part: reach(each, part) for part in marks if part in each} for _, _, each in rows]
    # A score may be below 0, and its bar then runs to the left.
    least = min([0, *(1.05 * min(each.values()) for each in ends)])
    scale = 100 / (max([0.05, *(1.05 * max(each.values()) for each in ends)]) - least)
    return [
        {
            "label": label,
            "series": series % COLOURS,
            "figure": parts(estimate, share),
            **{part: f"{(end - least) * scale:.2f}%" for part, end in reached.items()},
            "start": f"{(min(reached['value'], 0) - least) * scale:.2f}%",
            "width": f"{abs(reached['value']) * scale:.2f}%",
        }
        for (label, series, estimate), reached in zip(rows, ends, strict=True)
    ]


def figure_charts(reports: Sequence[Report], changed: Sequence[str]) -> list[dict[str, Any]]:
    """Builds bar charts of a solo score and the most changed figures that no other chart shows."""
    names = [n for n in changed if n not in ("turns", "cut_off") and "seat_wins." not in n]
    if leading_metric(reports) == "score":
        names.insert(0, "score")
    charts: dict[str, tuple[str, bool, list[tuple[str, int, Mapping[str, Any]]]]] = {}
    for series, report in enumerate(reports):
        for name, label, share, estimate in figures(report):
            title = label if share else f"{label}, on average"
            rows = charts.setdefault(name, (title, share, []))[2]
            rows.append((report["variant"], series, estimate))
    shown = (charts[name] for name in list(dict.fromkeys(names))[:FIGURE_CHARTS])
    return [{"title": title, "bars": _bars(rows, share)} for title, share, rows in shown]


def seat_wins_chart(reports: Sequence[Report]) -> list[dict[str, Any]]:
    """Builds the bars of seat wins, grouped by seat, or by report if the player counts differ."""
    several = len(reports) > 1
    bars = [
        (side[0], (name + f", {report['variant']}" * several, series, report["seat_wins"][side[0]]))
        for series, report in enumerate(reports)
        for side in sides_of(report["players"], report.get("teams"))
        for name in [side_name(side, report["players"])]
    ]
    if len({report["players"] for report in reports}) == 1:
        bars.sort(key=lambda bar: bar[0])
    unwon = [
        (label + f", {report['variant']}" * several, series, estimate)
        for series, report in enumerate(reports)
        for _, label, _, estimate in endings(report)
        if bars and estimate["value"]
    ]
    return _bars([*(row for _, row in bars), *unwon])


def ladder_chart(result: Mapping[str, Any]) -> list[dict[str, Any]]:
    weakest = result["rungs"][0]["against"]
    rows = [
        (f"{each['bot']} against {each['against']}", int(each["against"] != weakest), each)
        for each in result["rungs"]
    ]
    return _bars(sorted(rows, key=lambda row: row[1]), result["share"])


def standings_chart(figures: Mapping[str, Mapping[str, Any]], share: bool) -> list[dict[str, Any]]:
    return _bars([(bot, 0, figure) for bot, figure in figures.items()], share)


def cut_off_chart(reports: Sequence[Report]) -> list[dict[str, Any]]:
    return _bars(
        [(report["variant"], series, report["cut_off"]) for series, report in enumerate(reports)]
    )
