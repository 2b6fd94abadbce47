# playbench: compile
"""A game of Shape Duel. A move is the seat to attack."""

from typing import Any, final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NO_VALUE, NOBODY, Setup, State, who
from rules.engine.words import some
from rules.games.shape_duel.fight import ATTACKER, DEFENDER, ESCAPE, Card, FightRules, Story
from rules.games.shape_duel.stack import Stack
from rules.games.shape_duel.views import view_of
from rules.games.shape_duel.wording import fight_details, fight_text


@final
class DuelSetup(Setup):
    def __init__(
        self, deck: list[Card], rules: FightRules, players: i64, stack_size: i64, turn_limit: i64
    ) -> None:
        self.deck = deck
        self.rules = rules
        self.players = players
        self.stack_size = stack_size
        self.turn_limit = turn_limit

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        size = self.stack_size
        in_play = self.players * size
        deck = self.deck.copy()
        rng.shuffle_top(deck, in_play)
        stacks = [Stack(deck[:in_play], seat * size, size, size) for seat in range(self.players)]
        state = Duel(self, rng, events, stacks, deck[in_play:])
        if events is not None:
            state.tell("deal", f"Each player is dealt {some(size, 'card')}, face down.", {})
        return state


@final
class Duel(State):
    def __init__(
        self,
        setup: DuelSetup,
        rng: Rng,
        events: list[dict[str, Any]] | None,
        stacks: list[Stack],
        left_out: list[Card],
    ) -> None:
        super().__init__(setup.players, setup.turn_limit, rng, events)
        self.setup = setup
        self.rules = setup.rules
        self.stacks = stacks
        # Never changed in place, so clones share it.
        self.left_out = left_out
        self.still_in = setup.players
        self.attacker_wins: i64 = 0
        self.escapes: i64 = 0
        self.upsets: i64 = 0
        self.first_knockout: i64 = 0

    def legal_moves(self, seat: i64) -> list[int]:
        return [other for other in range(self.players) if other != seat and self.stacks[other].size]

    def random_move(self, seat: i64, rng: Rng) -> i64:
        target = self._next_with_cards(seat)
        if self.still_in > 2:
            for _ in range(rng.below(self.still_in - 1)):
                target = self._next_with_cards(target)
        return target

    def apply(self, seat: i64, move: i64) -> None:
        own = self.stacks[seat]
        theirs = self.stacks[move]
        attacker = own.draw()
        defender = theirs.draw()
        story = None if self.events is None else Story()
        result = self.rules.fight(attacker, defender, self.rng, story)
        if story is not None:
            seats: list[int] = [seat, move]
            cards = [attacker, defender]
            text = fight_text(seats, cards, story, result)
            details = fight_details(seats, cards, story, result)
            details["defense_bonus"] = "multiply" if self.rules.defense_multiplies else "add"
            self.tell("fight", text, details)

        if result == ATTACKER:
            self.attacker_wins += 1
            own.put_under(attacker)
            own.put_under(defender)
            if not theirs.size:
                self._knock_out(move)
        elif result == DEFENDER:
            theirs.put_under(defender)
            theirs.put_under(attacker)
            if not own.size:
                self._knock_out(seat)
        else:
            own.put_under(attacker)
            theirs.put_under(defender)

        if result == ESCAPE:
            self.escapes += 1
        elif result != self.rules.compare(attacker.attack, defender.defense):
            self.upsets += 1
        self.end_turn(self._next_with_cards(seat) if self.still_in > 1 else NOBODY)

    def _knock_out(self, seat: i64) -> None:
        self.still_in -= 1
        if not self.first_knockout:
            self.first_knockout = self.turns + 1
        if self.events is not None:
            self.tell("out", f"{who(seat)} has no cards left.", {"seat": seat})

    def _next_with_cards(self, seat: i64) -> i64:
        while True:
            seat += 1
            if seat == self.players:
                seat = 0
            if self.stacks[seat].size:
                return seat

    def winners(self) -> list[int]:
        return [self._next_with_cards(0)]

    def metrics(self) -> list[float]:
        turns = float(self.turns)
        return [
            float(self.attacker_wins) / turns,
            float(self.upsets) / turns,
            float(self.escapes),
            float(self.first_knockout) if self.first_knockout else NO_VALUE,
        ]

    def offer_opening(self) -> None:
        """Counts each dealt card as offered and used by its seat, since nobody chooses cards."""
        for seat, stack in enumerate(self.stacks):
            for depth in range(stack.size):
                row = stack.ring[stack.place(depth)].row
                self.offer(row)
                self.use(row, seat)

    def decision(self, seat: i64) -> str:
        return "Pick an opponent"

    def view(self, viewer: i64) -> dict[str, Any]:
        return view_of(self, self.stacks, viewer)

    def label(self, seat: i64, move: i64) -> str:
        return f"Attack {who(move)}"

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        return {"target": move}

    def why_not(self, seat: i64, move: i64) -> str:
        if move < 0 or move >= self.players:
            return "Nobody sits there."
        if move == seat:
            return "You cannot attack yourself. Pick an opponent."
        if not self.stacks[move].size:
            return f"{who(move)} has no cards left to defend with."
        return ""

    def clone(self) -> "Duel":
        stacks = [stack.clone() for stack in self.stacks]
        twin = Duel(self.setup, self.rng.clone(), None, stacks, self.left_out)
        twin.copy_progress(self)
        twin.still_in = self.still_in
        twin.attacker_wins = self.attacker_wins
        twin.escapes = self.escapes
        twin.upsets = self.upsets
        twin.first_knockout = self.first_knockout
        return twin

    def estimate(self, seat: i64) -> float:
        return float(self.stacks[seat].size) / float(self.players * self.setup.stack_size)

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:
        """Reshuffles only the cards never shown: the log tells where all the others are."""
        places = [
            (stack.ring, stack.place(depth))
            for seat, stack in enumerate(self.stacks)
            for depth in range(1 if seat == self.seat else 0, stack.unseen)
        ]
        hidden = self.left_out + [ring[place] for ring, place in places]
        hidden.sort(key=_row_of)
        rng.shuffle_top(hidden, len(places))
        for index, (ring, place) in enumerate(places):
            ring[place] = hidden[index]
        self.left_out = hidden[len(places) :]

    def snapshot(self) -> Any:
        return [
            [[card.row for card in stack.cards()] for stack in self.stacks],
            [stack.unseen for stack in self.stacks],
            [self.attacker_wins, self.escapes, self.upsets, self.first_knockout],
        ]

    def pieces(self) -> list[str]:
        held = [card for stack in self.stacks for card in stack.cards()]
        return [card.face for card in held + self.left_out]


def _row_of(card: Card) -> int:
    return card.row
