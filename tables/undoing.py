"""Taking moves back: by agreement of the people at the table, or by the host.

A request is stored on its table as {"seat", "undoes", "reveals", "agreed": [ids of people]}, and
ends with the next move.
"""

import secrets

from rules.problems import Refused
from rules.rng import from_hex
from rules.state import SPECTATOR, Setup
from tables.editing import editing, mark, position_at, record
from tables.lines import shows_secrets
from tables.models import Status, Table
from tables.positions import Position, announcement, undone

SHOWN = " Something hidden had been shown since."


def _reveals(table: Table, setup: Setup, position: Position, undoes: int) -> bool:
    people = table.seats.exclude(player=None).values_list("number", flat=True)
    rng = from_hex(secrets.token_hex(16))
    return shows_secrets(setup, position.line, undoes, list(people) or [SPECTATOR], rng)


def _undo(table: Table, undoes: int, text: str, reveals: bool) -> None:
    setup, position = position_at(table, table.seq)
    position, entry = undone(setup, position, undoes, secrets.token_hex(16))
    entry.events = [announcement("undo", text + SHOWN * reveals, undoes=undoes, reveals=reveals)]
    table.status, table.problem, table.had_undo = Status.PLAYING, "", True
    record(table, position, entry)


def _settle(table: Table) -> None:
    request = table.undo
    if not table.seats.exclude(player=None).exclude(player__in=request["agreed"]).exists():
        asker = table.seats.get(number=request["seat"])
        _undo(table, request["undoes"], f"{asker} takes back a move.", request["reveals"])


def ask(table: Table, player: int, seq: int) -> None:
    """Ask to take back this person's last move, as they saw it at `seq`, and all that followed."""
    with editing(table) as table:
        if table.status != Status.PLAYING or table.paused:
            raise Refused("A move can be taken back only while the game is being played.")
        if table.undo:
            if table.undo["agreed"][0] == player:
                return
            raise Refused("Someone has already asked to take a move back.")
        held = set(table.seats.filter(player=player).values_list("number", flat=True))
        setup, position = position_at(table, table.seq)
        own = [step for step in position.line if step.seq and not step.seed and step.seat in held]
        if not own:
            raise Refused("You have made no move to take back.")
        # A request that is sent twice must not take back two moves.
        if own[-1].seq > seq or any(step.seed and step.seq > seq for step in position.line):
            raise Refused("The game has moved on since you asked.")
        undoes = own[-1].seq
        reveals = _reveals(table, setup, position, undoes)
        table.undo = {
            "seat": own[-1].seat,
            "undoes": undoes,
            "reveals": reveals,
            "agreed": [player],
        }
        _settle(table)


def answer(table: Table, player: int, undoes: int, agrees: bool) -> None:
    with editing(table) as table:
        seat = table.seats.filter(player=player).first()
        if seat is None or table.undo is None or table.undo["undoes"] != undoes:
            raise Refused("Nobody is asking to take that move back now.")
        if agrees:
            table.undo["agreed"] = list(dict.fromkeys([*table.undo["agreed"], player]))
            _settle(table)
        else:
            own = table.undo["agreed"][0] == player
            table.undo = None
            mark(table, "no_undo", f"{seat} {'withdraws' if own else 'declines'} the undo.")


def rewind(table: Table, undoes: int) -> None:
    """Go back to before the move in this entry. It also mends a table whose game broke."""
    with editing(table) as table:
        if table.status not in (Status.PLAYING, Status.BROKEN):
            raise Refused("Only a game under way, or a broken one, can be rewound.")
        setup, position = position_at(table, table.seq)
        if not any(step.seq == undoes and not step.seed for step in position.line) or not undoes:
            raise Refused(f"Entry {undoes} of the log is no move that still stands.")
        # Trying a broken game's moves with other secrets could break it again.
        reveals = table.status == Status.PLAYING and _reveals(table, setup, position, undoes)
        _undo(table, undoes, "The host rewinds the game.", reveals)
