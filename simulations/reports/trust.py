"""Says how far a report's bots can be trusted in its game. docs/statistics.md gives the method."""

from collections.abc import Mapping
from typing import Any

from rules.bots.table import learns
from rules.engine.words import counted
from simulations.play.plans import Plan
from simulations.reports.second_look import DOUBT, second_look
from simulations.reports.sparring import SHORT_ROUNDS, Sparring, rounds
from simulations.reports.stored import is_from_a_release
from simulations.wording import RANDOM_PLAY, Report, figure, has_leads, named, parts

# A smaller run is not checked: its check would cost more than it did.
LEAST_GAMES = 100
# The parts of the check's work for meeting `random`, and for meeting the stronger bot.
RANDOM_PART, MEETING_PART = 0.15, 0.35
# A search of fewer iterations is too small to vouch for a bot that it cannot beat.
FULL_SEARCH = 200
# Bots that win this share of a solo or co-operative game leave a stronger one nothing to show.
NEARLY_ALL = 0.95

WEAK, BEATABLE, UNBEATEN, UNCLEAR = "weak", "beatable", "unbeaten", "unclear"
UNCHECKED, NO_CHOICES = "unchecked", "no_choices"
_LEADS = {
    WEAK: "These bots are far from good play in this game.",
    BEATABLE: "These bots fall short of good play in this game.",
    UNBEATEN: "No stronger play was found in this game.",
    UNCLEAR: "It is unclear how near these bots are to good play in this game.",
}

Match = dict[str, Any]


def _judged(match: Match, one: str, others: str) -> Match:
    """Adds a verdict on `others`, and a sentence. Far is halfway from an even share to all wins."""
    wins, even = match["wins"], match["even"]
    far = (1 + even) / 2
    verdict = UNBEATEN if wins["high"] < far else UNCLEAR
    if wins["low"] > even:
        verdict = WEAK if wins["value"] >= far else BEATABLE
    elif match["decided"] < match["games"] / 5 and match["games"] >= 20:
        verdict = UNBEATEN
    games = counted(match["games"], "game")
    if match["decided"] < match["games"]:
        games = f"the {counted(match['decided'], 'game')} that had a winner"
    said = f"Against {others}, {one} won {figure(wins, share=True)} of {games}"
    said += f", where an equal wins {even:.0%}."
    if not match["decided"]:
        said = f"Nobody won any of {counted(match['games'], 'game')} between {one} and {others}."
    return match | {"verdict": verdict, "message": said}


def _side_by_side(one: Report | None, other: Report | None) -> Match | None:
    """Judges the bots of `other` by the wins or score of `one`, where there are no opponents."""
    if not (one and other):
        return None
    won = "teams" in one and any(each["seat_wins"][0]["value"] % 1 for each in (one, other))
    won |= len({each["seat_wins"][0]["value"] for each in (one, other)}) > 1
    share = won or "score" not in one["metrics"]
    ours, theirs = (e["seat_wins"][0] if share else e["metrics"]["score"] for e in (one, other))
    verdict = UNCLEAR
    if None not in (ours["low"], theirs["low"]):
        far = 0.25 * (1 if share else max(abs(ours["value"]), abs(theirs["value"])))
        if ours["low"] > theirs["high"]:
            verdict = WEAK if ours["value"] - theirs["value"] >= far else BEATABLE
        elif ours["high"] - theirs["value"] <= far / 2:
            verdict = UNBEATEN
    said = (
        f"In {counted(one['games'], 'game')}, {one['bots'][0]} {'won' if share else 'scored'} "
        f"{figure(ours, share)}, against {parts(theirs, share)[0]} for {other['bots'][0]}."
    )
    figures = {"wins" if share else "score": ours, "even": theirs["value"]}
    return {"games": one["games"], **figures, "verdict": verdict, "message": said}


def _is_small(rival: str) -> bool:
    return int(rival.partition(":")[2] or 0) < FULL_SEARCH


def _may_judge(rival: str, match: Match | None) -> bool:
    """Whether the rival's own games are worth hearing. A small one must at least be ahead."""
    if not match:
        return not _is_small(rival)
    got = match.get("wins") or match["score"]
    if _is_small(rival):
        return bool(got["value"] > match["even"])
    return got["high"] is None or bool(got["high"] >= match["even"])


def _other_course(report: Report, strong: Report) -> list[str]:
    """Says if the stronger bot's games are clearly, and by a quarter, longer or shorter."""
    ours, theirs = named(report)["turns"], named(strong)["turns"]
    apart = theirs["high"] < ours["low"] or theirs["low"] > ours["high"]
    if not apart or abs(theirs["value"] - ours["value"]) < ours["value"] / 4:
        return []
    return [f"Games of {strong['bots'][0]} last {figure(theirs)} turns, and not {parts(ours)[0]}."]


def _measured(sparring: Sparring) -> tuple[dict[str, Any], Report | None]:
    """Plays the check. Returns its matches by name, and the stronger bot's report if it leads."""
    report, bot, work = sparring.report, sparring.bot, sparring.work
    alone = len(sparring.sides) < 2

    def met(one: str, others: str, part: float) -> Match | None:
        match = sparring.meeting(one, others, part * work)
        return match and _judged(match, one, others)

    found: dict[str, Any] = {"against_random": None, "stronger": None}
    if sparring.too_slow:
        return found, None
    rival, left = sparring.stronger(), 1.0
    if bot != "random":
        part = RANDOM_PART if rival else 1
        left -= part
        if alone:
            chance = sparring.report_of("random", part * work)
            found["against_random"] = _side_by_side(report, chance)
        else:
            found["against_random"] = met(bot, "random", part)
    if not rival:
        return found, None
    if alone:
        strong = sparring.report_of(rival, left * work)
        match = _side_by_side(strong, report)
    else:
        # With little work, the meeting comes first: it alone can show that the bots are weak.
        few = work / sparring.costs[rival] < 20
        match = met(rival, bot, left if few else MEETING_PART)
        rest = left * work - sparring.meter.spent
        strong = sparring.report_of(rival, rest) if _may_judge(rival, match) else None
    found["stronger"] = match and {"bot": rival, **match}
    return found, strong if _may_judge(rival, match) else None


def _verdict(report: Report, bot: str, match: Match | None) -> str:
    if not match:
        return UNCHECKED
    # A rival that is small, or as short-sighted as these bots, shows little by failing.
    feeble = _is_small(match["bot"]) or (rounds(report) > SHORT_ROUNDS and not learns(bot))
    room = "wins" not in match or match["even"] < NEARLY_ALL
    return UNCLEAR if match["verdict"] == UNBEATEN and feeble and room else str(match["verdict"])


def _advice(report: Report, bot: str) -> list[str]:
    """Says what no check of this size could show."""
    if bot == "random":
        return [RANDOM_PLAY]
    # Where there is nothing to lead by, they look further, or to the end.
    near_sighted = bot.partition(":")[0] in ("greedy", "mcts") and has_leads(report)
    if near_sighted and rounds(report) > SHORT_ROUNDS:
        return [
            f"They plan only a turn or two ahead, of about {rounds(report):,.0f} each, and so play "
            "badly where early choices pay off late, as in building a deck."
        ]
    return []


def _trust(plan: Plan, variant: int, report: Report, part: float) -> tuple[dict[str, Any], Any]:
    bot = max(report["bots"], key=lambda each: report["bot_wins"][each]["value"])
    if report["metrics"].get("forced_share", {}).get("value") == 1:
        message = "The bots never had a choice, so any players would get the same figures."
        return {"bot": bot, "verdict": NO_CHOICES, "message": message, "offer": None}, None
    found: dict[str, Any] = {"against_random": None, "stronger": None}
    strong, why = None, f"A run of under {LEAST_GAMES} games is too small to check its bots."
    if report["games"] >= LEAST_GAMES:
        why = "These bots were not checked against stronger ones, which are too slow in this game."
        try:
            found, strong = _measured(Sparring(plan, variant, report, bot, part))
        # The report's own games went well, so it stands.
        except Exception as error:
            why = f"These bots could not be checked, as other bots' play met an error: {error}"
    verdict = _verdict(report, bot, found["stronger"])
    said = [_LEADS.get(verdict, why)]
    if len(report["bots"]) > 1:
        said.append(f"They differ in skill, and {bot} won most.")
    said += [each["message"] for each in (found["stronger"], found["against_random"]) if each]
    said += _other_course(report, strong) if strong else []
    offer = None if learns(bot) or verdict == UNBEATEN else "learned"
    message = " ".join(said + _advice(report, bot))
    return {"bot": bot, "verdict": verdict, "message": message, "offer": offer, **found}, strong


def checked(plan: Plan, variant: int, report: dict[str, Any], part: float = 1) -> dict[str, Any]:
    """Returns the report with its `trust`, and with a `check` on each finding if one was played.

    `part` is the report's part of its study, whose reports share the work.
    """
    if is_from_a_release(report):
        return report
    trust, strong = _trust(plan, variant, report, part)
    beaten = trust["verdict"] in (WEAK, BEATABLE)

    def check(finding: Mapping[str, Any]) -> dict[str, Any]:
        if strong:
            return {**finding, "check": second_look(finding, report, strong, beaten)}
        doubt = {"verdict": UNCLEAR, "message": f"{DOUBT}."}
        return {**finding, "check": doubt if beaten else None}

    return report | {"trust": trust, "findings": list(map(check, report["findings"]))}
