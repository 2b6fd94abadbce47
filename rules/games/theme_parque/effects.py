# playbench: compile
"""The codes of the items' effects. vocabulary.py has their names and their printed text."""

from typing import Final

NONE: Final = 0

# Conditions
NEEDS_DECORATIONS: Final = 1
NEEDS_PATHS: Final = 2
NEEDS_QUEUE_NEARBY: Final = 3
NO_TWIN_NEARBY: Final = 4
ALONE_NEARBY: Final = 5
ALONE_WITHIN: Final = 6
MIN_QUEUE: Final = 7
MAX_QUEUE: Final = 8
RARE_QUEUE: Final = 9
LINKED_TO_ENTRANCE: Final = 10
DECORATED_QUEUE: Final = 11

# Claims
SHARED: Final = 12
CLAIM_AT_ONCE: Final = 13

# What a stall counts
PER_TWIN_ON_PATH: Final = 14
PER_STALL_ON_PATH: Final = 15
PER_TWIN_NEARBY: Final = 16
PER_PAWN_NEARBY: Final = 17
SHARE_OF_ATTRACTION: Final = 18

# Decorations that last
ADDS_NEARBY: Final = 19
ADDS_TO_QUEUE: Final = 20
MULTIPLIES_QUEUE: Final = 21
KEEPS_CLEAR: Final = 22

# Decorations that act as they are built
BULLDOZER: Final = 23
LIMITS_BUILDING: Final = 24
FORCES_CLAIM: Final = 25
EXTRA_DRAWS: Final = 26
SENDS_PAWN_HOME: Final = 27

# Track
STATION: Final = 28
STRAIGHT: Final = 29
BEND: Final = 30
