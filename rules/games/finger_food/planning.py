"""Turns settings and rows into a blueprint, or says why they can make no board."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rules.games.finger_food import effects as fx
from rules.games.finger_food import generator
from rules.games.finger_food.blueprint import (
    ALL_APART,
    FREE_FOR_ALL,
    OWN_APART,
    PARTS,
    Blueprint,
    Offer,
    Span,
)
from rules.games.finger_food.board import Grid
from rules.games.finger_food.settings import EXPANSIONS, FoodSettings
from rules.games.finger_food.squares import EFFECTS, KINDS, SQUARES, WHOSE, Square, names_in
from rules.games.finger_food.wording import counted, notes, tutorial, units
from rules.problems import Problem, quoted, suggestion

MAX_TYPES = 120
MAX_PROBLEMS = 20
_RULES = (*EXPANSIONS, "touching", "apart")
_RESERVED = {*_RULES, *KINDS, *WHOSE}
_ADJACENCY = {"free": FREE_FOR_ALL, "own_apart": OWN_APART, "all_apart": ALL_APART}
_OFF = Span(0, 0)

Rows = tuple[Square, ...]
_grid = lru_cache(64)(Grid)


@dataclass(frozen=True)
class Planned:
    blueprint: Blueprint | None
    problems: list[Problem]


def _sheet_problems(rows: Rows) -> Iterator[Problem]:
    if len(rows) > MAX_TYPES:
        message = f"It has {len(rows):,} types, over the limit of {MAX_TYPES}."
        yield Problem(message, sheet=SQUARES.name)
        return
    names = [row.name.casefold() for row in rows]
    for place, row in enumerate(rows):
        if names[place] in names[:place] or names[place] in _RESERVED:
            message = f"The name {quoted(row.name)} is taken, by another type or by a rule."
            yield Problem(message, sheet=SQUARES.name, column="name")
        aims = EFFECTS[row.effect].aims_at in ("squares", "origins") and row.target
        for column, typed, words in (
            ("target", [row.target] if aims else [], tuple(KINDS)),
            ("needs", names_in(row.needs), _RULES),
            ("excludes", names_in(row.excludes), _RULES),
        ):
            for name in typed:
                if name.casefold() not in names and name.casefold() not in words:
                    hint = suggestion(name, [*words, *names])
                    message = f"{quoted(row.name)} names {quoted(name)}, which is not known. {hint}"
                    yield Problem(message, sheet=SQUARES.name, column=column)


@lru_cache(16)
def square_types(rows: Rows, most_of_a_type: int) -> list[fx.SquareType]:
    places = {row.name.casefold(): place for place, row in enumerate(rows)}
    types = []
    for place, row in enumerate(rows):
        effect, aim = EFFECTS[row.effect], row.target.casefold()
        empty = place if effect.aims_at == "squares" else fx.ANY
        target = (WHOSE | KINDS | places)[aim] if aim else empty
        aim = rows[target].name if aim in places else aim
        unit, several = units(row, aim)
        types.append(
            fx.SquareType(
                row=place,
                name=row.name,
                icon=row.icon,
                machine=row.kind == "machine",
                effect=effect.code,
                counts=effect.counts,
                amount=row.amount,
                number=row.number,
                target=target,
                power=row.power,
                weight=row.weight,
                fewest=row.min,
                most=min(row.max, most_of_a_type),
                text=tutorial(row, aim),
                unit=unit,
                units=several,
            )
        )
    return types


def _rules_in_force(settings: FoodSettings) -> frozenset[str]:
    holds = {name: getattr(settings, name) for name in EXPANSIONS}
    holds |= {"touching": settings.adjacency != "all_apart", "apart": settings.adjacency != "free"}
    return frozenset(name for name in _RULES if holds[name])


@lru_cache(128)
def _offers(rows: Rows, most_of_a_type: int, in_force: frozenset[str]) -> list[Offer]:
    """The types that can be on a board."""
    types = square_types(rows, most_of_a_type)
    places = {row.name.casefold(): place for place, row in enumerate(rows)}
    allowed: set[int] = set()
    needs: list[set[int]] = []
    clashes: list[set[int]] = [set() for _ in rows]
    for row, kind in zip(rows, types, strict=True):
        needed, excluded = (names_in(cell.casefold()) for cell in (row.needs, row.excludes))
        needs.append({places[name] for name in needed if name in places})
        if kind.target >= 0:
            needs[-1].add(kind.target)
        for other in (places[name] for name in excluded if name in places):
            clashes[kind.row].add(other)
            clashes[other].add(kind.row)
        if (
            kind.weight
            and kind.fewest <= kind.most
            and ("machines" in in_force or not kind.machine)
            and all(name in in_force or name in places for name in needed)
            and in_force.isdisjoint(excluded)
        ):
            allowed.add(kind.row)
    found = []
    for kind in types:
        bundle, new = set[int](), {kind.row}
        while new:
            bundle |= new
            new = {other for row in new for other in needs[row]} - bundle
        barred = {other for row in bundle for other in clashes[row]}
        if bundle <= allowed and not barred & bundle:
            found.append(Offer(kind, [types[row] for row in sorted(bundle)], sorted(barred)))
    return found


def _ingredients_setting(settings: FoodSettings) -> str:
    return "ingredient_types_with_machines" if settings.machines else "ingredient_types"


def _blueprint(settings: FoodSettings, rows: Rows) -> Blueprint:
    offered = _offers(rows, settings.most_of_a_type, _rules_in_force(settings))
    grid, fingers = _grid(settings.columns, settings.rows), settings.fewest_fingers()
    money_squares = (grid.size * round(settings.money_squares * PARTS) + PARTS // 2) // PARTS
    prices = (settings.price_power_0, settings.price_power_1, settings.price_power_2)
    fewest_banned, most_banned = settings.banned_fingers
    return Blueprint(
        grid=grid,
        adjacency=_ADJACENCY[settings.adjacency],
        reach=settings.reach,
        fewest_fingers=fingers,
        wobble=settings.wobble,
        notes=notes(settings),
        sheet_rows=len(rows),
        ingredients=[offer for offer in offered if not offer.type.machine],
        machines=[offer for offer in offered if offer.type.machine],
        ingredient_types=Span(*getattr(settings, _ingredients_setting(settings))),
        machine_types=Span(*settings.machine_types) if settings.machines else _OFF,
        money_squares=max(1, money_squares) if settings.money else 0,
        priced_percent=Span(*settings.priced_percent),
        prices=[Span(*pair) for pair in prices],
        money_share=round(settings.money_share * PARTS),
        most_money=settings.most_money,
        banned_fingers=(
            Span(fewest_banned, min(most_banned, fingers - 1)) if settings.fixed_fingers else _OFF
        ),
        banned_power=settings.banned_power,
        banned_share=round(settings.banned_share * PARTS),
        recipes=Span(*settings.recipes) if settings.recipe_book else _OFF,
        recipe_lengths=list(settings.recipe_lengths),
        recipe_points=settings.recipe_points,
        negative_recipes=round(settings.negative_recipes * PARTS),
    )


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


def _explained(fault: int, settings: FoodSettings, plan: Blueprint) -> Problem:
    size = f"{settings.columns} × {settings.rows} squares"
    money = counted(plan.money_squares, "money square")
    together = "that can share a board under these settings"
    setting, message = {
        generator.TOO_FEW_INGREDIENTS: (
            _ingredients_setting(settings),
            f"The sheet has fewer than {plan.ingredient_types.low} ingredients {together}. "
            "See its weight, min, needs and excludes, and most_of_a_type.",
        ),
        generator.TOO_FEW_MACHINES: (
            "machine_types",
            f"The sheet has fewer than {plan.machine_types.low} machines {together}.",
        ),
        generator.TOO_FEW_TO_SCORE: (
            _ingredients_setting(settings),
            "A row with the effect if_type asks for more different types than a board has.",
        ),
        generator.TOO_SMALL: (
            "columns",
            f"{size} are too few for the tutorials, the expansions and each type's min. "
            f"Add columns or rows, or lower {_ingredients_setting(settings)}.",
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
            f"The boards do not allow {counted(plan.recipes.low, 'different recipe')} of these "
            "lengths that one hand can complete. See recipes, reach and adjacency.",
        ),
    }[fault]
    return Problem(message, setting=setting)


@lru_cache(128)
def planned(settings: FoodSettings, rows: Rows) -> Planned:
    """Cached, since a ruleset is checked for each number of players, and boards do not differ."""
    if problems := [*islice(_sheet_problems(rows), MAX_PROBLEMS), *_finger_problems(settings)]:
        return Planned(None, problems)
    plan = _blueprint(settings, rows)
    if (fault := generator.trial(plan)) != generator.GOOD:
        return Planned(None, [_explained(fault, settings, plan)])
    return Planned(plan, [])
