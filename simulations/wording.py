"""Formats a report's numbers as text, the same in the terminal and on the page."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.bots.playouts import WATCHED
from rules.engine.words import counted, listed
from rules.fields import as_text
from rules.game import DRAWS
from simulations.shared_metrics import ENDINGS, ending_names, is_shared

Report = Mapping[str, Any]
# A figure's name, its label, whether it is a share, and its estimate.
Figure = tuple[str, str, bool, Mapping[str, Any]]
# A sentence names this many cards or figures, and counts the others.
MOST_NAMED = 5
NOT_MEASURED = "not measured"
LEADS = ("lead_changes", "comebacks")
RANDOM_PLAY = (
    "Random play shows that the rules run, and not how people would play or what a card is worth."
)
OTHER_RULES = (
    "The rules differ, and the bots play at random. Splitting one choice in two, or joining two, "
    "changes random play even where the game is the same, so confirm a difference with greedy or "
    "mcts bots."
)


def _places(estimate: Mapping[str, Any], scale: float) -> int:
    """Returns the number of decimals that shows the interval's width, and no more."""
    if estimate["low"] is None or not (width := (estimate["high"] - estimate["low"]) * scale):
        return 0 if float(estimate["value"] * scale).is_integer() else 1
    if all(isinstance(estimate[part], int) for part in ("value", "low", "high")):
        return 0
    return min(6, max(0, math.ceil(-math.log10(width / 3))))


def parts(
    estimate: Mapping[str, Any], share: bool = False, signed: bool = False
) -> tuple[str, str]:
    """Formats an estimate's value and its interval, as "24.1%" and "23.8 to 24.4"."""
    scale = 100 if share else 1
    places = _places(estimate, scale)
    # Add decimals until no end rounds to 0, which would hide whether the interval includes 0.
    for end in (estimate["low"], estimate["high"]) if signed else ():
        while end and not round(end * scale, places) and places < 6:
            places += 1
    style = f"{'+' if signed else ''}z,.{places}f"
    unit = ("%" if not signed else " points") if share else ""
    value = f"{estimate['value'] * scale:{style}}{unit}"
    if estimate["low"] is None:
        return value, "too few games for an interval"
    return value, f"{estimate['low'] * scale:{style}} to {estimate['high'] * scale:{style}}"


def figure(estimate: Mapping[str, Any], share: bool = False, signed: bool = False) -> str:
    return "{} ({})".format(*parts(estimate, share, signed))


def sides_of(players: int, teams: Sequence[Sequence[int]] | None) -> Sequence[Sequence[int]]:
    """Returns those whose wins are reported: the teams, or else each seat. A solo game has none.

    A side's wins are stored as its first seat's.
    """
    return teams or [[seat] for seat in range(players if players > 1 else 0)]


def side_name(side: Sequence[int], players: int) -> str:
    if len(side) == players:
        return "The players" if players > 1 else "The player"
    return f"Seat{'s' * (len(side) > 1)} {listed([str(seat + 1) for seat in side], 'and')}"


def wins_label(side: Sequence[int], players: int) -> str:
    return f"{side_name(side, players)} {'win' if len(side) > 1 else 'wins'}"


def is_cooperative(report: Report) -> bool:
    return len(report.get("teams", ())) == 1


def declares_draws(report: Report) -> bool:
    labels = ((each["name"], each["label"], each["share"]) for each in report["metric_labels"])
    return (DRAWS.name, DRAWS.label, DRAWS.share) in labels


def endings(report: Report) -> Iterator[Figure]:
    """Yields the shares of games that, with the wins and the games cut off, make up all games."""
    drawn, lost = ending_names(report["metrics"])
    losses, alone = report.get("shared_losses"), report["players"] == 1
    if declares_draws(report):
        yield DRAWS.name, DRAWS.label, True, report["metrics"][DRAWS.name]
    elif "draws" in report and not losses:
        # The game does not say which of the two it means by naming no winner.
        yield drawn, "Draws or shared losses", True, report["draws"]
    if losses and (losses["value"] or "teams" in report or not alone):
        yield lost, "Losses" if alone else "Shared losses", True, losses


def is_of_note(figure: Figure) -> bool:
    """False for an ending that no game had, and that the game does not declare."""
    name, label, _, estimate = figure
    return name not in ENDINGS or label == DRAWS.label or bool(estimate["value"])


def has_leads(report: Report) -> bool:
    """False for a game with no score or estimate, in which all seats are always level."""
    metrics = report["metrics"]
    return "score" in metrics or any(metrics[name]["value"] for name in LEADS if name in metrics)


def figures(report: Report) -> Iterator[Figure]:
    """Yields each figure, in reading order."""
    metrics = report["metrics"]
    yield "turns", "Turns, on average", False, metrics["turns"]
    yield "median_turns", "Turns, median", False, report["median_turns"]
    yield "cut_off", "Games cut off", True, report["cut_off"]
    for side in sides_of(report["players"], report.get("teams")):
        label = wins_label(side, report["players"])
        yield f"seat_wins.{side[0]}", label, True, report["seat_wins"][side[0]]
    yield from endings(report)
    if len(report["bots"]) > 1:
        for bot in report["bots"]:
            yield f"bot_wins.{bot}", f"{bot} wins", True, report["bot_wins"][bot]
    for metric in report["metric_labels"]:
        level = metric["name"] in LEADS and is_shared(metric) and not has_leads(report)
        drawn = metric["name"] == DRAWS.name and declares_draws(report)
        if metric["name"] in metrics and not (level or drawn):
            yield metric["name"], metric["label"], metric["share"], metrics[metric["name"]]


def span(low: float, high: float, share: bool) -> str:
    scale, unit = (100, "%") if share else (1, "")
    return f"{low * scale:,.6g} to {high * scale:,.6g}{unit}"


def named(report: Report) -> dict[str, Mapping[str, Any]]:
    found = {name: estimate for name, _, _, estimate in figures(report)}
    # A target may name any seat of a team.
    mates = (seat for team in report.get("teams", ()) for seat in team[1:])
    return found | {f"seat_wins.{seat}": report["seat_wins"][seat] for seat in mates}


def values_text(values: Mapping[str, Any], whole: bool = False) -> str:
    """Formats a candidate's values. A column reads "varied", unless `whole` is set."""
    texts = [
        f"{name} {'varied' if isinstance(value, list) and not whole else as_text(value)}"
        for name, value in sorted(values.items())
    ]
    return ", ".join(texts) or "no change"


def _revisions(reports: Sequence[Report]) -> str:
    """Names the bots that are past their first revision, for the end of a list."""
    found = {bot: n for report in reports for bot, n in report.get("bot_revisions", {}).items()}
    return "".join(f", revision {n} of {bot}" for bot, n in sorted(found.items()) if n > 1)


def played(report: Report) -> str:
    games, players = counted(report["games"], "game"), counted(report["players"], "player")
    bots = " and ".join(report["bots"])
    return (
        f"{games} of {players}, played by {bots} bots, seed {report['seed']}{_revisions([report])}"
    )


def all_played(reports: Sequence[Report]) -> str:
    if len({played(report) for report in reports}) == 1:
        return played(reports[0])
    first = reports[0]
    if all(report["bots"] == first["bots"] for report in reports):
        who = f"for each number of players, played by {' and '.join(first['bots'])} bots"
    else:
        who = f"of {counted(first['players'], 'player')} for each line-up of bots"
    return f"{counted(first['games'], 'game')} {who}, seed {first['seed']}{_revisions(reports)}"


def what_would_tell(difference: Mapping[str, Any]) -> str:
    if more := difference.get("more_games"):
        return f"about {more:,} more games would tell"
    if not difference["value"]:
        return "no difference was seen"
    if difference["metric"] in WATCHED:
        return "too small to tell in the games that are watched"
    return "more games are unlikely to tell"


def leading_metric(reports: Sequence[Report]) -> str:
    """Names the figure that headlines lead with: the score in a solo game, else the turns."""
    scored = all(report["players"] == 1 and "score" in report["metrics"] for report in reports)
    return "score" if scored else "turns"


def _row_key(name: str, label: str, share: bool) -> tuple[str, object]:
    """Figures of one name may not be comparable, and each then gets a row of its own.

    Variants may differ in their teams. New rules may turn a count into a share, or give a metric
    of their own the name of a shared one.
    """
    if name.startswith("seat_wins."):
        return name, label
    return name, (share, is_shared({"name": name, "label": label}))


def unmeasured(report: Report, reports: Sequence[Report]) -> list[Mapping[str, Any]]:
    """Returns the labels of the metrics that other reports have, and this one lacks."""

    def labels(of: Report) -> dict[tuple[str, object], Mapping[str, Any]]:
        measured = (each for each in of["metric_labels"] if each["name"] in of["metrics"])
        return {_row_key(each["name"], each["label"], each["share"]): each for each in measured}

    own, others = labels(report), {k: v for each in reports for k, v in labels(each).items()}
    return [label for key, label in others.items() if key not in own]


def comparison_rows(
    reports: Sequence[Report], differences: Sequence[Mapping[str, Any]]
) -> list[tuple[str, list[dict[str, str]]]]:
    """Builds the comparison table: for each figure, its label and a cell for each variant."""
    changes = {(each["variant"], each["metric"]): each for each in differences}
    rows: dict[tuple[str, object], tuple[str, list[dict[str, str]]]] = {}
    for index, report in enumerate(reports):
        for name, label, share, estimate in figures(report):
            key = _row_key(name, label, share)
            cell = rows.setdefault(key, (label, [{} for _ in reports]))[1][index]
            cell["value"], cell["interval"] = parts(estimate, share)
            if change := changes.get((index, name)):
                cell["change"], cell["change_interval"] = parts(change, share, signed=True)
                cell["verdict"] = change["verdict"]
                cell["advice"] = what_would_tell(change) if cell["verdict"] == "unclear" else ""
    for index, report in enumerate(reports):
        for metric in unmeasured(report, reports):
            key = _row_key(metric["name"], metric["label"], metric["share"])
            rows[key][1][index]["missing"] = NOT_MEASURED
    # A seat that only later reports have belongs with the other seats.
    groups = list(dict.fromkeys(name.partition(".")[0] for name, _ in rows))
    return [rows[key] for key in sorted(rows, key=lambda k: groups.index(k[0].partition(".")[0]))]


def notes(reports: Sequence[Report]) -> list[str]:
    """Returns the reports' own notes, and those that say how their wins are counted."""
    found = []
    for report in reports:
        found += report["notes"]
        if report.get("teams_noticed"):
            found.append(
                "The game declares no teams. These were noticed, as their seats win together."
            )
        if "shifting_sides" in report:
            found.append(
                "The sides change from game to game. A side's win counts in full for each of its "
                "roles, and is split among its seats."
            )
        elif report["metrics"].get("ties", {}).get("value"):
            found.append("A shared win is split among its winners.")
    return list(dict.fromkeys(found))


def reports_with_findings(reports: Sequence[Report], result: Mapping[str, Any]) -> Sequence[int]:
    """Returns the indexes of the reports whose findings are shown.

    A ladder or a tournament shows none, as games of unequal bots say little of the game. A search
    shows its best's.
    """
    if result.keys() & {"rungs", "meetings"}:
        return []
    return range(len(reports))[-1 if "best" in result else 0 :]


def other_targets(reports: Sequence[Report]) -> list[tuple[str, str]]:
    """Returns a verdict and a sentence for each met or unclear target.
    A missed one is a finding."""
    lines = []
    for report in reports:
        labels = {name: (label, share) for name, label, share, _ in figures(report)}
        for metric in unmeasured(report, reports):
            labels.setdefault(metric["name"], (f"“{metric['label']}”", metric["share"]))
        for each in report.get("targets", []):
            label, share = labels.get(each["metric"], (each["metric"], False))
            text = f"No game had a value for {label}, so its target cannot be judged."
            if each["metric"] in ENDINGS and (rows := [name for name, *_ in endings(report)]):
                text += f" Games that nobody wins count here as {rows[0]}."
            if each["value"] is not None:
                how = "meets" if each["verdict"] == "met" else "may or may not meet"
                text = f"{label}: {figure(each, share)}, which {how} your target of "
                text += f"{span(each['range'][0], each['range'][1], share)}."
            if each["verdict"] != "missed":
                lines.append(
                    (each["verdict"], f"{report['variant']}. " * (len(reports) > 1) + text)
                )
    return lines


def trial_columns(result: Mapping[str, Any], first: str) -> list[Mapping[str, Any]]:
    """The labels of the figures that a table of a search's trials shows."""
    aimed = [each["metric"] for each in (result["best"] or {}).get("targets", [])]
    names = dict.fromkeys([first, *aimed, *result.get("changed", [])[:2], "turns", "cut_off"])
    labels = {each["name"]: each for each in result["labels"]}
    return [labels[name] for name in names if name in labels]


def fought(result: Mapping[str, Any]) -> str:
    sets = counted(len(result["sets"]), "set")
    return (
        f"{result['fights']:,} fights: {result['fights_a_pair']:,} for each attacker and defender, "
        f"in {sets} of values, seed {result['seed']}"
    )


def set_rows(result: Mapping[str, Any]) -> list[list[str]]:
    rows = []
    for number, found in enumerate(result["sets"]):
        if "refused" in found:
            rows.append([str(number), "", f"Cannot be played: {found['refused']}"])
            continue
        best = max(found["fighters"], key=lambda each: each["wins"])
        most = f"{best['name']}, {figure(best['win_share'], share=True)}"
        rows.append([str(number), figure(found["attacker_wins"], share=True), most])
    return rows
