"""Works out how each option is taken on the board, from the values that its label says."""

from collections import Counter
from functools import cached_property

from rules.tabletop.parts.basic import TurnedSpot
from rules.tabletop.parts.taps import laying
from rules.workshop.compiler.code import Site
from rules.workshop.compiler.labels import CHOSEN
from rules.workshop.language.kinds import Type
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.options import FAMILY_BITS
from rules.workshop.showing.asking import Asking, Option
from rules.workshop.showing.values import Shown, for_view
from rules.workshop.showing.wording import shortened

THINGS = ("card", "cell", "die", "zone", "board", "player")
# A longer list in a label is not tapped item by item.
MOST_IN_A_LIST = 5
LONGEST_VALUE = 100


def thing_kind(type: Type) -> str:
    """Returns which of THINGS a value is, or a list holds; or "" if it cannot be tapped."""
    kind = type.item.kind if type.kind == "list" and type.item else type.kind
    return kind if kind in THINGS else ""


def _short(text: str) -> str:
    return for_view(shortened(text, LONGEST_VALUE))


class Taps:
    def __init__(self, asking: Asking) -> None:
        self.asking, self.sight, self.scene = asking, asking.sight, asking.sight.scene
        self._families = Counter(option.move >> FAMILY_BITS for option in asking.options)
        self._places = {site: self._tapped(site) for site in asking.kinds}

    def _items(self, option: Option, at: int) -> list[int]:
        value = option.values[at]
        if value == NONE:
            return []
        is_list = option.site.said[at].slot.type.kind == "list"
        return items_of(self.sight.state, value) if is_list else [value]

    def cards(self, option: Option) -> list[int]:
        said = enumerate(option.site.said)
        places = [at for at, each in said if thing_kind(each.slot.type) == "card"]
        return [card for at in places for card in self._items(option, at)]

    @cached_property
    def laid_out(self) -> dict[int, str]:
        """Names the known cards of the options that lie where they cannot be read or tapped.

        The chooser gets them in a row. Of a face-up pile, the top card alone needs none.
        """
        sight, scene = self.sight, self.scene
        said = dict.fromkeys(card for each in self.asking.options for card in self.cards(each))
        piled = [
            card
            for card in said
            if scene.kind(sight.zone(card)) in (layout.PILE, layout.BAG) and sight.knows(card)
        ]
        buried = {
            sight.zone(card)
            for card in piled
            if sight.depth(card) or not sight.shows(sight.zone(card))
        }
        cards = [card for card in piled if sight.zone(card) in buried]
        if not self.asking.several:
            # Copies have one option between them, but whoever looks at three cards expects three.
            alike = set(map(sight.alike, cards))
            hidden = (
                card for zone in buried if not sight.shows(zone) for card in sight.names(zone)
            )
            cards += [card for card in hidden if sight.alike(card) in alike]
        return {card: f"offered-{sight.names(sight.zone(card))[card]}" for card in cards}

    # Which values are tapped

    def _tapped(self, site: Site) -> list[int]:
        """Returns the places of the values that are tapped for a site's options, in order."""
        said, options = site.said, self.asking.kinds[site]
        if site.kind != "option":
            return []
        if said and said[0].name == CHOSEN:
            return [0] if thing_kind(said[0].slot.type) else []
        places: list[int] = []
        for at, each in enumerate(said):
            if thing_kind(each.slot.type) and not all(self._implied(o, at) for o in options):
                places.append(at)
        if self.asking.choice.kind == "confirm":
            return places[:1]
        differing = [at for at in places if len({o.values[at] for o in options}) > 1]
        if differing:
            # What all options share needs no tap, but a card is still played from the hand.
            places = [at for at in places if at in differing or self._in_hand(options[0], at)]
        if self._laid(site):
            places.sort(key=lambda at: said[at].slot.type.kind != "card")
        return places

    def _in_hand(self, option: Option, at: int) -> bool:
        card = option.values[at]
        if option.site.said[at].slot.type.kind != "card" or card == NONE:
            return False
        zone = self.sight.zone(card)
        return self.scene.kind(zone) == layout.HAND and self.sight.shows(zone)

    def _implied(self, option: Option, at: int) -> bool:
        """Whether a value only repeats another, or says where one lies or whose it is."""
        sight, fact, value = self.sight, self.scene.words.fact, option.values[at]
        kinds = [each.slot.type.kind for each in option.site.said]
        implied = {self.asking.player} if len(kinds) > 1 else set()
        for other, (kind, thing) in enumerate(zip(kinds, option.values, strict=True)):
            if thing == NONE or kind not in THINGS or other == at:
                continue
            if other < at:
                implied.add(thing)
            if kind == "card":
                zone = sight.zone(thing)
                implied |= {zone, fact(zone, layout.OWNER), sight.state.mem[thing + layout.CELL]}
            elif kind == "cell":
                implied.add(fact(thing, layout.ITS_BOARD))
        return kinds[at] != "list" and value in implied

    def _laid(self, site: Site) -> tuple[int, int, int] | None:
        """Returns the places of a label's card, cell and rotation, if it has all three."""
        kinds = [each.slot.type.kind for each in site.said]
        names = [each.name if each.slot.type.kind == "number" else "" for each in site.said]
        if "card" not in kinds or "cell" not in kinds or "rotation" not in names:
            return None
        last_cell = len(kinds) - 1 - kinds[::-1].index("cell")
        return kinds.index("card"), last_cell, names.index("rotation")

    # Their names

    def _card_name(self, option: Option, card: int) -> str:
        sight = self.sight
        if not sight.knows(card):
            return sight.place_name(card)
        # Copies have one option between them, which a tap on any of them takes.
        stands_for_all = not self.asking.several and self._families[option.move >> FAMILY_BITS] == 1
        if card in self.laid_out:
            return f"offered-{sight.alike(card)}" if stands_for_all else self.laid_out[card]
        if stands_for_all and self.scene.kind(sight.zone(card)) == layout.HAND:
            return sight.alike(card)
        return sight.names(sight.zone(card))[card]

    def offered_names(self, card: int) -> Shown:
        """Returns the `piece` of a card that is laid out, and any `alike`."""
        piece, alike = self.laid_out[card], f"offered-{self.sight.alike(card)}"
        return {"piece": piece} | ({"alike": alike} if alike != piece else {})

    def _names(self, option: Option, at: int) -> list[str]:
        scene, items = self.scene, self._items(option, at)
        type = option.site.said[at].slot.type
        kind = thing_kind(type)
        if kind == "die" and type.kind == "list" and items:
            cup = scene.words.homes[items[0]].records
            if set(items) == set(cup):
                return [scene.zone_name(items[0])]
        if len(items) > MOST_IN_A_LIST:
            return [""]
        if kind == "card":
            return [self._card_name(option, card) for card in items]
        if kind == "player":
            return [f"seat-{scene.words.fact(each, layout.CODE)}" for each in items]
        name = {"cell": scene.cell_name, "die": scene.die_name}.get(kind, scene.zone_name)
        return list(map(name, items))

    def of(self, option: Option) -> list[str]:
        """Returns the pieces to tap, in order. With none, the option is a button."""
        names = [name for at in self._places[option.site] for name in self._names(option, at)]
        return names if all(names) else []

    def picked(self, option: Option) -> list[str]:
        """Returns the pieces to mark for an option that is taken: one card, not all its copies."""
        sight, exact = self.sight, {}
        for card in filter(sight.knows, self.cards(option)):
            name = self.laid_out.get(card) or sight.names(sight.zone(card))[card]
            exact[self._card_name(option, card)] = name
        return [exact.get(name, name) for name in self.of(option)]

    def _lay(self, option: Option, taps: list[str]) -> Shown | None:
        places = self._laid(option.site)
        if not places or not taps:
            return None
        card, cell, rotation = (option.values[at] for at in places)
        if NONE in (card, cell, rotation):
            return None
        scene, words = self.scene, self.scene.words
        board = words.fact(cell, layout.ITS_BOARD)
        turns = 6 if words.fact(board, layout.DIRECTIONS) == 6 else 4
        spot = TurnedSpot(scene.parts[board], *words.spot(cell), rotation % turns)
        return laying(self._card_name(option, card) if self.sight.knows(card) else "", spot)

    def _is_blind(self, option: Option) -> bool:
        """Whether it takes a card at random, as others with the same label do."""
        sight = self.sight
        return any(
            self.scene.kind(sight.zone(card)) in (layout.HAND, layout.BAG) and not sight.knows(card)
            for card in self.cards(option)
        )

    def details(self, option: Option) -> Shown:
        """Returns a move's fields for the board. docs/api.md describes them."""
        asking, site, taps = self.asking, option.site, self.of(option)
        lay = self._lay(option, taps)
        if lay and lay["spot"] not in taps:
            taps.append(lay["spot"])
        # A player's or a zone's name is a small target, and a question's answers belong together.
        by_name = len(taps) == 1 and taps[0].startswith(("seat-", "part-"))
        button = by_name or asking.choice.kind == "confirm"
        words = asking.words(option)
        values = [
            _short(words[at])
            for at in asking.varying(site)
            if not taps or by_name or not thing_kind(site.said[at].slot.type)
        ]
        more = {
            "lay": lay,
            "values": not lay and values,
            "button": bool(taps) and not lay and button,
            "blind": self._is_blind(option),
            "pick": asking.several and site.kind == "option" and (_short(words[0]) or "?"),
        }
        return {"action": option.action, "taps": taps} | {k: v for k, v in more.items() if v}
