"""Tables that come from others: rematches, games played on from a replay, and blind tests."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from rules.problems import Refused
from tables.actions import seating
from tables.actions.host import End
from tables.actions.transaction import editing, position_at
from tables.log.setups import prepared
from tables.models import OPEN, OVER, BlindTest, Player, Status, Table
from tables.models.people import HUMAN
from variants.models import Designer, Version

# A blind test sends nobody to an older waiting table, whose people have probably gone.
WAITING_ROOM_STAYS_OPEN = timedelta(minutes=30)
# How often to try for a seat in a blind test. A try fails only if someone else takes the last seat.
_TRIES = 50


def newest_for(table: Table) -> Version:
    """Returns the newest version of the table's variant that its host may still see."""
    visible = Version.objects.visible_to(table.host).filter(variant=table.version.variant_id)
    return visible.order_by("number").last() or table.version


def rematch(table: Table, newest: bool = False) -> Table:
    """Returns the table's rematch. The first call opens it, and later calls get the same one."""
    with editing(table) as table:
        if table.status in OPEN:
            raise Refused("A rematch can start once this game is over.")
        if table.rematch is None:
            version = table.version
            if table.blind_test:
                _require_open(table.blind_test)
                version = _next_version(table.blind_test)
            elif newest:
                version = newest_for(table)
            seats = [seat.kind for seat in table.seats.all()]
            table.rematch = seating.lay_table(
                table.host, version, seats, blind_test=table.blind_test, **table.arrangement()
            )
    return seating.start_bots(table.rematch)


def follow(player: Player, token: str, to: Table) -> str:
    """Seats a player at a rematch under the same name, and returns their token for it."""
    several = range(to.size) if player.seats.count() > 1 else None
    # The others may have started without them, with a bot in a seat that was a person's.
    kept = {seat.number for seat in player.table.seats.all() if not seat.bot}
    kept -= {each.number for each in to.former_seats.all() if each.by_host}
    return seating.join(to, player.name, token, several, kept)[1]


def players_may_start(table: Table) -> bool:
    """Returns whether the players may start the game without the host.

    They may at a rematch or a game played on from a replay: a player can open those, and the host
    may never come.
    """
    return table.inherited is not None or Table.objects.filter(rematch=table).exists()


def play_on(table: Table, seq: int, seats: Sequence[str], by_host: bool = False) -> Table:
    """Opens a new table at the position after entry `seq` of a game that is over."""
    if table.status not in OVER:
        raise Refused("You can play on from a game once it is over.")
    if table.blind_test and not by_host:
        _require_open(table.blind_test)
    _, position = position_at(table, seq)
    if position.state.outcome():
        raise Refused("The game is over at that point. Go back a move.")
    return seating.open_table(
        table.host,
        table.version,
        seats,
        inherited=[step[1:] for step in position.line],
        trial=True,
        blind_test=table.blind_test,
        **table.arrangement(),
    )


def open_blind_test(
    host: Designer, a: Version, b: Version, seats: Sequence[str], **fields: Any
) -> BlindTest:
    if a == b or a.variant.game != b.variant.game:
        raise Refused("A blind test needs two different versions of one game.")
    if HUMAN not in seats:
        raise Refused("A blind test needs a seat for a person.")
    for version in (a, b):
        try:
            prepared(version.data, len(seats))
        except Refused as error:
            raise Refused(*(f"{version}: {problem}" for problem in error.problems)) from None
    return BlindTest.objects.create(host=host, a=a, b=b, seats=list(seats), **fields)


def _require_open(test: BlindTest) -> None:
    if test.closed:
        raise Refused("This playtest is closed, so it opens no new tables.")


def table_to_return_to(test: BlindTest, codes: Sequence[str]) -> Table | None:
    """Returns this test's unfinished table, if any, among the `codes` at which a visitor sits."""
    waiting = Q(status=Status.WAITING, created__gt=timezone.now() - WAITING_ROOM_STAYS_OPEN)
    own = test.tables.filter(waiting | Q(status=Status.PLAYING), code__in=codes, trial=False)
    return own.order_by("pk").last()


def _next_version(test: BlindTest) -> Version:
    """Picks the version with fewer tables, or either on a tie, so a small test is balanced too."""
    counts = dict(test.tables.filter(trial=False).values_list("version").annotate(Count("pk")))
    a, b = (counts.get(pk, 0) for pk in (test.a_id, test.b_id))
    return secrets.choice([test.a, test.b]) if a == b else test.a if a < b else test.b


def close_blind_test(test: BlindTest) -> None:
    """Closes the test to newcomers. Its games go on, and tables that wait for newcomers end."""
    BlindTest.objects.filter(pk=test.pk).update(closed=True)
    for table in _filling(test):
        End(action="end").apply(table)


def _filling(test: BlindTest) -> QuerySet[Table]:
    """Returns the test's tables that have a free seat for a newcomer."""
    rematches = test.tables.exclude(rematch=None).values("rematch")
    waiting = test.tables.filter(status=Status.WAITING, trial=False, seats__name="")
    return waiting.exclude(pk__in=rematches).distinct()


@transaction.atomic
def _table_for(test: BlindTest, key: str) -> Table:
    """Returns the table at which this key already sits, or one with a free seat, or a new one."""
    test = BlindTest.objects.select_for_update().get(pk=test.pk)
    _require_open(test)
    recent = Q(created__gt=timezone.now() - WAITING_ROOM_STAYS_OPEN, trial=False)
    # Query this before the seats. After a double click, the second request then finds either the
    # free seat or the seat that the first one took.
    filling = _filling(test).filter(recent).first()
    for table in test.tables.filter(recent).order_by("-pk")[:5]:
        known = seating.player_with(table, seating.token_for(table, key))
        if known and known.seats.exists():
            return table
    return filling or seating.open_table(
        test.host, _next_version(test), test.seats, blind_test=test, **test.arrangement()
    )


def join_blind_test(test: BlindTest, name: str, key: str) -> tuple[Table, str]:
    """Seats a newcomer at the table that is filling up. Returns the table and their token.

    The join is outside the transaction that picks the table, because it may deal the game, which
    can be slow.
    """
    name = seating.tidy(name)
    for _ in range(_TRIES):
        table = _table_for(test, key)
        with suppress(seating.NoSeat):
            return table, seating.join(table, name, key)[1]
    raise Refused("Too many people are coming at once. Try again.")
