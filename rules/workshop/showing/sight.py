"""What one viewer sees or remembers of a game, and the names by which their taps mean its pieces.

A card's record and its number are secrets, so no name uses them. A card that the viewer knows is
named after its design, and any other after where it lies.
"""

from collections import Counter
from functools import cached_property

from rules.engine.state import REFEREE, SPECTATOR
from rules.tabletop.knowing.knowledge import Knowledge
from rules.tabletop.parts.taps import part_name, spot_name
from rules.workshop.inspecting import cards_in
from rules.workshop.language.kinds import Type
from rules.workshop.linking import Design, Linked
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.limits import MAX_LABEL
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.memory import knowledge_of
from rules.workshop.showing.wording import Wording, shortened


class Scene:
    """What all views of one linked game share."""

    def __init__(self, linked: Linked) -> None:
        self.linked, self.words = linked, Wording(linked)
        # The number in the name of each zone's, board's and die's part, by its record.
        self.parts = {
            record: number for number, each in enumerate(linked.placed) for record in each.records
        }
        self.copies = Counter(linked.design_of)
        # The variables of cards and of cells that show as tokens.
        self.tokens = {
            owner: [
                (slot.part, slot.type)
                for slot in linked.program.unit.variables[owner].values()
                if slot.part and slot.part.kind == "shown"
            ]
            for owner in ("Card", "Cell")
        }

    def kind(self, zone: int) -> int:
        return self.words.fact(zone, layout.KIND)

    def reminds(self, zone: int) -> bool:
        """Whether a zone shows people the hidden cards that they once saw."""
        home = self.words.homes.get(zone)
        return bool(home and home.part.given.get("remembered", True))

    def noun(self, sheet: str = "") -> str:
        """Says "card", "tile" or "token", for the pieces of one sheet or of all."""
        sheets = self.linked.program.unit.outline.sheets
        shapes = {sheets[name].shape for name in ([sheet] if sheet else sheets)}
        return "card" if "card" in shapes else "token" if shapes == {"token"} else "tile"

    def zone_name(self, zone: int) -> str:
        """Returns "" for the box, which is not drawn."""
        return part_name(self.parts[zone]) if zone in self.parts else ""

    def cell_name(self, cell: int) -> str:
        board = self.words.fact(cell, layout.ITS_BOARD)
        return spot_name(self.parts[board], *self.words.spot(cell))

    def die_name(self, die: int) -> str:
        return f"die-{self.words.fact(die, layout.CODE)}"


class Sight:
    """One viewer's sight of one moment. Cards are given by their records."""

    def __init__(self, scene: Scene, state: WrittenState, viewer: int) -> None:
        self.scene, self.state, self.viewer = scene, state, viewer
        self._cards: dict[int, dict[int, int]] = {}
        self._names: dict[int, dict[int, str]] = {}
        self._texts: dict[tuple[Type, int], str] = {}

    def among(self, viewers: int) -> bool:
        if self.viewer == SPECTATOR:
            return viewers == layout.EVERYONE
        return self.viewer == REFEREE or bool(viewers >> self.viewer & 1)

    def shows(self, zone: int) -> bool:
        return self.among(self.scene.words.fact(zone, layout.SEEN_BY))

    def reads(self, die: int) -> bool:
        return self.among(self.state.mem[die + layout.VALUE + 1])

    # Cards

    def number(self, card: int) -> int:
        return self.state.image.rom[self.state.mem[card] + layout.NUMBER]

    def design_index(self, card: int) -> int:
        return self.state.image.rom[self.state.mem[card] + layout.CODE]

    def design(self, card: int) -> Design:
        return self.scene.linked.designs[self.design_index(card)]

    def zone(self, card: int) -> int:
        return self.state.mem[card + layout.ZONE]

    def cards(self, zone: int) -> dict[int, int]:
        """Returns a zone's cards, each with its place from the bottom."""
        if zone not in self._cards:
            self._cards[zone] = {card: at for at, card in enumerate(cards_in(self.state, zone))}
        return self._cards[zone]

    def depth(self, card: int) -> int:
        cards = self.cards(self.zone(card))
        return len(cards) - 1 - cards[card]

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.scene.linked, self.state)

    @cached_property
    def _followed(self) -> int:
        return self.knowledge.known(self.viewer)

    def knows(self, card: int) -> bool:
        """Whether the viewer may be told which card this is.

        In a hand or a bag they must see it, since any other pick from there is a random one.
        """
        if self.among(self.state.mem[card + layout.EYES]):
            return True
        zone = self.zone(card)
        if self.scene.kind(zone) in (layout.HAND, layout.BAG) or not self.scene.reminds(zone):
            return False
        return bool(self._followed >> self.number(card) & 1)

    @cached_property
    def _known_numbers(self) -> set[int]:
        return {self.number(card) for card in self.scene.linked.card_records if self.knows(card)}

    def may_name(self, number: int) -> bool:
        return number in self._known_numbers

    def text(self, type: Type, word: int) -> str:
        """Words any value for this viewer."""
        if (type, word) not in self._texts:
            text = self.scene.words.value(self.state, type, word, self.may_name, self.reads)
            self._texts[type, word] = shortened(text, MAX_LABEL)
        return self._texts[type, word]

    # Names

    def names(self, zone: int) -> dict[int, str]:
        """Names the cards of a zone that the viewer knows. Copies are counted from its bottom."""
        if zone not in self._names:
            names, counts = self._names.setdefault(zone, {}), Counter[int]()
            # Those in plain sight come first, so that their names are the same for everybody.
            known = filter(self.knows, self.cards(zone))
            for card in sorted(known, key=lambda each: self.state.mem[each + layout.DOWN]):
                design = self.design_index(card)
                copy = f"-{counts[design]}" if self.scene.copies[design] > 1 else ""
                names[card] = self.alike(card) + copy
                counts[design] += 1
        return self._names[zone]

    def alike(self, card: int) -> str:
        """Returns the name that a known card shares with its copies in the same zone."""
        design = self.design_index(card)
        if self.scene.copies[design] == 1:
            return f"card-{design}"
        return f"card-{design}-in-{self.scene.parts.get(self.zone(card), 'box')}"

    def place_name(self, card: int) -> str:
        """Names where a card lies: its cell, its place in a row, or else its whole zone."""
        zone, cell = self.zone(card), self.state.mem[card + layout.CELL]
        if cell != NONE:
            return self.scene.cell_name(cell)
        if self.scene.kind(zone) == layout.ROW:
            return spot_name(self.scene.parts[zone], self.cards(zone)[card])
        return self.scene.zone_name(zone)

    def whereabouts(self, card: int) -> str:
        """Words an unknown card by where it lies."""
        words, zone = self.scene.words, self.zone(card)
        kind, cell = self.scene.kind(zone), self.state.mem[card + layout.CELL]
        noun = self.noun(card)
        if cell != NONE:
            return f"the {noun} at {words.cell(cell)}"
        if kind == layout.ROW:
            return f"{noun} {self.cards(zone)[card] + 1} of {words.zone(zone)}"
        if kind != layout.PILE or zone == self.scene.linked.box:
            return f"a {noun} from {words.zone(zone)}"
        depth = self.depth(card)
        return f"{f'{noun} {depth + 1}' if depth else f'the top {noun}'} of {words.zone(zone)}"

    def class_noun(self, cards: list[int]) -> str:
        """Calls cards by their class, as "trait", if the viewer knows them all to be of one."""
        cards = [card for card in cards if card != NONE]
        sheets = {self.design(card).sheet if self.knows(card) else "" for card in cards}
        outlines = self.scene.linked.program.unit.outline.sheets
        if len(sheets) == 1 and (sheet := sheets.pop()) not in ("", "cards"):
            return outlines[sheet].noun
        return self.noun(cards[0]) if cards else "card"

    def noun(self, card: int) -> str:
        on_table = self.scene.kind(self.zone(card)) in (layout.ROW, layout.BOARD)
        return self.scene.noun(self.design(card).sheet if on_table or self.knows(card) else "")
