# playbench: compile
"""A game of written rules, as the engine's `State`."""

from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from rules.engine import endings
from rules.engine.rng import Rng
from rules.engine.state import NO_VALUE, NOBODY, Outcome, Setup, State
from rules.workshop.machine.answers import WAIT, answer, find
from rules.workshop.machine.course import lowest_seat
from rules.workshop.machine.layout import (
    BOARD,
    CODE,
    DRAWN,
    EXTRA,
    HAND,
    KIND,
    MOVE_ID,
    NONE,
    PICKED,
    RESULT,
    ROW,
    SCORED,
    WON,
    ZONE,
)
from rules.workshop.machine.limits import (
    MAX_GAME_STEPS,
    MAX_IMAGINED_STEPS,
    MAX_LINES,
    MAX_STEPS,
    MAX_TURN_MOVES,
)
from rules.workshop.machine.memory import Fault, Image, Machine, Past, Purse, Teller, fact, pace
from rules.workshop.machine.options import open_end
from rules.workshop.machine.relisting import moves_between
from rules.workshop.machine.running import run
from rules.workshop.machine.zones import shuffle


@final
class WrittenState(Machine):
    def __init__(
        self,
        image: Image,
        teller: Teller,
        rng: Rng,
        events: list[dict[str, Any]] | None,
        mem: vec[i64],
        heap: vec[i64],
        options: vec[i64],
    ) -> None:
        super().__init__(image, rng, events, mem, heap, options)
        self.teller = teller

    # Playing

    def to_move(self) -> list[int]:
        return [seat for seat in range(self.players) if (self.waiting >> seat) & 1]

    def legal_moves(self, seat: i64) -> list[int]:
        if not (self.waiting >> seat) & 1:
            return []
        player = self.image.seats[seat]
        return moves_between(self, self.mem[player + PICKED], open_end(self, player))

    def random_move(self, seat: i64, rng: Rng) -> i64:
        player, stride = self.image.seats[seat], self.image.stride
        first = self.mem[player + PICKED]
        count = (open_end(self, player) - first) // stride
        return self.options[first + stride * rng.below(count) + MOVE_ID]

    def apply(self, seat: i64, move: i64) -> None:
        option = find(self, seat, move)
        if option < 0:
            if self.purse is None or not (self.waiting >> seat) & 1:
                raise ValueError(f"Seat {seat} may not make the move {move}.")
            # A bot tries its real options in a deal that may lack one.
            option = self.mem[self.image.seats[seat] + PICKED]
        self.advance(seat, option)

    def advance(self, seat: i64, option: i64) -> None:
        """Takes an option, or with NOBODY begins the game, and runs the rules to the next pause."""
        self.steps, self.lines = MAX_STEPS, MAX_LINES
        if self.events is not None:
            self.before, self.story = self.clone(), []
        try:
            pc = self._begin() if seat == NOBODY else self._answer(seat, option)
            if pc == WAIT:
                self.seat = lowest_seat(self.waiting)
            else:
                run(self, pc)
            self._pay(MAX_STEPS - self.steps)
        except Fault as fault:
            self._fail(fault)
            self.seat, self.waiting, self.cut_off = NOBODY, 0, True
        pace(self)
        if self.seat == NOBODY and self.ending == SCORED and not self.cut_off:
            self._finish_by_score()
        if self.events is not None:
            self.teller.narrate(self)
            self.before = self.story = None

    def _begin(self) -> i64:
        for bag in self.image.bags:
            shuffle(self, bag)
        return self.image.play

    def _answer(self, seat: i64, option: i64) -> i64:
        self.turn_moves += 1
        if self.turn_moves > MAX_TURN_MOVES:
            raise Fault(f"One turn has lasted {MAX_TURN_MOVES:,} moves. Can it go on for ever?")
        purse = self.purse
        if purse is not None and purse.steps < 0:
            raise Fault("The bot has thought enough.")
        return answer(self, seat, option)

    def _pay(self, steps: i64) -> None:
        purse = self.purse
        if purse is not None:
            purse.steps -= steps
            return
        self.spent += steps
        if self.spent > MAX_GAME_STEPS:
            raise Fault(f"The game has taken over {MAX_GAME_STEPS:,} steps in all.")

    def _fail(self, fault: Fault) -> None:
        """Raises the fault of a real game. One that a bot imagines may be a guess's fault."""
        purse = self.purse
        if purse is None:
            raise self.teller.explain(self, fault) from None
        purse.steps -= MAX_STEPS - self.steps
        self.sp, self.depth = self.image.stack, 0

    def _ask(self, pc: i64, seat: i64, scale: float) -> float:
        """Runs `score` or `estimate`. They change nothing, so the pause is as it was afterwards."""
        purse = self.purse
        if pc < 0 or (purse is not None and purse.steps < 0):
            return 0.0
        before, top, sp, depth = self.pc, self.top, self.sp, self.depth
        self.steps, self.floor = MAX_STEPS, top
        self.mem[EXTRA] = self.image.seats[seat]
        try:
            run(self, pc)
            if purse is not None:
                purse.steps -= MAX_STEPS - self.steps
        except Fault as fault:
            self._fail(fault)
            return 0.0
        finally:
            self.pc, self.top, self.sp, self.depth, self.floor = before, top, sp, depth, 0
        pace(self)
        return float(self.mem[RESULT]) / scale

    # The end

    def _finish_by_score(self) -> None:
        self.won = 0
        for winner in endings.best(self.scores() or [], self.image.teams):
            self.won |= 1 << winner
        if len(self.image.teams) != 1:
            self.ending = WON

    def winners(self) -> list[int]:
        seats = [seat for seat in range(self.players) if (self.won >> seat) & 1]
        return endings.with_mates(seats, self.image.teams)

    def scores(self) -> list[float] | None:
        image = self.image
        if image.score < 0:
            return None
        return [self._ask(image.score, seat, image.score_scale) for seat in range(self.players)]

    def teams(self) -> list[list[int]]:
        return self.image.teams

    def outcome(self) -> Outcome | None:
        if self.seat != NOBODY:
            return None
        winners = [] if self.cut_off else self.winners()
        return Outcome(winners, self.cut_off, self.scores(), self.ending == DRAWN)

    def metrics(self) -> list[float]:
        image = self.image
        values = [1.0 if self.ending == DRAWN else 0.0] if image.draws else []
        for place in range(len(image.metrics)):
            value = self.mem[image.metrics[place]]
            values.append(NO_VALUE if value == NONE else float(value) / image.metric_scales[place])
        return values

    def offer_opening(self) -> None:
        image = self.image
        for place in range(image.cards):
            card = image.first_card + place * image.card_size
            if fact(self, self.mem[card + ZONE], KIND) in (HAND, ROW, BOARD):
                self.offer(fact(self, card, CODE))

    # What a bot needs

    def seal(self) -> Past | None:
        """Moves the journal into the past, which clones can share, and returns that."""
        if len(self.journal):
            self.past = Past(self.past, self.journal)
            self.journal = vec[i64]()
        return self.past

    def clone(self) -> "WrittenState":
        heap, options = self.heap[: self.top], self.options[: self.used]
        twin = WrittenState(
            self.image, self.teller, self.rng.clone(), None, self.mem[:], heap, options
        )
        twin.copy_progress(self)
        twin.pc, twin.sp, twin.depth, twin.tidy_at = self.pc, self.sp, self.depth, self.tidy_at
        twin.listing, twin.asked, twin.waiting = self.listing, self.asked, self.waiting
        twin.sealed, twin.won, twin.ending = self.sealed, self.won, self.ending
        twin.spent, twin.movements, twin.turn_moves = self.spent, self.movements, self.turn_moves
        twin.purse, twin.past = self.purse, self.seal()
        return twin

    def redeal(self, viewer: i64, rng: Rng) -> State:
        twin: WrittenState = self.teller.redeal(self, viewer, rng)
        twin.rng = rng.spawn()
        twin.purse = Purse(MAX_IMAGINED_STEPS)
        return twin

    def estimate(self, seat: i64) -> float:
        return self._ask(self.image.estimate, seat, self.image.estimate_scale)

    def lead(self, seat: i64) -> float:
        estimates = [self.estimate(each) for each in range(self.players)]
        # Whether a game with no teams is co-operative takes some games to find out.
        level = estimates[0] != 0.0 and estimates.count(estimates[0]) == self.players
        return endings.lead(estimates, self.image.teams, seat, level and self._cooperative())

    def decided(self) -> bool:
        return (
            self.seat == NOBODY
            and not self.cut_off
            and self.ending != SCORED
            # A lone player who has not lost plays for the score.
            and (self.players > 1 or not self.won or self.image.score < 0)
        )

    def end_worth(self, seat: i64) -> float:
        drawn, teams = self.ending == DRAWN, self.image.teams
        won, together = self.winners(), self._together()
        if len(won) > 1 and (self.won >> seat) & 1 and not (teams or together):
            return self.teller.share(self)
        return endings.worth(seat, won, drawn, teams, self.players, together)

    def end_appeal(self, seat: i64) -> float:
        return endings.appeal(
            self.end_worth(seat), self.won != 0, self.ending == DRAWN, self._together()
        )

    def _together(self) -> bool:
        """Whether all have won or lost as one."""
        alike = self.ending != DRAWN and len(self.winners()) in (0, self.players)
        return alike and self._cooperative()

    def _cooperative(self) -> bool:
        if self.image.teams:
            return len(self.image.teams) == 1
        return self.players == 1 or self.teller.cooperative()

    # What the teller does

    def view(self, viewer: i64) -> dict[str, Any]:
        return self.teller.view(self, viewer)

    def decision(self, seat: i64) -> str:
        return self.teller.decision(self, seat)

    def label(self, seat: i64, move: i64) -> str:
        return self.teller.label(self, seat, move)

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        return self.teller.move_details(self, seat, move)

    def why_not(self, seat: i64, move: i64) -> str:
        return "" if find(self, seat, move) >= 0 else self.teller.why_not(self, seat, move)

    def snapshot(self) -> Any:
        return self.teller.snapshot(self)

    def pieces(self) -> list[str]:
        return self.teller.pieces(self)


@final
class WrittenSetup(Setup):
    def __init__(self, image: Image, teller: Teller) -> None:
        self.image = image
        self.teller = teller

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> WrittenState:
        image = self.image
        state = WrittenState(
            image, self.teller, rng, events, image.mem[:], image.heap[:], vec[i64]()
        )
        state.advance(NOBODY, 0)
        return state
