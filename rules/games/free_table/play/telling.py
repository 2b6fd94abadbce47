"""Writes the log, which names a card to exactly those who know it."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.engine.state import SPECTATOR, who
from rules.games.free_table import wording
from rules.games.free_table.play.lying import LOOSE, Lying, numbers

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState

# More cards than this are only counted, unless showing them is the point.
MAX_NAMED = 8


def say(state: "FreeState", seat: int, kind: str, deed: str) -> None:
    state.tell(kind, f"{who(seat)} {deed}.", {"seat": seat})


def known_names(state: "FreeState", seat: int, cards: list[Lying], viewer: int) -> list[str]:
    """Names those of the cards that a viewer knows, in an order that tells nothing."""
    stock = state.stock
    fronts = [stock.fronts[kind] for kind in state.knowledge.remembered(viewer, numbers(cards))]
    return [wording.piece(front, seat) for front in fronts] + [
        wording.piece(stock.front(card), seat) for card in cards if card.number == LOOSE
    ]


def tell_of(
    state: "FreeState",
    seat: int,
    kind: str,
    cards: list[Lying],
    sentence: Callable[[str], str],
    plain_to: Callable[[int], bool] = lambda viewer: False,
    most: int = MAX_NAMED,
) -> None:
    """Logs a sentence about these cards, with each viewer's own words for them.

    `plain_to` says whether a viewer sees them all, and so may be told their order too.
    """
    if state.events is None:
        return
    told: defaultdict[str, list[int]] = defaultdict(list)
    unnamed = wording.counted(state, cards)
    for viewer in (*range(state.players), SPECTATOR):
        if len(cards) > most:
            names = []
        elif plain_to(viewer):
            names = [wording.piece(state.stock.front(card), seat) for card in cards]
        else:
            names = known_names(state, seat, cards, viewer)
        told[with_the_rest(state, names, cards) if names else unnamed].append(viewer)
    for what, viewers in told.items():
        state.tell(kind, sentence(what), {"seat": seat}, viewers if len(told) > 1 else None)


def with_the_rest(state: "FreeState", names: list[str], cards: list[Lying]) -> str:
    """Joins the names of some of these cards, and counts the others."""
    if not (rest := len(cards) - len(names)):
        return ", ".join(names)
    noun = wording.noun(state, cards)
    return f"{', '.join(names)} and {f'another {noun}' if rest == 1 else f'{rest} other {noun}s'}"
