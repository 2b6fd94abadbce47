"""Builds a finished job's by_game.csv from stored rows, since the game's code may have changed."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from rules.bots.playouts import COLUMNS, WATCHED
from simulations.downloads.csv_files import ByGame, Lines, Played, unpack_rows
from simulations.models import Job, KeptRows
from simulations.shared_metrics import is_shared
from simulations.studies import STUDIES

if TYPE_CHECKING:
    from simulations.play.tallies import Column


def _batches(rows: Any) -> Iterator[tuple[KeptRows, "Column"]]:
    """Yields each KeptRows with its array, one query each, so a slow download holds no cursor."""
    for pk in list(rows.values_list("pk", flat=True)):
        kept = rows.get(pk=pk)
        yield kept, unpack_rows(bytes(kept.packed))


def _unnamed_columns(rows: Any, report: Mapping[str, Any]) -> list[str]:
    """Works out the column names of rows that an earlier release stored without names.

    The report lists the game's own metrics in order, but only those that had a value.
    A column that cannot be identified is named "".
    """
    import numpy as np

    start = [*COLUMNS, *(f"seat_wins.{seat}" for seat in range(report["players"]))]
    names = [each["name"] for each in report["metric_labels"] if not is_shared(each)]
    shapes, filled = set(), set()
    for kept, batch in _batches(rows):
        watched = kept.first < report["watched_games"] // len(batch)
        own = batch[:, :, len(start) : -len(WATCHED) if watched else None]
        shapes.add(own.shape[2])
        filled |= set(np.flatnonzero(~np.isnan(own).all(axis=(0, 1))).tolist())
    if len(shapes) != 1:
        return start
    places = range(count := shapes.pop())
    known = places if len(names) == count else sorted(filled)
    named = dict(zip(known, names, strict=True)) if len(known) == len(names) else {}
    return [*start, *(named.get(place, "") for place in places), *WATCHED]


def by_game(job: Job) -> Lines:
    played, unnamed = [], []
    for index, report in enumerate(job.reports):
        rows = job.kept_rows.filter(report=index)
        unnamed.append(_unnamed_columns(rows.filter(columns=""), report))
        stored = dict.fromkeys(rows.values_list("columns", flat=True))
        names = [name for each in stored for name in each.splitlines() or unnamed[index]]
        lineups = STUDIES[job.study].lineups(job.bots, report)
        played.append(Played(report["variant"], lineups, names))
    file = ByGame(played)
    yield file.header()
    for kept, batch in _batches(job.kept_rows):
        names = kept.columns.splitlines() or unnamed[kept.report]
        yield from file.lines(kept.report, kept.first, batch, names)
