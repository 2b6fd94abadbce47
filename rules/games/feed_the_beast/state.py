# playbench: compile
"""Deals a game of Feed the Beast, and implements the engine's State on top of Feast."""

from typing import Any, Final, final

from mypy_extensions import i64

from rules.engine.rng import LAYOUT_SEEDS, Rng
from rules.engine.state import Setup, State
from rules.engine.words import some
from rules.games.feed_the_beast.counts import Counts
from rules.games.feed_the_beast.effects.menus import offer_actions, offer_menu
from rules.games.feed_the_beast.effects.victims import fill_row
from rules.games.feed_the_beast.estimate import estimate_of
from rules.games.feed_the_beast.feast import EMPTY, Feast
from rules.games.feed_the_beast.generator import WHOLE, DeckPlan
from rules.games.feed_the_beast.hidden import shuffle_deck, shuffle_hands
from rules.games.feed_the_beast.laws import ON_START, Trait
from rules.games.feed_the_beast.moves import DONE
from rules.games.feed_the_beast.payments import shortlist
from rules.games.feed_the_beast.pieces import FIRST_VICTIM, Menu
from rules.games.feed_the_beast.piles import NONE, Pile
from rules.games.feed_the_beast.player import Player
from rules.games.feed_the_beast.steps import Task
from rules.games.feed_the_beast.terms import Terms
from rules.games.feed_the_beast.turns import play_on
from rules.games.feed_the_beast.views import same_view, view_of
from rules.games.feed_the_beast.wording import label_of, pieces_of

_NO_POWERS: Final[list[Trait]] = []


@final
class BeastSetup(Setup):
    def __init__(self, terms: Terms, menus: list[Menu], fresh: DeckPlan | None) -> None:
        self.terms = terms
        self.menus = menus
        # If not None, this plan generates a new deck for each game.
        self.fresh = fresh
        self.places = [f"hand-{seat}" for seat in range(terms.players)]
        self.supply = Pile("supply")
        for food, copies in enumerate(terms.foods.copies):
            self.supply.add(food, copies)

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        terms, fresh = self.terms, self.fresh
        menus = self.menus if fresh is None else fresh.generate(rng.below(LAYOUT_SEEDS), NONE)
        supply = self.supply.clone()
        seats = [self._deal(seat, supply, rng) for seat in range(terms.players)]
        if terms.supply_left < WHOLE:
            for food in range(terms.foods.count):
                count = supply.count(food)
                supply.add(food, count * terms.supply_left // WHOLE - count)
        state = BeastState(
            terms, menus, rng, events, seats, supply, Pile("fed"), Pile("markers"), Counts()
        )
        state.counts.supply_ran_out = not supply.foods & terms.foods.first

        deck = [number for number in range(len(menus))]  # noqa: C416 (faster when compiled)
        rng.shuffle(deck)
        state.menu = deck[0]
        state.market = deck[1 : 1 + terms.market_size]
        state.deck = deck[1 + terms.market_size :]
        if terms.victims:
            state.unseen_victims = list(range(len(terms.victims)))
            fill_row(state)
        if events is not None:
            tokens = some(terms.hand_size, "token")
            text = f"Each player gets {tokens}. The first to be rid of them all wins."
            state.tell("deal", text, {"hands": [each.hand.counts(terms.foods) for each in seats]})
        state.fire(ON_START, 0)
        play_on(state)
        return state

    def _deal(self, seat: i64, supply: Pile, rng: Rng) -> Player:
        terms = self.terms
        hand = Pile(self.places[seat], seat)
        left = supply.total(terms.foods.first)
        for dealt in range(terms.hand_size):
            food = supply.food_at(terms.foods.first, rng.below(left - dealt))
            supply.add(food, -1)
            hand.add(food, 1)
        return Player(hand, terms.sun, terms.moon, EMPTY, _NO_POWERS)


@final
class BeastState(Feast):
    def legal_moves(self, seat: i64) -> list[int]:
        return self.moves.copy()

    def random_move(self, seat: i64, rng: Rng) -> i64:
        return self.moves[rng.below(len(self.moves))]

    def apply(self, seat: i64, move: i64) -> None:
        question, task = self.question, self.asked
        assert question is not None
        assert task is not None
        self.question = None
        self.asked = None
        self.moves = EMPTY
        question.answer(self, task, move)
        play_on(self)

    def winners(self) -> list[int]:
        return [] if self.counts.failed else [self.active]

    def metrics(self) -> list[float]:
        return self.counts.metrics()

    def offer_opening(self) -> None:
        for player in self.seats:
            for food in range(self.foods.count):
                for _ in range(player.hand.count(food)):
                    self.offer(food)
        offer_menu(self, self.menu)
        offer_actions(self, self.menu)
        for menu in self.market:
            offer_menu(self, menu)
        for victim in self.captives:
            self.offer(self.terms.victims[victim].component)

    def view(self, viewer: i64) -> dict[str, Any]:
        return view_of(self, viewer)

    def same_view(self, seat: i64, other: i64) -> bool:
        return same_view(self, seat, other)

    def decision(self, seat: i64) -> str:
        assert self.question is not None
        return self.question.kind

    def listed_moves(self, seat: i64) -> list[int]:
        return shortlist(self.moves, FIRST_VICTIM + len(self.seats[seat].victims))

    def label(self, seat: i64, move: i64) -> str:
        assert self.question is not None
        assert self.asked is not None
        return label_of(self, self.question, self.asked, move)

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        return {"pieces": pieces_of(self, seat, move)}

    def why_not(self, seat: i64, move: i64) -> str:
        question, task = self.question, self.asked
        if question is None or task is None:
            return "The game is over."
        if move in self.moves:
            return ""
        return question.objection(self, task, move) or f"Not now. {question.prompt_for(self, task)}"

    def estimate(self, seat: i64) -> float:
        return estimate_of(self, seat)

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:
        shuffle_deck(self, viewer, rng)
        shuffle_hands(self, viewer, rng)
        question, task = self.question, self.asked
        if question is not None and task is not None and task.seat != viewer:
            # After a redeal the asked seat may have other choices, or none, so ask it again.
            self.moves = [DONE]
            question.run(self, task)

    def clone(self) -> "BeastState":
        twin = BeastState(
            self.terms,
            self.menus,
            self.rng.clone(),
            None,
            [player.clone() for player in self.seats],
            self.supply.clone(),
            self.fed.clone(),
            self.markers.clone(),
            self.counts.clone(),
        )
        twin.copy_progress(self)
        twin.menu = self.menu
        twin.second_menu = self.second_menu
        twin.market = self.market
        twin.deck = self.deck
        twin.used = self.used
        twin.captives = self.captives
        twin.unseen_victims = self.unseen_victims
        twin.moon = self.moon
        twin.sun_for_good = self.sun_for_good
        twin.menu_frozen = self.menu_frozen
        twin.state_frozen = self.state_frozen
        twin.banned = self.banned
        twin.last_food = self.last_food
        twin.streak = self.streak
        twin.passes = self.passes
        twin.hungry_turns = self.hungry_turns
        twin.lives = self.lives
        twin.active = self.active
        twin.direction = self.direction
        twin.goes_next = self.goes_next
        twin.stage = self.stage
        twin.feedings = self.feedings
        twin.steps = self.steps
        twin.next_task = self.next_task
        if self.later_tasks:
            twin.later_tasks = self.later_tasks.copy()
        twin.question = self.question
        twin.asked = self.asked
        twin.moves = self.moves
        return twin

    def snapshot(self) -> Any:
        asked = self.asked
        return [
            [player.snapshot() for player in self.seats],
            [[pile.low, pile.high] for pile in (self.supply, self.fed, self.markers)],
            [self.menu, self.second_menu, self.market, self.deck, self.used],
            [self.captives, self.unseen_victims],
            [self.moon, self.sun_for_good, self.menu_frozen, self.state_frozen, self.banned],
            [self.last_food, self.streak, self.passes, self.hungry_turns, self.lives],
            [self.active, self.direction, self.goes_next, self.stage, self.feedings, self.steps],
            [_task_snapshot(task) for task in self.agenda()],
            None if asked is None else _task_snapshot(asked),
            self.counts.snapshot(),
        ]

    def pieces(self) -> list[str]:
        names: list[str] = []
        for pile in [self.supply, self.fed, self.markers, *[each.hand for each in self.seats]]:
            for food, name in enumerate(self.foods.names):
                names += [name] * pile.count(food)
        menus: list[int] = [self.menu, self.second_menu, *self.market, *self.deck, *self.used]
        victims = self.captives + self.unseen_victims
        for player in self.seats:
            victims += player.victims
        names += [f"menu {menu}" for menu in menus if menu != NONE]
        return names + [f"victim {victim}" for victim in victims]


def _task_snapshot(task: Task) -> Any:
    step = task.step
    return [type(step).__name__, step.amount, step.subject, task.seat, task.left, task.about]
