"""Opening a table, taking a seat, and starting the game."""

import logging
import secrets
import unicodedata
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.bots import BOT_NAMES, bot_named
from rules.problems import Refused, quoted, suggestion
from tables import log
from tables.hub import hub
from tables.models import Seat, Status, Table
from tables.positions import opening
from tables.rooms import BROKEN
from variants.models import Designer, Version
from variants.tokens import hashed, new_token

logger = logging.getLogger(__name__)

HUMAN = "human"
MAX_NAME_LENGTH = 30
MAX_PACE = 30


class NoSeat(Refused):
    pass


@transaction.atomic
def open_table(
    host: Designer,
    version: Version,
    seats: Sequence[str],
    starts_when_full: bool = True,
    pace: float = 0,
) -> Table:
    """Each seat is "human" or a bot's name."""
    for kind in seats:
        if kind.partition(":")[0] in BOT_NAMES:
            bot_named(kind)
        elif kind != HUMAN:
            hint = suggestion(kind, [HUMAN, *BOT_NAMES])
            raise Refused(f"A seat cannot be {quoted(kind)}. {hint}")
    version.ruleset.prepare(len(seats))
    table = Table.objects.create(
        host=host,
        version=version,
        revision=version.ruleset.game.revision,
        starts_when_full=starts_when_full,
        pace=pace,
    )
    for number, kind in enumerate(seats):
        seat = Seat(table=table, number=number)
        if kind != HUMAN:
            _give_to_bot(seat, kind)
        seat.save()
    _changed(table)
    return table


def _give_to_bot(seat: Seat, bot: str) -> None:
    seat.bot, seat.name = bot, f"Bot {seat.number + 1}"


def _locked(table: Table) -> Table:
    return Table.objects.select_for_update().get(pk=table.pk)


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused("A name cannot hold control characters.")
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Refused(f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    return name


@transaction.atomic
def join(table: Table, name: str, key: str | None = None) -> tuple[Seat, str]:
    """Take the first free seat, and return it with its token. The same key gets the same two."""
    name = _tidy(name)
    table = _locked(table)
    token = new_token()
    if key:
        token = salted_hmac("seat", f"{table.code}:{hashed(key)}", algorithm="sha256").hexdigest()
    seats = list(table.seats.all())
    if held := [seat for seat in seats if seat.token_hash == hashed(token)]:
        return held[0], token
    seat = next((seat for seat in seats if not seat.name), None)
    if seat is None:
        raise NoSeat("This table is full.")
    # The log tells players apart by name alone.
    taken = any(other.name.casefold() == name.casefold() for other in seats)
    seat.name = f"{name} ({seat.number + 1})" if taken else name
    seat.token_hash = hashed(token)
    seat.save()
    _changed(table)
    return seat, token


@transaction.atomic
def start(table: Table) -> None:
    """Start now, with bots in the free seats. A table that has started is left alone."""
    table = _locked(table)
    if table.status == Status.WAITING:
        for seat in table.seats.filter(name=""):
            _give_to_bot(seat, BOT_NAMES[0])
            seat.save()
        _changed(table, start_now=True)


def seat_with(table: Table, token: str | None) -> Seat | None:
    return table.seats.filter(token_hash=hashed(token)).first() if token else None


def _changed(table: Table, start_now: bool = False) -> None:
    seats = list(table.seats.all())
    if start_now or (table.starts_when_full and all(seat.name for seat in seats)):
        _deal(table, seats)
    table.changes += 1
    table.save()
    transaction.on_commit(lambda: hub.changed(table.code))


def _deal(table: Table, seats: list[Seat]) -> None:
    ruleset = table.version.ruleset
    try:
        position, entry = opening(ruleset.prepare(len(seats)), secrets.token_hex(16))
    except Exception:
        logger.exception("The game at table %s raised an error.", table.pk)
        table.status, table.problem = Status.BROKEN, BROKEN
        return
    entry.table = table
    entry.save()
    table.status, table.started = Status.PLAYING, timezone.now()
    table.revision = ruleset.game.revision
    for name, value in log.progress(table, seats, position).items():
        setattr(table, name, value)
