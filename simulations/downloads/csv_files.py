"""Generates a study's CSV files, a line at a time."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.engine.arenas import RESULTS
from rules.sheets.cells import write_cell
from simulations import wording
from simulations.play.plans import Plan
from simulations.reports.component_tables import COMPONENT_FIGURES
from simulations.studies import tried_values
from simulations.studies.base import Conclusion
from simulations.studies.matchups import Matchups

if TYPE_CHECKING:
    from simulations.play.tallies import Column

Lines = Iterator[str]
BY_GAME, BY_FIGHT, CHANGES = "by_game.csv", "stats.csv", "changes.csv"
BALANCE = "balance.csv"
_ENDS = ("value", "low", "high")


def _line(*cells: object) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(
        "" if cell is None else write_cell(cell) for cell in cells
    )
    return text.getvalue()


def _ends(estimate: Mapping[str, Any] | None) -> list[float | None]:
    ends = [(estimate or {}).get(end) for end in _ENDS]
    return [None if each is None else float(f"{each:.8g}") for each in ends]


def _titles(names: Iterable[str]) -> list[str]:
    return [name + end for name in names for end in ("", "_low", "_high")]


def pack_rows(rows: "Column") -> bytes:
    import numpy as np
    import zstandard

    plain = io.BytesIO()
    np.save(plain, rows)
    return zstandard.compress(plain.getvalue(), 1)


def unpack_rows(packed: bytes) -> "Column":
    import numpy as np
    import zstandard

    return np.asarray(np.load(io.BytesIO(zstandard.decompress(packed))))


@dataclass(frozen=True)
class Played:
    """What by_game.csv needs to know about one report: its name, bot line-ups and columns."""

    name: str
    lineups: Sequence[Sequence[str]]
    columns: Sequence[str]

    @classmethod
    def of(cls, plan: Plan, variant: int) -> "Played":
        from simulations.play.batches import column_names

        return cls(plan.names[variant], plan.lineups, column_names(plan, variant))


class ByGame:
    """Writes by_game.csv, with the columns of all reports. A cell that a game lacks stays empty."""

    def __init__(self, reported: Sequence[Played]) -> None:
        self.reported = reported
        widest = sorted((each.columns for each in reported), key=len)[::-1]
        self.names = list(dict.fromkeys(name for own in widest for name in own if name))

    def header(self) -> str:
        return _line("variant", "game", "bots", *self.names)

    def lines(self, report: int, first: int, rows: "Column", columns: Sequence[str] = ()) -> Lines:
        """Yields a CSV line for each game in `rows`. `columns` names the rows' columns, for stored
        rows whose columns may differ from the report's."""
        import numpy as np

        from simulations.play.batches import places_of

        plan = self.reported[report]
        places = places_of((columns or plan.columns)[: rows.shape[2]])
        name = _line(plan.name)[:-1]
        padded = np.concatenate([rows, np.full((*rows.shape[:2], 1), np.nan)], axis=2)
        ordered = padded[:, :, [places.get(each, -1) for each in self.names]]
        numbers = ",".join(["%.10g"] * len(self.names))
        for game, played in enumerate(ordered.swapaxes(0, 1).tolist(), first):
            for lineup, row in zip(plan.lineups, played, strict=True):
                cells = (numbers % tuple(row)).replace("nan", "")
                yield f"{name},{game},{' '.join(lineup)},{cells}\n"


def _summary(found: Conclusion) -> Lines:
    changes = {(each["variant"], each["metric"]): each for each in found.differences}
    compared = [*_titles(["difference"]), "verdict", "more_games"] if changes else []
    yield _line("variant", "players", "bots", "games", "figure", "label", *_ENDS, *compared)
    for index, report in enumerate(found.reports):
        played = report["variant"], report["players"], report["bots"], report["games"]
        for name, label, _, estimate in wording.figures(report):
            change = changes.get((index, name), {})
            cells = [*_ends(change), change.get("verdict"), change.get("more_games")]
            yield _line(*played, name, label, *_ends(estimate), *cells[: len(compared)])
        for metric in wording.unmeasured(report, found.reports) if compared else ():
            empty = [None] * 2 * len(_ENDS)
            yield _line(
                *played, metric["name"], metric["label"], *empty, wording.NOT_MEASURED, None
            )


def changes(found: Conclusion, differing: Sequence[Mapping[str, Any]]) -> Lines:
    """Yields changes.csv from `changes_from_first`: a row for each line, setting or cell."""
    yield _line("variant", "part", "name", "line", "row", "column", "change", "old", "new")
    for each in differing:
        row = partial(_line, found.reports[each["variant"]]["variant"])
        for text in each.get("texts", ()):
            for line in text["lines"]:
                sides = (line["text"], None) if line["kind"] == "removed" else (None, line["text"])
                yield row("text", text["name"], line["number"], None, None, line["kind"], *sides)
        texts = {text["name"] for text in each.get("texts", ())}
        for setting in each["settings"]:
            # Free Table's rules are listed as a setting too.
            if setting["name"] not in texts:
                sides = setting["old"], setting["new"]
                yield row("setting", setting["name"], None, None, None, "changed", *sides)
        for card in each["rows"]:
            for cell in card["cells"] or [dict.fromkeys(("name", "old", "new"))]:
                place = card["sheet"], None, card["key"], cell["name"]
                yield row("sheet", *place, card["kind"], cell["old"], cell["new"])


def _by_component(found: Conclusion) -> Lines:
    yield _line("variant", "kind", "name", *_titles(COMPONENT_FIGURES), "held")
    for report in found.reports:
        for each in report.get("components", []):
            cells = (end for name in COMPONENT_FIGURES for end in _ends(each.get(name)))
            yield _line(
                report["variant"], each["kind"], each["name"], *cells, each.get("held", False)
            )


def _trials(found: Conclusion) -> Lines:
    result = found.result
    names = [label["name"] for label in result["labels"]]
    now = tried_values.with_only(tried_values.cells_of(found.base, result["varied"]), {})
    yield _line("number", *result["varied"], *_titles(names), "refused")
    for number, trial in enumerate(result["trials"]):
        values = ((now | trial["values"])[name] for name in result["varied"])
        cells = (end for name in names for end in _ends(trial.get("figures", {}).get(name)))
        yield _line(number, *values, *cells, trial.get("refused"))


def _values(found: Conclusion) -> Lines:
    tried = tried_values.candidates(found.result)
    yield _line("varied", "card", "unchanged", *range(len(tried)))
    for cell, values in tried_values.side_by_side(found.base, tried):
        yield _line(cell.name, cell.card, cell.now, *values)


def _best(found: Conclusion) -> Lines:
    values = found.result["best"]["values"]
    yield _line("varied", "card", "unchanged", "best")
    for cell in tried_values.cells_of(found.base, sorted(found.result["varied"])):
        if not cell.overruled:
            yield _line(cell.name, cell.card, cell.now, cell.value_in(values))


def _sets(result: Mapping[str, Any]) -> Iterator[tuple[int, Mapping[str, Any]]]:
    return ((number, each) for number, each in enumerate(result["sets"]) if "counts" in each)


def by_fight(study: Matchups, result: Mapping[str, Any]) -> Lines:
    """Yields stats.csv, a line for each fight that the study counted.

    The fights are rolled again with the same dice, which is quicker than reading stored ones.
    """
    yield _line("set", "attacker", "defender", "fight", "result")
    for number, _ in _sets(result):
        bouts = study.work({"set": number})
        arena = bouts.arena()
        for pair in range(bouts.seeds):
            (ours, theirs), rng = divmod(pair, bouts.fighters), bouts.dice(pair)
            start = _line(number, arena.names[ours], arena.names[theirs])[:-1]
            for fight in range(bouts.fights):
                yield f"{start},{fight},{RESULTS[arena.fight(ours, theirs, rng)]}\n"


def _per_character(whole: Conclusion) -> Lines:
    counts = ("fights", "wins", "losses", "escapes", "undecided")
    shares = ("win_share", "attacking", "defending")
    varied = sorted(whole.result["sets"][-1]["values"])
    now = tried_values.with_only(tried_values.cells_of(whole.base, varied), {})
    yield _line("set", "name", *varied, *counts, *_titles(shares))
    for number, found in _sets(whole.result):
        values = [(now | found["values"])[name] for name in varied]
        for row, each in enumerate(found["fighters"]):
            own = [value[row] if isinstance(value, list) else value for value in values]
            ends = (end for name in shares for end in _ends(each[name]))
            yield _line(number, each["name"], *own, *(each[name] for name in counts), *ends)


def _per_set(result: Mapping[str, Any]) -> Lines:
    yield _line("set", "fights", *RESULTS, *_titles(["attacker_share"]), "most_wins", "fewest_wins")
    for number, found in _sets(result):
        counts = [found["results"][name] for name in RESULTS]
        ranked = sorted(found["fighters"], key=lambda each: -each["wins"])
        ends = ranked[0]["name"], ranked[-1]["name"]
        yield _line(number, sum(counts), *counts, *_ends(found["attacker_wins"]), *ends)


def _meetings(result: Mapping[str, Any]) -> Lines:
    yield _line("bot", "against", *_titles(["wins" if result["share"] else "score"]), "verdict")
    for each in result["meetings"]:
        yield _line(each["bot"], each["against"], *_ends(each), each["verdict"])


def _strengths(result: Mapping[str, Any]) -> Lines:
    words = ("name", "type", "kind", "cost", "copies", "verdict", "method", "barred", "games")
    numbers, estimates = ("expected", "limit", "offered", "taken", "times"), ("strength", "forced")
    yield _line(*words, *_titles(estimates), *numbers)
    for each in result["components"]:
        ends = (end for name in estimates for end in _ends(each[name]))
        rounded = (_ends({"value": each[name]})[0] for name in numbers)
        yield _line(*(each[name] for name in words), *ends, *rounded)


def _balance_findings(result: Mapping[str, Any]) -> Lines:
    yield _line("code", "component", "message")
    for each in result["findings"]:
        yield _line(each["code"], each["component"], each["message"])


def summing_files(found: Conclusion) -> dict[str, Callable[[], Lines]]:
    """Returns the CSV files that need only the study's results, as line generators by file name."""
    files: dict[str, Callable[[], Lines]] = {}
    if found.result.get("best"):
        files["best.csv"] = partial(_best, found)
    if "trials" in found.result:
        files["trials.csv"] = partial(_trials, found)
    if any(tried_values.candidates(found.result)):
        files["values.csv"] = partial(_values, found)
    if "meetings" in found.result:
        files["tournament.csv"] = partial(_meetings, found.result)
    if "components" in found.result:
        files[BALANCE] = partial(_strengths, found.result)
        files["findings.csv"] = partial(_balance_findings, found.result)
    if "sets" in found.result:
        files["stats_per_character.csv"] = partial(_per_character, found)
        files["stats_summary.csv"] = partial(_per_set, found.result)
    if found.reports:
        files["summary.csv"] = partial(_summary, found)
        files["by_component.csv"] = partial(_by_component, found)
    return files
