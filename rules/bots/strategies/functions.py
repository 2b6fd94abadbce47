"""A strategy as a Python function of what its seat sees and its moves."""

import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from types import ModuleType, SimpleNamespace
from typing import Any

from rules.bots.base import Bot
from rules.bots.strategies.lists import folded, read_pattern
from rules.bots.strategies.matching import Cards, Label, pieces_of
from rules.engine.reading import NO_CARD, Meaning, Reader, Seen
from rules.engine.rng import Rng
from rules.engine.state import State
from rules.problems import Problem, Refused, quoted, suggestion

Function = Callable[..., Any]
_folded = lru_cache(4096)(folded)


class StrategyFault(Exception):
    """A strategy's function raised an error, or returned no move."""


def _problem(error: BaseException, file: str) -> Problem:
    """Places an error at the last line of this file that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno or 0 for frame in frames if frame.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        return Problem(f"{error.msg}.", file=file, line=error.lineno or 0)
    return Problem(f"{type(error).__name__}: {error}", file=file, line=lines[-1] if lines else 0)


@cache
def _module(file: str, source: bytes) -> ModuleType:
    module = ModuleType(f"_strategies_{len(sys.modules)}")
    module.__file__ = file
    # A dataclass looks its module up.
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise Refused(_problem(error, file)) from None
    return module


@dataclass(frozen=True)
class FileFunction:
    """A function of a file on the command line. It reaches other processes as the file's text."""

    file: str
    source: bytes = field(repr=False)
    name: str

    @classmethod
    def find(cls, file: str, source: bytes, name: str) -> "FileFunction":
        """With no name, it takes the file's only function whose name has no _ in front."""
        module = _module(file, source)
        own = [
            key
            for key, value in vars(module).items()
            if hasattr(value, "__code__") and value.__module__ == module.__name__ and key[0] != "_"
        ]
        if (name and callable(vars(module).get(name))) or (not name and len(own) == 1):
            return cls(file, source, name or own[0])
        if not own:
            raise Refused(Problem("It needs a function like rush(sees, moves).", file=file))
        lead = f"It has no function {quoted(name)}." if name else f"Name one, as {file}:{own[-1]}."
        raise Refused(Problem(f"{lead} {suggestion(name, own)}", file=file))

    def load(self) -> Function:
        function: Function = getattr(_module(self.file, self.source), self.name)
        return function


@dataclass(frozen=True, eq=False)
class Move:
    """A move on offer. Its `cards` have their rows' columns as attributes."""

    label: str
    action: str
    cards: tuple[Any, ...] = field(repr=False)
    numbers: tuple[float, ...] = field(repr=False)

    @property
    def card(self) -> Any:
        return self.cards[0] if self.cards else None


class Sees(Mapping[str, float]):
    """The numbers that a seat sees, by name. Whatever is missing is 0."""

    def __init__(self, bot: "FunctionBot", state: State, seat: int) -> None:
        self._bot, self._state, self._seat = bot, state, seat

    @cached_property
    def _numbers(self) -> dict[str, float]:
        return self._bot.numbers(self._state, self._seat)

    @cached_property
    def _by_folded(self) -> dict[str, float]:
        return {_folded(name): value for name, value in self._numbers.items()}

    def __getitem__(self, name: str) -> float:
        value = self._numbers.get(name) or self._by_folded.get(_folded(name), 0.0)
        self._bot.marks[f"read {name}"] = 1
        if value:
            self._bot.marks[f"saw {_folded(name)}"] = 1
        return value

    def __contains__(self, name: object) -> bool:
        return bool(self[str(name)])

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    @cached_property
    def view(self) -> dict[str, Any]:
        return self._state.view(self._seat)

    def times(self, move: "Move | str") -> int:
        """Counts how often the seat has made this move, or moves of a pattern, in this game."""
        return self._bot.times(self._seat, move)


class FunctionBot(Bot):
    def __init__(self, function: Function | FileFunction, cards: Cards, reader: Reader) -> None:
        self.function = function.load() if isinstance(function, FileFunction) else function
        self.cards, self.reader, self._seen = cards, reader, Seen()
        self.marks = Counter[str]()
        self._rows = [SimpleNamespace(**row) for row in cards.rows]
        self._moves: dict[Meaning, Move] = {}
        self._names: dict[Move, str] = {}
        self._made: dict[int, Counter[Meaning]] = defaultdict(Counter)
        self._fits = cache(self._fit)
        self._totals = cache(lambda sight: cards.totals(reader.sights[sight]))

    def restart(self) -> None:
        self._made.clear()

    def note(self, state: State, seat: int, move: int) -> None:
        self._made[seat][self.reader.meaning(state, seat, move)] += 1

    def numbers(self, state: State, seat: int) -> dict[str, float]:
        seen, found = self._seen, dict[str, float]()
        self.reader.observe(state, seat, seen)
        for place in range(seen.count):
            sight, value = seen.sights[place], seen.values[place]
            found[self.reader.sights[sight].name] = value
            for name, weight in self._totals(sight).items():
                found[name] = found.get(name, 0.0) + weight * value
        return found

    def _fit(self, pattern: str, meaning: Meaning) -> bool:
        return bool(self.cards.rank(read_pattern(pattern), Label(meaning, self.cards.names)))

    def times(self, seat: int, move: Move | str) -> int:
        made = self._made[seat].items()
        if isinstance(move, Move):
            return sum(count for meaning, count in made if meaning.name == self._names[move])
        return sum(count for meaning, count in made if self._fits(move, meaning))

    def _move(self, meaning: Meaning) -> Move:
        if meaning not in self._moves:
            named = map(self.cards.card_of, pieces_of(meaning, self.cards.names)[1])
            cards = tuple(self._rows[card] for card in named if card != NO_CARD)
            move = Move(meaning.text, meaning.action, cards, tuple(meaning.numbers))
            self._moves[meaning], self._names[move] = move, meaning.name
        return self._moves[meaning]

    def pick(self, state: State, seat: int, moves: list[int], rng: Rng) -> int:
        offered = [self._move(self.reader.meaning(state, seat, move)) for move in moves]
        code = getattr(self.function, "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else ("", 0)
        try:
            answer = self.function(Sees(self, state, seat), list(dict.fromkeys(offered)))
        except (Exception, SystemExit) as error:
            raise StrategyFault(str(_problem(error, file))) from error
        wanted = answer if isinstance(answer, list | tuple) else [answer]
        if not wanted or not all(isinstance(each, Move) and each in offered for each in wanted):
            message = f"It must return one of its moves, or a list of them, not {quoted(answer)}."
            raise StrategyFault(str(Problem(message, file=file, line=line)))
        chosen = [move for move, each in zip(moves, offered, strict=True) if each in wanted]
        return chosen[rng.below(len(chosen))]

    def take_counts(self) -> Counter[str]:
        return self.marks.copy()
