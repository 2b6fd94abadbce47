"""Tells what each line of a strategy did in the games played, and which did nothing."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules.bots.strategies.lists import ListStrategy, Preference, folded
from rules.bots.strategies.naming import Strategy
from rules.bots.strategies.samples import Names, hint
from rules.problems import Problem

# What a strategy's bot returns from `take_counts`.
Counts = Mapping[str, int]
MOST_NUMBERS = 10


def uses_by_line(strategy: Strategy, counts: Counts) -> list[dict[str, Any]]:
    preferences = strategy.preferences if isinstance(strategy, ListStrategy) else ()
    return [
        {"line": each.line, "text": each.text, "uses": counts.get(f"used {each.line}", 0)}
        for each in preferences
    ]


def _unseen(name: str, counts: Counts, names: Callable[[], Names]) -> Iterator[str]:
    if not counts.get(f"saw {folded(name)}"):
        known = names().numbers
        if folded(name) not in map(folded, known):
            yield f"It saw no number “{name}”, which therefore counted as 0.{hint(name, known)}"


def _of_line(preference: Preference, counts: Counts, names: Callable[[], Names]) -> list[str]:
    found = [
        f"No move on offer ever matched “{each.text}”.{hint(each.text, names().moves)}"
        for each in preference.patterns
        if not counts.get(f"met {each.text}")
    ]
    for term in preference.terms:
        found += _unseen(term.name, counts, names) if term.kind == "seen" else ()
    if not found and not counts.get(f"used {preference.line}"):
        why = "other lines always came first"
        why += ", or its conditions did not hold" if preference.conditions else ""
        found.append(f"“{preference.text}” was never used: {why}.")
    return list(dict.fromkeys(found))


def remarks_on(strategy: Strategy, counts: Counts, names: Callable[[], Names]) -> list[Problem]:
    """`names` costs some games, and is called only if something is amiss."""
    if isinstance(strategy, ListStrategy):
        return [
            Problem(message, line=each.line)
            for each in strategy.preferences
            for message in _of_line(each, counts, names)
        ]
    read = sorted(key.removeprefix("read ") for key in counts if key.startswith("read "))
    return [Problem(e) for name in read for e in _unseen(name, counts, names)][:MOST_NUMBERS]
