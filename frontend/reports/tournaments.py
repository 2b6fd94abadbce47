"""The template context of a tournament's table, and of how the bots play."""

from collections.abc import Callable, Mapping
from typing import Any

from frontend.reports import charts
from frontend.reports.study_charts import SHADES
from rules.bots.strategies.naming import shown
from simulations.reports import play_wording, standings
from simulations.studies.base import Conclusion
from simulations.wording import parts

_VERDICTS = {"higher": "clearly beats", "lower": "clearly loses to", "unclear": "is level with"}


def play_context(found: Conclusion) -> dict[str, Any]:
    return {
        "play": play_wording.described(found.reports, found.result),
        "play_remarks": play_wording.remarks(found.reports, found.result),
    }


def _cell(meeting: Mapping[str, Any] | None) -> dict[str, Any]:
    if meeting is None:
        return {"text": ("–", "")}
    words = shown(meeting["bot"]), _VERDICTS[meeting["verdict"]], shown(meeting["against"])
    shade = min(int(SHADES * meeting["value"]), SHADES - 1)
    return {"shade": shade, "text": parts(meeting, share=True), "title": " ".join(words)}


def tournament_context(
    found: Conclusion, link: Callable[[int, Mapping[str, int]], str]
) -> dict[str, Any]:
    result, pairs = found.result, standings.by_pair(found.result)
    bots = [each["bot"] for each in result["standings"]]
    context: dict[str, Any] = {
        "method": standings.method(result, found.reports[0]),
        "standings": [
            {"bot": shown(each["bot"])}
            | {part: list(map(shown, each[part])) for part in ("beats", "loses_to")}
            for each in result["standings"]
        ],
        "meetings": [
            {
                "name": report["variant"],
                "turns": parts(report["metrics"]["turns"]),
                "cut_off": parts(report["cut_off"], share=True),
                "url": link(index, typical) if typical else "",
            }
            for index, report in enumerate(found.reports)
            for typical in [report["examples"].get("typical")]
        ],
    }
    if result["alone"]:
        own = {bot: meeting for (bot, _), meeting in pairs.items()}
        figures = {shown(bot): own[bot] for bot in bots}
        return context | {"bars": charts.standings_chart(figures, result["share"])}
    cells = [(shown(bot), [_cell(pairs.get((bot, other))) for other in bots]) for bot in bots]
    heat = {"corner": "Wins of ↓\nagainst →", "columns": list(map(shown, bots)), "rows": cells}
    return context | {"heat": heat}
