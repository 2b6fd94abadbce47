"""Finds the moves and numbers that a strategy can name in a game, by playing it at random."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING

from rules.bots.strategies.lists import folded, number_in, split
from rules.bots.strategies.matching import Cards, Fill, number_of, pieces_of
from rules.engine.reading import NO_CARD, Meaning, Reader, Seen
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY

if TYPE_CHECKING:
    from rules.rulesets import Ruleset

GAMES = 40
# In options of written rules. Work is counted, so that a game always gives the same names.
WORK = 60_000
MOST_MOVES = 2000
# Of one gap, and of one column that sorts cards into kinds.
MOST_FILLS = 80
MOST_KINDS = 12
# These say how a card is printed.
LOOKS = ("name", "text", "art", "icon", "copies")


@dataclass(frozen=True)
class Names:
    """Each is written as a list would have it."""

    moves: list[str]
    numbers: list[str]
    columns: list[str]


def hint(typed: str, names: Sequence[str]) -> str:
    """Returns ' Did you mean "..."?', or "" if no other name is near."""
    known = {folded(name): name.strip('"') for name in names}
    close = get_close_matches(folded(typed)[:100], known, n=1, cutoff=0.7)
    return f' Did you mean "{known[close[0]]}"?' if close and close != [folded(typed)] else ""


def _play(ruleset: "Ruleset", reader: Reader) -> None:
    setup, seen, work = ruleset.prepare(reader.players), Seen(), 0
    for game in range(GAMES):
        # A fault is for a simulation to report. The names up to it still help.
        with suppress(Exception):
            state, rng = setup.start(seeded(1, game), None), seeded(1, game, BOT_STREAM)
            while (seat := state.seat) != NOBODY and work < WORK:
                moves = state.distinct_moves(seat)
                for move in moves:
                    reader.meaning(state, seat, move)
                reader.observe(state, seat, seen)
                work += len(moves) + 1
                state.apply(seat, moves[rng.below(len(moves))])


def _by_column(cards: Cards, named: list[int]) -> Iterator[str]:
    for column in (each for each in cards.columns if each not in LOOKS):
        cells = {str(cards.cells(card).get(column, "")) for card in named} - {"", "None"}
        if len(cells) < 2:
            continue
        if all(number_of(cell) is not None for cell in cells):
            yield from (f"{{highest {column}}}", f"{{lowest {column}}}")
        elif len(cells) <= MOST_KINDS and all(e.replace(" ", "").isalnum() for e in cells):
            yield from (f"{{{column} = {cell}}}" for cell in sorted(cells))


def _choices(cards: Cards, fills: list[Fill]) -> list[str]:
    """Lists what a pattern may have in one gap."""
    named = sorted({cards.card_of(fill) for fill in fills} - {NO_CARD})
    words = sorted({fill.words for fill in fills}, key=lambda each: (number_in(each) or 0, each))
    if len(words) > 1 and all(number_in(each) is not None for each in words):
        return ["{highest}", "{lowest}", *words[:MOST_KINDS]]
    if 2 * len(named) > len(cards.names):
        # Random play may never afford the dearest cards.
        words += [name for name in dict.fromkeys(cards.names) if name not in words]
    return [*_by_column(cards, named), *words[:MOST_FILLS]]


def _moves(cards: Cards, meanings: Sequence[Meaning]) -> list[str]:
    actions: dict[tuple[str, ...], list[list[Fill]]] = defaultdict(list)
    for meaning in meanings:
        words, fills = pieces_of(meaning, cards.names)
        actions[tuple(words)].append(fills)
    general, special = [], []
    for first, *rest in sorted(actions):
        general.append("{any}".join([first, *rest]))
        for gap, met in enumerate(zip(*actions[first, *rest], strict=True)):
            before, after = "{any}".join([first, *rest[:gap]]), "{any}".join(rest[gap:])
            special += [before + choice + after for choice in _choices(cards, list(met))]
    return [*general, *special][:MOST_MOVES]


def _quoted_if(name: str, separator: str) -> str:
    name = name.replace('"', "")
    return f'"{name}"' if len(split(name, separator)) > 1 else name


def names_in(ruleset: "Ruleset", players: int) -> Names:
    ruleset.game.require_bots()
    ruleset.prepare(players)
    cards, reader = Cards(ruleset), ruleset.game.reader(ruleset, players)
    _play(ruleset, reader)
    sights = [each for each in reader.sights if each.card == NO_CARD]
    of_cards = [each for each in reader.sights if each.card != NO_CARD]
    totals = {name for sight in of_cards for name in cards.totals(sight)}
    numbers = [
        *sorted({each.name for each in sights}),
        *sorted(name for name in totals if not name.startswith("total copies ")),
        *sorted(each.name for each in of_cards),
    ]
    moves = _moves(cards, reader.meanings)
    return Names(
        [_quoted_if(move, r"^(?:never|otherwise|format)\b|^#| # |\bif\b") for move in moves],
        [_quoted_if(name, r"^times\b|[<>=]| [-+] |\b(?:if|and)\b") for name in numbers],
        [each for each in cards.columns if each not in LOOKS[1:]],
    )
