"""Reads a ruleset's sheets into the game's contents: foods, actions, menus, beasts and victims."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache

from rules.fields import Row
from rules.game import Component
from rules.games.feed_the_beast.cells import BadCell, NoSuchFood, Reader, folded
from rules.games.feed_the_beast.generator import WHOLE, Quota
from rules.games.feed_the_beast.laws import Trait
from rules.games.feed_the_beast.pieces import MAX_RECIPES, Beast, Menu, Recipe, Victim
from rules.games.feed_the_beast.piles import MAX_FOODS, Foods
from rules.games.feed_the_beast.settings import (
    MAX_MENUS,
    ActionRow,
    BeastRow,
    BeastSettings,
    FoodRow,
    MenuRow,
    VictimRow,
)
from rules.games.feed_the_beast.steps import Action
from rules.games.feed_the_beast.vocabulary import (
    FAILS,
    OCCASIONS,
    TRAITS,
    VICTIM_OCCASIONS,
    Word,
)
from rules.problems import Problem, quoted, too_many
from rules.rulesets import Ruleset
from rules.sheets.sheet import MAX_PROBLEMS

MAX_ROWS = {"foods": MAX_FOODS, "actions": 100, "menus": MAX_MENUS, "beasts": 100, "victims": 30}
# Each food above tier 1 is a wildcard, and multiplies the ways to pay a recipe.
MAX_HIGHER_FOODS = 8
# Icons for rows that name none. Recipes show a food by its icon alone, so each gets its own.
_PLAIN_FOODS = "🧀🥕🍇🥚🌽🍗🥨🍋🥦🍩🍉🦐🥜🍄🍞🐟🍎🍬"
_PLAIN_BEAST, _PLAIN_VICTIM = "👾", "🧑"
_BEAST_WORDS = TRAITS | OCCASIONS
_VICTIM_WORDS = {
    name: word for name, word in (_BEAST_WORDS | VICTIM_OCCASIONS).items() if name != "on_start"
}


def parts(number: float) -> int:
    """Converts a number of at most four decimal places to whole ten-thousandths."""
    return round(number * WHOLE)


class Contents:
    """The parsed sheets. If `problems` is not empty, the other attributes may be missing.

    Components are numbered in this order: foods, actions, victims if they play, then menus.
    """

    def __init__(
        self,
        foods: Sequence[FoodRow],
        actions: Sequence[ActionRow],
        menus: Sequence[MenuRow],
        beasts: Sequence[BeastRow],
        victims: Sequence[VictimRow],
    ) -> None:
        self.problems: list[Problem] = []
        # Why a beast cannot play with these foods, by its name. This matters only if it is picked.
        self.unfit: dict[str, Problem] = {}
        sheets = zip(MAX_ROWS, (foods, actions, menus, beasts, victims), strict=True)
        for sheet, rows in sheets:
            self._check_rows(sheet, rows)
        self._check_foods(foods, actions)
        if self.problems:
            return
        self.foods = _foods(foods)
        self.reader = Reader(self.foods, [row.name for row in victims])
        self.components = [Component("food", row.name) for row in foods]
        self.quotas = [self._quota(row) for row in actions]
        self._actions = {folded(each.action.name): each.action for each in self.quotas}
        self.victims = [self._victim(row) for row in victims]
        self.components += [Component("victim", row.name) for row in victims]
        self.menus = [self._menu(row, place) for place, row in enumerate(menus)]
        read = {folded(row.name): self._beast(row) for row in beasts}
        self.beasts = {name: beast for name, beast in read.items() if name not in self.unfit}
        del self.problems[MAX_PROBLEMS:]

    def _check_rows(self, sheet: str, rows: Sequence[Row]) -> None:
        self.problems += too_many(sheet, len(rows), MAX_ROWS[sheet])
        for name, count in Counter(folded(row.name) for row in rows).most_common(1):
            if count > 1:
                message = f"{quoted(name)} is there more than once."
                self.problems.append(Problem(message, sheet=sheet, column="name"))

    def _check_foods(self, foods: Sequence[FoodRow], actions: Sequence[ActionRow]) -> None:
        if sum(row.tier > 1 for row in foods) > MAX_HIGHER_FOODS:
            message = f"At most {MAX_HIGHER_FOODS} foods may be above tier 1."
            self.problems.append(Problem(message, sheet="foods", column="tier"))
        names = {folded(row.name) for row in foods}
        for row in actions:
            if folded(row.name) in names:
                message = f"{quoted(row.name)} is a food, so it cannot name an action."
                self.problems.append(Problem(message, sheet="actions", column="name"))

    @contextmanager
    def _cell(self, sheet: str, row: Row, column: str) -> Iterator[str]:
        """Yields a cell's text, and reports a BadCell from the block as a Problem of that cell."""
        try:
            yield getattr(row, column)
        except BadCell as error:
            problem = Problem(f"In the row {quoted(row.name)}: {error}", sheet=sheet, column=column)
            if sheet == "beasts" and isinstance(error, NoSuchFood):
                self.unfit.setdefault(folded(row.name), problem)
            else:
                self.problems.append(problem)

    def _quota(self, row: ActionRow) -> Quota:
        step = self.reader.effects("")
        with self._cell("actions", row, "effect") as text:
            step = self.reader.effects(text, row.amount)
        action = Action(row.name, step, len(self.components))
        action.text, action.icon = step.text, row.icon or step.icon
        self.components.append(Component("action", row.name))
        return Quota(action, parts(row.value), parts(row.weight), row.min, row.max)

    def _recipe(self, sheet: str, row: Row, suffix: str = "") -> Recipe | None:
        costs = []
        with self._cell(sheet, row, f"recipe{suffix}") as text:
            if text or getattr(row, f"reward{suffix}"):
                costs = self.reader.costs(text)
        with self._cell(sheet, row, f"reward{suffix}") as text:
            if costs:
                # Only menus may name actions, or one called "Discard" would hide that effect.
                actions = self._actions if sheet == "menus" else {}
                return self.reader.recipe(costs, text, actions)
        return None

    def _traits(self, sheet: str, row: Row, column: str, words: Mapping[str, Word]) -> list[Trait]:
        with self._cell(sheet, row, column) as text:
            if column == "fury" and text:
                return [self.reader.trait(f"fury: {folded(text)}", words, row.name)]
            return self.reader.traits(text, words, row.name)
        return []

    def _menu(self, row: MenuRow, place: int) -> Menu:
        recipes = [self._recipe("menus", row, f"_{n + 1}") for n in range(MAX_RECIPES)]
        return Menu(row.name, list(filter(None, recipes)), len(self.components) + place)

    def _beast(self, row: BeastRow) -> Beast:
        traits = {
            column: self._traits("beasts", row, column, FAILS if column == "fail" else _BEAST_WORDS)
            for column in ("rule", "sun", "moon", "fury", "fail")
        }
        recipe = self._recipe("beasts", row)
        return Beast(row.name, row.icon or _PLAIN_BEAST, row.level, traits, recipe)

    def _victim(self, row: VictimRow) -> Victim:
        power = self._traits("victims", row, "power", _VICTIM_WORDS)
        component = len(self.components) + self.reader.victims.index(row.name)
        recipe = self._recipe("victims", row)
        return Victim(row.name, row.icon or _PLAIN_VICTIM, power, recipe, component)


def _foods(rows: Sequence[FoodRow]) -> Foods:
    spare = (icon for icon in _PLAIN_FOODS if all(row.icon != icon for row in rows))
    return Foods(
        [row.name for row in rows],
        [row.icon or next(spare) for row in rows],
        [row.tier for row in rows],
        [row.copies for row in rows],
    )


# Cached, because every change of a setting checks for conflicts at each player count.
_read = lru_cache(32)(Contents)


def box_of(ruleset: Ruleset) -> tuple[BeastSettings, Contents]:
    """Returns a ruleset's settings and its cached contents, with victims only if they play."""
    settings, sheets = ruleset.typed_settings(BeastSettings), {**ruleset.sheets}
    if not settings.victims:
        sheets["victims"] = ()
    return settings, _read(*(sheets[name] for name in MAX_ROWS))
