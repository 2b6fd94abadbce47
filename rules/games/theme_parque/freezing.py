"""Converts a deck to rows of the sheet `dominoes`, so that a designer can freeze it, and back."""

from collections.abc import Sequence

from rules.games.theme_parque.grid import MAX_DOMINOES, turned
from rules.games.theme_parque.pieces import CORNER, RARE, TRACK, Domino, Half, Item, inner_fault
from rules.games.theme_parque.settings import DOMINOES, SIDES, DominoRow, Side
from rules.games.theme_parque.wording import FAULTS
from rules.problems import Problem, Refused, quoted, suggestion
from rules.sheets.sheet import MAX_PROBLEMS


def rows_of(dominoes: Sequence[Domino]) -> list[DominoRow]:
    return [
        DominoRow(
            name=f"Domino {domino.number + 1}",
            left=domino.first.item.name,
            left_open=_sides(domino.first),
            right=domino.second.item.name,
            right_open=_sides(domino.second),
        )
        for domino in dominoes
    ]


def _sides(half: Half) -> tuple[Side, ...]:
    return tuple(name for side, name in enumerate(SIDES) if half.opens(side))


def dominoes_of(rows: Sequence[DominoRow], items: list[Item]) -> list[Domino]:
    if (size := sum(row.copies for row in rows)) > MAX_DOMINOES:
        message = f"The deck holds {size:,} dominoes, over the limit of {MAX_DOMINOES}."
        raise Refused(Problem(message, sheet=DOMINOES.name))
    named = {item.name.casefold(): item for item in reversed(items)}
    dominoes: list[Domino] = []
    problems: list[Problem] = []
    for row in rows:
        try:
            left = _half(named, row.left, row.left_open)
            right = _half(named, row.right, row.right_open)
            if fault := inner_fault(left, right):
                raise ValueError(f"Its halves break a rule. {FAULTS[fault]}")
        except ValueError as error:
            problems.append(Problem(f"{quoted(row.name)}: {error}", sheet=DOMINOES.name))
            if len(problems) == MAX_PROBLEMS:
                break
        else:
            dominoes += [Domino(len(dominoes) + copy, left, right) for copy in range(row.copies)]
    if problems:
        raise Refused(*problems)
    return dominoes


def _half(named: dict[str, Item], name: str, sides: Sequence[Side]) -> Half:
    item = named.get(name.casefold())
    if item is None:
        raise ValueError(f"There is no item or path {quoted(name)}. {suggestion(name, named)}")
    openings = sum(1 << SIDES.index(side) for side in sides)
    if item.kind <= RARE:
        if not openings:
            raise ValueError(f"A {item.name} needs an open side.")
    elif openings not in [turned(item.shape(), turn) for turn in range(4)]:
        shape = "two neighbouring" if item.shape() == CORNER else "two opposite"
        raise ValueError(f"{quoted(name)} has {shape if item.kind == TRACK else 'no'} open sides.")
    return item.half(openings)
