"""A study's results in the terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from playbench.commands.card_reporting import print_balance, print_card_sweep, print_changed_cards
from playbench.commands.strategies import print_play, print_remarks, print_tournament
from playbench.commands.terminal import print_table
from rules.problems import printable
from rules.rulesets import Ruleset
from rules.versions.changes import TextChange, settings_and_texts, sheet_changes
from simulations import wording
from simulations.play.totals import GameFailed
from simulations.reports import advice, verdicts
from simulations.reports.component_tables import about_components, component_tables
from simulations.studies import tried_values
from simulations.studies.base import Conclusion

Result = Mapping[str, Any]

# Limits on the size of the printed table of tried values.
MAX_SETS = 10
MAX_CELLS = 1000


def _figure(cell: dict[str, str]) -> str:
    return "{value} ({interval})".format(**cell) if "value" in cell else cell.get("missing", "")


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print()
    print_table(titles, rows)


def _differences(name: str, cells: Sequence[tuple[str, dict[str, str]]]) -> None:
    """Prints the differences, clear ones first. Beside the figures they would be too wide."""
    clear, unclear = [], []
    for label, cell in cells:
        if "verdict" in cell:
            row = [label, "{change} ({change_interval})".format(**cell)]
            if cell["verdict"] == "unclear":
                unclear.append([*row, cell["advice"]])
            else:
                clear.append([*row, cell["verdict"]])
    for title, rows in (("Clear differences", clear), ("Unclear", unclear)):
        if rows:
            _table([title, name, ""], rows)


def _changed_lines(change: TextChange) -> list[str]:
    signs = {"removed": "-", "added": "+"}
    return [
        f"{change.name}, line {line['number']}: {signs[line['kind']]} {line['text']}"
        for line in change.lines()
    ]


def _changes(variants: Sequence[tuple[str, Ruleset]]) -> None:
    base = variants[0][1]
    for name, ruleset in variants[1:]:
        if ruleset.game.slug == base.game.slug:
            old, new = base.to_data(), ruleset.to_data()
            settings, texts = settings_and_texts(old, new)
            whole, rows = sheet_changes(old, new)
            found = [*map(str, settings), *whole, *(row.in_short for row in rows if row.in_short)]
            texts += [
                replace(each, name=f"{row.key}: {each.name}") for row in rows for each in row.texts
            ]
            found += [line for change in texts for line in _changed_lines(change)]
            print("", f"{name} differs in:", *(f"  {x}" for x in found or ["nothing"]), sep="\n")


def _reports(found: Conclusion, variants: Sequence[tuple[str, Ruleset]]) -> None:
    reports = found.reports
    if "rungs" in found.result:
        share = found.result["share"]
        rows = [
            [each["bot"], each["against"], wording.figure(each, share), each["verdict"]]
            for each in found.result["rungs"]
        ]
        _table(["Bot", "Against", "Wins" if share else "Score", "Than an equal"], rows)
    else:
        figures = wording.comparison_rows(reports, found.differences)
        rows = [[label, *map(_figure, cells)] for label, cells in figures]
        _table(["", *(report["variant"] for report in reports)], rows)
        for index, report in enumerate(reports):
            _differences(report["variant"], [(label, cells[index]) for label, cells in figures])
    for table in component_tables(reports[0]) if len(reports) == 1 else ():
        rows = [
            [name, *("{} ({})".format(*cell) if cell else "" for cell in cells)]
            for name, cells in table["rows"]
        ]
        _table([table["kind"].capitalize(), *table["titles"]], rows)
    _changes(variants)
    speed = sum(each["moves"] for each in reports) / sum(each["seconds"] for each in reports)
    print(
        "",
        f"{wording.all_played(reports)}. In brackets: 95% intervals.",
        *wording.notes(reports),
        *filter(None, [about_components(reports) if len(reports) == 1 else ""]),
        f"The {reports[0]['engine']} engine made {speed:,.0f} moves a second on each core.",
        sep="\n",
    )


def _trials(result: Result) -> None:
    labels = wording.trial_columns(result, result["leading"])
    rows = []
    for number, trial in enumerate(result["trials"]):
        name = wording.values_text(trial["values"]) if "axes" in result else f"Set {number}"
        if "refused" in trial:
            rows.append([name, f"Cannot be played: {trial['refused']}"])
            continue
        cells = ((trial["figures"].get(each["name"]), each["share"]) for each in labels)
        single = "{:,} to {:,}".format(*trial["single_games"])
        rows.append([name, *(wording.figure(*cell) if cell[0] else "" for cell in cells), single])
    _table(["", *(each["label"] for each in labels), "Turns of 9 games in 10"], rows)
    print(f"\nEach: {wording.played(result['played'])}. In brackets: 95% intervals.")


def _matchups(result: Result) -> None:
    counts = ("wins", "losses", "escapes", "undecided")
    rows = [
        [
            each["name"],
            *(f"{each[name]:,}" for name in counts),
            *(wording.figure(each[n], True) for n in ("win_share", "attacking", "defending")),
        ]
        for each in sorted(result["sets"][0]["fighters"], key=lambda each: -each["wins"])
    ]
    _table(["", *map(str.capitalize, counts), "Won", "Attacking", "Defending"], rows)
    if len(result["sets"]) > 1:
        _table(["Set", "The attacker wins", "Most wins"], wording.set_rows(result))
    print(f"\n{wording.fought(result)}. In brackets: 95% intervals.")


def _values(found: Conclusion) -> None:
    table = tried_values.table(found.base, found.result, MAX_SETS, MAX_CELLS)
    rows = [[name, now, *cells] for name, now, cells in table["rows"]]
    _table(["", "Unchanged", *(f"Set {number}" for number in table["numbers"])], rows)
    if table["more"]:
        print(f"--csv writes the values of the other {table['more']} too.")


def failure_text(error: GameFailed) -> str:
    """Words a failed game. A fault of written rules comes with its line, calls and values."""
    lines = []
    if fault := error.fault:
        lines += [f"    {fault['source']}", *(f"  in {call}" for call in fault["calls"])]
        lines += [
            "Values at that moment:",
            *(f"  {name} = {text}" for name, text in fault["values"]),
        ]
    return "\n".join([f"playbench: {error}", *map(printable, lines)])


def print_study(found: Conclusion, variants: Sequence[tuple[str, Ruleset]]) -> None:
    found = found.without_repeats()
    result = found.result
    headlines = result.get("headlines") or verdicts.headlines(found.reports, found.differences)
    print(*map(printable, headlines), sep="\n")
    for note in result.get("notes", []) if "trials" in result else ():
        print(printable(f"! {note}"))
    if "card" in result:
        print_card_sweep(result["card"])
    print_changed_cards(found)
    judged = [found.reports[each] for each in wording.reports_with_findings(found.reports, result)]
    for report in judged:
        for each in report["findings"]:
            print(printable(f"! {report['variant']}: {advice.finding_text(each)}"))
    for _, text in [] if "best" in result else wording.other_targets(found.reports):
        print(text)
    for line in advice.trust_lines(judged):
        print(printable(": ".join(filter(None, [line["variants"], line["message"]]))))
    for offer in advice.offers(judged).values():
        print(offer)
    print_remarks(found)
    if "components" in result:
        print_balance(result)
    if "sets" in result:
        _matchups(result)
    if "trials" in result and not result.get("searched"):
        _trials(result)
    if any(tried_values.candidates(result)) and not result.keys() & {"axes", "searched"}:
        _values(found)
    if "meetings" in result:
        print_tournament(found)
    print_play(found)
    if found.reports and "meetings" not in result:
        _reports(found, variants)
