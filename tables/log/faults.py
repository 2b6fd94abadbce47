"""What a table says and logs when its game raises an error."""

import logging
from typing import Any

from django.db import transaction
from django.db.models import F

from rules.workshop.faults import RulesFault
from tables.log import commits
from tables.log.positions import announcement
from tables.models import Entry, Status, Table

logger = logging.getLogger(__name__)

BROKEN = "The game hit an error, so this table cannot go on. Its log is kept."


def report(table: Table, error: BaseException) -> None:
    """Tells the operator of an error in code. A fault of written rules is for their designer."""
    if not isinstance(error, RulesFault):
        logger.error("The game at table %s raised an error.", table.pk, exc_info=error)


def problem_of(error: BaseException, dealt: bool = True) -> str:
    """Says why the table has stopped, in words that anybody at it may read."""
    if not isinstance(error, RulesFault):
        return BROKEN
    problem = error.problem
    if not dealt:
        return f"The rules cannot set the game up. Their fault is in {problem}"
    if not problem.sheet:
        found = f"at line {problem.line}. {problem.message}"
    else:
        # The cell's row would give away a card that may be hidden.
        lines = [call.place.line for call in error.calls if not call.place.sheet]
        found = f'in the column "{problem.column}" of a card'
        found += f", which line {lines[0]} runs." if lines else "."
    return f"The rules have stopped on a fault {found} The host can resume, rewind or end the game."


def _events(fault: RulesFault) -> list[dict[str, Any]]:
    """The second event has secrets. With no viewers, only one who sees every hand gets it."""
    values = "; ".join(f"{name} = {text}" for name, text in fault.values.items())
    calls = "; ".join(map(str, fault.calls))
    details = announcement("fault_values", f"{fault} Under way: {calls}. Values: {values}.")
    return [announcement("fault", problem_of(fault)), details | {"viewers": []}]


@transaction.atomic
def stop(table: Table, error: BaseException) -> None:
    """Marks the table as broken, and logs a fault of written rules."""
    if not isinstance(error, RulesFault):
        commits.set_status(table, Status.BROKEN, BROKEN)
    # If the table has moved on, as by a rewind, the position that faults is no longer its own.
    elif Table.objects.filter(pk=table.pk, seq=table.seq, status=Status.PLAYING).update(
        seq=F("seq") + 1, undo=None
    ):
        table.entries.create(seq=table.seq + 1, kind=Entry.Kind.MARK, events=_events(error))
        commits.set_status(table, Status.BROKEN, problem_of(error))
