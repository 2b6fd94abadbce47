"""Reads a table by its code, and its seats, players and version, as every join and socket does."""

from rules.engine.state import Setup
from rules.game import Game
from tables.log import fast_sql
from tables.log.setups import prepared
from tables.models import Player, Seat, Table
from tables.models.tables import plain_code
from variants.models import Version


def table_with(code: str) -> Table:
    """Returns the table with this code, however it was typed, or raises Table.DoesNotExist."""
    return fast_sql.get(Table, "code = %s", plain_code(code))


def seats_at(table: Table) -> list[Seat]:
    return fast_sql.select(Seat, "table_id = %s ORDER BY number", table.pk)


def players_at(table: Table) -> dict[int | None, Player]:
    return {each.pk: each for each in fast_sql.select(Player, "table_id = %s", table.pk)}


def version_of(table: Table) -> Version:
    if not Table.version.is_cached(table):
        table.version = fast_sql.get(Version, "id = %s", table.version_id)
    return table.version


def setup_of(table: Table) -> tuple[Game, Setup]:
    return prepared(version_of(table).data, table.size)
