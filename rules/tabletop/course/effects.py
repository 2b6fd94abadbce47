"""Runs an effect: an action that stops for choices, by `yield self.choose(...)`.

A Python generator cannot be copied. So a paused game keeps its state from before the effect, with
the moves and the chance since, and a clone runs the effect again when it needs the generator.
"""

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import GeneratorType
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.engine.rng import Rng
from rules.engine.state import NOBODY
from rules.tabletop.parts.basic import Spot, TurnedSpot
from rules.tabletop.parts.journal import SHOW
from rules.tabletop.parts.moves import ANSWER, Move, cards_in, portable
from rules.tabletop.parts.tapes import Outcome, Tape

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running

# Each move of a paused game runs its effect again, so a whole game cannot be one effect.
MAX_CHOICES = 100
FORGOTTEN = "choose() must be yielded: write `answer = yield self.choose(...)`."

Label = str | Callable[[Any], str] | None


class Step(NamedTuple):
    """A move, with the game's generator before it. The seat NOBODY stands for the set-up."""

    seat: int
    move: int
    rng: Rng


class Choice:
    """What `choose` returns, for the author to yield."""

    __slots__ = ("label", "options", "prompt", "seat")

    def __init__(self, seat: int, options: list[Any], prompt: str, label: Label) -> None:
        self.seat, self.options, self.prompt, self.label = seat, options, prompt, label

    def __iter__(self) -> Generator["Choice", Any, Any]:
        """Lets `yield from` work as `yield` does."""
        return (yield self)


@dataclass(frozen=True, slots=True)
class Pause:
    """An effect that waits for an answer. It never changes, so clones share it."""

    start: "Running"
    steps: tuple[Step, ...]
    chance: tuple[Outcome, ...]
    prompt: str
    # The options as moves, and their labels, by move number.
    moves: Mapping[int, Move]
    labels: Mapping[int, str]
    # For each viewer, the Guesser that deals this position anew.
    guessers: dict[int, Any] = field(default_factory=dict)


class Effect:
    """The running generator of one game's effect."""

    def __init__(self, game: "Running", start: "Running", steps: Sequence[Step]) -> None:
        self._game, self._start, self._steps = game, start, list(steps)
        self._options: dict[int, Any] = {}
        self._flow: Generator[Any, Any, None]
        self._course: tuple[int, dict[int, int | None]]
        # The choice that the rules have made and not yet yielded.
        self.unasked: Choice | None = None

    def begin(self, calls: Iterable[Any]) -> None:
        """Runs to the first choice. `calls` yields what each of the author's methods returns."""
        game = self._game
        game.effect, game.tape = self, game.tape or Tape()
        self._flow = _in_turn(calls)
        self._go_on(None)

    def answer(self, seat: int, move: int) -> None:
        game = self._game
        self._steps.append(Step(seat, move, game.rng.clone()))
        game.pause, (game.seat, game.sealed) = None, self._course
        self._go_on(self._options[move])

    def _go_on(self, answer: Any) -> None:
        game = self._game
        for _ in range(MAX_CHOICES**2):
            try:
                choice = self._flow.send(answer)
            except StopIteration:
                if self.unasked:
                    raise TypeError(FORGOTTEN) from None
                break
            self._accept(choice)
            if game.seat == NOBODY:
                self._flow.close()
                break
            if choice.options:
                self._pause(choice)
                return
            answer = None
        else:
            raise ValueError("An effect keeps asking for a choice that has no options.")
        game.effect = game.tape = None

    def _accept(self, choice: Any) -> None:
        if isinstance(choice, GeneratorType):
            raise TypeError(f"Write `yield from` before {choice.__name__}(), which has choices.")
        if type(choice) is not Choice:
            raise TypeError(f"An action may yield only self.choose(...), not {choice!r}.")
        self.unasked = None

    def _pause(self, choice: Choice) -> None:
        game = self._game
        if len(self._steps) > MAX_CHOICES:
            raise ValueError(
                f"One action has asked for {MAX_CHOICES} choices, which is the limit. "
                "Let it end, and offer the rest in moves()."
            )
        moves: dict[int, Move] = {}
        labels, self._options = {}, {}
        for option in choice.options:
            move = (ANSWER, *option) if type(option) is tuple else (ANSWER, option)
            if (number := game.kit.numbering.number(move)) not in moves:
                moves[number], labels[number] = portable(move), _label(choice.label, option)
                self._options[number] = option
        if cards := tuple(dict.fromkeys(cards_in(tuple(choice.options)))):
            game.journal.append((SHOW, 1 << choice.seat, cards))
        assert game.tape
        chance = tuple(game.tape.outcomes)
        game.pause = Pause(self._start, tuple(self._steps), chance, choice.prompt, moves, labels)
        # The effect may have passed the turn or begun a sealed choice, which must wait.
        self._course, game.seat, game.sealed = (game.seat, game.sealed), choice.seat, {}


@cache
def pausing_methods(rules: type) -> frozenset[str]:
    """Names an author's methods that may stop for a choice."""
    methods = inspect.getmembers_static(rules, inspect.isfunction)
    names = (
        name for name, method in methods if inspect.isgeneratorfunction(inspect.unwrap(method))
    )
    return frozenset(names) - {"moves"}


def refuse_generator(returned: Any, pausing: frozenset[str]) -> None:
    """Raises if a method returned a helper's choices unasked. Any other result is ignored."""
    if isinstance(returned, GeneratorType) and {"choose", *pausing} & {*returned.gi_code.co_names}:
        raise TypeError(f"Write `yield from`, not `return`, before {returned.__name__}().")


def _in_turn(calls: Iterable[Any]) -> Generator[Any, Any, None]:
    for result in calls:
        if isinstance(result, GeneratorType):
            yield from result


def _label(label: Label, option: Any) -> str:
    if callable(label):
        return str(label(option))
    if label is None or option is None:
        return _in_words(option)
    return label.format(*option) if type(option) is tuple else label.format(option)


def _in_words(option: Any) -> str:
    if option is None or isinstance(option, bool):
        return {None: "Pass", True: "Yes", False: "No"}[option]
    if isinstance(option, TurnedSpot):
        return f"Spot {option.x}, {option.y}, turned {option.turn}"
    if isinstance(option, Spot):
        return f"Spot {option.x}, {option.y}"
    if type(option) is tuple:
        return ", ".join(map(_in_words, option)) or "Nothing"
    return str(option)


def take_step(game: "Running", step: Step) -> None:
    game.rng = step.rng.clone()
    if step.seat == NOBODY:
        game.begin()
    else:
        game.apply(step.seat, step.move)


def resume(game: "Running", pause: Pause) -> Effect:
    """Gives a paused clone a generator of its own, by running the effect again unheard."""
    kept = game.rng, game.events, game.usage
    game.become(pause.start)
    game.events, game.usage, game.tape = None, None, Tape(pause.chance)
    for step in pause.steps:
        take_step(game, step)
    if not game.effect or not game.pause or list(game.pause.moves) != list(pause.moves):
        raise ValueError(
            "An action with choices went another way when it was run again. It must depend only "
            "on the state and the answers: not on a set's order, the class or the module."
        )
    game.rng, game.events, game.usage = kept
    return game.effect
