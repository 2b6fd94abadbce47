"""The declared odds of the dice and the deal, which `checkgame` compares with the log."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

from rules.game import Chance, details_of
from rules.games.shape_duel.box import Contents


def _dice(events: list[dict[str, Any]]) -> Iterator[Hashable]:
    for fight in details_of(events, "fight"):
        for roll in fight["rolls"]:
            yield from roll["faces"]


def chances(box: Contents) -> list[Chance]:
    cards: Counter[Hashable] = Counter(card.face for card in box.deck())
    return [
        Chance("the dice", Counter[Hashable](box.settings.die), _dice),
        Chance(
            "the first attacking card",
            cards,
            lambda events: [details_of(events, "fight")[0]["attacking_card"]["face"]],
        ),
        Chance(
            "the first defending card",
            cards,
            lambda events: [details_of(events, "fight")[0]["defending_card"]["face"]],
        ),
    ]
