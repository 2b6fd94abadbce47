"""Counts how often each card was drawn, played and discarded at people's tables."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tables.log.commits import CARD_COUNTS
from tables.models import Table


@dataclass
class CardCount:
    name: str = ""
    drawn: int = 0
    played: int = 0
    discarded: int = 0
    games_drawn: int = 0
    games_played: int = 0


def card_counts(finished: Iterable[Table]) -> list[CardCount]:
    """Adds up the tables' counts for each card, and returns the most played card first."""
    totals: defaultdict[str, CardCount] = defaultdict(CardCount)
    for table in finished:
        counts = (table.metrics or {}).get(CARD_COUNTS, {})
        for name, (drawn, played, discarded) in counts.items():
            total = totals[name]
            total.name = name
            total.drawn += drawn
            total.played += played
            total.discarded += discarded
            total.games_drawn += drawn > 0
            total.games_played += played > 0
    return sorted(totals.values(), key=lambda each: (-each.played, -each.drawn, each.name))
