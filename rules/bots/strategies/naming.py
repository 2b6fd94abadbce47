"""How a strategy is named among the bots, and found by that name."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.bots.strategies.functions import FileFunction, Function
from rules.bots.strategies.lists import ListStrategy, plain, read_list
from rules.problems import Refused, quoted, suggestion

if TYPE_CHECKING:
    from rules.game import Game

PREFIX = "strategy:"
MAX_NAME = 40

Strategy = ListStrategy | Function | FileFunction
# By their names, without the prefix.
Strategies = Mapping[str, Strategy]


class Texts(Mapping[str, Strategy]):
    """Lists by their names. Each is read only if it is asked for."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts, self._read = texts, dict[str, Strategy]()

    def __getitem__(self, name: str) -> Strategy:
        if name not in self._read:
            self._read[name] = read_list(self._texts[name])
        return self._read[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def name_from(words: str) -> str:
    """Returns a name that can stand in a list of bots: "Big money" gives "big-money"."""
    return "-".join(re.findall(r"[^\W_]+", plain(words).lower()))[:MAX_NAME].rstrip("-")


def shown(bot: str) -> str:
    return bot.removeprefix(PREFIX)


def checked_strategies(given: Mapping[str, Function | str]) -> dict[str, Function | str]:
    """Checks those of a Python game as it loads, and tidies their names."""
    for name, each in given.items():
        if not name_from(name) or not (callable(each) or isinstance(each, str)):
            raise Refused(f"The strategy {quoted(name)} needs a name, and a function or a text.")
        try:
            if isinstance(each, str):
                read_list(each)
        except Refused as error:
            raise Refused(*(replace(e, file=PREFIX + name) for e in error.problems)) from None
    return {name_from(name): each for name, each in given.items()}


def strategy_named(bot: str, given: Strategies, game: "Game") -> Strategy:
    """Finds one of the designer's, or else one that the game ships with."""
    if (name := shown(bot)) in given:
        return given[name]
    if name not in game.strategies:
        known = [PREFIX + each for each in (*given, *game.strategies)]
        hint = suggestion(bot, known) if known else "None has been written for this variant."
        raise Refused(f"There is no strategy {quoted(name)}. {hint}")
    return read_list(own) if isinstance(own := game.strategies[name], str) else own
