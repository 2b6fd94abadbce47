"""Takes moves back, by agreement of the people at the table or on the host's order.

A request is stored in `Table.undo` as {"seat", "undoes", "reveals", "agreed": [ids of players]},
with the asker first, and ends with the next move. The slow replay of the log happens before the
table is locked, and only the moves made meanwhile are replayed under the lock.
"""

import secrets

from rules.engine.rng import from_hex
from rules.engine.state import SPECTATOR, Setup
from rules.problems import Refused
from tables.actions.transaction import append_entry, editing, mark, position_at
from tables.log.lines import Step, shows_secrets
from tables.log.lookups import setup_of, table_with
from tables.log.positions import Position, announcement, undone
from tables.models import Status, Table

SHOWN = " Something hidden had been shown since."


def _reveals(table: Table, setup: Setup, position: Position, undoes: int) -> bool:
    """Returns whether the moves from entry `undoes` on showed a person anything hidden."""
    people = table.seats.exclude(player=None).values_list("number", flat=True)
    rng = from_hex(secrets.token_hex(16))
    return shows_secrets(setup, position.line, undoes, list(people) or [SPECTATOR], rng)


def _reveals_since(table: Table, setup: Setup, known: Position, position: Position) -> bool:
    """Like `_reveals`, for the moves that were made after the `known` position was checked."""
    later = [step.seq for step in position.line if step.seq > known.seq and not step.seed]
    return bool(later) and _reveals(table, setup, position, later[0])


def _undo(table: Table, known: Position | None, undoes: int, text: str, reveals: bool) -> None:
    setup, position = position_at(table, table.seq, known)
    position, entry = undone(setup, position, undoes, secrets.token_hex(16))
    entry.events = [announcement("undo", text + SHOWN * reveals, undoes=undoes, reveals=reveals)]
    table.status, table.problem, table.had_undo = Status.PLAYING, "", True
    append_entry(table, position, entry)


def _settle(table: Table, known: Position | None) -> None:
    """Carries out the requested undo if every seated person has agreed."""
    request = table.undo
    if not table.seats.exclude(player=None).exclude(player__in=request["agreed"]).exists():
        asker = table.seats.get(number=request["seat"])
        _undo(table, known, request["undoes"], f"{asker} takes back a move.", request["reveals"])


def _has_asked(table: Table, player: int) -> bool:
    """Returns whether this player's request is already open. Refuses if they cannot ask now."""
    if table.status != Status.PLAYING or table.paused:
        raise Refused("A move can be taken back only while the game is being played.")
    if table.undo and table.undo["agreed"][0] != player:
        raise Refused("Someone has already asked to take a move back.")
    return bool(table.undo)


def _last_move(table: Table, position: Position, player: int, seq: int) -> Step:
    held = set(table.seats.filter(player=player).values_list("number", flat=True))
    own = [step for step in position.line if step.seq and not step.seed and step.seat in held]
    game, silent = setup_of(table)[0], set[int]()
    if game.tidies_silently or game.picks_silently:
        silent = set(table.entries.filter(seat__in=held, events=[]).values_list("seq", flat=True))
    if game.tidies_silently:
        own = [step for step in own if step.seq not in silent]
    if not own:
        raise Refused("You have made no move to take back.")
    # A request that is sent twice must not take back two moves.
    if own[-1].seq > seq or any(step.seed and step.seq > seq for step in position.line):
        raise Refused("The game has moved on since you asked.")
    # Go back to the first pick of a choice of several.
    picks = [step for step in own if step.seat == own[-1].seat]
    while len(picks) > 1 and picks[-2].seq in silent:
        picks.pop()
    return picks[-1]


def ask(table: Table, player: int, seq: int) -> None:
    """Asks to take back this player's last move as of entry `seq`, and all that followed it."""
    if _has_asked(table := table_with(table.code), player):
        return
    setup, known = position_at(table, table.seq)
    reveals = _reveals(table, setup, known, _last_move(table, known, player, seq).seq)
    with editing(table) as table:
        if _has_asked(table, player):
            return
        _, position = position_at(table, table.seq, known)
        move = _last_move(table, position, player, seq)
        table.undo = {
            "seat": move.seat,
            "undoes": move.seq,
            "reveals": reveals or _reveals_since(table, setup, known, position),
            "agreed": [player],
        }
        _settle(table, position)


def answer(table: Table, player: int, undoes: int, agrees: bool) -> None:
    """Records that a player agrees to the open request, or declines it."""
    table = table_with(table.code)
    known = position_at(table, table.seq)[1] if agrees and table.undo else None
    with editing(table) as table:
        seat = table.seats.filter(player=player).first()
        if seat is None or table.undo is None or table.undo["undoes"] != undoes:
            raise Refused("Nobody is asking to take that move back now.")
        if agrees:
            table.undo["agreed"] = list(dict.fromkeys([*table.undo["agreed"], player]))
            _settle(table, known)
        else:
            own = table.undo["agreed"][0] == player
            table.undo = None
            mark(table, "no_undo", f"{seat} {'withdraws' if own else 'declines'} the undo.")


def _to_rewind(table: Table, undoes: int, known: Position | None = None) -> tuple[Setup, Position]:
    if table.status not in (Status.PLAYING, Status.BROKEN):
        raise Refused("Only a game under way, or a broken one, can be rewound.")
    setup, position = position_at(table, table.seq, known)
    if not any(step.seq == undoes and not step.seed for step in position.line) or not undoes:
        raise Refused(f"Entry {undoes} of the log is no move that still stands.")
    return setup, position


def rewind(table: Table, undoes: int) -> None:
    """Goes back to before the move in entry `undoes`. This also revives a broken table."""
    setup, known = _to_rewind(table := table_with(table.code), undoes)
    # Trying a broken game's moves with other secrets could break it again.
    reveals = table.status == Status.PLAYING and _reveals(table, setup, known, undoes)
    with editing(table) as table:
        _, position = _to_rewind(table, undoes, known)
        if table.status == Status.PLAYING:
            reveals = reveals or _reveals_since(table, setup, known, position)
        _undo(table, position, undoes, "The host rewinds the game.", reveals)
