"""Deals anew the cards that a viewer cannot see."""

from collections import defaultdict

from rules.engine.rng import Rng
from rules.tabletop.cards import Card
from rules.tabletop.parts import Zone, card_number


def redeal_cards(zones: list[Zone], viewer: int, rng: Rng) -> None:
    """Shuffles the hidden cards among the hidden zones, keeping each visible card back in place.

    So a card trades places only with cards of its own deck.
    """
    hidden = [zone for zone in zones if not zone._shows(viewer)]
    decks: defaultdict[str, list[Card]] = defaultdict(list)
    # Sorted, so that the new deal does not depend on the true one.
    for card in sorted([card for zone in hidden for card in zone._cards], key=card_number):
        decks[card._back].append(card)
    for cards in decks.values():
        rng.shuffle(cards)
    for zone in hidden:
        backs = [card._back for card in zone._cards]
        if zone._kind == "pile" and len(decks) > 1:
            buried = sorted(backs[:-1])
            rng.shuffle(buried)
            backs[:-1] = buried
        zone._cards = [decks[back].pop() for back in backs]
        if zone._kind == "hand":
            zone._cards.sort(key=card_number)
