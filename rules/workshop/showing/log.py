"""Writes one move's log from the machine's journal and story, as each viewer may read it.

What is told to only some viewers never changes how the others' lines are grouped, or the grouping
would tell them that something had happened.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from rules.engine.state import SPECTATOR, who
from rules.tabletop.course.teams import introduction
from rules.tabletop.knowing.beliefs import members
from rules.tabletop.knowing.knowledge import SEE, Step
from rules.workshop.compiler.code import Site
from rules.workshop.language import kinds
from rules.workshop.machine import layout
from rules.workshop.machine.layout import EVERYONE, NONE
from rules.workshop.machine.memory import Line, Machine, fact
from rules.workshop.machine.options import said_by, said_values
from rules.workshop.machine.state import WrittenState
from rules.workshop.secrets.memory import keep, recall
from rules.workshop.secrets.whereabouts import Entry, entries
from rules.workshop.showing.asking import is_pass, reacts
from rules.workshop.showing.log_cards import (
    Flips,
    Mention,
    Moved,
    Movement,
    Showing,
    condensed,
    seat_of,
)
from rules.workshop.showing.log_lines import LogLine, Plain, events_of, full_stop, these_players
from rules.workshop.showing.log_values import Roll, Telling, changes, revealed_together
from rules.workshop.showing.sight import Scene, Sight

# After this many lines of one move, its changes to counters may be those of several happenings.
LONG_MOVE = 4


def items_of_kind(site: Site, values: list[list[int]], kind: str) -> list[int]:
    """Returns the cards' numbers, or the dice's records, that a label says."""
    found = []
    for said, items in zip(site.said, values, strict=True):
        type = said.slot.type
        if (type.item if type.kind == "list" and type.item else type).kind == kind:
            found += items[::2] if kind == "die" else items
    return [each for each in found if each != NONE]


@dataclass
class Words(LogLine):
    """The label of a seat's choice, or with no seat what the rules say."""

    scene: Scene
    site: Site
    values: list[list[int]]
    seat: int | None
    viewers: int
    mentions: dict[int, Mention] = field(default_factory=dict)
    readers: dict[int, int] = field(default_factory=dict)
    # Where the face-down cards lay that were chosen.
    places: list[str] = field(default_factory=list)
    # Whether it turns down a chance to react.
    passes: bool = False

    def __post_init__(self) -> None:
        self.kind = "say" if self.seat is None else "choice"

    @property
    def is_draw(self) -> bool:
        begins = str(self.site.template[0]).lower()
        return self.viewers == EVERYONE and begins.split()[:1] == ["draw"]

    def masks(self) -> Iterable[int]:
        knowers = (each.knowers for each in self.mentions.values())
        return [self.viewers, *knowers, *self.readers.values()]

    def text(self, eye: int) -> str:
        if not self.viewers & eye:
            return "" if self.seat is None else f"{who(self.seat)} chooses in secret."
        text = self.scene.words.filled(
            self.site,
            self.values,
            lambda card: bool(self.mentions[card].knowers & eye),
            lambda die: bool(self.readers[die] & eye),
        )
        if self.seat is None:
            return text[:1].upper() + text[1:]
        where = f" ({', '.join(self.places)})" if self.places else ""
        how = "" if self.viewers == EVERYONE else ", in secret"
        return full_stop(f"{who(self.seat)}{how}: {text}{where}")

    def details(self) -> dict[str, Any]:
        return {"pass": True} if self.passes else {}


def _picks_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """Joins the picks of one choose_several into one label, as in "Discard A and B"."""
    for _, group in groupby(
        lines, lambda line: (line.subject, line.site) if line.kind == layout.CHOSE else id(line)
    ):
        first, *others = group
        values = [items.copy() for items in first.values]
        for place, items in enumerate(values):
            if not place or any(each.values[place] != items for each in others):
                items += [item for each in others for item in each.values[place]]
        yield Line(first.after, first.kind, first.subject, first.site, values)


class _Narration:
    """Turns one move's journal and story into lines, following who knows each card meanwhile."""

    def __init__(self, scene: Scene, before: WrittenState, state: WrittenState) -> None:
        self.scene, self.before, self.state = scene, before, state
        self.memory = recall(scene.linked, state.past).copy()
        self.cards = self.memory.cards
        self.lines: list[LogLine] = []
        # The last line that everybody gets, and the reveals since then.
        self.last: LogLine | None = None
        self.reveals: dict[Hashable, Showing | Telling] = {}
        # Movements are gathered until one of them takes from a zone that another has given to.
        self.run: dict[tuple[int, int, int], Movement] = {}
        self.sources: set[int] = set()
        self.targets: set[int] = set()
        self.known: list[int] | None = None
        self.mentions: dict[int, list[Mention]] = {}
        self.mentioned = 0
        # The chosen cards whose next movement their label has said, and those put in the box.
        self.chosen: dict[int, Mention] = {}
        self.choosers: dict[int, int] = {}
        self.boxed: dict[int, tuple[Movement, Moved]] = {}
        # The viewers of each secret die, by the address of its value, where this move changed them.
        self.readers: dict[int, int] = {}

    def _knowers(self, card: int) -> int:
        eyes, players = self.cards.eyes[card], self.state.players
        if eyes == EVERYONE:
            return eyes
        if self.known is None:
            self.known = list(map(self.memory.knowledge.known, (*range(players), SPECTATOR)))
        return eyes | sum((cards >> card & 1) << bit for bit, cards in enumerate(self.known))

    def _end_run(self) -> None:
        self.run, self.sources, self.targets, self.known = {}, set(), set(), None

    def _add(self, line: LogLine, viewers: int = EVERYONE) -> None:
        self.lines.append(line)
        if viewers == EVERYONE:
            self.last = line
            if not isinstance(line, Showing | Telling):
                self.reveals = {}
            if not isinstance(line, Movement):
                self._end_run()

    # The journal

    def _follow(self, entry: Entry) -> None:
        steps: list[Step] = []
        self.cards.read(entry, steps)
        self.memory.knowledge.steps += steps
        for what, cards, viewers in steps if self.mentions else ():
            for card in cards if what == SEE else members(cards & self.mentioned):
                for mention in self.mentions.get(card, ()):
                    if what == SEE:
                        mention.knowers |= viewers & mention.following
                    else:
                        mention.following &= ~viewers

    def _moved(self, entry: Entry) -> None:
        _, card, place, how = entry
        cards, box = self.cards, self.scene.linked.box
        source, zone = cards.where[card], cards.zones.around(place)
        if source in self.targets or zone in self.sources:
            self._end_run()
        self.sources.add(source)
        self.targets.add(zone)
        knew, by_chance = self._knowers(card), cards.doubts.get(source)
        self._follow(entry)
        sees = cards.eyes[card]
        moved = Moved(card, sees if by_chance else knew | sees, sees & ~knew)
        # "Zap Wolf" does not say what becomes of another player's card.
        if seat_of(self.scene, source) in (None, self.choosers.get(card)):
            moved.said = self.chosen.pop(card, None)
        if source == box and card in self.boxed:
            earlier, parked = self.boxed.pop(card)
            earlier.cards.remove(parked)
            source, moved.said = earlier.source, parked.said
        if (key := (source, place, how)) not in self.run:
            self.run[key] = Movement(self.scene, source, zone, place, how)
            if isinstance(label := self.last, Words) and label.is_draw:
                self.run[key].drawer = label.seat
            self._add(self.run[key])
        self.run[key].cards.append(moved)
        if zone == box:
            self.boxed[card] = self.run[key], moved

    def _happened(self, entry: Entry) -> None:
        kind, first, second, _ = entry
        if kind == layout.MOVED:
            self._moved(entry)
            return
        if kind == layout.SHUFFLED and self.scene.kind(first) != layout.BAG:
            self._add(Plain("shuffle", full_stop(f"{self.scene.words.zone(first)} is shuffled")))
        elif kind == layout.FLIPPED:
            if not (isinstance(flips := self.last, Flips) and flips.down == bool(second)):
                self._add(flips := Flips(self.scene, bool(second)))
            flips.cards.append(Moved(first, EVERYONE, 0, self.chosen.pop(first, None)))
        elif kind == layout.SHOWN and self.cards.plain_eyes(first) != EVERYONE:
            zone = self.cards.where[first]
            if not isinstance(showing := self.reveals.get((zone, second)), Showing):
                showing = self.reveals[zone, second] = Showing(self.scene, zone, second)
                self._add(showing, second)
            showing.cards.append(first)
        self._follow(entry)

    # The story

    @cached_property
    def _records(self) -> dict[int, int]:
        cards = self.scene.linked.card_records
        return {fact(self.state, card, layout.NUMBER): card for card in cards}

    def _place(self, card: int) -> str:
        record = self._records[card]
        if (cell := self.before.mem[record + layout.CELL]) != NONE:
            return self.scene.words.cell(cell)
        return Sight(self.scene, self.before, SPECTATOR).whereabouts(record)

    def _words(self, line: Line, seat: int | None, viewers: int) -> Words:
        site = self.scene.linked.program.sites[line.site]
        words, self.known = Words(self.scene, site, line.values, seat, viewers), None
        for card in items_of_kind(site, line.values, "card"):
            words.mentions[card] = Mention(self._knowers(card))
            self.mentions.setdefault(card, []).append(words.mentions[card])
            self.mentioned |= 1 << card
            if seat is not None and self.cards.down >> card & 1:
                words.places.append(self._place(card))
        for die in items_of_kind(site, line.values, "die"):
            at = die + layout.VALUE
            words.readers[die] = self.readers.get(at, self.before.mem[at + 1])
        return words

    def _chose(self, line: Line) -> None:
        site = self.scene.linked.program.sites[line.site]
        secret = bool(site.choice and site.choice.secret)
        words = self._words(line, line.subject, 1 << line.subject if secret else EVERYONE)
        words.passes = reacts(self.before, line.subject) and is_pass(site)
        self._add(words)
        cards = [said for said in site.said if said.slot.type == kinds.CARD and not said.column]
        if len(cards) == 1 and not secret:
            self.chosen |= words.mentions
            self.choosers |= dict.fromkeys(words.mentions, line.subject)

    def _sealed(self, seat: int) -> None:
        state, player = self.state, self.state.image.seats[seat]
        first, picked, end = (
            state.mem[player + at] for at in (layout.FIRST, layout.PICKED, layout.END)
        )
        stride, lines = state.image.stride, []
        for option in range(first, picked, stride) or [end - stride]:
            site = state.options[option + layout.SITE]
            values = said_values(state, site, said_by(state, option))
            lines.append(Line(0, layout.CHOSE, seat, site, values))
        words = self._words(next(_picks_joined(lines)), None, EVERYONE)
        own = full_stop(f"{who(seat)} has chosen, in secret for now: {words.text(1 << seat)}")
        self._add(Plain("sealed", own, 1 << seat))

    def _rolled(self, die: int, value: int) -> None:
        placed, roll = self.scene.words.homes.get(die), self.last
        if not (isinstance(roll, Roll) and roll.placed is placed and die not in roll.dice):
            self._add(roll := Roll(self.scene, placed))
        roll.values.append(value)
        if placed:
            roll.dice.append(die)
            self.readers[die + layout.VALUE] = self.scene.words.fact(die, layout.SEEN_BY)

    def _told(self, viewers: int, at: int, value: int) -> None:
        secrets = (each for each in self.scene.linked.placed if each.part.kind == "secret")
        placed = next((each for each in secrets if each.address == at), None)
        placed = placed or self.scene.words.homes[at - layout.VALUE]
        self.readers[at] = self.readers.get(at, self.before.mem[at + 1]) | viewers
        if not isinstance(telling := self.reveals.get(key := (-placed.address, viewers)), Telling):
            telling = self.reveals[key] = Telling(self.scene, placed, viewers)
            self._add(telling, viewers)
        telling.values[at] = value

    def _recounted(self, line: Line) -> None:
        if line.kind == layout.CHOSE:
            self._chose(line)
        elif line.kind == layout.SEALED:
            self._sealed(line.subject)
        elif line.kind == layout.TOLD:
            self._told(line.subject, *line.values[0])
        elif line.kind == layout.SPOKE:
            self._add(self._words(line, None, line.subject), line.subject)
        elif line.kind == layout.ROLLED:
            self._rolled(line.subject, line.values[0][0])
        else:
            self._end_run()
        if line.kind in (layout.BEGAN, layout.ROLLED):
            self.chosen = {}

    def read(self) -> None:
        journal, at = list(entries(self.state.journal)), 0
        for line in _picks_joined(self.state.story or ()):
            for entry in journal[at : (at := line.after // 4)]:
                self._happened(entry)
            self._recounted(line)
        for entry in journal[at:]:
            self._happened(entry)
        if journal and (past := self.state.seal()):
            keep(past, self.memory)

    def in_order(self) -> Iterator[LogLine]:
        """Private lines wait for the end of the movements that they interrupt."""
        movements: list[Movement] = []
        waiting: list[LogLine] = []
        for line in (*self.lines, None):
            if isinstance(line, Movement):
                movements += [line] if line.cards else []
            elif line and movements and _is_private(line):
                waiting.append(line)
            else:
                yield from condensed(movements, self.state.players)
                yield from (*waiting, line) if line else waiting
                movements, waiting = [], []


def _is_private(line: LogLine) -> bool:
    private = isinstance(line, Showing | Telling | Words) and line.viewers != EVERYONE
    return private and line.kind != "choice"


def _kind_of_run(line: LogLine) -> Hashable:
    """Lines in a row that have the same kind of run become one."""
    if isinstance(line, Words) and line.seat is not None and line.viewers != EVERYONE:
        return "secret choices"
    if isinstance(line, Telling) and line.viewers == EVERYONE:
        part = line.placed.part
        return part.title if part.owner == "Player" else id(line)
    return id(line)


def _chosen_in_secret(choices: list[Words], before: WrittenState) -> Iterator[LogLine]:
    seats = [each.seat for each in choices if each.seat is not None]
    # Those who chose before this move have read their own choice then.
    told = before.asked & ~before.waiting if before.sealed else 0
    for each in choices:
        if not each.viewers & told:
            yield Plain("choice", each.text(each.viewers), each.viewers)
    names = these_players(seats, before.players)
    yield Plain("choice", full_stop(f"{names} choose{'s' * (names == 'everybody')} in secret"))


def _as_one(run: list[LogLine], before: WrittenState) -> Iterable[LogLine]:
    choices = [each for each in run if isinstance(each, Words)]
    tellings = [each for each in run if isinstance(each, Telling)]
    if len({each.seat for each in choices}) > 1:
        return _chosen_in_secret(choices, before)
    return [revealed_together(tellings)] if len(tellings) > 1 else run


def _gathered(lines: Iterable[LogLine], before: WrittenState) -> Iterator[LogLine]:
    """Says a vote of many players in a few lines. Private lines wait for the end of a run."""
    run: list[LogLine] = []
    waiting: list[LogLine] = []
    for line in (*lines, None):
        if line and _is_private(line):
            waiting.append(line)
        elif line and run and _kind_of_run(line) == _kind_of_run(run[0]):
            run.append(line)
        else:
            yield from (*_as_one(run, before), *waiting)
            run, waiting = [line] if line else [], []


def narrate(scene: Scene, before: Machine, state: WrittenState) -> None:
    """Logs the move that has led from `before` to the state."""
    assert isinstance(before, WrittenState)
    teams, events = state.image.teams, state.events if state.events is not None else []
    if teams and not before.waiting and state.players > 1:
        state.tell("teams", introduction(teams), {"teams": teams})
    narration = _Narration(scene, before, state)
    narration.read()
    lines = _gathered(narration.in_order(), before)
    logged = [event for line in lines for event in events_of(line, state.players)]
    events += logged
    public = [event for event in logged if SPECTATOR in (event["viewers"] or [SPECTATOR])]
    # A label begins with its player's name, which says nothing of a variable that holds them.
    said = " ".join(event["text"].partition(": ")[2] or event["text"] for event in public)
    if text := changes(scene, before, state, said):
        sums_up = len(public) >= LONG_MOVE and ". " in text
        state.tell("values", f"In all: {text}" if sums_up else text, {})
