"""Builds the template context of a report, the same for the site and for report.html."""

from collections.abc import Callable, Mapping
from typing import Any

from frontend.reports import charts, study_charts, tournaments
from frontend.reports.card_pages import card_context
from simulations import wording
from simulations.reports import advice, effects, verdicts
from simulations.reports.component_tables import about_components, component_tables
from simulations.studies import tried_values
from simulations.studies.base import Conclusion

# A function that returns the URL of a report's example game, or "" where there is none.
Link = Callable[[int, Mapping[str, int]], str]

# The most cells in the table of values that were tried. values.csv has them all.
MAX_CELLS = 12_000

_TONES = {"met": "success", "unclear": "", "missed": "warning"}


def _outcomes(found: Conclusion) -> list[dict[str, Any]]:
    """Lists for each later report the figures that clearly changed, or that one side lacks."""
    outcomes = []
    for place, report in enumerate(found.reports[1:], 1):
        own = [each | {"variant": 1} for each in found.differences if each["variant"] == place]
        rows = [
            (label, old, new)
            for label, (old, new) in wording.comparison_rows([found.reports[0], report], own)
            if new.get("verdict", "unclear") != "unclear" or "missing" in old | new
        ]
        outcomes.append({"place": place, "rows": rows, "games": report["games"]})
    return outcomes


def _games(found: Conclusion, link: Link) -> dict[str, Any]:
    reports = found.reports
    changed = effects.clear_changes(reports, found.differences)
    if "trials" not in found.result:
        changed = found.result.get("changed", changed)
    lengths = charts.length_charts(reports)
    for index, chart in enumerate(lengths):
        examples = reports[index].get("examples", {})
        chart["examples"] = [
            {"word": word, "turns": examples[word]["turns"], "url": link(index, examples[word])}
            for word in ("shortest", "typical", "longest")
            if word in examples
        ]
    notes = wording.notes(reports)
    judged = [reports[index] for index in wording.reports_with_findings(reports, found.result)]
    return {
        "trust": advice.trust_lines(judged),
        "offers": advice.offers(judged),
        "played": wording.all_played(reports),
        "notes": [note for note in notes if note != wording.OTHER_RULES],
        "other_rules": wording.OTHER_RULES if wording.OTHER_RULES in notes else "",
        "findings": [
            {
                **each,
                "variant": reports[index]["variant"] if len(reports) > 1 else "",
                "url": "example" in each and link(index, each["example"]),
                "number": number,
            }
            for index in wording.reports_with_findings(reports, found.result)
            for number, each in enumerate(reports[index]["findings"])
        ],
        "targets": [] if "best" in found.result else wording.other_targets(reports),
        "rows": wording.comparison_rows(reports, found.differences),
        "outcomes": _outcomes(found),
        "lengths": lengths,
        "figure_charts": charts.figure_charts(reports, changed),
        "seat_wins": charts.seat_wins_chart(reports),
        "teams": any("teams" in report for report in reports),
        "cut_off": charts.cut_off_chart(reports),
        "about_components": about_components(reports),
        "components": [
            {"variant": report["variant"], "tables": tables}
            for report in reports
            if (tables := component_tables(report))
        ],
    }


def _trials(found: Conclusion, wanted: str) -> dict[str, Any]:
    result = found.result
    cells = tried_values.cells_of(found.base, result["varied"])
    labels = {each["name"]: each for each in result["labels"]}
    label = labels.get(wanted) or labels[result["leading"]]
    shown = wording.trial_columns(result, label["name"])
    context: dict[str, Any] = {
        "label": label,
        "shown": shown,
        "refused": sum("refused" in trial for trial in result["trials"]),
        "each_played": wording.played(result["played"]),
        "trials": [
            {
                "values": wording.values_text(trial["values"]) if changes else "no change",
                "changed": bool(changes),
                "refused": trial.get("refused"),
                "cells": [
                    (estimate := trial.get("figures", {}).get(each["name"]))
                    and wording.parts(estimate, each["share"])
                    for each in shown
                ],
            }
            for trial in result["trials"]
            for changes in [tried_values.changed(cells, trial["values"])]
        ],
    }
    if best := result["best"]:
        context["tone"] = _TONES[best["verdict"]]
        context["changes"] = tried_values.in_words(found.base, best["values"])
    if len(axes := result.get("axes", [])) == 1:
        context["curve"] = study_charts.curve(result, label)
    elif axes:
        context["heat"] = study_charts.sweep_map(result, label)
    elif not result.get("searched"):
        context["ranges"] = study_charts.set_ranges(result, label)
    return context


def _matchups(result: Mapping[str, Any], wanted: str) -> dict[str, Any]:
    sets = {str(number): each for number, each in enumerate(result["sets"]) if "counts" in each}
    number = wanted if wanted in sets else "0"
    fighters = sorted(sets[number]["fighters"], key=lambda each: -each["wins"])
    shares = ("win_share", "attacking", "defending")
    return {
        "headlines": [verdicts.fights(result, int(number)), *result["headlines"][1:]],
        "fought": wording.fought(result),
        "set": number,
        "sets": list(sets),
        "set_rows": wording.set_rows(result),
        "heat": study_charts.matchup_map(result["names"], sets[number]),
        "fighters": [
            each | {"shares": [wording.parts(each[name], share=True) for name in shares]}
            for each in fighters
        ],
    }


def report_context(
    found: Conclusion, link: Link = lambda report, example: "", show: str = ""
) -> dict[str, Any]:
    """Builds the context. `show` picks the figure of a sweep's chart, or the set of a fight map."""
    found = found.without_repeats()
    result = found.result
    context: dict[str, Any] = {
        "reports": found.reports,
        "differences": found.differences,
        "result": result,
        "headlines": result.get("headlines")
        or verdicts.headlines(found.reports, found.differences),
    }
    context |= tournaments.play_context(found) | card_context(result)
    if "meetings" in result:
        return context | tournaments.tournament_context(found, link)
    if found.reports:
        context |= _games(found, link)
    if "rungs" in result:
        context["rungs"] = charts.ladder_chart(result)
        # Worded anew: an earlier release stored "no clear gain" if the strongest bot came first.
        context["headlines"] = verdicts.ladder(result, found.reports[0]["players"] == 1)
    if "trials" in result:
        context |= _trials(found, show)
    if "sets" in result:
        context |= _matchups(result, show)
    if "axes" not in result and any(tried := tried_values.candidates(result)):
        context["values"] = tried_values.table(found.base, result, len(tried), MAX_CELLS)
    return context
