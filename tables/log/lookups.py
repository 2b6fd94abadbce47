"""Finds a table by its code, and its seats, game and setup."""

from rules.engine.state import Setup
from rules.game import Game
from tables.log.setups import prepared
from tables.models import Seat, Table
from tables.models.tables import plain_code


def table_with(code: str) -> Table:
    """Returns the table with this code, however it was typed, or raises Table.DoesNotExist."""
    return Table.objects.get(code=plain_code(code))


def seats_at(table: Table) -> list[Seat]:
    return list(Seat.objects.filter(table=table))


def setup_of(table: Table) -> tuple[Game, Setup]:
    return prepared(table.version.data, table.size)
