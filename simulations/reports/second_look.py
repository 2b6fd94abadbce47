"""Looks at each finding again in a stronger bot's games, and says if it needs weak play."""

from collections.abc import Mapping
from typing import Any

from rules.engine.words import counted, listed
from simulations.reports.estimates import ALPHA, exact_interval
from simulations.reports.findings import MOSTLY_FORCED, NOTABLE_SHARE
from simulations.reports.stored import GOES_WITH_WINNING
from simulations.wording import MOST_NAMED, Report, figure, figures, sides_of, wins_label

Finding = Mapping[str, Any]
HOLDS, WEAK_PLAY, UNCLEAR = "holds", "weak_play", "unclear"
DOUBT = "It may hold only for weak play"
# A verdict, and what the stronger bot's games showed.
Look = tuple[str, str]

# A card is passed over by a bot that met it in so many games.
ENOUGH_CHANCES = 10
MOSTLY_DRAWN = 0.6


def _verdict(ours: float, theirs: Mapping[str, Any], harmless: float) -> str:
    """Judges a figure that is a fault above `harmless`. Weak play must account for half of it."""
    if theirs["low"] is None:
        return UNCLEAR
    if theirs["high"] < ours and theirs["value"] < (ours + harmless) / 2:
        return WEAK_PLAY
    return HOLDS if theirs["low"] > harmless else UNCLEAR


def _of_a_figure(name: str, harmless: float, report: Report, strong: Report) -> Look:
    ours, theirs = ({each[0]: each for each in figures(one)}.get(name) for one in (report, strong))
    if not (ours and theirs):
        return UNCLEAR, "no game had a value for it"
    _, label, share, estimate = theirs
    return _verdict(ours[3]["value"], estimate, harmless), f"“{label}” is {figure(estimate, share)}"


def _off_target(finding: Finding, report: Report, strong: Report) -> Look:
    [target] = [each for each in strong["targets"] if each["metric"] == finding["metric"]]
    [missed] = [each for each in report["targets"] if each["metric"] == finding["metric"]]
    low, high = target["range"]
    verdict = HOLDS if target["verdict"] == "missed" else UNCLEAR
    if target["low"] is not None:
        moved = not target["low"] <= missed["value"] <= target["high"]
        above = missed["value"] > high
        if moved and (target["value"] <= high if above else target["value"] >= low):
            verdict = WEAK_PLAY
    # A team's wins have one row, under its first seat.
    teams = report.get("teams", ())
    rows = {f"seat_wins.{seat}": f"seat_wins.{team[0]}" for team in teams for seat in team}
    name = rows.get(target["metric"]) or str(target["metric"])
    return verdict, _of_a_figure(name, 0, report, strong)[1]


def _seats(finding: Finding, report: Report, strong: Report) -> Look:
    games, seats = strong["games"], finding["seats"]
    was, now = ([one["seat_wins"][seat]["value"] for seat in seats] for one in (report, strong))
    sides = {side[0]: side for side in sides_of(report["players"], report.get("teams"))}
    labels = [wins_label(sides[seat], report["players"]).lower() for seat in seats]
    seen = f"{labels[0]} {now[0]:.0%} and {labels[1]} {now[1]:.0%}"
    drawn, before = strong["draws"], report["draws"]
    if more_draws := drawn["low"] > before["high"]:
        how = "lost by all" if strong.get("shared_losses") == drawn else "drawn"
        seen = f"{drawn['value']:.0%} are {how}, {seen}"
    # The lead is the two sides' share of all games, times how unevenly they divide it.
    both = exact_interval(sum(now) * games, games, ALPHA)
    split = exact_interval(now[0] * games, sum(now) * games, ALPHA)
    low, high = (share * (2 * part - 1) for share, part in zip(both, split, strict=True))
    verdict = _verdict(was[0] - was[1], {"value": now[0] - now[1], "low": low, "high": high}, 0)
    if more_draws and verdict != WEAK_PLAY:
        # Where draws grow with skill, still better play may leave no seat any wins.
        verdict = WEAK_PLAY if drawn["value"] > MOSTLY_DRAWN else UNCLEAR
    return verdict, seen


def _unused(finding: Finding, report: Report, strong: Report) -> Look:
    cards = [strong["components"][each] for each in finding["components"]]
    if used := [each["name"] for each in cards if each["used"]["value"]]:
        seen = f"{listed(used, 'and', MOST_NAMED)} {'are' if used[1:] else 'is'} used"
        return WEAK_PLAY if len(used) == len(cards) else UNCLEAR, seen
    chances = min(each["shows_up"]["value"] for each in cards) * strong["games"]
    seen = f"{'they are' if cards[1:] else 'it is'} not used either"
    return HOLDS if chances >= ENOUGH_CHANCES else UNCLEAR, seen


def _others_wins(report: Report, index: int) -> float:
    cards = report["components"]
    rest = [
        (each["wins"]["value"], each["used"]["value"])
        for place, each in enumerate(cards)
        if place != index and each["wins"]
        if (each["kind"], each["held"]) == (cards[index]["kind"], cards[index]["held"])
    ]
    return float(sum(wins * used for wins, used in rest) / (sum(used for _, used in rest) or 1))


def _winning(finding: Finding, report: Report, strong: Report) -> Look:
    [index] = finding["components"]
    ours, theirs = (one["components"][index] for one in (report, strong))
    if not theirs["wins"]:
        return UNCLEAR, "it is never used"
    rest = _others_wins(strong, index)
    lead = {end: theirs["wins"][end] - rest for end in ("value", "low", "high")}
    verdict = _verdict(ours["wins"]["value"] - _others_wins(report, index), lead, 0)
    return verdict, f"seats with it win {figure(theirs['wins'], share=True)}, against {rest:.0%}"


def _look(finding: Finding, report: Report, strong: Report) -> Look:
    floors = {
        "endless_games": ("cut_off", NOTABLE_SHARE),
        "few_choices": ("forced_share", MOSTLY_FORCED),
        "supply_runs_out": (finding.get("metric", ""), NOTABLE_SHARE),
    }
    if finding["code"] in floors:
        return _of_a_figure(*floors[finding["code"]], report, strong)
    looks = {
        "off_target": _off_target,
        "seat_advantage": _seats,
        "unused_component": _unused,
        GOES_WITH_WINNING: _winning,
    }
    return looks[finding["code"]](finding, report, strong)


def second_look(finding: Finding, report: Report, strong: Report, beaten: bool) -> dict[str, str]:
    """Returns a finding's `check`, from the report `strong` of a rival bot's games.

    The rival is called stronger only if it has clearly `beaten` the report's bots.
    """
    verdict, seen = _look(finding, report, strong)
    lead = {
        HOLDS: f"{'Stronger' if beaten else 'Other'} play shows it too",
        WEAK_PLAY: "This holds only for weak play",
        UNCLEAR: DOUBT,
    }[verdict]
    games = f"{counted(strong['games'], 'game')} of {strong['bots'][0]} bots"
    return {"verdict": verdict, "message": f"{lead}: in {games}, {seen}."}
