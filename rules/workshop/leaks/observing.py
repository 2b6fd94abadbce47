"""Reads what one seat can tell of a moment, and what the rules keep unseen, to compare twins.

A reading may tell more apart than a view and a log do, but never less: twins that read alike must
really look alike, or sound rules would be refused.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.workshop.compiler.code import Place, Site, Slot
from rules.workshop.inspecting import cards_in, frames
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.leaks.moments import Moment
from rules.workshop.linking import Linked
from rules.workshop.machine import layout, ops
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import Line, fact
from rules.workshop.machine.options import said_by
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.memory import backs_of


class Lying(NamedTuple):
    """A card in a variable: its design if the viewer sees it, and else where it lies."""

    design: int | None
    zone: int = 0
    place: int = 0


@dataclass(frozen=True)
class Keeper:
    """A variable, with its address or the depth of its call.

    With no slot, it stands for the place in the rules at which the game waits.
    """

    slot: Slot | None
    at: int = 0


def member(type: Type) -> Type:
    """Returns the type of a list's items, and any other type as it is."""
    return type.item if type.kind == "list" and type.item else type


class Observer:
    """Reads the moments of one linked game for one seat."""

    def __init__(self, linked: Linked, viewer: int) -> None:
        self.linked, self.viewer, self.eye = linked, viewer, 1 << viewer
        self.backs = backs_of(linked)
        variables = linked.program.unit.variables
        self.parts = [(each, variables[each.part.owner][each.part.name]) for each in linked.placed]
        self.unshown = [
            (Keeper(slot, placed.address), placed.type, placed.part.kind == "secret")
            for placed, slot in self.parts
            if placed.part.kind in ("variable", "metric", "secret")
            or (placed.part.kind == "shown" and member(placed.type) == kinds.CARD)
        ]
        self.cells: list[int] = []
        for board in (each.records[0] for each in linked.placed if each.part.kind == "grid"):
            facts, size = linked.image.mem[board], linked.image.cell_size
            first, width, height = (
                linked.image.rom[facts + at]
                for at in (layout.FIRST_CELL, layout.WIDTH, layout.HEIGHT)
            )
            self.cells += range(first, first + width * height * size, size)
        self.records = {"Card": linked.card_records, "Cell": self.cells}
        self.marks = [
            (owner, slot, bool(slot.part and slot.part.kind == "shown"))
            for owner in self.records
            for slot in variables[owner].values()
        ]

    # Values

    def _card(self, state: WrittenState, card: int, placed: bool) -> Lying:
        mem = state.mem
        if mem[card + layout.EYES] & self.eye:
            return Lying(fact(state, card, layout.CODE))
        zone, place = mem[card + layout.ZONE], mem[card + layout.CELL]
        # The places of a hidden hand are all alike.
        if not placed or fact(state, zone, layout.KIND) == layout.HAND:
            return Lying(None, zone if placed else 0)
        if place == NONE:
            place = 0
            while (card := mem[card + layout.BELOW]) != NONE:
                place += 1
        return Lying(None, zone, place)

    def value(self, state: WrittenState, type: Type, word: int, placed: bool = True) -> Any:
        if word == NONE:
            return None
        if type == kinds.ANSWERS:
            return tuple(self._answers(state, word))
        if type.kind == "list":
            items = items_of(state, word)
            if type.item != kinds.CARD:
                return tuple(items)
            return tuple(self.value(state, kinds.CARD, each, placed) for each in items)
        return self._card(state, word, placed) if type.kind == "card" else word

    def _answers(self, state: WrittenState, answers: int) -> Iterator[Any]:
        """Unpacks the sealed answers that wait, as `answers.resume` does."""
        words = iter(items_of(state, answers))
        for at in words:
            site, several = self.linked.program.sites[at], next(words)
            chosen = site.choice.sites[0].said[:1] if site.choice else []
            result = chosen[0].slot.type if chosen else kinds.NOTHING
            yield at
            for place, type in enumerate([result, *(slot.type for slot in site.kept)]):
                word = next(words)
                listed = (type.kind == "list" if place else several) and word != NONE
                items = [next(words) for _ in range(word)] if listed else [word]
                # Only choose() and choose_several() have a result, and only for an option taken.
                if place or several or (site.said and not site.said[0].name):
                    yield tuple(self.value(state, member(type), each) for each in items)

    def said(self, moment: Moment, option: int) -> list[Any]:
        """Reads the values in an option's label."""
        values = zip(moment.site(option).said, said_by(moment.state, option), strict=True)
        return [self.value(moment.state, said.slot.type, word) for said, word in values]

    # What the viewer can tell

    def _zone(self, moment: Moment, zone: int) -> list[Any]:
        state, image, followers = moment.state, self.linked.image, moment.sightings.followers
        mem, kind, cards = state.mem, fact(state, zone, layout.KIND), []
        for card in cards_in(state, zone):
            number = image.rom[mem[card] + layout.NUMBER]
            follows = followers[(card - image.first_card) // image.card_size] & self.eye
            face = self.linked.design_of[number] if follows else ~self.backs[number]
            cards.append(
                (
                    face,
                    mem[card + layout.CELL],
                    mem[card + layout.DOWN],
                    mem[card + layout.ROTATION],
                )
            )
        if kind == layout.PILE:
            # Only the top card shows its back.
            return [each if each[0] >= 0 else None for each in cards[:-1]] + cards[-1:]
        return (
            [len(cards)] if kind == layout.BAG else sorted(cards) if kind == layout.HAND else cards
        )

    def table(self, moment: Moment) -> list[Any]:
        """Reads all that the viewer sees on the table."""
        state, mem, eye = moment.state, moment.state.mem, self.eye
        seen: list[Any] = [mem[layout.CURRENT], mem[layout.ROUND]]
        seen += [mem[player + layout.OUT] for player in state.image.seats]
        for placed, _ in self.parts:
            kind, at = placed.part.kind, placed.address
            if kind in ("shown", "pawn") or (kind == "secret" and mem[at + 1] & eye):
                seen.append(self.value(state, placed.type, mem[at], placed=False))
            elif kind == "dice":
                values = (die + layout.VALUE for die in placed.records)
                seen.append([mem[at] if mem[at + 1] & eye else [mem[at] == NONE] for at in values])
            elif placed.records:
                seen.append(self._zone(moment, placed.records[0]))
                if kind == "grid" and placed.type.item != kinds.CARD:
                    seen.append(
                        [
                            mem[cell + layout.CONTENT]
                            for cell in self.cells
                            if fact(state, cell, layout.ITS_BOARD) == placed.records[0]
                        ]
                    )
        for owner, slot, shown in self.marks:
            if shown:
                on_show = [
                    each
                    for each in self.records[owner]
                    if owner == "Cell" or self._shows_tokens(state, each)
                ]
                seen.append(self._marks(state, owner, slot, on_show))
        return seen

    def _shows_tokens(self, state: WrittenState, card: int) -> bool:
        return bool(state.mem[card + layout.DOWN] or state.mem[card + layout.EYES] & self.eye)

    def _marks(self, state: WrittenState, owner: str, slot: Slot, records: Any) -> list[str]:
        mem, first, at = state.mem, state.image.mem, slot.address
        return sorted(
            repr(
                (
                    self._card(state, each, True) if owner == "Card" else each,
                    self.value(state, slot.type, mem[each + at]),
                )
            )
            for each in records
            if mem[each + at] != first[each + at]
        )

    def watched(self, moment: Moment) -> list[Any]:
        """Reads what happened to cards in the move."""
        designs, seen = self.linked.design_of, list[Any]()
        for kind, first, second, how, source, knowers in moment.sightings.entries:
            if kind == layout.SHUFFLED:
                seen.append(first)
            elif source and (kind != layout.SHOWN or second & self.eye):
                seen.append(
                    (kind, second, how, source, designs[first] if knowers & self.eye else None)
                )
        return seen

    def picked(self, moment: Moment) -> list[Any]:
        """Reads where the cards lay that the move named, unless it was a secret one."""
        last = moment.last
        if not (last and last.state.waiting) or (
            moment.seat != self.viewer and last.choice(moment.seat).secret
        ):
            return []
        return [each for each in self.said(last, moment.option) if type(each) is Lying]

    def knows(self, moment: Moment, number: int, viewers: int) -> bool:
        """Whether any of these viewers may have known a card at some time in the move."""
        card, last = moment.index_of.get(number, number), moment.last
        knew = last.sightings.followers[card] if last else 0
        return bool((knew | moment.sightings.sighted.get(card, 0)) & viewers)

    def _words(self, moment: Moment, site: Site, line: Line) -> Iterator[Any]:
        designs = self.linked.design_of
        for said, items in zip(site.said, line.values, strict=True):
            if member(said.slot.type).kind == "card":
                yield [
                    each
                    if each == NONE
                    else designs[each]
                    if self.knows(moment, each, self.eye)
                    else None
                    for each in items
                ]
            elif member(said.slot.type).kind == "die":
                dice = zip(items[::2], items[1::2], strict=False)
                yield [(die, value if self._reads(moment, die) else None) for die, value in dice]
            else:
                yield items

    def _reads(self, moment: Moment, die: int) -> bool:
        if die == NONE:
            return True
        at = die + layout.VALUE
        told = any(
            line.kind == layout.TOLD and line.values[0][0] == at and line.subject & self.eye
            for line in moment.story
        )
        return told or bool((moment.last or moment).state.mem[at + 1] & self.eye)

    def heard(self, moment: Moment) -> list[tuple[int, int, int, list[Any]]]:
        """Reads the move's story: each line's kind, subject, template and values."""
        heard, rom = [], self.linked.image.rom
        for line in moment.story:
            kind, subject, code, values = line.kind, line.subject, 0, list[Any](line.values)
            if kind in (layout.SPOKE, layout.TOLD) and not subject & self.eye:
                continue
            if kind in (layout.SPOKE, layout.CHOSE):
                site = self.linked.program.sites[line.site]
                if site.choice and site.choice.secret and subject != self.viewer:
                    values = []
                else:
                    code, values = (
                        rom[line.site + layout.CODE],
                        list(self._words(moment, site, line)),
                    )
            elif kind == layout.ROLLED and subject != NONE:
                values = values if fact(moment.state, subject, layout.SEEN_BY) & self.eye else []
            heard.append((kind, subject, code, values))
        return heard

    def offered(self, moment: Moment) -> list[Any]:
        """Reads the viewer's own options, and then the prompt and the answer to a wrong tap."""
        state, options = moment.state, moment.options(self.viewer)
        seen: list[Any] = [(state.options[at], self.said(moment, at)) for at in options]
        for word in (layout.PROMPT, layout.WHY_NOT) if options else ():
            if note := items_of(state, state.mem[state.image.seats[self.viewer] + word]):
                values = zip(self.linked.program.sites[note[0]].said, note[1:], strict=True)
                seen.append(
                    [self.value(state, said.slot.type, each, False) for said, each in values]
                )
        return seen

    def alike(self, one: Moment, other: Moment) -> bool:
        """Whether a move and what it has led to look the same in two games."""
        readers = (self.heard, self.watched, self.picked, self.offered, self.table)
        return one.state.waiting == other.state.waiting and all(
            read(one) == read(other) for read in readers
        )

    # What the viewer cannot see, and a redeal leaves as it is

    def pause(self, state: WrittenState) -> tuple[Place, ...]:
        """Returns the line of the choice that waits, and then those of the calls around it."""
        return tuple(frame.place for frame in frames(self.linked, state, state.pc - ops.SIZE))

    def kept(self, state: WrittenState) -> dict[Keeper, Any]:
        """Reads every value that a redeal would pass on to a bot."""
        mem, kept = state.mem, dict[Keeper, Any]()
        for keeper, type, secret in self.unshown:
            word = mem[keeper.at]
            # A redeal guesses a secret's value. It guesses whether it is set only if None is
            # among its declared values.
            if secret:
                kept[keeper] = word == NONE and NONE not in items_of(state, mem[keeper.at + 2])
            else:
                kept[keeper] = self.value(state, type, word)
        for owner, slot, shown in self.marks:
            if owner == "Card" or not shown:
                kept[Keeper(slot)] = self._marks(state, owner, slot, self.records[owner])
        # Listing the options again redoes all from the listing's start.
        calls = frames(self.linked, state, state.listing)
        kept[Keeper(None)] = [state.listing, *(each.place for each in calls[1:])]
        for depth, frame in enumerate(reversed(calls)):
            for slot, word in frame.live.items():
                kept[Keeper(slot, depth)] = self.value(state, slot.type, word)
        return kept
