# playbench: compile
"""The choices that follow a placed finger: paying for its square, and working its machine."""

from typing import Final, final

from rules.games.finger_food import effects as fx
from rules.games.finger_food.hands import PIECES, Hands

# A move is piece * SQUARES + square, or piece * SQUARES + ITSELF to pick a finger, or RIVAL + seat.
SQUARES: Final = 1000
ITSELF: Final = 999
RIVAL: Final = 100_000

# The kinds of choice that a task asks for.
PLACE: Final = 0
PAY: Final = 1
MOVE: Final = 2
PICK_RIVAL: Final = 3
PICK_FINGER: Final = 4
OFFER: Final = 5
ANSWER: Final = 6


@final
class Task:
    """A choice that a seat must make in this turn. Immutable, so clones share it."""

    def __init__(
        self, step: int, seat: int, cause: fx.SquareType, pieces: list[int], count: int, piece: int
    ) -> None:
        self.step = step
        self.seat = seat
        self.cause = cause
        # The fingers that may be moved.
        self.pieces = pieces
        # The money still owed, or the fingers still to move.
        self.count = count
        # The finger that landed or, in a trade, is offered.
        self.piece = piece

    def passed_to(self, rival: int) -> "Task":
        step = ANSWER if self.cause.effect == fx.TRADE else MOVE
        pieces = [piece for piece in self.pieces if piece // PIECES == rival]
        return Task(step, rival, self.cause, pieces, self.count, self.piece)

    def after_moving(self, moved: int) -> "Task":
        pieces = [piece for piece in self.pieces if piece != moved and self.count > 1]
        return Task(MOVE, self.seat, self.cause, pieces, self.count - 1, self.piece)


def movable(hands: Hands, seat: int, target: int) -> list[int]:
    return [
        piece
        for piece in hands.placed(seat)
        if hands.cell_under(piece).lets_fingers_move()
        and hands.cell_under(piece).type.matches(target)
    ]


def landing(hands: Hands, piece: int) -> list[Task]:
    """Returns the tasks that the machine under a newly placed finger causes, in order."""
    seat, square = piece // PIECES, hands.at[piece]
    machine = hands.cells[square].type
    effect = machine.effect
    if effect == fx.MOVE_OWN:
        others = [other for other in movable(hands, seat, machine.target) if other != piece]
        return [Task(MOVE, seat, machine, others, machine.number, piece)]
    if effect == fx.MOVE_MACHINES:
        return [Task(MOVE, seat, machine, movable(hands, seat, fx.MACHINE), PIECES, piece)]
    if effect < fx.MOVE_OWN or effect > fx.TRADE:
        return []

    rivals = [(seat + step) % hands.players for step in range(1, hands.players)]
    exposed: list[int] = []
    for rival in rivals:
        if not hands.on_effect(rival, fx.SHIELD):
            exposed += movable(hands, rival, machine.target)
    if effect == fx.MOVE_RIVAL:
        return [Task(PICK_RIVAL, seat, machine, exposed, machine.number, piece)]
    if effect == fx.MOVE_CHOSEN:
        return [Task(PICK_FINGER, seat, machine, exposed, 1, piece)]
    if effect == fx.TRADE:
        return [Task(OFFER, seat, machine, exposed, 1, piece)]

    count = machine.number
    if effect != fx.MOVE_EACH_RIVAL:
        count, zone = PIECES, hands.board.grid.lines[square]
        if effect == fx.MOVE_NEIGHBOURS:
            zone = hands.board.grid.neighbours[square]
            exposed += movable(hands, seat, fx.ANY)
        exposed = [other for other in exposed if hands.at[other] in zone]
    everyone = Task(MOVE, seat, machine, exposed, count, piece)
    return [everyone.passed_to(owner) for owner in [seat, *rivals]]


def destinations(hands: Hands, task: Task, piece: int) -> list[int]:
    only_ingredients = task.cause.effect == fx.MOVE_MACHINES
    return [
        square
        for square in hands.board.playable
        if not hands.bars_moving(piece, square)
        and not (only_ingredients and hands.cells[square].type.machine)
    ]


def partners(hands: Hands, task: Task, offered: int) -> list[int]:
    return [piece for piece in task.pieces if hands.can_trade(offered, piece)]


def choices(hands: Hands, task: Task) -> list[int]:
    """Returns a task's legal moves. A task with none is skipped."""
    if task.step == MOVE:
        moves: list[int] = []
        for piece in task.pieces:
            for square in destinations(hands, task, piece):
                moves.append(piece * SQUARES + square)
        return moves
    if task.step == PICK_RIVAL:
        return [
            RIVAL + rival for rival in range(hands.players) if choices(hands, task.passed_to(rival))
        ]
    if task.step == PAY:
        pieces = hands.on_money(task.seat)
    elif task.step == PICK_FINGER:
        pieces = [piece for piece in task.pieces if destinations(hands, task, piece)]
    elif task.step == OFFER:
        pieces = [own for own in movable(hands, task.seat, fx.ANY) if partners(hands, task, own)]
    else:
        pieces = partners(hands, task, task.piece)
    return [piece * SQUARES + ITSELF for piece in pieces]


def placings(hands: Hands, seat: int, pieces: list[int]) -> list[int]:
    squares = [square for square in hands.board.playable if not hands.bars_seat(seat, square)]
    moves: list[int] = []
    for piece in pieces:
        for square in squares:
            if not hands.bars_finger(piece, square):
                moves.append(piece * SQUARES + square)
    return moves
