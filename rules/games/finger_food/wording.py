# playbench: compile
"""Moves in words: their labels, their lines in the log, and why one is not allowed."""

from typing import Final

from rules.engine.state import who
from rules.games.finger_food import effects as fx
from rules.games.finger_food import hands as bars
from rules.games.finger_food.board import BOOK, FINGER_NAMES, HAND, TUTORIAL
from rules.games.finger_food.hands import PIECES, UNUSED, Hands
from rules.games.finger_food.tasks import (
    ANSWER,
    ITSELF,
    MOVE,
    OFFER,
    PAY,
    PICK_FINGER,
    PICK_RIVAL,
    PLACE,
    RIVAL,
    SQUARES,
    Task,
)
from rules.games.finger_food.terms import ALL_APART

STEP_NAMES: Final = ("place", "pay", "move", "pick_rival", "pick_finger", "offer", "answer")
DECISIONS: Final = (
    "Place a finger",
    "Pay a price",
    "Move a finger",
    "Pick a rival",
    "Pick a rival's finger",
    "Offer a square",
    "Give a square in trade",
)
_STAYS: Final = "A machine never moves a finger to or from money or a priced square."


def label(hands: Hands, task: Task, move: int) -> str:
    if task.step == PICK_RIVAL:
        return f"Pick {who(move - RIVAL)}"
    piece, square = divmod(move, SQUARES)
    finger = hands.finger_name(piece)
    if task.step == PLACE:
        return f"Put your {finger} on {hands.square_name(square)}"
    there = hands.square_name(hands.at[piece])
    if task.step == MOVE:
        return f"Move your {finger} from {there} to {hands.square_name(square)}"
    if task.step == PICK_FINGER:
        return f"Make {who(piece // PIECES)} move their {finger} off {there}"
    if task.step == PAY:
        return f"Lift your {finger} from {there}"
    return f"{'Offer' if task.step == OFFER else 'Give'} {there}, under your {finger}"


def told(hands: Hands, task: Task, move: int) -> str:
    """Returns a move's line in the log. Call it before the move is made."""
    player, cause = who(task.seat), task.cause.name
    if task.step == PICK_RIVAL:
        return f"{cause}: {player} picks {who(move - RIVAL)}."
    piece, square = divmod(move, SQUARES)
    finger = hands.finger_name(piece)
    if task.step == PLACE:
        return f"{player} puts their {finger} on {hands.square_name(square)}."
    there = hands.square_name(hands.at[piece])
    if task.step == PAY:
        return f"{player} pays for {cause}, and lifts their {finger} from {there}."
    if task.step == MOVE:
        action = f"moves their {finger} from {there} to {hands.square_name(square)}"
    elif task.step == PICK_FINGER:
        action = f"picks {who(piece // PIECES)}'s {finger} on {there}"
    elif task.step == OFFER:
        action = f"offers {there}"
    else:
        offered = hands.square_name(hands.at[task.piece])
        action = f"gives {there} to {who(task.piece // PIECES)} for {offered}"
    return f"{cause}: {player} {action}."


def _obstacle(hands: Hands, piece: int, square: int, bar: int) -> str:
    cell, seat = hands.cells[square], piece // PIECES
    if bar == bars.NO_ROOM:
        if cell.role == TUTORIAL or cell.role == BOOK:
            return f"{'A tutorial' if cell.role == TUTORIAL else 'The book'} takes no finger."
        if square == hands.at[piece]:
            return "That finger has to move to another square."
        if cell.room > 1:
            return f"{cell.name()} is full: it has room for {cell.room} fingers."
        return f"{who(hands.at.index(square) // PIECES)} has a finger there already."
    if bar == bars.TOO_CLOSE:
        other = hands.square_name(hands.crowded_by(seat, square, hands.at[piece]))
        if hands.terms.adjacency == ALL_APART:
            return f"No two fingers may share a side, and there is one on {other}."
        return f"Your own fingers may not share a side, and you have one on {other}."
    if bar == bars.TOO_DEAR:
        price = cell.price - hands.discount(seat)
        return (
            f"{cell.name()} costs {price}, and the money under your fingers is {hands.money(seat)}."
        )
    if bar == bars.BANNED:
        return f"{cell.name()} forbids the {FINGER_NAMES[piece % HAND]}. Pick another finger."
    if bar == bars.TOO_FAR:
        return f"That is too far from the rest of that hand, whose reach is {hands.terms.reach}."
    return _STAYS


def _wrong_finger(hands: Hands, task: Task, piece: int) -> str:
    """Returns why the task cannot use this finger, though it is placed and the right player's."""
    if task.step == PAY:
        return "That finger is not on money."
    if not hands.cell_under(piece).lets_fingers_move():
        return _STAYS
    if task.step == PICK_FINGER and hands.on_effect(piece // PIECES, fx.SHIELD):
        return f"A machine keeps {who(piece // PIECES)}'s fingers from being moved."
    if task.step != OFFER and piece not in task.pieces:
        return f"Not that finger. {task.cause.name}: {task.cause.text}"
    if task.step == OFFER or task.step == ANSWER:
        return "That trade would put a finger where it may not be."
    return "That finger has nowhere to go."


def refusal(hands: Hands, task: Task, move: int) -> str:
    """Returns the message that explains why a move is illegal."""
    if task.step == PICK_RIVAL:
        rival = move - RIVAL
        if rival == task.seat or not 0 <= rival < hands.players:
            return "Pick a rival."
        return f"{who(rival)} has no finger that {task.cause.name} can move."
    piece, square = divmod(move, SQUARES)
    if not 0 <= piece < len(hands.at) or piece % PIECES >= hands.fingers:
        return "There is no such finger."
    if (piece // PIECES == task.seat) == (task.step == PICK_FINGER):
        return f"Pick {'a rival' if task.step == PICK_FINGER else 'your own'} finger."
    if (hands.at[piece] == UNUSED) != (task.step == PLACE):
        return f"That finger is {'already' if task.step == PLACE else 'not'} on the board."
    if task.step != PLACE and task.step != MOVE:
        return _wrong_finger(hands, task, piece) if square == ITSELF else "Pick only a finger."
    if task.step == MOVE and (piece not in task.pieces or square == ITSELF):
        return _wrong_finger(hands, task, piece)
    if square >= hands.board.grid.size:
        return "There is no such square."
    if task.step == PLACE:
        return _obstacle(hands, piece, square, hands.bars_placing(piece, square))
    bar = hands.bars_moving(piece, square)
    if bar:
        return _obstacle(hands, piece, square, bar)
    return f"{task.cause.name} moves fingers only onto ingredients."
