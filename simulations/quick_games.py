"""Plays a draft's quick games for one number of players, in a child of the web process."""

import time
from dataclasses import asdict, replace
from typing import Any

from rules.drafts.draft import Draft
from rules.drafts.replaying import Deal, jam_in, random_steps, replayed
from rules.engine.words import counted
from rules.problems import Problem
from simulations.play.batches import play_chunk
from simulations.play.plans import DEFAULT_SEED, Plan, make_plan
from simulations.play.totals import GameFailed, Totals
from simulations.reports.build import reports
from simulations.reports.verdicts import headline
from simulations.shared_metrics import is_shared
from simulations.wording import Report, figures, is_of_note, parts

# Shared between the player counts, of which each gets at least LEAST_GAMES.
GAMES = 600
LEAST_GAMES = 50
# Of the processor, for each count. A game that is under way is played to its end.
SECONDS = 1.0
# If surely more than this share of games is cut off, the rules are likely to be at fault.
JAMMED = 0.5


def _figures(report: Report) -> list[dict[str, str]]:
    """Returns the length, the wins, the score and the rules' own metrics, as a table shows them."""
    return [
        dict(zip(("value", "interval"), parts(estimate, share), strict=True))
        | {"name": name, "label": label}
        for name, label, share, estimate in filter(is_of_note, figures(report))
        if name == "score"
        or not (name == "median_turns" or is_shared({"name": name, "label": label}))
    ]


def _played(plan: Plan) -> Totals:
    end = time.process_time() + SECONDS
    for totals in play_chunk(plan, 0, plan.seeds):
        if time.process_time() > end:
            return totals
    return totals


def _failure(error: GameFailed) -> dict[str, Any]:
    if error.fault:
        return {"problem": error.fault["problem"], "game": error.fault["game"]}
    return {"problem": asdict(Problem(str(error))), "game": None}


def _jam(deal: Deal) -> dict[str, Any] | None:
    played, _ = replayed(deal, random_steps(deal))
    jam = jam_in(played.state) if played else None
    return {"problem": asdict(jam.problem), "game": deal.game} if jam else None


def play(draft: Draft, players: int) -> dict[str, Any]:
    """Returns figures and findings, or else the first game that has a fault.

    The seed is always the same, so that the figures change only if the draft does.
    """
    ruleset = draft.ruleset()
    wanted = max(LEAST_GAMES, GAMES // len(ruleset.player_counts()))
    plan = make_plan([("The draft", ruleset)], players, wanted)
    answer: dict[str, Any] = {"players": players, "seed": DEFAULT_SEED}
    try:
        totals = _played(plan)
    except GameFailed as error:
        return answer | {"failed": _failure(error)}
    (report,) = reports(replace(plan, seeds=totals.seeds), totals)
    # Findings for every count would give several times the false alarms that a report does.
    usual = players == ruleset.usual_players()
    findings = [each for each in report["findings"] if usual or each["code"] == "endless_games"]
    for each in findings:
        if each["code"] == "endless_games" and report["cut_off"]["low"] > JAMMED:
            answer["jam"] = _jam(Deal(draft, players, DEFAULT_SEED, each["example"]["game"]))
    fewer = f"These games are slow, so only {counted(totals.seeds, 'game')} of {wanted} fitted in."
    return answer | {
        "games": totals.seeds,
        "headline": headline(report),
        "figures": _figures(report),
        "note": fewer if totals.seeds < wanted else "",
        "findings": [
            {"message": each["message"], "game": each["example"]["game"]} for each in findings
        ],
    }
