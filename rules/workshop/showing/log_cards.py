"""The log's lines about cards that move, turn over or are revealed."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from rules.engine.state import who
from rules.engine.words import listed, some
from rules.workshop.machine import layout
from rules.workshop.machine.layout import EVERYONE
from rules.workshop.showing.log_lines import LogLine, Plain, full_stop, seats_in, tallied
from rules.workshop.showing.sight import Scene

# More cards than this are only counted, unless they are news to the reader.
MOST_REPEATED = 6


@dataclass(slots=True)
class Mention:
    """A card in a label or a `say`. It is named to those who see it before losing track of it."""

    knowers: int
    following: int = EVERYONE


@dataclass(slots=True)
class Moved:
    """A card in a line of the log, with the viewers who may read its name."""

    card: int
    knowers: int
    # Those who did not know it before.
    learners: int
    # Its mention in the label that has said all this already.
    said: Mention | None = None

    def told(self, eye: int) -> bool:
        return bool(self.said and self.said.knowers & eye)


def noun_of(scene: Scene, zone: int) -> str:
    """Says "card" or "tile" by what a zone starts with, since a piece's shape may be secret."""
    home = scene.words.homes.get(zone)
    stock = home.part.given.get("stock") if home else None
    return scene.noun(stock.sheet if stock else "")


def seat_of(scene: Scene, zone: int) -> int | None:
    home = scene.words.homes.get(zone)
    return home.owner if home and home.part.owner == "Player" else None


@dataclass
class Movement(LogLine):
    """Cards that go from one zone to another, or to a cell."""

    kind = "cards"
    scene: Scene
    source: int
    zone: int
    place: int
    how: int
    cards: list[Moved] = field(default_factory=list)
    # The seat whose label just before began with "Draw".
    drawer: int | None = None

    def masks(self) -> Iterable[int]:
        for each in self.cards:
            yield from (each.knowers, each.learners, each.said.knowers if each.said else 0)

    def _things(self, cards: list[Moved], eye: int) -> str:
        noun = noun_of(self.scene, self.source)
        known = [each for each in cards if each.knowers & eye]
        if not known or (len(cards) > MOST_REPEATED and not any(c.learners & eye for c in known)):
            return some(len(cards), noun)
        if self.scene.kind(self.source) == layout.HAND:
            # A hand's own order would tell what was drawn last.
            known.sort(key=lambda each: each.card)
        others = [some(len(cards) - len(known), f"hidden {noun}")] * (len(cards) > len(known))
        return tallied([self.scene.words.card(each.card) for each in known], *others)

    @property
    def is_draw(self) -> bool:
        scene, seat = self.scene, seat_of(self.scene, self.zone)
        return (
            seat is not None
            and scene.kind(self.zone) == layout.HAND
            and scene.kind(self.source) in (layout.PILE, layout.BAG)
            and seat_of(scene, self.source) in (None, seat)
            and self.source != scene.linked.box
        )

    def origin(self) -> str:
        """Says where a card is drawn from, unless that is the only face-down pile with a stock."""
        scene, home = self.scene, self.scene.words.homes[self.source]
        decks = [
            part
            for part in scene.linked.program.unit.outline.parts
            if part.kind in ("pile", "bag")
            and part.given.get("stock")
            and not part.given["face_up"]
        ]
        own = [part for part in decks if part.owner == "Player"] or decks
        return "" if own == [home.part] else f" from {scene.words.zone(self.source)}"

    def text(self, eye: int) -> str:
        if not (cards := [each for each in self.cards if not each.told(eye)]):
            return ""
        words, things, seat = (
            self.scene.words,
            self._things(cards, eye),
            seat_of(self.scene, self.zone),
        )
        if self.is_draw and seat is not None:
            repeats = seat == self.drawer and len(cards) == 1 and not cards[0].knowers & eye
            return "" if repeats else f"{who(seat)} draws {things}{self.origin()}."
        to = words.zone(self.zone) if self.place == self.zone else words.cell(self.place)
        under = self.how & layout.UNDER and self.scene.kind(self.zone) == layout.PILE
        origin = "" if self.source == self.zone else f" from {words.zone(self.source)}"
        verb = "go" if len(cards) > 1 else "goes"
        down = ", face down" if self.how & layout.FACE_DOWN else ""
        return full_stop(
            f"{things} {verb}{origin} to {'the bottom of ' if under else ''}{to}{down}"
        )

    def pattern(self) -> Hashable:
        """Is equal for movements that differ only in whose zones they are between."""
        ends = [
            zone if seat_of(self.scene, zone) is None else self.scene.words.homes[zone].part.name
            for zone in (self.source, self.place)
        ]
        passed = seat_of(self.scene, self.source) != seat_of(self.scene, self.place)
        return *ends, passed, self.how, len(self.cards)


def _for_each_player(movements: list[Movement]) -> Iterator[LogLine]:
    """Says in one line what all players do alike, and then to each what they get."""
    first = movements[0]
    scene, words = first.scene, first.scene.words
    things = some(len(first.cards), noun_of(scene, first.source))
    source, zone = (
        words.zone(each)
        if seat_of(scene, each) is None
        else f"each player's {words.homes[each].part.title.lower()}"
        for each in (first.source, first.zone)
    )
    giver, taker = (seat_of(scene, each) for each in (first.source, first.zone))
    if first.is_draw:
        text = f"Each player draws {things}{first.origin() if giver is None else ''}"
    elif None not in (giver, taker) and giver != taker:
        text = f"Each player passes on {things}"
    else:
        text = f"{things} {'go' if len(first.cards) > 1 else 'goes'} from {source} to {zone}"
    yield Plain("cards", full_stop(text))
    for movement in movements:
        seat, viewers = seat_of(scene, movement.zone), words.fact(movement.zone, layout.SEEN_BY)
        if seat is not None and scene.kind(movement.zone) == layout.HAND:
            names = tallied(list(map(words.card, sorted(each.card for each in movement.cards))))
            yield Plain("cards", full_stop(f"{who(seat)} gets {names}"), viewers)


def condensed(movements: list[Movement], players: int) -> Iterator[LogLine]:
    """Words movements that follow each other."""
    alike: dict[Hashable, list[Movement]] = {}
    for movement in movements:
        alike.setdefault(movement.pattern(), []).append(movement)
    for movement in movements:
        scene, family = movement.scene, alike[movement.pattern()]
        end = "source" if seat_of(scene, movement.place) is None else "zone"
        seats = {seat_of(scene, getattr(each, end)) for each in family} - {None}
        if (
            not 1 < players == len(family) == len(seats)
            or scene.words.fact(movement.zone, layout.SEEN_BY) == EVERYONE
            or any(card.said for each in family for card in each.cards)
        ):
            yield movement
        elif movement is family[0]:
            yield from _for_each_player(family)


@dataclass
class Flips(LogLine):
    kind = "cards"
    scene: Scene
    down: bool
    cards: list[Moved] = field(default_factory=list)

    def masks(self) -> Iterable[int]:
        return [each.said.knowers for each in self.cards if each.said]

    def text(self, eye: int) -> str:
        names = [self.scene.words.card(each.card) for each in self.cards if not each.told(eye)]
        verb, side = "are" if len(names) > 1 else "is", "down" if self.down else "up"
        return full_stop(f"{tallied(names)} {verb} turned face {side}") if names else ""


def shown_to(viewers: int, players: int) -> str:
    if viewers == EVERYONE:
        return "revealed"
    return f"shown to {listed([who(seat) for seat in seats_in(viewers, players)], 'and')}"


@dataclass
class Showing(LogLine):
    """Cards of one zone that are revealed. Nobody else learns that they were."""

    kind = "show"
    scene: Scene
    zone: int
    viewers: int
    cards: list[int] = field(default_factory=list)

    def masks(self) -> Iterable[int]:
        return [self.viewers]

    def text(self, eye: int) -> str:
        if not self.viewers & eye:
            return ""
        # In the sheet's order, since a hand's own would tell what was drawn last.
        words, cards = self.scene.words, sorted(set(self.cards))
        how = shown_to(self.viewers, self.scene.linked.image.players)
        verb = f"{'are' if cards[1:] else 'is'} {how}"
        names = tallied([words.card(card) for card in cards])
        return full_stop(f"{names}, in {words.zone(self.zone)}, {verb}")
