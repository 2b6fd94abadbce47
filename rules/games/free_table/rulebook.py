"""The designer's own rules, and how to use the table."""

from rules.game import Section
from rules.games.free_table.box import Contents
from rules.rulebook_text import sections

HOW_TO = Section(
    "At this table",
    [
        "The table does not know the rules, so keep them as you would with real cards. Anyone can "
        "act at any time, and the log shows who did what.",
        "Tap a card or a pile to see what you can do with it. Tap a die to roll it, and a counter "
        "to change it.",
        "Only you see and touch your hand, and the face-down cards in front of you.",
        "When the game is over, one of you declares the result.",
    ],
)


def rulebook(box: Contents) -> list[Section]:
    return [*sections(box.rules), HOW_TO]
