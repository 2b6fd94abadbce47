"""Reads a ruleset into the game's contents: its types of square, and the Terms for its boards."""

from dataclasses import dataclass
from functools import lru_cache

from rules.games.finger_food import effects as fx
from rules.games.finger_food.board import Board, Grid
from rules.games.finger_food.freezing import board_of
from rules.games.finger_food.generator import generate
from rules.games.finger_food.settings import (
    BOARD,
    EXPANSIONS,
    SQUARES,
    BoardRow,
    FoodSettings,
    Square,
)
from rules.games.finger_food.terms import (
    ALL_APART,
    FREE_FOR_ALL,
    OWN_APART,
    PARTS,
    Offer,
    Span,
    Terms,
)
from rules.games.finger_food.tutorials import notes, tutorial, units
from rules.games.finger_food.vocabulary import EFFECTS, KINDS, WHOSE, names_in
from rules.layout_seeds import FRESH, SAMPLE_SEED
from rules.rulesets import Ruleset

RULES = (*EXPANSIONS, "touching", "apart")
_ADJACENCY = {"free": FREE_FOR_ALL, "own_apart": OWN_APART, "all_apart": ALL_APART}
_OFF = Span(0, 0)

Rows = tuple[Square, ...]
_grid = lru_cache(64)(Grid)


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
    return frozenset(name for name in RULES if holds[name])


@lru_cache(128)
def _offers(rows: Rows, most_of_a_type: int, in_force: frozenset[str]) -> list[Offer]:
    """Returns the types that can be on a board, each with the types that it needs and excludes."""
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


def ingredients_setting(settings: FoodSettings) -> str:
    return "ingredient_types_with_machines" if settings.machines else "ingredient_types"


@lru_cache(128)
def terms_of(settings: FoodSettings, rows: Rows) -> Terms:
    offered = _offers(rows, settings.most_of_a_type, _rules_in_force(settings))
    grid, fingers = _grid(settings.columns, settings.rows), settings.fewest_fingers()
    money_squares = (grid.size * round(settings.money_squares * PARTS) + PARTS // 2) // PARTS
    prices = (settings.price_power_0, settings.price_power_1, settings.price_power_2)
    fewest_banned, most_banned = settings.banned_fingers
    return Terms(
        grid=grid,
        adjacency=_ADJACENCY[settings.adjacency],
        reach=settings.reach,
        fewest_fingers=fingers,
        wobble=settings.wobble,
        notes=notes(settings),
        sheet_rows=len(rows),
        ingredients=[offer for offer in offered if not offer.type.machine],
        machines=[offer for offer in offered if offer.type.machine],
        ingredient_types=Span(*getattr(settings, ingredients_setting(settings))),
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


@dataclass(frozen=True)
class Contents:
    settings: FoodSettings
    squares: Rows
    frozen: tuple[BoardRow, ...]

    def for_any_seed(self) -> FoodSettings:
        """Returns the settings without their layout seed, so that all seeds share one cache."""
        return self.settings.model_copy(update={"layout_seed": FRESH})

    def terms(self) -> Terms:
        return terms_of(self.for_any_seed(), self.squares)

    def pinned(self) -> Board | None:
        """Returns the frozen or seeded board of every game, or None if each gets a fresh one."""
        if self.frozen:
            return board_of(self.terms(), self.frozen)
        seed = self.settings.layout_seed
        return generate(self.terms(), seed) if isinstance(seed, int) else None

    def sample(self) -> Board:
        return generate(self.terms(), SAMPLE_SEED)


def box_of(ruleset: Ruleset) -> Contents:
    return Contents(
        ruleset.typed_settings(FoodSettings),
        ruleset.rows(SQUARES.name, Square),
        ruleset.rows(BOARD.name, BoardRow),
    )
