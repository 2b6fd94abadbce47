# playbench: compile
"""Feast, the data of a game in progress, with the basic operations that steps are built from."""

from typing import Any, Final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State, who
from rules.games.feed_the_beast.counts import Counts
from rules.games.feed_the_beast.laws import ANYONES, ON_FULL_TIER, ON_WRONG_FOOD, Laws, Trait
from rules.games.feed_the_beast.pieces import BEAST_SLOT, FIRST_VICTIM, SECOND_MENU, Menu, Recipe
from rules.games.feed_the_beast.piles import NONE, Pile
from rules.games.feed_the_beast.player import Player
from rules.games.feed_the_beast.steps import Question, Step, Task
from rules.games.feed_the_beast.terms import Terms

EMPTY: Final[list[int]] = []


class Feast(State):
    """A game's position, and its agenda: the stack of tasks that are still to run this turn."""

    def __init__(
        self,
        terms: Terms,
        menus: list[Menu],
        rng: Rng,
        events: list[dict[str, Any]] | None,
        seats: list[Player],
        supply: Pile,
        fed: Pile,
        markers: Pile,
        counts: Counts,
    ) -> None:
        super().__init__(terms.players, terms.turn_limit, rng, events)
        self.terms = terms
        self.foods = terms.foods
        self.menus = menus
        self.seats = seats
        self.supply = supply
        self.fed = fed
        self.markers = markers
        self.counts = counts

        # Menus and victims by number; the deck's top is its start. These lists are replaced and
        # never changed, so clones share them.
        self.menu: i64 = NONE
        self.second_menu: i64 = NONE
        self.market = EMPTY
        self.deck = EMPTY
        self.used = EMPTY
        self.captives = EMPTY
        self.unseen_victims = EMPTY

        self.moon = False
        self.sun_for_good = False
        # Bit masks of the seats that have frozen the menu, and the beast's state.
        self.menu_frozen: i64 = 0
        self.state_frozen: i64 = 0
        self.banned: i64 = 0
        self.last_food: i64 = NONE
        # Right feedings in a row, or wrong ones as a negative number.
        self.streak: i64 = 0
        self.passes: i64 = 0
        self.hungry_turns: i64 = 0
        self.lives = terms.lives

        # Whose turn it is. Another seat may be the one to move.
        self.active: i64 = 0
        self.direction: i64 = 1
        self.goes_next: i64 = NOBODY
        self.stage: i64 = 0
        self.feedings: i64 = 0
        self.steps: i64 = 0
        # The agenda is a stack. Its top is kept apart, as there is seldom anything below it.
        self.next_task: Task | None = None
        self.later_tasks: list[Task] = []
        self.question: Question | None = None
        self.asked: Task | None = None
        self.moves = EMPTY

    # The agenda

    def plan(self, step: Step, seat: i64, about: i64 = 0) -> None:
        """Puts a step on top of the agenda, so that it runs before all that is already planned."""
        self.push(Task(step, seat, step.amount, about))

    def push(self, task: Task) -> None:
        if self.next_task is not None:
            self.later_tasks.append(self.next_task)
        self.next_task = task

    def agenda(self) -> list[Task]:
        return [] if self.next_task is None else [*self.later_tasks, self.next_task]

    def ask(self, question: Question, task: Task, moves: list[int]) -> None:
        self.question = question
        self.asked = task
        self.seat = task.seat
        self.moves = moves

    def fire(self, event: i64, seat: i64, about: i64 = 0) -> None:
        """Plans the beast's and the victims' reactions to an event that a seat has caused."""
        if not self.terms.heeded & event:
            return
        if event & ANYONES:
            for other in range(self.players):
                if other != seat:
                    self._react(self.seats[other].powers, event, other, about)
        self._react(self.laws(seat).reactions, event, seat, about)

    def _react(self, traits: list[Trait], event: i64, seat: i64, about: i64) -> None:
        for trait in reversed(traits):
            step = trait.step
            if trait.event != event or step is None:
                continue
            if event != ON_WRONG_FOOD or self.streak % trait.amount == 0:
                self.plan(step, seat, about)

    # Looking things up

    def hand(self, seat: i64) -> Pile:
        return self.seats[seat].hand

    def laws(self, seat: i64) -> Laws:
        player = self.seats[seat]
        return player.moon if self.moon else player.sun

    def barred(self, seat: i64) -> i64:
        laws = self.laws(seat)
        barred = self.banned | laws.barred
        if laws.bar_fed:
            barred |= self.fed.foods
        if laws.bar_last and self.last_food != NONE:
            barred |= 1 << self.last_food
        return barred

    def menu_at(self, slot: i64) -> i64:
        if slot >= BEAST_SLOT:
            return NONE
        return self.menu if slot < SECOND_MENU else self.second_menu

    def recipe_at(self, slot: i64) -> Recipe | None:
        if slot == BEAST_SLOT:
            return self.terms.beast.recipe
        if slot >= FIRST_VICTIM:
            victims = self.terms.victims
            place = slot - FIRST_VICTIM
            return victims[place].recipe if place < len(victims) else None
        if self.menu_at(slot) == NONE:
            return None
        recipes = self.menus[self.menu_at(slot)].recipes
        return recipes[slot % SECOND_MENU] if slot % SECOND_MENU < len(recipes) else None

    # Moving tokens

    def shift(self, food: i64, source: Pile, target: Pile) -> None:
        source.add(food, -1)
        target.add(food, 1)
        if source.secret:
            source.unseen_changes += 1
        if target.secret:
            target.unseen_changes += 1
        if source is self.supply:
            self.offer(food)
            if not source.foods & self.foods.of_tier(self.foods.tier(food)):
                self.counts.supply_ran_out = True

    def give(self, seat: i64, food: i64, source: Pile, target: Pile, words: str) -> None:
        """Moves a token, and logs `words` with the food's name in place of {0}."""
        self.shift(food, source, target)
        if self.events is not None:
            self._report(seat, words, [food], source, target)

    def exchange(self, seat: i64, own: i64, food: i64, other: Pile, words: str) -> None:
        """Swaps a seat's token ({0} in the log's `words`) for one from another pile ({1})."""
        hand = self.hand(seat)
        self.shift(own, hand, other)
        self.shift(food, other, hand)
        if self.events is not None:
            self._report(seat, words, [own, food], hand, other)

    def feed(self, seat: i64, food: i64) -> None:
        before = self.fed.foods
        self.shift(food, self.hand(seat), self.fed)
        self.last_food = food
        self.use(food, seat)
        if self.terms.heeded & ON_FULL_TIER and self.fed.foods != before:
            tier = self.foods.tier(food)
            if not self.foods.of_tier(tier) & ~self.fed.foods:
                self.fire(ON_FULL_TIER, seat, tier)

    # The log. Call these only when `events` is not None.

    def say(self, kind: str, seat: i64, words: str) -> None:
        self.tell(kind, f"{who(seat)} {words}.", {"seat": seat})

    def tell_fed(self, kind: str, seat: i64, foods: list[int], words: str) -> None:
        """Logs a feeding. Everyone sees the foods, even if they come from a secret hand."""
        names = " + ".join([self.foods.names[food] for food in foods])
        flights = [_flight(food, self.hand(seat), self.fed) for food in foods]
        self.tell(kind, f"{who(seat)} feeds {names}{words}.", {"seat": seat, "flights": flights})

    def _report(self, seat: i64, words: str, foods: list[int], one: Pile, other: Pile) -> None:
        names = [self.foods.names[food] for food in foods]
        secret = one.secret or other.secret
        shown: list[int | None] = [None if secret else food for food in foods]
        flights = [_flight(shown[0], one, other)]
        flights += [_flight(food, other, one) for food in shown[1:]]
        partner = other.owner if one.owner == seat or one.owner == NONE else one.owner
        text = words.format(*(["a token", "another"] if secret else names), other=who(partner))
        self.tell("tokens", f"{who(seat)} {text}.", {"seat": seat, "flights": flights})
        if secret:
            owners: list[int] = [pile.owner for pile in (one, other) if pile.owner != NONE]
            self.tell("secret", f"In secret: {' for '.join(names)}.", {}, owners)


def _flight(food: int | None, source: Pile, target: Pile) -> dict[str, Any]:
    return {"food": food, "from": source.place, "to": target.place}
