# playbench: compile
"""The machine's operations. An instruction is four words: the operation, then a, b and c.

Operands are addresses in memory, also those of constants, except where a comment says otherwise.
"""

from typing import Final

SIZE: Final = 4

# The commonest come first, since the interpreted machine tries them in turn.
COPY: Final = 0  # a = b
FACT: Final = 1  # a = b's fact number c
GET: Final = 2  # a = word c of b's record
IF_EQUAL: Final = 3  # compares a with b, and jumps to c
IF_UNEQUAL: Final = 4
IF_FALSE: Final = 5  # tests a, and jumps to c
IF_TRUE: Final = 6
JUMP: Final = 7  # to c
NEXT_ITEM: Final = 8  # a = the first of the list b, which loses it; jumps to c if there was one
NEXT_CARD: Final = 9  # the same, for the cards from b upwards
IF_LESS: Final = 10
IF_AT_MOST: Final = 11
ADD: Final = 12  # a = b + c
SUBTRACT: Final = 13
PUT: Final = 14  # word c of b's record = a
CALL: Final = 15  # to c; a is its frame in the rom
RETURN: Final = 16
MULTIPLY: Final = 17
OFFER: Final = 18  # the site a
BEGIN: Final = 19  # a listing of options; a is its frame
PAUSE: Final = 20  # sealed if a
RESUME: Final = 21  # with the first of the sealed answers a, if there is one
KEEP: Final = 22  # pushes the variables of frame a, around a call that may come back here
RESTORE: Final = 23
STOP: Final = 24
FINISH: Final = 25  # b: the winners' mask; c: the ending

# The library: a = operation(b, c), with EXTRA as any third argument.
LISTS: Final = 30
LENGTH: Final = 30
ITEM: Final = 31
APPEND: Final = 32
INDEX: Final = 33  # or NONE
JOIN: Final = 34
SLICE: Final = 35
REPLACE: Final = 36
WITHOUT: Final = 37
SAME: Final = 38
REPEAT: Final = 39
RANGE: Final = 40
REVERSED: Final = 41
SORTED: Final = 42
SHUFFLED: Final = 43
UNIQUE: Final = 44
PICK: Final = 45
FROM_ROM: Final = 46
STARTING: Final = 47
SORTED_DOWN: Final = 48

ZONES: Final = 50
MOVE_CARD: Final = 50  # plus FACE_DOWN and UNDER
LAY_CARD: Final = 54  # plus FACE_DOWN
CARDS: Final = 56
SHUFFLE: Final = 57
FLIP: Final = 58
REVEAL: Final = 59
SHEET_CARDS: Final = 60
STIR: Final = 61  # notes that c of the cards b are taken at random

BOARDS: Final = 70
CONTENT: Final = 70
STEP: Final = 71
CELL_ON: Final = 72
CELLS: Final = 73
CELL_AT: Final = 74
NEIGHBOURS: Final = 75
LINE: Final = 76
LONGEST_LINE: Final = 77
REGION: Final = 78
DISTANCE: Final = 79

COURSE: Final = 90
ASK: Final = 90
TURN: Final = 91
NEXT_PLAYER: Final = 92  # c is the fact LEFT or RIGHT
OTHERS: Final = 93
SEVERAL: Final = 94
NOTE: Final = 95  # the site b, as the word c of the player who is being asked
SAY: Final = 96
ROLL: Final = 97
ROLL_DIE: Final = 98
TELL: Final = 99
VIEWERS: Final = 100

NUMBERS: Final = 110
DIVIDE: Final = 110
REMAINDER: Final = 111
SCALE: Final = 112  # b * c // EXTRA
TO_DECIMAL: Final = 113
POWER: Final = 114

FAIL: Final = 120  # b: the message's index
