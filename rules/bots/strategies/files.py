"""Reads the strategies that a command or a script names among its bots."""

import pickle
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from rules.bots.strategies.functions import FileFunction, Function
from rules.bots.strategies.lists import read_list
from rules.bots.strategies.naming import PREFIX, Strategies, Strategy, name_from
from rules.problems import Refused, quoted
from rules.sheets.grids import decode

_PYTHON = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE)


def _from_file(reference: str, read: Callable[[str], bytes]) -> tuple[str, Strategy]:
    if found := _PYTHON.fullmatch(reference):
        function = FileFunction.find(found[1], read(found[1]), found[2] or "")
        return found[2] or PurePath(found[1]).stem, function
    try:
        return PurePath(reference).stem, replace(read_list(decode(read(reference))), file=reference)
    except Refused as error:
        raise Refused(*(replace(each, file=reference) for each in error.problems)) from None


def can_travel(strategies: Strategies) -> bool:
    """Says whether other processes can have them. A lambda or a notebook's function cannot go."""
    modules = {getattr(each, "__module__", "") for each in strategies.values()}
    try:
        pickle.dumps(strategies)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return "__main__" not in modules or hasattr(sys.modules["__main__"], "__file__")


def gathered(
    bots: Iterable[str | Function], read: Callable[[str], bytes]
) -> tuple[list[str], dict[str, Strategy]]:
    """Returns the bots' names, and the strategies of those that are files or functions."""
    names, strategies = [], dict[str, Strategy]()
    strategy: Strategy
    for bot in bots:
        if callable(bot):
            words, strategy = getattr(bot, "__name__", "function"), bot
        elif not isinstance(bot, str | PurePath):
            raise Refused(f"A bot is a name, a file or a function, not {quoted(bot)}.")
        elif {".", "/"} & set(str(bot).partition(":")[0]):
            words, strategy = _from_file(str(bot), read)
        else:
            names.append(str(bot))
            continue
        name = first = name_from(words) or "unnamed"
        while strategies.setdefault(name, strategy) != strategy:
            name = f"{first}-{len(strategies) + 1}"
        names.append(PREFIX + name)
    return names, strategies
