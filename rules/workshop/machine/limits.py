# playbench: compile
"""The limits of written rules. They are counted and never timed, so they fail alike everywhere.

Stored rules must play on, so a limit may rise and never fall.
"""

from typing import Final

# The language's revision, which a version stores. Raise it to change what any text means.
REVISION: Final = 1

# The text
MAX_CHARACTERS: Final = 60_000
MAX_CELL_CHARACTERS: Final = 2000
MAX_STATEMENT_WORDS: Final = 1000
MAX_BRACKETS: Final = 12
MAX_NESTING: Final = 50
MAX_ELIFS: Final = 500
MAX_LABEL: Final = 300
MAX_LABEL_VALUES: Final = 8
MAX_CODE: Final = 30_000

# What it declares
MAX_PLAYERS: Final = 16
MAX_DECLARED: Final = 200
MAX_SETTINGS: Final = 60
MAX_METRICS: Final = 30
MAX_SHEETS: Final = 6
MAX_COLUMNS: Final = 30
MAX_CARDS: Final = 1000
MAX_CELLS: Final = 2048
MAX_DICE: Final = 30

# Play
MAX_NUMBER: Final = 2**31 - 1
MAX_STEPS: Final = 250_000
MAX_GAME_STEPS: Final = 100_000_000
# For all that a bot imagines from one deal of the hidden cards.
MAX_IMAGINED_STEPS: Final = 5_000_000
MAX_TURN_MOVES: Final = 1000
MAX_OPTIONS: Final = 2000
MAX_DEPTH: Final = 50
MAX_LIST: Final = 4000
MAX_STATE: Final = 50_000
# Lines that one move may log, a card's movement being one; and movements in a whole game.
MAX_LINES: Final = 3000
MAX_MOVEMENTS: Final = 100_000
