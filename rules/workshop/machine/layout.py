# playbench: compile
"""Where things lie in the machine's memory.

A card, zone, cell, player, team or die is the address of its *record*. A record's first word points
at its *facts*, which never change and so lie in the `rom` that all games share. A redeal changes
only which facts each card points at, so a variable that holds a card follows the card's place.
"""

from typing import Final

NONE: Final = -(2**31)
# A decimal is stored as this many times its value.
DECIMAL: Final = 10_000
# A list is `start * LIST + length`, a stretch of the heap that never changes. The empty one is 0.
LIST_BITS: Final = 16
LIST: Final = 1 << LIST_BITS
# Viewers are a mask with a bit for each seat. This one includes the spectator.
EVERYONE: Final = -1

# The first words of memory
RESULT: Final = 0
EXTRA: Final = 1  # the third argument of a library call
CURRENT: Final = 2  # the player whose turn it is
ROUND: Final = 3
OFFERED: Final = 4  # how many options the player who is being asked has so far
PLAYERS: Final = 5
TEAMS: Final = 6
BOX: Final = 7  # the zone of the cards that are out of play
HEADER_SIZE: Final = 8

# Every record, and all facts. CODE is a design's row, a seat, or a count in the order declared.
FACTS: Final = 0
CODE: Final = 0
# A fact of zones, players, teams and dice: the seats that see what it holds.
SEEN_BY: Final = 1

# A card. Its own variables follow, and its columns follow its facts.
ZONE: Final = 1
ABOVE: Final = 2
BELOW: Final = 3
EYES: Final = 4  # the seats that see its face now
CELL: Final = 5
DOWN: Final = 6
ROTATION: Final = 7
CARD_SIZE: Final = 8
NUMBER: Final = 1  # tells copies apart, for `Knowledge`
SHEET: Final = 2
CARD_FACTS: Final = 3

# A zone or a board
COUNT: Final = 1
BOTTOM: Final = 2
TOP: Final = 3
REVEALED: Final = 4  # whether any of its cards has been shown to more eyes
ZONE_SIZE: Final = 5
KIND: Final = 2
OWNER: Final = 3
PART: Final = 4  # the index of its declaration
WIDTH: Final = 5
HEIGHT: Final = 6
FIRST_CELL: Final = 7
DIRECTIONS: Final = 8
GROWS: Final = 9
HOLDS_CARDS: Final = 10

PILE: Final = 0
HAND: Final = 1
ROW: Final = 2
BAG: Final = 3
BOARD: Final = 4

# A cell. Its STEPS are its neighbours, clockwise from the top: six on hexes, and else eight.
CONTENT: Final = 1
CELL_SIZE: Final = 2
X: Final = 1
Y: Final = 2
ITS_BOARD: Final = 3
STEPS: Final = 4

# A player. Those of its options from FIRST to PICKED are picked, and those up to END are left.
OUT: Final = 1
FIRST: Final = 2
PICKED: Final = 3
END: Final = 4
LEAST: Final = 5
MOST: Final = 6  # NONE unless several are chosen
PROMPT: Final = 7  # 0, or a list: a site and the values that it says
WHY_NOT: Final = 8
PLAYER_SIZE: Final = 9
TEAM: Final = 2
LEFT: Final = 3
RIGHT: Final = 4

MEMBERS: Final = 1
TEAM_SIZE: Final = 2

# A die. Like a secret variable, its value is followed by the seats that see it.
VALUE: Final = 1
DIE_SIZE: Final = 3
FACES: Final = 2
# A secret variable: its value, the seats that see it, and the list of its possible values.
SECRET_SIZE: Final = 3

# A site in the rom describes one label: a slot and a kind for each value that it says, and then for
# each variable that its option keeps for the code at TARGET.
TARGET: Final = 1
SAID: Final = 2
KEPT: Final = 3
SLOTS: Final = 4
# The kinds of those values. A list has the kind of its items plus IS_LIST.
IS_PLAIN: Final = 0
IS_NAME: Final = 1
IS_CARD: Final = 2
IS_DIE: Final = 3
IS_RECORD: Final = 4
IS_LIST: Final = 8

# An option: its move, its site, and the site's values.
MOVE_ID: Final = 0
SITE: Final = 1
VALUES: Final = 2

# The journal has four words for each thing that happens to cards.
MOVED: Final = 0  # card's number, zone or cell, how
SHUFFLED: Final = 1  # zone, 0, 0
SHOWN: Final = 2  # card's number, viewers, 0
FLIPPED: Final = 3  # card's number, whether it is now face down, 0
STIRRED: Final = 4  # zone, how many were taken at random from a list with some of its cards, 0
# How a card is moved.
FACE_DOWN: Final = 1
UNDER: Final = 2

# The story has what only a log needs. Each `Line` has one of these, a subject and values.
CHOSE: Final = 0  # seat; site
SPOKE: Final = 1  # viewers; site
SEALED: Final = 2  # seat
ROLLED: Final = 3  # die, or NONE for `roll()`; [[value]]
TOLD: Final = 4  # viewers; [[address of a secret or of a die's value, value]]
BEGAN: Final = 5  # seat whose turn begins

# Endings
WON: Final = 0
DRAWN: Final = 1
SCORED: Final = 2
