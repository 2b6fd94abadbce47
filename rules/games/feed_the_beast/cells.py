"""Parses the sheet cells that hold a recipe's cost, effects or traits."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from rules.engine.words import capitalized
from rules.fields import half_width
from rules.games.feed_the_beast.effects.tokens import GainTier
from rules.games.feed_the_beast.laws import ON_FULL_TIER, ON_TURN_START, Trait
from rules.games.feed_the_beast.pieces import MAX_COST, Recipe
from rules.games.feed_the_beast.piles import NONE, Foods
from rules.games.feed_the_beast.steps import (
    Action,
    Announced,
    Around,
    Either,
    Fallback,
    InOrder,
    Question,
    Step,
)
from rules.games.feed_the_beast.vocabulary import EFFECTS, Word, worded
from rules.problems import quoted, suggestion

MAX_ALTERNATIVES = 4
MAX_EFFECTS = 6

# The joining words, loosest binding first: (word in a cell, its step, its text on a card).
_JOINTS: Sequence[tuple[str, Callable[[list[Step]], Step], str]] = (
    ("or", Either, ", or "),
    ("and", InOrder, ", then "),
    ("else", Fallback, "; if you cannot, "),
)
_CROWDS = {"everyone": "everyone", "others": "all others"}

# Actions by their names, as `folded` normalizes them.
Actions = Mapping[str, Action]


class BadCell(ValueError):
    pass


class NoSuchFood(BadCell):
    pass


def folded(text: str) -> str:
    return " ".join(half_width(text).casefold().split())


@cache
def _joint(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){words}(?!\S)")


def _split(text: str, joint: str) -> list[str]:
    return [part.strip() for part in _joint(joint).split(text)]


class Reader:
    """Parses cells into costs, steps and traits, given the names of the foods and victims."""

    def __init__(self, foods: Foods, victims: Sequence[str]) -> None:
        self.foods = foods
        self.victims = list(victims)
        self._foods = {folded(name): food for food, name in enumerate(foods.names)}
        self._victims = {folded(name): victim for victim, name in enumerate(victims)}

    def costs(self, text: str) -> list[list[int]]:
        costs = [
            [self._food(name.strip()) for name in cost.split("+")]
            for cost in _split(folded(text), "or")
        ]
        if len(costs) > MAX_ALTERNATIVES or max(map(len, costs)) > MAX_COST:
            raise BadCell(
                f"A recipe has at most {MAX_ALTERNATIVES} alternatives, of {MAX_COST} foods each."
            )
        return costs

    def recipe(self, costs: list[list[int]], reward: str, actions: Actions) -> Recipe:
        step = self.effects(reward, actions=actions)
        return Recipe(costs, step, _components_in(step))

    def effects(
        self, text: str, amount: int = 0, event: int = 0, actions: Actions | None = None
    ) -> Step:
        """Parses a cell of effects into a Step. `amount` is the default for an effect's number."""
        text = folded(text)
        if not text:
            nothing = Step()
            nothing.text = "no reward"
            return nothing
        if len(_split(text, "(?:or|and|else)")) > MAX_EFFECTS:
            raise BadCell(f"This is over the limit of {MAX_EFFECTS} effects in a row.")
        if "gain_that_tier" in text and event != ON_FULL_TIER:
            raise BadCell("gain_that_tier works only after on_full_tier.")
        return self._joined(text, amount, actions or {}, 0)

    def traits(self, text: str, words: Mapping[str, Word], owner: str) -> list[Trait]:
        parts = re.split(r"[;\n]", half_width(text))
        return [self.trait(folded(part), words, owner) for part in parts if part.strip()]

    def trait(self, text: str, words: Mapping[str, Word], owner: str) -> Trait:
        head, colon, effects = (part.strip() for part in text.partition(":"))
        name, word, number, subject, named = self._phrase(head, words, 0)
        said = worded(word, number, named)
        if not (word.event or name == "fury"):
            if colon:
                raise BadCell(f"{name} takes no colon. Put a semicolon between two traits.")
            return Trait(name, number, subject, said, 0, None)
        if not effects:
            raise BadCell(f'{name} needs a colon and an effect, as in "{name}: draw 1".')
        step = self.effects(effects, event=word.event)
        said = f"{said}: {step.text}."
        # The log announces a reaction, but not fury or on_turn_start, which would flood it.
        if word.event not in (0, ON_TURN_START):
            step = Announced(step)
            step.text = f"{capitalized(owner)}. {said}"
        return Trait(name, number, subject, said, word.event, step)

    def _joined(self, text: str, amount: int, actions: Actions, level: int) -> Step:
        if action := actions.get(text):
            return action
        if level == len(_JOINTS):
            return self._effect(text, amount)
        joint, make, words = _JOINTS[level]
        if joint not in text:
            return self._joined(text, amount, actions, level + 1)
        steps = [self._joined(part, amount, actions, level + 1) for part in _split(text, joint)]
        if len(steps) == 1:
            return steps[0]
        return _described(make(steps), words.join(step.text for step in steps), steps[0].icon)

    def _effect(self, text: str, amount: int) -> Step:
        if text in self._foods:
            text = f"gain {text}"
        first, _, rest = text.partition(" ")
        crowd = _CROWDS.get(first, "")
        text = rest if crowd else text
        optional = text.startswith("may ")
        _, word, number, subject, named = self._phrase(text.removeprefix("may "), EFFECTS, amount)
        step = GainTier(1, number) if word.step is GainTier else word.step(number, subject)
        _described(step, worded(word, number, named), word.icon)
        said = step.text
        if optional:
            if isinstance(step, Question):
                said = worded(word, number, named, optional=True)
            question = step if isinstance(step, Question) else Either([step])
            question.optional = True
            step = _described(question, f"you may {said}", word.icon)
        if not crowd:
            return step
        said = f"{crowd} {'may' if optional else 'must'} {said}"
        return _described(Around(step, first == "everyone"), said, word.icon)

    def _phrase(
        self, text: str, words: Mapping[str, Word], amount: int
    ) -> tuple[str, Word, int, int, str]:
        """Parses "WORD [NUMBER] [FOOD or VICTIM]".

        Returns the word's name, its Word, the number, and the index and text of what it names.
        """
        name, _, rest = text.partition(" ")
        if not name:
            raise BadCell("A word is missing.")
        if name not in words:
            raise BadCell(f"{quoted(name)} is not known here. {suggestion(name, words)}")
        word = words[name]
        number = amount if amount and word.numbers else word.usual
        if given := re.match(r"-?[0-9]+(?!\S)", rest):
            if not word.numbers:
                raise BadCell(f"{name} takes no number.")
            number, rest = int(given[0]), rest[given.end() :].strip()
        elif not number:
            raise BadCell(f"{name} needs a number.")
        if word.numbers and number not in word.numbers:
            raise BadCell(f"{name} takes a number from {word.numbers[0]} to {word.numbers[-1]}.")
        if word.names == "food":
            food = self._food(rest)
            return name, word, number, food, self.foods.pictured(food)
        if word.names == "victim":
            if rest not in self._victims:
                hint = suggestion(rest, self._victims)
                raise BadCell(f"There is no victim {quoted(rest)}. {hint}")
            return name, word, number, self._victims[rest], self.victims[self._victims[rest]]
        if rest:
            raise BadCell(f"{quoted(rest)} has no meaning after {name}.")
        return name, word, number, NONE, ""

    def _food(self, name: str) -> int:
        if not name:
            raise BadCell("A food is missing.")
        if name not in self._foods:
            raise NoSuchFood(f"There is no food {quoted(name)}. {suggestion(name, self._foods)}")
        return self._foods[name]


def _components_in(step: Step) -> list[int]:
    if isinstance(step, Either | InOrder | Fallback):
        return [component for part in step.steps for component in _components_in(part)]
    return [step.component] if isinstance(step, Action) else []


def _described(step: Step, text: str, icon: str) -> Step:
    step.text, step.icon = text, icon
    return step
