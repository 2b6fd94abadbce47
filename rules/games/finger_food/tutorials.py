"""The text of the tutorial squares, made from the rows and settings that the rules use."""

from rules.engine.words import counted, some
from rules.games.finger_food import effects as fx
from rules.games.finger_food.board import Note
from rules.games.finger_food.settings import FoodSettings, Square
from rules.games.finger_food.vocabulary import EFFECTS, WHOSE


def _squares(row: Square, aim: str) -> str:
    """Returns the noun for a square that the row's target names."""
    return {"any": "ingredient or machine", "": row.name}.get(aim, aim)


def units(row: Square, aim: str) -> tuple[str, str]:
    """Returns the singular and plural phrases for what the effect counts.

    `aim` is the effect's target, as the sheet spells it.
    """
    whose = WHOSE.get(aim, fx.ANY)
    finger = {fx.ANY: "other finger{s}", fx.OWN: "finger{s} of yours", fx.RIVAL: "rival finger{s}"}
    holder = {fx.ANY: "occupied {}", fx.OWN: "{} you hold", fx.RIVAL: "{} a rival holds"}[whose]
    square = "{name}{s}" if aim in ("ingredient", "machine") else "{name} square{s}"
    phrase = {
        fx.IN_LINE: f"{finger[whose]} in its row or column",
        fx.NEIGHBOUR: holder.format("neighbour{s}"),
        fx.DIAGONAL: holder.format("square{s}") + " at its corners",
        fx.HELD: f"{square} you hold",
        fx.FREE: f"free {square}",
        fx.TYPE: "different type{s} you hold",
        fx.MACHINE_USED: "machine{s} you used",
        fx.RECIPE: "recipe{s} you complete",
        fx.GROUP: "finger{s} in the largest connected group",
    }.get(EFFECTS[row.effect].counts, f"occupied {square}")
    name = _squares(row, aim)
    return phrase.format(name=name, s=""), phrase.format(name=name, s="s")


def _scoring(row: Square, aim: str) -> str:
    one, many = units(row, aim)
    points, name = counted(row.amount, "point"), _squares(row, aim)
    times = "The" if row.amount == 1 else f"{row.amount} × the"
    return {
        fx.PER: f"{points} per {one}.",
        fx.LESS: f"{points}, less {row.number} per {one}.",
        fx.IF: f"{points} with at least {counted(row.number, one, many)}.",
        fx.IF_ALL_OCCUPIED: f"{points} if every {name} square is occupied, by anyone.",
        fx.IF_ALL_HELD: f"{points} if you hold every {name} square.",
        fx.IF_MOST: f"{points} if you hold more {name} squares than any rival.",
        fx.IF_ODD: f"{points} if the number of {many} is odd.",
        fx.LOWEST_NEIGHBOUR: f"{times} lowest score among its occupied neighbours.",
        fx.LOWEST_HELD: f"{times} lowest score among your {name} squares.",
        fx.SHARED: f"Room for {counted(row.number, 'finger')}. Each scores {row.amount} per "
        "finger here.",
    }[EFFECTS[row.effect].code]


def _held_goal(row: Square, aim: str) -> str:
    name = _squares(row, aim)
    if row.number == 1 and aim not in ("any", "ingredient", "machine"):
        goal = f"also hold {name}"
    else:
        goal = "hold " + counted(row.number, *units(row, aim)).removesuffix(" you hold")
    return f"{counted(row.amount, 'point')} if you {goal}."


def _action(row: Square, aim: str) -> str:
    kinds = {"": "", "any": "", "ingredient": "an ingredient", "machine": "a machine"}
    origin = kinds.get(aim, aim)
    off, on = (f" {word} {origin}" if origin else "" for word in ("off", "on"))
    fingers = some(row.number, "finger")
    others = "another finger" if row.number == 1 else f"{row.number} other fingers"
    return {
        fx.NO_ADJACENCY: "The rule on neighbours ignores a finger here.",
        fx.SHIELD: "Rivals cannot make your fingers move.",
        fx.SCALD: f"Rival fingers in its row or column lose {counted(row.number, 'point')}.",
        fx.DISCOUNT: f"Prices are {row.number} lower for you.",
        fx.WILD: "Stands in for one ingredient in your good recipes.",
        fx.EXTRA_TURN: "Take another turn.",
        fx.MOVE_OWN: f"Move {others} of yours{off}.",
        fx.MOVE_RIVAL: f"Pick a rival, who moves {fingers}{off}.",
        fx.MOVE_EACH_RIVAL: f"Each rival moves {fingers}{off}.",
        fx.MOVE_MACHINES: "Move all your fingers on machines to ingredients.",
        fx.MOVE_CHOSEN: f"Pick a rival finger{on}. Its owner moves it.",
        fx.MOVE_NEIGHBOURS: "Every finger on a neighbour must move.",
        fx.MOVE_LINE: "Rival fingers in its row or column must move.",
        fx.TRADE: f"Offer a square to a rival, who gives {origin or 'one'} for it.",
    }[EFFECTS[row.effect].code]


def tutorial(row: Square, aim: str) -> str:
    if row.effect == "if_held":
        return _held_goal(row, aim)
    if row.effect == "if_type":
        goal = counted(row.number, "different type")
        return f"{counted(row.amount, 'point')} if you hold {goal}."
    if EFFECTS[row.effect].code <= fx.SHARED:
        return _scoring(row, aim)
    return _action(row, aim) + (f" Scores {row.amount}." if row.amount else "")


def apart(settings: FoodSettings) -> str:
    return {
        "own_apart": "Your own may not share a side.",
        "all_apart": "No two may share a side.",
        "free": "",
    }[settings.adjacency]


def notes(settings: FoodSettings) -> list[Note]:
    """Returns the general tutorials: the turn, the goal, and each expansion in use."""
    reach = f"A hand's reach is {settings.reach}." if settings.reach else ""
    turn = " ".join(filter(None, ["Put a finger on a free square.", apart(settings), reach]))
    hands = f"{counted(settings.fingers, 'finger')} each"
    if settings.fingers != settings.fingers_two_players:
        hands += f" ({settings.fingers_two_players} with two players)"
    expansions = {
        "machines": Note(
            "Machines", "⚙️", "The grey squares. Fingers they move avoid money and prices."
        ),
        "money": Note(
            "Money", "💵", "To take a priced square, lift fingers from money that covers it."
        ),
        "fixed_fingers": Note("Fixed fingers", "✋", "The dark fingers may not go on that square."),
        "recipe_book": Note(
            "Recipes", "📖", "Hold all of a line in the book to score it, good or bad."
        ),
    }
    return [
        Note("Your turn", "👆", turn),
        Note("The goal", "🏆", f"{hands}. When nobody can place one, the most points win."),
        *(note for name, note in expansions.items() if getattr(settings, name)),
    ]
