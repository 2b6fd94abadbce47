# playbench: compile
"""A game of Finger Food. A turn places a finger, then works through the tasks that follow."""

from typing import Any, Final, final

from mypy_extensions import i64

from rules.engine.rng import LAYOUT_SEEDS, Rng
from rules.engine.state import NO_VALUE, NOBODY, Setup, State, highest, who
from rules.games.finger_food import wording
from rules.games.finger_food.board import FOOD, Board
from rules.games.finger_food.effects import EXTRA_TURN, NO_TYPE
from rules.games.finger_food.estimate import WHOLE, Outlook
from rules.games.finger_food.generator import generate
from rules.games.finger_food.hands import PIECES, UNUSED, Hands, empty_hands
from rules.games.finger_food.scoring import Scores
from rules.games.finger_food.tasks import (
    ANSWER,
    MOVE,
    OFFER,
    PAY,
    PICK_FINGER,
    PICK_RIVAL,
    PLACE,
    RIVAL,
    SQUARES,
    Task,
    choices,
    landing,
    placings,
)
from rules.games.finger_food.terms import Terms
from rules.games.finger_food.views import view_of

GUESSES: Final = 12


@final
class FoodSetup(Setup):
    def __init__(
        self,
        terms: Terms,
        pinned: Board | None,
        players: int,
        fingers: int,
        show_scores: bool,
        turn_limit: int,
    ) -> None:
        self.terms = terms
        self.pinned = pinned
        self.players = players
        self.fingers = fingers
        self.show_scores = show_scores
        self.turn_limit = turn_limit
        self.placing = [Task(PLACE, seat, NO_TYPE, [], 0, UNUSED) for seat in range(players)]

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        board = self.pinned or generate(self.terms, rng.below(LAYOUT_SEEDS))
        state = Meal(self, rng, events, empty_hands(self.terms, board, self.players, self.fingers))
        if events is not None:
            names = ", ".join([cell.type.name for cell in board.types])
            details = {"recipes": [recipe.points for recipe in board.recipes]}
            state.tell("board", f"Board {board.seed} has {names}.", details)
        return state


@final
class Meal(State):
    def __init__(
        self, setup: FoodSetup, rng: Rng, events: list[dict[str, Any]] | None, hands: Hands
    ) -> None:
        super().__init__(setup.players, setup.turn_limit, rng, events)
        self.setup = setup
        self.hands = hands
        # What is left of this turn. The list is never changed in place, so clones share it.
        self.tasks: list[Task] = []
        # The seat that has the next turn, if it can place a finger.
        self.next_seat = 0
        self.money_spent = 0
        self.passes = 0
        # Caches, filled on demand and cleared by each move.
        self.scored: Scores | None = None
        self.expected: list[int] | None = None

    def task(self) -> Task:
        return self.tasks[0] if self.tasks else self.setup.placing[self.seat]

    def legal_moves(self, seat: i64) -> list[int]:
        if self.tasks:
            return choices(self.hands, self.tasks[0])
        return placings(self.hands, seat, self.hands.unused(seat))

    def distinct_moves(self, seat: i64) -> list[int]:
        if self.tasks:
            return choices(self.hands, self.tasks[0])
        return placings(self.hands, seat, self.hands.unlike(seat))

    def random_move(self, seat: i64, rng: Rng) -> i64:
        if not self.tasks:
            unused, squares = self.hands.unused(seat), self.hands.board.playable
            for _ in range(GUESSES):
                piece, square = unused[rng.below(len(unused))], squares[rng.below(len(squares))]
                if not self.hands.bars_placing(piece, square):
                    return piece * SQUARES + square
        moves = self.legal_moves(seat)
        return moves[rng.below(len(moves))]

    def apply(self, seat: i64, move: i64) -> None:
        task = self.task()
        if self.events is not None:
            text = wording.told(self.hands, task, move)
            self.tell(wording.STEP_NAMES[task.step], text, {"seat": seat, "move": move})
        self.scored = None
        self.expected = None
        asked = self._carry_out(task, move)
        self.tasks = asked + self.tasks[1:] if self.tasks else asked
        while self.tasks:
            task = self.tasks[0]
            moves = choices(self.hands, task)
            if task.step == PICK_RIVAL and len(moves) == 1:
                self.tasks = [task.passed_to(moves[0] - RIVAL), *self.tasks[1:]]
            elif moves:
                self.seat = task.seat
                return
            else:
                self.tasks = self.tasks[1:]
        self._next_turn()

    def _carry_out(self, task: Task, move: int) -> list[Task]:
        """Makes the move, and returns the tasks that follow from it."""
        hands, piece, square = self.hands, move // SQUARES, move % SQUARES
        if task.step == PLACE:
            return self._place(task.seat, piece, square)
        if task.step == PAY:
            owed = task.count - hands.cell_under(piece).value
            hands.put(piece, UNUSED)
            if owed > 0:
                return [Task(PAY, task.seat, task.cause, [], owed, task.piece)]
            return landing(hands, task.piece)
        if task.step == MOVE:
            hands.put(piece, square)
            self._count_pick(piece)
            return [task.after_moving(piece)]
        if task.step == PICK_RIVAL:
            return [task.passed_to(move - RIVAL)]
        if task.step == PICK_FINGER:
            return [Task(MOVE, piece // PIECES, task.cause, [piece], 1, task.piece)]
        if task.step == OFFER:
            return [Task(PICK_RIVAL, task.seat, task.cause, task.pieces, 1, piece)]
        assert task.step == ANSWER
        given = hands.at[piece]
        hands.put(piece, hands.at[task.piece])
        hands.put(task.piece, given)
        self._count_pick(piece)
        self._count_pick(task.piece)
        return []

    def _place(self, seat: int, piece: int, square: int) -> list[Task]:
        hands, cell = self.hands, self.hands.cells[square]
        owed = cell.price - hands.discount(seat) if cell.price else 0
        hands.put(piece, square)
        self._count_pick(piece)
        if cell.type.machine:
            hands.machines_used[seat] += 1
        self.next_seat = seat if cell.type.effect == EXTRA_TURN else (seat + 1) % hands.players
        if owed <= 0:
            return landing(hands, piece)
        self.money_spent += owed
        return [Task(PAY, seat, cell.type, [], owed, piece)]

    def _count_pick(self, piece: int) -> None:
        cell = self.hands.cell_under(piece)
        if cell.role == FOOD:
            self.use(cell.type.row, piece // PIECES)

    def _next_turn(self) -> None:
        """Gives the turn to the next seat that can place a finger, or ends the game if none can.

        Passing is automatic, so it is not a move.
        """
        hands, mover = self.hands, NOBODY
        for step in range(hands.players):
            seat = (self.next_seat + step) % hands.players
            if hands.can_place(seat):
                mover = seat
                break
            if hands.unused(seat):
                self.passes += 1
                if self.events is not None:
                    self.tell(
                        "pass", f"{who(seat)} can place no finger, and passes.", {"seat": seat}
                    )
        self.end_turn(mover)
        if self.seat == NOBODY:
            self._finish()

    def _finish(self) -> None:
        hands = self.hands
        if self.usage is not None:
            for piece, points in enumerate(self.scoring().fingers):
                if hands.at[piece] != UNUSED and hands.cell_under(piece).role == FOOD:
                    self.earn(hands.cell_under(piece).type.row, points)
        if self.events is not None:
            totals = self.scoring().totals
            listed = ", ".join([f"{who(seat)} {total}" for seat, total in enumerate(totals)])
            self.tell("scores", f"The fingers are scored: {listed}.", {"totals": totals})

    def scoring(self) -> Scores:
        if self.scored is None:
            self.scored = Scores(self.hands)
        return self.scored

    def scores(self) -> list[float] | None:
        return [float(total) for total in self.scoring().totals]

    def winners(self) -> list[int]:
        return highest(self.scoring().totals)

    def metrics(self) -> list[float]:
        hands, terms = self.hands, self.setup.terms
        recipes = sum([len(each) for each in self.scoring().recipes])
        return [
            float(sum(hands.machines_used)) if terms.machine_types.high else NO_VALUE,
            float(self.money_spent) if terms.money_squares else NO_VALUE,
            float(recipes) if terms.recipes.high else NO_VALUE,
            float(self.passes),
            float(sum([len(hands.unused(seat)) for seat in range(hands.players)])),
        ]

    def offer_opening(self) -> None:
        for cell in self.hands.cells:
            if cell.role == FOOD:
                self.offer(cell.type.row)

    def decision(self, seat: i64) -> str:
        return wording.DECISIONS[self.task().step]

    def view(self, viewer: i64) -> dict[str, Any]:
        return view_of(self, viewer)

    def same_view(self, seat: i64, other: i64) -> bool:
        return True

    def listed_moves(self, seat: i64) -> list[int]:
        """Lists one move for each finger or rival. `move_details` gives the finger's squares."""
        firsts: dict[int, int] = {}
        for move in self.legal_moves(seat):
            firsts.setdefault(move if move >= RIVAL else move // SQUARES, move)
        return list(firsts.values())

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        step = self.task().step
        if step == PICK_RIVAL:
            return {"rival": move - RIVAL}
        piece: int = move // SQUARES
        if step == PLACE:
            family = placings(self.hands, seat, [piece])
        elif step == MOVE:
            family = [each for each in self.legal_moves(seat) if each // SQUARES == piece]
        else:
            return {"piece": piece}
        return {"piece": piece, "squares": [each % SQUARES for each in family]}

    def label(self, seat: i64, move: i64) -> str:
        return wording.label(self.hands, self.task(), move)

    def why_not(self, seat: i64, move: i64) -> str:
        tried: int = move
        if tried in self.legal_moves(seat):
            return ""
        return wording.refusal(self.hands, self.task(), tried)

    def clone(self) -> "Meal":
        twin = Meal(self.setup, self.rng.clone(), None, self.hands.clone())
        twin.copy_progress(self)
        twin.tasks = self.tasks
        twin.next_seat = self.next_seat
        twin.money_spent = self.money_spent
        twin.passes = self.passes
        return twin

    def estimate(self, seat: i64) -> float:
        if self.seat == NOBODY:
            return float(self.scoring().totals[seat])
        if self.expected is None:
            self.expected = Outlook(self.hands).totals()
        return self.expected[seat] / WHOLE

    def snapshot(self) -> Any:
        hands = self.hands
        return [
            hands.board.seed,
            # The board cannot change in a game, but a change to the generator must show.
            [[cell.type.row, cell.value, cell.price, cell.ban] for cell in hands.cells],
            [[each.points, [cell.type.row for cell in each.items]] for each in hands.board.recipes],
            hands.at.copy(),
            hands.machines_used.copy(),
            [[t.step, t.seat, t.cause.row, t.pieces, t.count, t.piece] for t in self.tasks],
            [self.next_seat, self.money_spent, self.passes],
        ]

    def pieces(self) -> list[str]:
        """Lists each seat's fingers, from both `load` and `at`, so that a mismatch shows."""
        hands, found = self.hands, []
        for seat in range(hands.players):
            down = sum([hands.own_on(seat, square) for square in hands.board.playable])
            found += [f"finger of seat {seat}"] * (down + len(hands.unused(seat)))
        return found
