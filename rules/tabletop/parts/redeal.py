"""Deals anew the cards that a viewer cannot see."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Any

from rules.engine.rng import Rng
from rules.engine.state import REFEREE
from rules.tabletop.knowing.knowledge import Knowledge
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card, card_back, card_number
from rules.tabletop.parts.zones import EVERYONE, UNORDERED, Zone

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop


def redeal_cards(
    game: "Tabletop", knowledge: Knowledge | None, viewer: int, rng: Rng, kept: Set[Card]
) -> None:
    """Shuffles the cards that the viewer does not know among the places that hide them.

    Each visible card back stays where it is, so a card trades places only within its own deck.
    The `kept` cards stay too.
    """
    if viewer == REFEREE:
        return
    zones: list[Zone] = []
    boards: list[Board] = []
    for part in game.parts:
        if isinstance(part, Zone):
            if part._seen_by != EVERYONE and part._seen_by != viewer:
                zones.append(part)
        elif type(part) is Board:
            boards.append(part)
    deck_count = len(game.kit.catalog.decks)
    # Where one deck has several backs, a hand's own order would tell more than they do.
    unordered = UNORDERED if deck_count > 1 else ()
    old = [
        sorted(zone._cards, key=card_back) if zone._kind in unordered else zone._cards
        for zone in zones
    ]
    old += [board._facing(True) for board in boards]
    piles = [number for number, zone in enumerate(zones) if zone._kind == "pile"]
    loose = [[card for card in cards if card not in kept] for cards in old] if kept else old
    if knowledge is None:
        new = _dealt_blindly(loose, piles, deck_count, rng)
    else:
        card_of = game.kit.cards.__getitem__
        hidden = [list(map(card_number, cards)) for cards in loose]
        dealt = knowledge.redeal(viewer, hidden, piles, rng.clone().spawn())
        new = [list(map(card_of, each)) for each in dealt]
        # The generator goes on as after a blind deal, so that a seed gives the random bot the
        # same moves whatever is known.
        if deck_count == 1:
            rng.shuffle([0] * sum(map(len, loose)))
        else:
            _dealt_blindly(loose, piles, deck_count, rng)
    if kept:
        new = [
            [card if card in kept else next(others) for card in cards]
            for cards, others in zip(old, map(iter, new), strict=True)
        ]
    if boards or game.marks:
        _keep_places(game, boards, old, new)
    for zone, cards in zip(zones, new, strict=False):
        if zone._kind in UNORDERED:
            cards.sort(key=card_number)
        zone._cards = cards


def _dealt_blindly(
    zones: Sequence[list[Card]], piles: Sequence[int], deck_count: int, rng: Rng
) -> list[list[Card]]:
    """Deals for a viewer who knows nothing of these cards but their backs."""
    hidden: list[Card] = []
    for cards in zones:
        hidden += cards
    # Sorted, so that the new deal does not depend on the true one.
    hidden.sort(key=card_number)
    dealt = []
    if deck_count == 1:
        rng.shuffle(hidden)
        hidden.reverse()
        start = 0
        for cards in zones:
            dealt.append(hidden[start : (start := start + len(cards))])
        return dealt
    decks: defaultdict[str, list[Card]] = defaultdict(list)
    for card in hidden:
        decks[card._back].append(card)
    for cards in decks.values():
        rng.shuffle(cards)
    for number, cards in enumerate(zones):
        backs = [card._back for card in cards]
        if number in piles and len(decks) > 1:
            buried = sorted(backs[:-1])
            rng.shuffle(buried)
            backs[:-1] = buried
        dealt.append([decks[back].pop() for back in backs])
    return dealt


def _keep_places(
    game: "Tabletop", boards: list[Board], old: list[list[Card]], new: list[list[Card]]
) -> None:
    """Leaves tokens, turns and attachments where they lie, on the cards that lie there now."""
    replaced: dict[Any, Any] = {}
    for before, after in zip(old, new, strict=True):
        replaced.update(zip(before, after, strict=True))
    for board in boards:
        board._replace(replaced)
    game.marks = {
        replaced.get(card, card): marks._replace(host=replaced.get(marks.host, marks.host))
        for card, marks in game.marks.items()
    }
