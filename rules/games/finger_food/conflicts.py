"""Finds settings and sheets that are each valid, but together make no playable game."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from rules.engine.words import counted
from rules.games.finger_food import generator
from rules.games.finger_food.box import RULES, Contents, Rows, box_of, ingredients_setting, terms_of
from rules.games.finger_food.settings import SQUARES, FoodSettings
from rules.games.finger_food.terms import (
    Terms,
)
from rules.games.finger_food.vocabulary import EFFECTS, KINDS, WHOSE, names_in
from rules.problems import Problem, Refused, quoted, suggestion, too_many
from rules.rulesets import Ruleset
from rules.sheets.sheet import MAX_PROBLEMS

MAX_TYPES = 120
# The good drafts that the trial must find. With fewer, a game could need hundreds to start.
GOOD_DRAFTS = 5

_RESERVED = {*RULES, *KINDS, *WHOSE}


def _sheet_problems(rows: Rows) -> Iterator[Problem]:
    if problems := too_many(SQUARES.name, len(rows), MAX_TYPES, "types"):
        yield from problems
        return
    names = [row.name.casefold() for row in rows]
    for place, row in enumerate(rows):
        if names[place] in names[:place] or names[place] in _RESERVED:
            message = f"The name {quoted(row.name)} is taken, by another type or by a rule."
            yield Problem(message, sheet=SQUARES.name, column="name")
        aims = EFFECTS[row.effect].aims_at in ("squares", "origins") and row.target
        for column, typed, words in (
            ("target", [row.target] if aims else [], tuple(KINDS)),
            ("needs", names_in(row.needs), RULES),
            ("excludes", names_in(row.excludes), RULES),
        ):
            for name in typed:
                if name.casefold() not in names and name.casefold() not in words:
                    hint = suggestion(name, [*words, *names])
                    message = f"{quoted(row.name)} names {quoted(name)}, which is not known. {hint}"
                    yield Problem(message, sheet=SQUARES.name, column=column)


def _finger_problems(settings: FoodSettings) -> Iterator[Problem]:
    fingers = settings.fewest_fingers()
    hand = f"a hand may have only {counted(fingers, 'finger')}"
    if settings.fixed_fingers and settings.banned_fingers[0] >= fingers:
        message = f"Forbidding {settings.banned_fingers[0]} would leave none: {hand}."
        yield Problem(message, setting="banned_fingers")
    longest = max(settings.recipe_lengths[: settings.recipes[1]])
    if settings.recipe_book and longest > fingers:
        message = f"A recipe of {longest} could not be completed: {hand}."
        yield Problem(message, setting="recipe_lengths")


def _explained(fault: int, settings: FoodSettings, terms: Terms) -> Problem:
    size = f"{settings.columns} × {settings.rows} squares"
    money = counted(terms.money_squares, "money square")
    together = "that can share a board under these settings"
    setting, message = {
        generator.TOO_FEW_INGREDIENTS: (
            ingredients_setting(settings),
            f"The sheet has fewer than {terms.ingredient_types.low} ingredients {together}. "
            "See its weight, min, needs and excludes, and most_of_a_type.",
        ),
        generator.TOO_FEW_MACHINES: (
            "machine_types",
            f"The sheet has fewer than {terms.machine_types.low} machines {together}.",
        ),
        generator.TOO_FEW_TO_SCORE: (
            ingredients_setting(settings),
            "A row with the effect if_type asks for more different types than a board has.",
        ),
        generator.TOO_SMALL: (
            "columns",
            f"{size} are too few for the tutorials, the expansions and each type's min. "
            f"Add columns or rows, or lower {ingredients_setting(settings)}.",
        ),
        generator.CANNOT_FILL: (
            "most_of_a_type",
            f"The sheet's types cannot fill {size} within their max and this limit of "
            f"{settings.most_of_a_type}.",
        ),
        generator.TOO_LITTLE_MONEY: (
            "money_share",
            f"This share of the prices is too little to put 1 on each of {money}. "
            "Raise it, or lower money_squares.",
        ),
        generator.TOO_MUCH_MONEY: (
            "money_share",
            f"This share of the prices does not fit on {money} of at most {settings.most_money}. "
            "Lower it, or raise money_squares or most_money.",
        ),
        generator.CANNOT_PAY: (
            "money",
            "No hand could hold enough money to pay the prices. "
            "See the prices, money_share, fingers and reach.",
        ),
        generator.NOTHING_TO_BAN: (
            "fixed_fingers",
            f"No type of power {settings.banned_power} or more is left without a price, to forbid "
            "fingers. See banned_power and priced_percent.",
        ),
        generator.NO_RECIPES: (
            "recipe_lengths",
            f"The boards do not allow {counted(terms.recipes.low, 'different recipe')} of these "
            "lengths that one hand can complete. See recipes, reach and adjacency.",
        ),
    }[fault]
    return Problem(message, setting=setting)


@lru_cache(128)
def _problems(settings: FoodSettings, rows: Rows) -> list[Problem]:
    """Checks the sheet, the fingers and a trial board. Cached, as every player count asks alike."""
    if problems := [*islice(_sheet_problems(rows), MAX_PROBLEMS), *_finger_problems(settings)]:
        return problems
    terms = terms_of(settings, rows)
    fault = generator.trial(terms)
    return [] if fault == generator.GOOD else [_explained(fault, settings, terms)]


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    box = box_of(ruleset)
    if problems := _problems(box.for_any_seed(), box.squares):
        return list(problems)
    try:
        if box.frozen:
            box.pinned()
    except Refused as error:
        return error.problems
    return []


def excesses(box: Contents) -> list[Problem]:
    terms = box.terms()
    if box.frozen or (fault := generator.trial(terms, GOOD_DRAFTS)) == generator.GOOD:
        return []
    cause = _explained(fault, box.settings, terms)
    message = (
        f"Fewer than {GOOD_DRAFTS} of {generator.TRIAL_DRAFTS} trial boards are good. "
        f"What spoils the others: {cause.message}"
    )
    return [Problem(message, cause.setting)]
