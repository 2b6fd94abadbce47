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

# Whoever has waited this long for others has probably gone.
WAITING_ROOM_STAYS_OPEN = timedelta(minutes=30)
# Each is lost only to someone else who takes the last seat.
_TRIES = 50


def newest_for(table: Table) -> Version:
    """A host from whom the variant is no longer shared gets none of its later versions."""
    visible = Version.objects.visible_to(table.host).filter(variant=table.version.variant_id)
    return visible.order_by("number").last() or table.version


def rematch(table: Table, newest: bool = False) -> Table:
    """The first to ask opens it, and the others get the same one."""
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
    """Seat a person at a rematch, under the same name, and return their token there."""
    several = range(to.size) if player.seats.count() > 1 else None
    # The others may have started without them, with a bot in a seat that was a person's.
    kept = {seat.number for seat in player.table.seats.all() if not seat.bot}
    kept -= {each.number for each in to.former_seats.all() if each.by_host}
    return seating.join(to, player.name, token, several, kept)[1]


def players_may_start(table: Table) -> bool:
    """Whether a player could have opened this table, so that its host may never come to it."""
    return table.inherited is not None or Table.objects.filter(rematch=table).exists()


def play_on(table: Table, seq: int, seats: Sequence[str], by_host: bool = False) -> Table:
    """A new table, at the position after an entry of a game that is over."""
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
        prepared(version.data, len(seats))
    return BlindTest.objects.create(host=host, a=a, b=b, seats=list(seats), **fields)


def _require_open(test: BlindTest) -> None:
    if test.closed:
        raise Refused("This playtest is closed, so it opens no new tables.")


def table_to_return_to(test: BlindTest, codes: Sequence[str]) -> Table | None:
    """Of the tables at which someone sits, the one of this test that is still going."""
    waiting = Q(status=Status.WAITING, created__gt=timezone.now() - WAITING_ROOM_STAYS_OPEN)
    own = test.tables.filter(waiting | Q(status=Status.PLAYING), code__in=codes, trial=False)
    return own.order_by("pk").last()


def _next_version(test: BlindTest) -> Version:
    """The one with fewer tables, or either by chance, so that even a small test is balanced."""
    counts = dict(test.tables.filter(trial=False).values_list("version").annotate(Count("pk")))
    a, b = (counts.get(pk, 0) for pk in (test.a_id, test.b_id))
    return secrets.choice([test.a, test.b]) if a == b else test.a if a < b else test.b


def close_blind_test(test: BlindTest) -> None:
    """Games go on. Tables that wait for newcomers end, since none can come now."""
    BlindTest.objects.filter(pk=test.pk).update(closed=True)
    for table in _filling(test):
        End(action="end").apply(table)


def _filling(test: BlindTest) -> QuerySet[Table]:
    rematches = test.tables.exclude(rematch=None).values("rematch")
    waiting = test.tables.filter(status=Status.WAITING, trial=False, seats__name="")
    return waiting.exclude(pk__in=rematches).distinct()


@transaction.atomic
def _table_for(test: BlindTest, key: str) -> Table:
    test = BlindTest.objects.select_for_update().get(pk=test.pk)
    _require_open(test)
    recent = Q(created__gt=timezone.now() - WAITING_ROOM_STAYS_OPEN, trial=False)
    # Looked up first: of two clicks, the second then finds the table or the first one's seat.
    filling = _filling(test).filter(recent).first()
    for table in test.tables.filter(recent).order_by("-pk")[:5]:
        known = seating.player_with(table, seating.token_for(table, key))
        if known and known.seats.exists():
            return table
    return filling or seating.open_table(
        test.host, _next_version(test), test.seats, blind_test=test, **test.arrangement()
    )


def join_blind_test(test: BlindTest, name: str, key: str) -> tuple[Table, str]:
    """People fill one table, and then the next. The join may deal, so it waits for no lock here."""
    name = seating.tidy(name)
    for _ in range(_TRIES):
        table = _table_for(test, key)
        with suppress(seating.NoSeat):
            return table, seating.join(table, name, key)[1]
    raise Refused("Too many people are coming at once. Try again.")
