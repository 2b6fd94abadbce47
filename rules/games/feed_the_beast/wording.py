# playbench: compile
"""Describes a legal move: its label, and the pieces that a player taps to make it."""

from mypy_extensions import i64

from rules.engine.state import who
from rules.games.feed_the_beast import moves
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.feeding import FEEDING
from rules.games.feed_the_beast.moves import first_of, foods_paid, second_of, third_of, verb_of
from rules.games.feed_the_beast.pieces import BEAST_SLOT
from rules.games.feed_the_beast.steps import Question, Task


def label_of(feast: Feast, question: Question, task: Task, move: i64) -> str:
    verb = verb_of(move)
    if verb == moves.DONE:
        return "No more" if task.left < question.amount else "Leave it"
    if verb == moves.PASS:
        return "Pass"
    if verb == moves.OPTION:
        return question.option(feast, task, first_of(move))
    label = f"{question.doing} {_object(feast, task.seat, move)}"
    return f"{label} as wrong food" if question is FEEDING and verb == moves.OWN else label


def _object(feast: Feast, seat: i64, move: i64) -> str:
    verb, first = verb_of(move), first_of(move)
    if verb == moves.PAY:
        paid = [feast.foods.names[food] for food in foods_paid(move, feast.laws(seat).bundle)]
        return f"{' + '.join(paid)} for {_recipe(feast, first)}"
    if verb == moves.RECIPE:
        return _recipe(feast, first)
    if verb == moves.MENU:
        recipes = [recipe.spelled(feast.foods) for recipe in feast.menus[first].recipes]
        return f"{feast.menus[first].name} ({', '.join(recipes)})"
    if verb == moves.VICTIM:
        return f"the {feast.terms.victims[first].name}"
    player = who(third_of(move))
    if verb == moves.SEAT:
        return player
    food = _food(feast, first)
    if verb == moves.SWAP:
        return f"{food} for {_food(feast, second_of(move))} from the supply"
    if verb == moves.SWAP_FED:
        return f"{food} for {_food(feast, second_of(move))} from the beast"
    if verb == moves.TRADE:
        return f"{food} for {_food(feast, second_of(move))} from {player}"
    if verb == moves.MARKER:
        return f"{food} to {player}"
    return f"{food} from {player}" if verb in (moves.TAKE, moves.ORDER) else food


def _food(feast: Feast, food: i64) -> str:
    return "a random token" if food == moves.BLIND else feast.foods.names[food]


def _recipe(feast: Feast, slot: i64) -> str:
    recipe = feast.recipe_at(slot)
    assert recipe is not None
    whose = "the beast’s" if slot == BEAST_SLOT else "the"
    return f"{whose} recipe {recipe.spelled(feast.foods)} ({recipe.reward.text})"


def pieces_of(feast: Feast, seat: i64, move: i64) -> list[str]:
    """Returns the board's names of the pieces to tap for a move. A move with none is a button."""
    verb, first, second, third = verb_of(move), first_of(move), second_of(move), third_of(move)
    if verb == moves.PAY:
        paid = foods_paid(move, feast.laws(seat).bundle)
        return [f"recipe-{first}", *[_held(seat, food) for food in paid]]
    own, player = _held(seat, first), f"seat-{third}"
    pieces: dict[int, list[str]] = {
        moves.OWN: [own],
        moves.SUPPLY: [f"supply-{first}"],
        moves.SWAP: [own, f"supply-{second}"],
        moves.SWAP_FED: [own, f"fed-{second}"],
        moves.TRADE: [own, _held(third, second)],
        moves.TAKE: [_held(third, first)],
        moves.SEAT: [player],
        moves.ORDER: [f"supply-{first}", player],
        moves.MENU: [f"menu-{first}"],
        moves.VICTIM: [f"victim-{first}"],
        moves.RECIPE: [f"recipe-{first}"],
        moves.FED: [f"fed-{first}"],
        moves.MARKER: [f"markers-{first}", player],
    }
    return pieces.get(verb, [])


def _held(seat: i64, food: i64) -> str:
    return f"hand-{seat}-secret" if food == moves.BLIND else f"hand-{seat}-{food}"
