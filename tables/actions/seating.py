"""Opening a table, taking and leaving seats, and starting the game."""

import secrets
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db import connection, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.bots.table import BOT_NAMES, USUAL_BOT, learns, read_bot
from rules.game import Game
from rules.loading.registry import game_of, games, may_be_slow
from rules.problems import Refused, quoted, suggestion
from tables.actions.transaction import append_entry, drop_undo, editing, mark
from tables.log import commits, fast_sql, faults
from tables.log.lookups import seats_at, setup_of, version_of
from tables.log.positions import Position, opening
from tables.log.setups import is_slow_to_prepare, prepared
from tables.models import OPEN, Entry, Player, Seat, Status, Table
from tables.models.people import HUMAN
from variants.models import Designer, Version
from variants.tokens import hashed, new_token
from variants.trained_bots import ask_for_training

MAX_NAME_LENGTH = 30
MAX_OPEN_TABLES = 5000

# Deals a table: returns its game, first position and first entry, or else why that failed.
Dealer = Callable[[Table], tuple[Game, Position, Entry] | str]


class NoSeat(Refused):
    pass


def check_kind(kind: str, version: Version) -> None:
    """Refuses a kind of seat that is neither "human" nor a bot that can play this game."""
    if kind.partition(":")[0] in BOT_NAMES:
        read_bot(kind)
        game_of(version.data).require_bots()
    elif kind != HUMAN:
        raise Refused(f"A seat cannot be {quoted(kind)}. {suggestion(kind, [HUMAN, *BOT_NAMES])}")


def open_table(host: Designer, version: Version, seats: Sequence[str], **fields: Any) -> Table:
    """Creates a table, and starts it if it has only bots.

    Each of `seats` is "human" or a bot's name. `fields` are fields of the Table model.
    """
    table = lay_table(host, version, seats, **fields)
    return table if HUMAN in seats else start_bots(table)


def lay_table(host: Designer, version: Version, seats: Sequence[str], **fields: Any) -> Table:
    """Creates a table and its seats. It deals nothing, so it is safe inside a transaction."""
    for kind in seats:
        check_kind(kind, version)
    game, _ = prepared(version.data, len(seats))
    if fields.get("turn_seconds"):
        game.require_bots()
    if Table.objects.filter(host=host, status__in=OPEN).count() >= MAX_OPEN_TABLES:
        raise Refused(f"A host has at most {MAX_OPEN_TABLES:,} open tables. End some first.")
    table = Table(host=host, version=version, revision=game.revision, size=len(seats), **fields)
    table.created = timezone.now()
    with transaction.atomic():
        fast_sql.insert(table)
        made = [Seat(table=table, number=number) for number in range(table.size)]
        fast_sql.insert_many([_for(seat, kind) for seat, kind in zip(made, seats, strict=True)])
    _train_for(table, seats)
    return table


def _train_for(table: Table, kinds: Sequence[str]) -> None:
    """Has a worker train the bots that learn. The table plays without waiting for it."""
    if any(map(learns, kinds)):
        wanted = table.version, table.size, table.host
        transaction.on_commit(lambda: ask_for_training(*wanted), robust=True)


def start_bots(table: Table) -> Table:
    """Starts a waiting table that has only bots, since no join will start it."""
    if table.status == Status.WAITING and all(seat.bot for seat in seats_at(table)):
        dealer = _dealer(table)
        with editing(table) as table:
            _start_if_full(table, seats_at(table), dealer)
    return table


def stand_in(table: Table) -> str:
    """Who gets a seat that no person has. In a game without bots it stays free."""
    game = table.version.game
    return USUAL_BOT if game is None or game.has_bots else HUMAN


def _for(seat: Seat, kind: str) -> Seat:
    """Sets a seat to a bot, or frees it if `kind` is "human". It does not save the seat."""
    seat.player = None
    seat.bot = "" if kind == HUMAN else kind
    seat.name = seat.bot and f"Bot {seat.number + 1}"
    return seat


def _give(seat: Seat, kind: str) -> None:
    _for(seat, kind).save()


def _remember(table: Table, seat: Seat, by_host: bool = False) -> None:
    """Records who has a seat before it changes hands. Until the deal, only people count."""
    if table.seq or seat.player_id:
        was = {"number": seat.number, "name": seat.name, "player_id": seat.player_id}
        table.former_seats.create(until=table.seq, by_host=by_host, **was)


def _seats_changed(table: Table, seats: Sequence[Seat]) -> None:
    if table.status == Status.PLAYING:
        # The timer stops with the last person to leave, and starts with the first to come.
        full = commits.full_timer(table, seats)
        if full is None or table.seconds_left is None:
            table.seconds_left = full


def tidy(name: str) -> str:
    """Returns a player's name with its spaces normalised, or refuses it."""
    name = " ".join(name.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused("A name cannot hold control characters.")
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Refused(f"A name has 1 to {MAX_NAME_LENGTH} characters.")
    return name


def token_for(table: Table, key: str) -> str:
    """Derives a seat token from a join's key, so that a retry gets the same token."""
    return salted_hmac("seat", f"{table.code}:{hashed(key)}", algorithm="sha256").hexdigest()


def join(
    table: Table,
    name: str,
    key: str | None = None,
    wanted: Collection[int] | None = None,
    kept: Collection[int] = (),
) -> tuple[Seat, str]:
    """Takes the first free seat, or all free ones among `wanted`. Returns the first, and a token.

    A retry with the same key returns the same seat and token. If no seat is free, a bot gives up
    one of the seats in `kept`, which are reserved for this person.
    """
    name = tidy(name)
    token = token_for(table, key) if key else new_token()
    dealer = _dealer(table)
    with editing(table) as table:
        seats = seats_at(table)
        if key and (known := player_with(table, token)):
            if seat := known.seats.first():
                return seat, token
            raise NoSeat("You no longer have a seat at this table.")
        free = [seat for seat in seats if not seat.name and table.status in OPEN]
        if not free and table.status in OPEN:
            free = [seat for seat in seats if seat.bot and seat.number in kept]
        taken = free[:1] if wanted is None else [seat for seat in free if seat.number in wanted]
        if not taken:
            raise NoSeat("This table is full." if table.status in OPEN else "This game is over.")
        player = fast_sql.insert(Player(table=table, name=name, token_hash=hashed(token)))
        for seat in taken:
            # The log tells players apart by name alone, so equal names get their seat's number.
            twin = len(taken) > 1 or any(each.name.casefold() == name.casefold() for each in seats)
            _remember(table, seat)
            seat.player, seat.name = player, f"{name} ({seat.number + 1})" if twin else name
            seat.bot = ""
            fast_sql.save(seat, "player_id", "name", "bot")
            mark(table, "seat", f"{seat} takes over seat {seat.number + 1}.", seat=seat.number)
        table.trial |= len(taken) > 1
        _seats_changed(table, seats)
        _start_if_full(table, seats, dealer)
    return taken[0], token


def hand_over(table: Table, number: int, kind: str) -> None:
    """Gives a seat to a bot, or frees it for a newcomer, on the host's order."""
    check_kind(kind, table.version)
    dealer = _dealer(table)
    with editing(table) as table:
        if table.status not in OPEN:
            raise Refused("The game is over.")
        if not 0 <= number < table.size:
            raise Refused(f"This table's seats are numbered from 0 to {table.size - 1}.")
        seat = table.seats.get(number=number)
        if (seat.kind, seat.player_id) != (kind, None):
            was = str(seat)
            _remember(table, seat, by_host=True)
            _give(seat, kind)
            text = f"The host gives the seat of {was} to {seat.name or 'the next to join'}."
            mark(table, "seat", text, seat=number)
            drop_undo(table, "a seat has changed hands")
            _seats_changed(table, seats := seats_at(table))
            _start_if_full(table, seats, dealer)
    _train_for(table, [kind])


def leave(player: Player) -> None:
    """Gives up a player's seats. If other people are still playing, a bot takes each over."""
    with editing(player.table) as table:
        others = table.seats.exclude(player=None).exclude(player=player).exists()
        for seat in player.seats.all() if table.status in OPEN else ():
            was = str(seat)
            _remember(table, seat)
            _give(seat, stand_in(table) if others and table.status == Status.PLAYING else HUMAN)
            follows = f", and {seat} takes over" if seat.bot else ""
            mark(table, "seat", f"{was} has left{follows}.", seat=seat.number)
            drop_undo(table, "a seat has changed hands")
            _seats_changed(table, seats_at(table))


def change_device(player: Player) -> None:
    """Logs that a player opened their seat on another device. The first one keeps it too."""
    with editing(player.table) as table:
        if seat := player.seats.first():
            text = f"The seat of {seat} is opened on another device."
            last = table.entries.filter(seq=table.seq).values_list("events", flat=True).first()
            # A double click must not log the same line twice.
            if not last or last[0]["text"] != text:
                mark(table, "device", text, seat=seat.number)


def start(table: Table) -> None:
    """Starts the game now, with bots in the free seats. A table that has started is left alone."""
    dealer = _dealer(table)
    with editing(table) as table:
        if table.status == Status.WAITING:
            for seat in table.seats.filter(name=""):
                _give(seat, stand_in(table))
            _deal(table, dealer)


def player_with(table: Table, token: str | None) -> Player | None:
    return table.players.filter(token_hash=hashed(token)).first() if token else None


def _start_if_full(table: Table, seats: Sequence[Seat], dealer: Dealer) -> None:
    waiting = table.status == Status.WAITING and table.starts_when_full
    if waiting and all(seat.name for seat in seats):
        _deal(table, dealer)


def _dealt(table: Table) -> tuple[Game, Position, Entry] | str:
    """Returns the game with its first position and entry, or else why the deal failed."""
    try:
        game, setup = setup_of(table)
        return game, *opening(table, setup, secrets.token_hex(16))
    except Exception as error:
        faults.report(table, error)
        return faults.problem_of(error, dealt=False)


def _dealer(table: Table) -> Dealer:
    """Returns the function that deals this table. Call it before `editing`.

    A game that may be slow is dealt here and now, because it must not hang while it holds the
    write lock. Our own games are dealt only when they start.
    """
    if table.status != Status.WAITING or connection.in_atomic_block:
        return _dealt
    data = version_of(table).data
    if (game := games().get(data["game"])) and may_be_slow(game):
        dealt = _dealt(table)
        return lambda _: dealt
    if game and is_slow_to_prepare(data):
        # The set-up is cached, so the deal under the lock finds it ready.
        prepared(data, table.size)
    return _dealt


def _deal(table: Table, dealer: Dealer) -> None:
    """Starts the game and logs its first entry, or marks the table broken if the deal fails."""
    if isinstance(dealt := dealer(table), str):
        table.status, table.problem = Status.BROKEN, dealt
        return
    game, position, entry = dealt
    table.status, table.started = Status.PLAYING, timezone.now()
    table.revision = game.revision
    append_entry(table, position, entry)
    if table.open_hands:
        mark(table, "open_hands", "A designer who is watching can see every hand.")
