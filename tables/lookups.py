"""The reads that every join and every new socket makes."""

from rules.game import Game
from rules.state import Setup
from tables import rows
from tables.models import Player, Seat, Table
from tables.models.tables import plain_code
from tables.setups import prepared
from variants.models import Version


def table_with(code: str) -> Table:
    """Raises Table.DoesNotExist."""
    return rows.get(Table, "code = %s", plain_code(code))


def seats_at(table: Table) -> list[Seat]:
    return rows.select(Seat, "table_id = %s ORDER BY number", table.pk)


def players_at(table: Table) -> dict[int | None, Player]:
    return {each.pk: each for each in rows.select(Player, "table_id = %s", table.pk)}


def version_of(table: Table) -> Version:
    if not Table.version.is_cached(table):
        table.version = rows.get(Version, "id = %s", table.version_id)
    return table.version


def setup_of(table: Table) -> tuple[Game, Setup]:
    return prepared(version_of(table).data, table.size)
