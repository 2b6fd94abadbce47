"""The words for the values of written rules, and for the labels that say them.

Labels are filled from *frozen* values, as `said_values` gives them: a list of items for each value,
in which a card is its number, and a die its record and what it showed.
"""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from rules.engine.state import who
from rules.engine.words import listed
from rules.workshop.compiler.code import Site
from rules.workshop.language.kinds import NUMBER, Type
from rules.workshop.linking import Linked, Placed
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import Machine, size_of

# Says whether the reader may know a card, by its number, or a die's value, by its record.
Allows = Callable[[int], bool]

HIDDEN_CARD, HIDDEN_DIE = "a hidden card", "a hidden die"
# Of a longer list, the rest is only counted.
MOST_LISTED = 12
# A still longer one is not even read, as thousands of variables may hold it.
MOST_READ = 60
ARTICLE = re.compile(r"(?:\b(?:the|an?|your|their|this|that)|['\u2019]s) $", re.IGNORECASE)
# A sheet's cell or a setting must not pass for `who(seat)`.
_NO_MARKS = str.maketrans("", "", "\x02\x03")
# A number, a few words, and an ending that only some numbers need: "2 gold coin(s)".
_COUNTED = re.compile(r"((?<![\w.\x02])(\d+(?:\.\d+)?)(?: [^\W\d]+){1,3})\((e?s)\)")
_CUT_PLAYER = re.compile("\x02\\d*$")


def anything(_: int) -> bool:
    return True


def decimal_text(word: int) -> str:
    return f"{word / layout.DECIMAL:.4f}".rstrip("0").rstrip(".")


def column_letters(x: int) -> str:
    """Names a board's column as a spreadsheet does: a to z, and then aa."""
    return (ascii_lowercase[x // 26 - 1] if x >= 26 else "") + ascii_lowercase[x % 26]


class Wording:
    """Words for one linked game. `player` names a seat: by default, with `who`'s placeholder."""

    def __init__(self, linked: Linked, player: Callable[[int], str] = who) -> None:
        self.linked, self.player = linked, player
        # The part that each zone, board and die belongs to, by its record.
        self.homes = {record: each for each in linked.placed for record in each.records}
        self._boards = sum(each.part.kind == "grid" for each in linked.placed)

    def fact(self, record: int, which: int) -> int:
        """Reads a fact of anything but a card. Those are the same in every game."""
        image = self.linked.image
        return image.rom[image.mem[record] + which]

    # Single things

    def name(self, word: int) -> str:
        return self.linked.texts[word].translate(_NO_MARKS)

    def card(self, number: int) -> str:
        design = self.linked.designs[self.linked.design_of[number]]
        return str(design.cells["name"]).translate(_NO_MARKS)

    def column(self, number: int, column: str) -> str:
        unit, rom = self.linked.program.unit, self.linked.image.rom
        type, word = unit.columns[column], rom[self.linked.facts_of[number] + unit.facts[column]]
        if type.item is None or word == NONE:
            return self.item(type, word)
        return _joined([self.item(type.item, rom[word + 1 + at]) for at in range(rom[word])])

    def team(self, index: int) -> str:
        teams = self.linked.image.teams
        if len(teams) == 1:
            return "the team"
        members = listed([self.player(seat) for seat in teams[index]], "and", 3)
        return f"Team {index + 1} ({members})"

    def part(self, placed: Placed) -> str:
        """Names a zone, dice or a variable: "Stock", or "Ada's hand"."""
        title, owner = placed.part.title, placed.owner
        if owner is None or (placed.part.owner == "Team" and len(self.linked.teams) == 1):
            return title
        whose = self.player(owner) if placed.part.owner == "Player" else f"Team {owner + 1}"
        return f"{whose}'s {title.lower()}"

    def zone(self, record: int) -> str:
        return "the box" if record == self.linked.box else self.part(self.homes[record])

    def spot(self, cell: int) -> tuple[int, int]:
        """Returns a cell's place in a view. A board that grows has its first cell at (0, 0)."""
        x, y, board = (self.fact(cell, each) for each in (layout.X, layout.Y, layout.ITS_BOARD))
        middle = self.fact(board, layout.WIDTH) // 2 if self.fact(board, layout.GROWS) else 0
        return x - middle, y - middle

    def cell(self, record: int) -> str:
        """Names a cell as "c2", or as "(1, -2)" if its board grows. Of several, it says which."""
        (x, y), board = self.spot(record), self.fact(record, layout.ITS_BOARD)
        name = f"({x}, {y})" if self.fact(board, layout.GROWS) else f"{column_letters(x)}{y + 1}"
        return f"{name} of {self.zone(board)}" if self._boards > 1 else name

    def item(self, type: Type, word: int) -> str:
        """Words any value but a list or a die. A card is given by its number, and is named."""
        if word == NONE or type.kind == "nothing":
            return "nobody" if type.kind in ("player", "team") else "nothing"
        match type.kind:
            case "truth":
                return "yes" if word else "no"
            case "decimal":
                return decimal_text(word)
            case "name":
                return self.name(word)
            case "card":
                return self.card(word)
            case "player":
                return self.player(self.fact(word, layout.CODE))
            case "team":
                return self.team(self.fact(word, layout.CODE))
            case "cell":
                return self.cell(word)
            case "zone" | "board":
                return self.zone(word)
        return str(word)

    # Values and labels

    def frozen(
        self,
        type: Type,
        items: Sequence[int],
        may_name: Allows = anything,
        may_read: Allows = anything,
        column: str = "",
    ) -> str:
        """Words one frozen value. With a `column`, it is a card, and that column is said."""
        each = type.item if type.kind == "list" and type.item else type
        if each.kind == "die":
            dice = list(zip(items[::2], items[1::2], strict=False))
            if len(dice) > 1 and all(die != NONE and value == NONE for die, value in dice):
                return f"{len(dice)} dice"
            words = [
                self._die(each, die, value) for die, value in dice if die == NONE or may_read(die)
            ]
            return _joined(words, len(dice) - len(words), HIDDEN_DIE, "hidden dice")
        if each.kind != "card":
            return _joined([self.item(each, word) for word in items])
        known = [number for number in items if number == NONE or may_name(number)]
        if column:
            return "".join(self._said_column(number, column) for number in known) or "?"
        words = [self.item(each, number) for number in known]
        return _joined(words, len(items) - len(known), HIDDEN_CARD, "hidden cards")

    def _said_column(self, number: int, column: str) -> str:
        return "nothing" if number == NONE else self.column(number, column)

    def _die(self, type: Type, die: int, value: int) -> str:
        if die != NONE and value == NONE:
            return "an unrolled die"
        return self.item(type.item or NUMBER, value)

    def value(
        self,
        state: Machine,
        type: Type,
        word: int,
        may_name: Allows = anything,
        may_read: Allows = anything,
    ) -> str:
        """Words a value of any type, as it lies in a game's memory now."""
        each = type.item if type.kind == "list" and type.item else type
        if type.kind == "list" and word != NONE and size_of(word) > MOST_READ:
            return f"a list of {size_of(word):,}"
        items = items_of(state, word) if type.kind == "list" and word != NONE else [word]
        if each.kind == "card":
            rom = state.image.rom
            items = [at if at == NONE else rom[state.mem[at] + layout.NUMBER] for at in items]
        elif each.kind == "die":
            pairs = [(at, at if at == NONE else state.mem[at + layout.VALUE]) for at in items]
            items = [word for pair in pairs for word in pair]
        return self.frozen(type, items, may_name, may_read)

    def filled(
        self,
        site: Site,
        values: Sequence[Sequence[int]],
        may_name: Allows = anything,
        may_read: Allows = anything,
    ) -> str:
        """Fills a site's template with its frozen values."""
        words = [
            self.frozen(said.slot.type, items, may_name, may_read, said.column)
            for said, items in zip(site.said, values, strict=True)
        ]
        return sentence(site.template, words)


def sentence(template: Sequence[str | int], words: Sequence[str]) -> str:
    """Puts the words for a label's values in its template, and never two articles in a row."""
    text = ""
    for piece in template:
        if isinstance(piece, str):
            text += piece
        elif words[piece].startswith(("a ", "an ", "the ", "The ")) and ARTICLE.search(text):
            text += words[piece].partition(" ")[2]
        else:
            text += words[piece]
    return _COUNTED.sub(lambda found: found[1] + found[3] * (found[2] != "1"), text)


def shortened(text: str, most: int) -> str:
    """Cuts a text to at most this many characters, but never inside a player's placeholder."""
    return text if len(text) <= most else _CUT_PLAYER.sub("", text[: most - 1]) + "…"


def _joined(words: list[str], hidden: int = 0, one: str = "", many: str = "") -> str:
    if len(words) > MOST_LISTED:
        return listed([*words, *[one] * hidden], "and", MOST_LISTED)
    unnamed = [one if hidden == 1 else f"{hidden} {many}"] if hidden else []
    return listed([*words, *unnamed], "and") or "nothing"
