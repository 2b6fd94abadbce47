"""The kinds of entry in a game's journal, where its parts note what happens to their cards.

An entry is a tuple that starts with its kind. A *place* is a part's number, or `~number` for the
face-down cards of a board. Noting is all that a move pays for: memory.py reads the journal only
when a view or a bot needs to know who knows what.
"""

from typing import Any

Entry = tuple[Any, ...]

# (kind, place, cards): cards left a place, chosen by what they are or by where they lay.
PICK, DRAW = 0, 1
# (kind, place, cards): cards came onto a place, or under it.
ADD, UNDER = 2, 3
# (DEAL, place, cards, other place): cards went straight across, and kept their order.
DEAL = 4
# (SHUFFLE, place)
SHUFFLE = 5
# (SHOW, viewers, cards), where the viewers are a bit mask.
SHOW = 6
# (CHOICE, seat, move): the seat named the cards in this tuple.
CHOICE = 7
# The rules drew a number that nobody saw.
RANDOM = 8
# The rules stopped, so that everyone could look: after a move, or for a choice within one.
END, PAUSE = 9, 10
RANDOMIZED: Entry = (RANDOM,)
ENDED: Entry = (END,)
PAUSED: Entry = (PAUSE,)
