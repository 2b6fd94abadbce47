# playbench: compile
"""What a viewer sees of the game, and the colours that the table shares with print."""

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from rules.engine.state import NOBODY, REFEREE
from rules.games.finger_food import effects as fx
from rules.games.finger_food.board import FOOD, HAND, MONEY, TUTORIAL, Board, Cell
from rules.games.finger_food.hands import PIECES, UNUSED, Hands
from rules.games.finger_food.scoring import (
    Scores,
    copies,
    count,
    lowest,
    most_of_a_rival,
    scalding,
)
from rules.games.finger_food.tasks import PAY, PLACE
from rules.games.finger_food.wobble import Wobble
from rules.games.finger_food.wording import STEP_NAMES

if TYPE_CHECKING:
    from rules.games.finger_food.state import Meal

# Green is for money only, and grey for machines only.
MONEY_COLOR: Final = "#9fe0a3"
MACHINE_COLORS: Final = ("#d9d9d9", "#b9b9b9", "#ebebeb", "#c9c9c9")
INGREDIENT_COLORS: Final = (
    "#ffd966",
    "#ff9f97",
    "#9fd0ff",
    "#d9b3ff",
    "#ffbd7a",
    "#ffc2e2",
    "#a9aeff",
    "#e0b492",
    "#fff0a8",
    "#f08fc0",
)


def color(board: Board, cell: Cell) -> str:
    if cell.role == MONEY:
        return MONEY_COLOR
    place = [each for each in board.types if each.type.machine == cell.type.machine].index(cell)
    colors: list[str] = list(MACHINE_COLORS) if cell.type.machine else list(INGREDIENT_COLORS)
    return colors[place % len(colors)]


def _cell(board: Board, cell: Cell) -> dict[str, Any]:
    if cell.role == FOOD:
        return {"type": board.types.index(cell)}
    if cell.role == MONEY:
        return {"money": cell.value}
    if cell.role != TUTORIAL:
        return {"book": True}
    notes = len(board.notes)
    return {"note": cell.value} if cell.value < notes else {"explains": cell.value - notes}


def board_view(board: Board, wobble: int) -> dict[str, Any]:
    if board.shown is None:
        lines = Wobble(board, wobble)
        board.shown = {
            "seed": board.seed,
            "columns": board.grid.columns,
            "rows": board.grid.rows,
            "across": lines.across,
            "down": lines.down,
            "cells": [_cell(board, cell) for cell in board.cells],
            "money_color": MONEY_COLOR,
            "types": [
                {
                    "name": cell.type.name,
                    "icon": cell.type.icon,
                    "text": cell.type.text,
                    "machine": cell.type.machine,
                    "color": color(board, cell),
                    "price": cell.price,
                    "ban": [finger for finger in range(HAND) if (cell.ban >> finger) & 1],
                }
                for cell in board.types
            ],
            "notes": [
                {"name": note.title, "icon": note.icon, "text": note.text} for note in board.notes
            ],
            "recipes": [
                {"items": [board.types.index(cell) for cell in each.items], "points": each.points}
                for each in board.recipes
            ],
        }
    return board.shown


def _reason(hands: Hands, scores: Scores, piece: int) -> str:
    cell = hands.cell_under(piece)
    kind = cell.type
    if cell.role == MONEY:
        return "money scores nothing"
    if kind.effect > fx.SHARED:
        return "the machine's own points"
    if copies(kind):
        return f"the lowest score is {lowest(hands, piece, scores.plain)}"
    found = count(hands, piece)
    if kind.effect == fx.SHARED:
        return f"{found} of {kind.number} places taken"
    if kind.effect == fx.IF_ALL_OCCUPIED:
        return f"{found} of {len(cell.targets)} occupied"
    if kind.effect == fx.IF_ALL_HELD:
        return f"{found} of {len(cell.targets)} held"
    if kind.effect == fx.IF_MOST:
        return f"{found} held, against {most_of_a_rival(hands, piece // PIECES, cell.targets)}"
    return f"{found} {kind.unit if found == 1 else kind.units}"


def _finger(hands: Hands, scores: Scores, piece: int) -> dict[str, Any] | None:
    if hands.at[piece] == UNUSED:
        return None
    loss = scalding(hands, piece)
    why = _reason(hands, scores, piece) + (f"; {loss} lost to rival machines" if loss else "")
    return {"points": scores.fingers[piece], "why": why}


def scores_view(hands: Hands, scores: Scores) -> list[dict[str, Any]]:
    return [
        {
            "total": scores.totals[seat],
            "fingers": [_finger(hands, scores, seat * PIECES + n) for n in range(hands.fingers)],
            "recipes": [hands.board.recipes.index(recipe) for recipe in scores.recipes[seat]],
        }
        for seat in range(hands.players)
    ]


def _asking(meal: "Meal") -> dict[str, Any]:
    task = meal.task()
    return {
        "step": STEP_NAMES[task.step],
        "seat": task.seat,
        "cause": task.cause.name,
        "owed": task.count if task.step == PAY else 0,
        "square": None if task.step == PLACE else meal.hands.at[task.piece],
    }


def view_of(meal: "Meal", viewer: i64) -> dict[str, Any]:
    hands, over = meal.hands, meal.seat == NOBODY
    scored = over or meal.setup.show_scores or viewer == REFEREE
    seats = list(range(hands.players))
    return {
        "board": board_view(hands.board, hands.terms.wobble),
        "finger_names": [hands.finger_name(finger) for finger in range(hands.fingers)],
        "fingers": [hands.at[seat * PIECES : seat * PIECES + hands.fingers] for seat in seats],
        "money": [hands.money(seat) for seat in seats],
        "asking": None if over else _asking(meal),
        "scores": scores_view(hands, meal.scoring()) if scored else None,
    }
