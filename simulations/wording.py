"""A report's numbers in words, the same in the terminal and on the page."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Report = Mapping[str, Any]

_COMPARING = {
    "turns": ("length", "turns", "are", "longer", "shorter"),
    "score": ("score", "points", "score", "more", "less"),
}


def _places(estimate: Mapping[str, Any], scale: float) -> int:
    """Enough decimals to show the interval's width, and no more."""
    if estimate["low"] is None or not (width := (estimate["high"] - estimate["low"]) * scale):
        return 0 if float(estimate["value"] * scale).is_integer() else 1
    if all(isinstance(estimate[part], int) for part in ("value", "low", "high")):
        return 0
    return min(6, max(0, math.ceil(-math.log10(width / 3))))


def parts(
    estimate: Mapping[str, Any], share: bool = False, signed: bool = False
) -> tuple[str, str]:
    """The value and its interval, as "24.1%" and "23.8 to 24.4"."""
    scale = 100 if share else 1
    style = f"{'+' if signed else ''}z,.{_places(estimate, scale)}f"
    unit = ("%" if not signed else " points") if share else ""
    value = f"{estimate['value'] * scale:{style}}{unit}"
    if estimate["low"] is None:
        return value, "too few games for an interval"
    return value, f"{estimate['low'] * scale:{style}} to {estimate['high'] * scale:{style}}"


def figure(estimate: Mapping[str, Any], share: bool = False, signed: bool = False) -> str:
    return "{} ({})".format(*parts(estimate, share, signed))


def figures(report: Report) -> Iterator[tuple[str, str, bool, Mapping[str, Any]]]:
    """Each estimate of a report, in reading order: its name, label, whether it is a share."""
    metrics = report["metrics"]
    yield "turns", "Turns, on average", False, metrics["turns"]
    yield "median_turns", "Turns, median", False, report["median_turns"]
    yield "cut_off", "Games cut off", True, report["cut_off"]
    if report["players"] > 1:
        for seat, estimate in enumerate(report["seat_wins"]):
            yield f"seat_wins.{seat}", f"Seat {seat + 1} wins", True, estimate
    if len(report["bots"]) > 1:
        for bot in report["bots"]:
            yield f"bot_wins.{bot}", f"{bot} wins", True, report["bot_wins"][bot]
    for metric in report["metric_labels"]:
        if metric["name"] in metrics:
            yield metric["name"], metric["label"], metric["share"], metrics[metric["name"]]


def played(report: Report) -> str:
    games = f"{report['games']:,} game{'' if report['games'] == 1 else 's'}"
    players = f"{report['players']} player{'' if report['players'] == 1 else 's'}"
    bots = " and ".join(report["bots"])
    return f"{games} of {players}, played by {bots} bots, seed {report['seed']}"


def _cut_off(report: Report) -> str:
    return figure(report["cut_off"], share=True)


def leading_metric(reports: Sequence[Report]) -> str:
    """A lone player's game is about its score."""
    scored = all(report["players"] == 1 and "score" in report["metrics"] for report in reports)
    return "score" if scored else "turns"


def headline(report: Report) -> str:
    metrics = report["metrics"]
    score = f"score {figure(metrics['score'])} and " if leading_metric([report]) == "score" else ""
    return (
        f"Games {score}last {figure(metrics['turns'])} turns on average, and "
        f"{_cut_off(report)} are cut off."
    )


def comparison_headline(base: Report, other: Report, difference: Mapping[str, Any]) -> str:
    quality, unit, verb, more, less = _COMPARING[difference["metric"]]
    if difference["verdict"] == "unclear":
        change = f"differ in {quality} from those of {base['variant']} by no clear amount: "
        change += f"{figure(difference, signed=True)} {unit}"
    else:
        sign = 1 if difference["verdict"] == "higher" else -1
        low, high = sorted([sign * difference["low"], sign * difference["high"]])
        value, interval = parts({"value": sign * difference["value"], "low": low, "high": high})
        word = more if sign > 0 else less
        change = f"{verb} {value} {unit} {word} ({interval}) than those of {base['variant']}"
    cut_off = f"{_cut_off(other)} are cut off, against {_cut_off(base)}"
    return f"Games of {other['variant']} {change}. {cut_off}."


def headlines(reports: list[Report], differences: list[Mapping[str, Any]]) -> list[str]:
    if len(reports) == 1:
        return [headline(reports[0])]
    return [
        comparison_headline(reports[0], reports[each["variant"]], each)
        for each in differences
        if each["metric"] == leading_metric(reports)
    ]


def comparison_rows(
    reports: list[Report], differences: list[Mapping[str, Any]]
) -> list[tuple[str, list[dict[str, str]]]]:
    """For each figure, its label and a cell for each variant."""
    changes = {(each["variant"], each["metric"]): each for each in differences}
    rows: dict[str, tuple[str, list[dict[str, str]]]] = {}
    for index, report in enumerate(reports):
        for name, label, share, estimate in figures(report):
            cell = rows.setdefault(name, (label, [{} for _ in reports]))[1][index]
            cell["value"], cell["interval"] = parts(estimate, share)
            if change := changes.get((index, name)):
                cell["change"], cell["change_interval"] = parts(change, share, signed=True)
                cell["verdict"] = change["verdict"]
    return list(rows.values())
