"""Writes the rulebook, with a variant's own numbers and types of square."""

from collections.abc import Iterator

from rules.engine.words import OUR_RULING, counted
from rules.game import Section
from rules.games.finger_food.box import Contents
from rules.games.finger_food.effects import SquareType
from rules.games.finger_food.settings import FoodSettings
from rules.games.finger_food.terms import Terms


def _between(pair: tuple[int, ...]) -> str:
    return str(pair[0]) if pair[0] == pair[1] else f"{pair[0]} to {pair[1]}"


def _turn(settings: FoodSettings) -> Iterator[str]:
    yield (
        "Put one unused finger on a free square, and leave it there. Tutorial squares "
        f"{'and the recipe book ' if settings.recipe_book else ''}take no finger."
    )
    yield {
        "own_apart": (
            f"No two of yours may be on neighbours, squares that share a side {OUR_RULING}."
        ),
        "all_apart": "No two fingers, whoever's, may be on neighbours, squares that share a side.",
        "free": "Any fingers may be on neighbours, squares that share a side.",
    }[settings.adjacency]
    if settings.reach:
        yield (
            f"The fingers of one hand stay within {counted(settings.reach, 'square')} of each "
            f"other, and a diagonal step counts as one {OUR_RULING}."
        )
    yield "If you can place no finger, you pass. Then the player on your left has a turn."


def _expansions(settings: FoodSettings, terms: Terms) -> Iterator[Section]:
    if settings.machines:
        yield Section(
            "Machines",
            [
                "Grey squares are machines. Some act once, as you land on them, and others work "
                "for as long as your finger stays. What cannot be carried out does nothing, and no "
                "machine takes a finger off the board.",
                "When a finger has to move, its owner chooses, even out of turn. Several players "
                "do so in playing order. In a trade you choose your square and the rival, and the "
                f"rival chooses which square to give {OUR_RULING}.",
                "A moved finger goes to another square, under the same rules as a placed one. It "
                "sets off no machine and counts as no machine used, though a lasting machine works "
                f"for it. It never leaves or enters money or a priced square {OUR_RULING}.",
                "A finger that ends the game on a machine scores what its line below says. The "
                "points of machines that move fingers, share a square or ignore neighbours are "
                "ours: without them, landing there wastes a finger.",
            ],
        )
    if settings.money:
        yield Section(
            "Money",
            [
                f"Green squares are money, worth {_between((1, settings.most_money))}. Take them "
                "like any other. They score nothing.",
                "You may take a square with a price only if the money under your fingers covers "
                f"it. Place an unused finger first {OUR_RULING}. Then lift fingers from money, "
                "one by one, until the price is met. There is no change. The lifted fingers are "
                "unused again, and anyone may take that money anew.",
            ],
        )
    if settings.fixed_fingers:
        banned = (terms.banned_fingers.low, terms.banned_fingers.high)
        yield Section(
            "Fixed fingers",
            [
                f"Some types show a hand with {_between(banned)} of its fingers dark. Those "
                "fingers, of either hand, may not go on any square of that type."
            ],
        )
    if settings.recipe_book:
        yield Section(
            "The recipe book",
            [
                f"The book lists {_between(settings.recipes)} recipes. If at the end you hold a "
                "square for every ingredient of one, you score it once, even if it is negative. "
                "Several players may score the same recipe, and a finger may serve several "
                f"{OUR_RULING}."
            ],
        )


def _types(title: str, types: list[SquareType]) -> Iterator[Section]:
    if types:
        yield Section(title, [f"{kind.name}: {kind.text}" for kind in types])


def rulebook(box: Contents) -> list[Section]:
    settings, terms, pinned = box.settings, box.terms(), box.pinned()
    if pinned:
        types = [cell.type for cell in pinned.types]
        board = f"Play on board {pinned.seed}"
    else:
        types = [offer.type for offer in terms.ingredients + terms.machines]
        board = "Each game has a new board, with a few of the types below"
    for_two = counted(settings.fingers_two_players, "finger")
    limit = counted(settings.turn_limit, "turn")
    return [
        Section("Goal", ["Put your fingers on the squares that will score the most at the end."]),
        Section(
            "Set-up",
            [
                f"{board}. It has {settings.columns} × {settings.rows} squares, and its tutorial "
                f"squares explain it. Two players use {for_two} each; more players use "
                f"{settings.fingers}. The first seat starts."
            ],
        ),
        Section("Your turn", list(_turn(settings))),
        *_expansions(settings, terms),
        Section(
            "The end",
            [
                "The game ends when all fingers are down, or everyone passes in a row. Then each "
                "finger scores its square, and the highest total wins. Equal totals share the win. "
                f"After {limit} the game is cut off, and nobody wins.",
                "Our rulings: you hold a square while your finger is on it. Each finger scores for "
                "itself, counts its own square, and may score below 0. A connected group is of "
                "anyone's fingers, joined by sides. Machines are types too, and money is not. A "
                "square that copies the lowest score reads 0 from money, from another such square "
                "and from nobody, and reads a score before a machine lowers it.",
            ],
        ),
        *_types("Ingredients", [kind for kind in types if not kind.machine]),
        *_types("Each machine", [kind for kind in types if kind.machine]),
        Section(
            "Credit",
            [
                "Finger Food was designed by Pandaqi. The wording, the machines' names, the "
                "rulings marked as ours, Butter's rule, the ingredients from Honey to Pudding and "
                "the machines from Timer to Socket in the standard sheet are Playbench's."
            ],
        ),
    ]
