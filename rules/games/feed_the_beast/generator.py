# playbench: compile
"""Generates a menu deck. Shares, values and weights are whole ten-thousandths."""

from typing import Final, final

from mypy_extensions import i64

from rules.engine.rng import LAYOUT_STREAM, Rng, seeded
from rules.games.feed_the_beast.pieces import Menu, Recipe
from rules.games.feed_the_beast.piles import NONE, TOP_TIER, Foods, has
from rules.games.feed_the_beast.steps import Action, Step

WHOLE: Final = 10_000


@final
class Quota:
    """An action's value, weight, minimum and maximum, which decide the recipes that it rewards."""

    def __init__(self, action: Action, value: i64, weight: i64, least: i64, most: i64) -> None:
        self.action = action
        self.value = value
        self.weight = weight
        self.least = least
        self.most = most


@final
class DeckPlan:
    """The settings and sheets that a deck is generated from. `generate` makes one for a seed."""

    def __init__(
        self, foods: Foods, gains: list[Step], quotas: list[Quota], numbers: dict[str, int]
    ) -> None:
        self.foods = foods
        # For each food, the reward step that gains it.
        self.gains = gains
        # Actions of high value fit few recipes, so they are placed first.
        self.quotas = sorted(quotas, key=_dearest_first)
        self.nothing = Step()
        self.nothing.text = "no reward"
        self.menus: i64 = numbers["menus"]
        self.recipes_per_menu: i64 = numbers["recipes_per_menu"]
        self.tier_2_menus: i64 = numbers["tier_2_menus"]
        self.tier_3_menus: i64 = numbers["tier_3_menus"]
        self.picker_margin: i64 = numbers["picker_margin"]
        self.multi_food: i64 = numbers["multi_food"]
        self.multi_food_factor: i64 = numbers["multi_food_factor"]
        self.max_foods: i64 = numbers["max_foods"]
        self.max_value: i64 = numbers["max_value"]
        self.food_rewards: i64 = numbers["food_rewards"]
        self.food_reward_bonus: i64 = numbers["food_reward_bonus"]
        self.value_tolerance: i64 = numbers["value_tolerance"]
        self.names = [f"Menu {number + 1}" for number in range(self.menus)]

    def generate(self, seed: i64, first_component: i64) -> list[Menu]:
        drafting = Drafting(self, seeded(seed, 0, LAYOUT_STREAM))
        drafting.choose_costs()
        drafting.place_food_rewards()
        drafting.place_minimums()
        drafting.place_other_actions()
        return [
            Menu(
                self.names[index],
                [line.recipe(self) for line in sorted(card, key=_cheapest_first)],
                NONE if first_component == NONE else first_component + index,
            )
            for index, card in enumerate(drafting.cards)
        ]


@final
class Line:
    """A recipe that is being generated. Its lead is the first food of its cost."""

    def __init__(self, card: i64, lead: i64, tier: i64) -> None:
        self.card = card
        self.cost: list[int] = [lead]
        self.tier = tier
        self.value = tier
        self.reward: Step | None = None

    def recipe(self, plan: DeckPlan) -> Recipe:
        reward = self.reward
        actions: list[int] = [reward.component] if isinstance(reward, Action) else []
        return Recipe([self.cost], plan.nothing if reward is None else reward, actions)


@final
class Picker:
    """Picks the foods of a tier at random, and keeps their counts within a margin."""

    def __init__(self, foods: Foods, tier: i64, margin: i64) -> None:
        self.foods: list[int] = [food for food in range(foods.count) if foods.tier(food) == tier]
        self.counts = [0] * foods.count
        self.margin = margin

    def pick(self, avoided: i64, rng: Rng) -> i64:
        ceiling = min([self.counts[food] for food in self.foods]) + self.margin
        allowed = [food for food in self.foods if self.counts[food] < ceiling]
        wanted = [food for food in allowed if not has(avoided, food)] or allowed
        picked = wanted[rng.below(len(wanted))]
        self.counts[picked] += 1
        return picked


@final
class Drafting:
    """A deck that is being generated: first the recipes' costs, then their rewards."""

    def __init__(self, plan: DeckPlan, rng: Rng) -> None:
        self.plan = plan
        self.rng = rng
        self.cards: list[list[Line]] = [[] for _ in range(plan.menus)]
        # The lines with no reward yet, in random order.
        self.open: list[Line] = []
        self.placed = [0] * len(plan.quotas)
        self.pickers = [Picker(plan.foods, tier, plan.picker_margin) for tier in (1, 2, 3)]

    def choose_costs(self) -> None:
        plan = self.plan
        self._lead_some(3, plan.tier_3_menus)
        self._lead_some(2, plan.tier_2_menus)
        for index in range(plan.menus):
            while len(self.cards[index]) < plan.recipes_per_menu:
                self._lead(index, 1)
        self.rng.shuffle(self.open)
        for line in self.open:
            odds = plan.multi_food * (WHOLE if line.tier == 1 else plan.multi_food_factor)
            if self.rng.below(WHOLE * WHOLE) < odds:
                self._lengthen(line)

    def _lead_some(self, tier: i64, share: i64) -> None:
        plan = self.plan
        roomy = [at for at, card in enumerate(self.cards) if len(card) < plan.recipes_per_menu]
        self.rng.shuffle(roomy)
        if plan.foods.of_tier(tier):
            for index in roomy[: _part(plan.menus, share)]:
                self._lead(index, tier)

    def _lead(self, index: i64, tier: i64) -> None:
        leads: i64 = 0
        for other in self.cards[index]:
            leads |= 1 << other.cost[0]
        line = Line(index, self.pickers[tier - 1].pick(leads, self.rng), tier)
        self.cards[index].append(line)
        self.open.append(line)

    def _lengthen(self, line: Line) -> None:
        plan = self.plan
        room = min(plan.max_foods - 1, plan.max_value - line.value)
        if room < 1:
            return
        for _ in range(1 + self.rng.below(room)):
            highest = min(line.tier, plan.max_value - line.value)
            tiers: list[int] = [t for t in range(i64(1), highest + 1) if plan.foods.of_tier(t)]
            if tiers:
                tier: i64 = tiers[self.rng.below(len(tiers))]
                line.cost.append(self.pickers[tier - 1].pick(0, self.rng))
                line.value += tier

    def place_food_rewards(self) -> None:
        plan = self.plan
        due = _part(len(self.open), plan.food_rewards)
        for line in self.open:
            if not due:
                break
            lowest = min(line.value, TOP_TIER)
            fitting = [
                plan.gains[food]
                for food in range(plan.foods.count)
                if lowest <= plan.foods.tier(food) <= line.value + plan.food_reward_bonus
                and food not in line.cost
            ]
            if fitting:
                line.reward = fitting[self.rng.below(len(fitting))]
                due -= 1
        self.open = [line for line in self.open if line.reward is None]

    def place_minimums(self) -> None:
        """Places each action's minimum, in rounds of one each, so that none crowds out the rest."""
        quotas = self.plan.quotas
        waiting = [index for index, quota in enumerate(quotas) if quota.least]
        while waiting:
            waiting = [
                index
                for index in waiting
                if self._place_somewhere(index) and self.placed[index] < quotas[index].least
            ]

    def _place_somewhere(self, index: i64) -> bool:
        quota = self.plan.quotas[index]
        for place, line in enumerate(self.open):
            if self._distance(line, quota) == 0 and not self._on_card(line, quota):
                line.reward = quota.action
                self.placed[index] += 1
                self.open.pop(place)
                return True
        return False

    def place_other_actions(self) -> None:
        quotas = self.plan.quotas
        for line in self.open:
            allowed = [
                index
                for index, quota in enumerate(quotas)
                if quota.weight and self.placed[index] < quota.most
                if not self._on_card(line, quota)
            ]
            if not allowed:
                continue
            nearest = min([int(self._distance(line, quotas[index])) for index in allowed])
            allowed = [index for index in allowed if self._distance(line, quotas[index]) == nearest]
            drawn = allowed[self.rng.weighted([quotas[index].weight for index in allowed])]
            line.reward = quotas[drawn].action
            self.placed[drawn] += 1

    def _distance(self, line: Line, quota: Quota) -> i64:
        """Returns by how much the gap between the action's and cost's values is over tolerance."""
        gap = line.value * WHOLE - quota.value
        return max(max(gap, -gap) - self.plan.value_tolerance, 0)

    def _on_card(self, line: Line, quota: Quota) -> bool:
        return any(other.reward is quota.action for other in self.cards[line.card])


def _part(count: i64, share: i64) -> i64:
    return (count * share + WHOLE // 2) // WHOLE


def _dearest_first(quota: Quota) -> int:
    return -quota.value


def _cheapest_first(line: Line) -> int:
    return line.value
