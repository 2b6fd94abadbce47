"""Packs a verb and its numbers into a move's int, as boards/free-table/moves.js also does.

The lowest 4 bits are the verb. If they are 15, the lowest 9 are. The verb's fields follow, from low
to high, in the order and with the widths that FIELDS gives.
"""

from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

# By how much a counter can change in one move.
STEPS = (-10, -5, -1, 1, 5, 10)
# The most cards that one move deals to each hand, or draws.
MAX_DEAL = 30
# The most cards that one move looks at, arranges or chooses from, on top of a pile.
MAX_LOOK = 10
MAX_PICKED = 100
# The most tokens of one name on a card, and the most that lie loose on all boards.
MAX_TOKENS = 999
MAX_LOOSE = 500

# Widths in bits.
HANDLE, ZONE, SEATS, STAMP = 20, 9, 8, 5
SPOT = {"x": 8, "y": 8, "turn": 3}

ESCAPE = 15
# As `to` of a verb that shows cards: all players, and the spectators.
EVERYONE = 0
# As the zone to straighten.
ALL_MINE = 2**ZONE - 1
# As `how` of PULL, STEAL and CARRY_PICKED: the closed pile that gets the cards is then shuffled.
SHUFFLED_IN = 2
# What a new round can leave as it lies.
KEEP_BOARDS, KEEP_ROWS = 1, 2


def _wide(place: int) -> int:
    return ESCAPE | place << 4


class Verb(IntEnum):
    """A card, which may be any piece, is named by its handle, and a zone by its number.

    `under` is `how` = 1: face down in a row or on a board, or beneath a closed pile. Without it,
    MOVE and GATHER turn a card face up, while the verbs from 13 on leave a face-down card so.

    `stamp` is the zone's in the view, and the move is refused if the zone has changed since. PULL
    and LAY also take 0, for whichever card is there now. A negative `x` or `y` is sent modulo 256.
    """

    # These comments list `what`, `to` and `how`.
    END_TURN = 0  # the number of turns so far. It ends the turn, whoever's it is
    MOVE = 1  # a card's handle, to a zone, `under`
    FLIP = 2  # a card's handle
    DRAW = 3  # a closed pile's top card, to a zone, `under`
    GATHER = 4  # all of a zone's cards, to a zone, `under`; else a closed pile is shuffled
    DEAL = 5  # from a closed pile, so many to each hand
    SHUFFLE = 6  # a closed pile
    SEARCH = 7  # a closed pile
    TAKE = 8  # from the pile being searched, to a zone, a card of this design
    STOP = 9  # the search of a pile
    ROLL = 10  # a die, or all of them for the number after the last
    COUNT = 11  # a counter, by the step at this place in STEPS
    DECLARE = 12  # the winners, a bit for each seat

    # The card `what` goes on top of a spot of the board `to`, which it may be on already.
    PLACE = 13
    # Cards of the zone `what`, not a closed pile, go `to` a zone. Bit n of `which` is its card n.
    CARRY = 14
    # Ends the turn if it is the mover's. `what` is the number of turns so far.
    END_MY_TURN = _wide(0)
    # So `many` cards go from any pile or bag `what` `to` a zone; from the bottom if `which` is 1.
    PULL = _wide(1)
    # The top card of the pile or bag `what` goes to a spot of the board `to`.
    LAY = _wide(2)
    # So `many` random cards go from the hand `what`, which may be anyone's, `to` a zone.
    STEAL = _wide(3)
    # The card `what` goes into the gap `which` of the row or own hand `to`, counted as the cards
    # lie before the move, or beneath so many cards of a closed pile. It may be in that zone now.
    PUT = _wide(4)
    # Privately adds the cards `what` and, unless 0, `which` to the mover's picks. If `how` is 1,
    # the earlier picks are dropped first. This is for the cards that CARRY cannot name.
    PICK = _wide(5)
    # The picked cards, which must be so `many`, go in that order `to` a zone, or a board's spot.
    CARRY_PICKED = _wide(6)
    # The card `what` is shuffled into its deck. A pawn goes to its start, a token to the supply.
    RETURN = _wide(7)
    # The same for all that is in the zone `what`.
    RETURN_ALL = _wide(8)
    # Returns all but what `how` keeps, and deals so `many` to each. `what` is the view's `rounds`.
    NEW_ROUND = _wide(9)
    # Shows the hidden card `what` `to` some seats, a bit for each. To show oneself is to look.
    SHOW = _wide(10)
    # Shows the mover's hand `to` some seats.
    SHOW_HAND = _wide(11)
    # Shows the top so `many` cards of the closed pile `what` `to` some seats.
    SHOW_TOP = _wide(12)
    # Asks to see the hand of the seat `what`, which answers with SHOW_HAND or DECLINE.
    ASK = _wide(13)
    # Ends the request between the mover and the seat `what`: declines it, or else withdraws it.
    DECLINE = _wide(14)
    # Reorders the top so `many` cards of the closed pile `what`: see `order_of` for `which`. The
    # last `how` cards of the new order then go beneath the pile, the very last at the bottom.
    ARRANGE = _wide(15)
    # Some of the top so `many` of the closed pile `what` go `to` a zone. Bit n of `which` is the
    # card at depth n. The others do not learn which were chosen.
    CHOOSE = _wide(16)
    # Sorts the mover's hand by the entry `what` of the view's `sorts`; in reverse if `how` is 1.
    SORT = _wide(17)
    # Gives the card `what` this `turn`. In a row, 1 is sideways.
    TURN = _wide(18)
    # Turns all cards of the row `what`, or of ALL_MINE, upright.
    STRAIGHTEN = _wide(19)
    # Attaches the card `what` `to` a card in a row or on a board, face down if `how` is 1.
    ATTACH = _wide(20)
    DETACH = _wide(21)
    # Puts so `many` of the view's token `which` on the card `what`, or takes them off if `how` is 1
    MARK = _wide(22)
    # Puts the token `which` on a spot of the board `to`; in the mover's colour if `how` is 1.
    DROP = _wide(23)


FIRST_VERBS = tuple(verb for verb in Verb if verb <= Verb.DECLARE)
LATER_VERBS = tuple(verb for verb in Verb if verb > Verb.DECLARE)
FIELDS: dict[int, dict[str, int]] = {
    **{verb: {"how": 12, "to": 12, "what": 25} for verb in FIRST_VERBS},
    Verb.PLACE: {"what": HANDLE, "to": ZONE, "how": 1, **SPOT},
    Verb.CARRY: {"what": ZONE, "to": ZONE, "how": 1, "stamp": STAMP, "which": 25},
    Verb.END_MY_TURN: {"what": 25},
    Verb.PULL: {"what": ZONE, "to": ZONE, "how": 2, "stamp": STAMP, "many": 5, "which": 1},
    Verb.LAY: {"what": ZONE, "to": ZONE, "how": 1, "stamp": STAMP, **SPOT},
    Verb.STEAL: {"what": ZONE, "to": ZONE, "how": 2, "many": 5},
    Verb.PUT: {"what": HANDLE, "to": ZONE, "how": 1, "which": 11},
    Verb.PICK: {"what": HANDLE, "which": HANDLE, "how": 1},
    Verb.CARRY_PICKED: {"to": ZONE, "how": 2, "many": 7, **SPOT},
    Verb.RETURN: {"what": HANDLE},
    Verb.RETURN_ALL: {"what": ZONE},
    Verb.NEW_ROUND: {"what": 20, "how": 2, "many": 5},
    Verb.SHOW: {"what": HANDLE, "to": SEATS},
    Verb.SHOW_HAND: {"to": SEATS},
    Verb.SHOW_TOP: {"what": ZONE, "to": SEATS, "many": 4},
    Verb.ASK: {"what": 3},
    Verb.DECLINE: {"what": 3},
    Verb.ARRANGE: {"what": ZONE, "how": 4, "stamp": STAMP, "many": 4, "which": 22},
    Verb.CHOOSE: {"what": ZONE, "to": ZONE, "how": 1, "stamp": STAMP, "many": 4, "which": 10},
    Verb.SORT: {"what": 5, "how": 1},
    Verb.TURN: {"what": HANDLE, "turn": 3},
    Verb.STRAIGHTEN: {"what": ZONE},
    Verb.ATTACH: {"what": HANDLE, "to": HANDLE, "how": 1},
    Verb.DETACH: {"what": HANDLE},
    Verb.MARK: {"what": HANDLE, "which": 6, "how": 1, "many": 10},
    Verb.DROP: {"to": ZONE, "which": 6, "how": 1, "x": 8, "y": 8},
}


class Move(NamedTuple):
    """An unpacked move. Its verb is -1 if the number is no move."""

    verb: int
    what: int = 0
    to: int = 0
    how: int = 0
    many: int = 0
    which: int = 0
    stamp: int = 0
    x: int = 0
    y: int = 0
    turn: int = 0


def _verb_width(code: int) -> int:
    return 9 if code & 15 == ESCAPE else 4


def _layout(verb: int) -> list[tuple[int, int, int]]:
    """Returns, for each of a verb's fields, its place in a Move, its lowest bit and its mask."""
    shifts = accumulate(FIELDS[verb].values(), initial=_verb_width(verb))
    return [
        (Move._fields.index(field), shift, (1 << width) - 1)
        for (field, width), shift in zip(FIELDS[verb].items(), shifts, strict=False)
    ]


# Worked out once, since listing the legal moves packs and reads hundreds of them.
_LAYOUTS = {verb: _layout(verb) for verb in FIELDS}
_WIDTHS = {verb: _verb_width(verb) + sum(FIELDS[verb].values()) for verb in FIELDS}


def number(
    verb: Verb,
    what: int = 0,
    to: int = 0,
    how: int = 0,
    many: int = 0,
    which: int = 0,
    stamp: int = 0,
    x: int = 0,
    y: int = 0,
    turn: int = 0,
) -> int:
    move = int(verb)
    given = (move, what, to, how, many, which, stamp, x, y, turn)
    for place, shift, mask in _LAYOUTS[verb]:
        move |= (given[place] & mask) << shift
    return move


def read(move: int) -> Move:
    verb = move % (1 << _verb_width(move))
    if verb not in _LAYOUTS or move >> _WIDTHS[verb]:
        return Move(-1)
    found = [verb, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    for place, shift, mask in _LAYOUTS[verb]:
        found[place] = move >> shift & mask
    return Move._make(found)


def public_part(move: Move) -> int:
    """Returns a move without the fields that may name a hidden card, or a place in a hand."""
    verb = Verb(move.verb)
    what = 0 if FIELDS[verb].get("what") == HANDLE else move.what
    bottom = move.which if verb == Verb.PULL else 0
    return number(verb, what, move.to, move.how, many=move.many, which=bottom)


def order_of(which: int, many: int) -> list[int]:
    """Returns the old depths of so many cards in their new order, from the top.

    `which` is d0 + many * (d1 + (many - 1) * (d2 + ...)), where each d is the place of the next
    card among those that are left. So 0 changes nothing.
    """
    left, order = list(range(many)), []
    while left:
        which, place = divmod(which, len(left))
        order.append(left.pop(place))
    return order


def bits_of(mask: int) -> list[int]:
    return [place for place in range(mask.bit_length()) if mask >> place & 1]
