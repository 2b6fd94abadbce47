"""Reads a game of written rules for bots: what its options say, and what a seat sees."""

from collections.abc import Iterator
from itertools import islice

from rules.engine.reading import MATES, MINE, THEIRS, Meaning, Reader, player_word, whose
from rules.workshop.language.kinds import NUMBER, Type
from rules.workshop.language.outline import ZONE_KINDS
from rules.workshop.linking import Linked, Placed
from rules.workshop.machine import layout, watching
from rules.workshop.machine.answers import find
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.memory import Machine
from rules.workshop.machine.options import said_by
from rules.workshop.machine.watching import Glossary, Watch, Watcher
from rules.workshop.showing.wording import HIDDEN_CARD, HIDDEN_DIE, Wording

# A bot learns each cell of a board by itself, which is hopeless on a larger one.
MOST_CELLS = 64
MOST_WATCHED = 400


def reader_of(linked: Linked, cards: list[str]) -> Watcher:
    glossary, players = _Glossary(linked), linked.image.players
    said = (each for site in linked.program.sites.values() for each in site.said)
    reader = Watcher(players, cards, glossary, any(each.slot.type.kind == "die" for each in said))
    for seat in range(players):
        watches = (each for placed in linked.placed for each in glossary.watches(placed, seat))
        reader.watches[seat] = list(islice(watches, MOST_WATCHED))
        for watch in reader.watches[seat]:
            if watch.holds == watching.AMOUNT:
                watch.sight = reader.sight(watch.name)
            elif watch.holds in (watching.A_ZONE, watching.A_LIST):
                watch.sight = reader.sight(f"size of {watch.name}")
    return reader


class _Glossary(Glossary):
    def __init__(self, linked: Linked) -> None:
        self.linked, self.words, self.sites = linked, Wording(linked), linked.program.sites
        self.players = linked.image.players
        self._types: dict[Watch, Type] = {}

    # Names

    def _whose(self, placed: Placed, seat: int) -> str:
        if placed.owner is None:
            return ""
        teams = self.linked.image.teams
        if placed.part.owner == "Team":
            return MINE if seat in teams[placed.owner] else THEIRS
        return whose(placed.owner, seat, teams)

    def _title(self, placed: Placed, seat: int) -> str:
        return f"{self._whose(placed, seat)} {placed.part.title.lower()}".strip()

    def _place(self, zone: int, seat: int) -> str:
        home = self.words.homes.get(zone)
        return self._title(home, seat) if home else "the box"

    def _word(self, type: Type, word: int, seat: int) -> str:
        """Words any single value but a card or a die, as it is to this seat."""
        if word == NONE:
            return self.words.item(type, word)
        if type.kind == "player":
            return player_word(self.words.fact(word, layout.CODE), seat, self.players)
        if type.kind == "team":
            members = self.linked.image.teams[self.words.fact(word, layout.CODE)]
            return f"{MINE if seat in members else THEIRS} team"
        if type.kind in ("zone", "board"):
            return self._place(word, seat)
        if type.kind == "cell":
            home = self.words.homes[self.words.fact(word, layout.ITS_BOARD)]
            cell = self.words.cell(word).partition(" of ")
            return f"{cell[0]} of {self._title(home, seat)}" if cell[1] else cell[0]
        return self.words.item(type, word)

    # Moves

    def meaning(self, reader: Reader, state: Machine, seat: int, move: int) -> Meaning:
        option, meaning = find(state, seat, move), Meaning()
        site, values = self.sites[state.options[option + layout.SITE]], said_by(state, option)
        said: set[int] = set()
        for piece in site.template:
            if isinstance(piece, str):
                meaning.say(piece)
            elif (type := site.said[piece].slot.type).kind == "card" and values[piece] in said:
                # "Buy {card} for {card.cost}" names one card.
                meaning.add_detail(site.said[piece].column or "it")
            else:
                self._add(reader, meaning, state, seat, type, values[piece])
                said |= {values[piece]} if type.kind == "card" else set()
        return meaning

    def _add(
        self, reader: Reader, meaning: Meaning, m: Machine, seat: int, type: Type, word: int
    ) -> None:
        if word == NONE or type.kind in ("truth", "nothing"):
            meaning.add_word(self.words.item(type, word))
        elif type.kind == "list" and type.item:
            items = items_of(m, word)
            for count, item in enumerate(items[:4]):
                meaning.say(", " if count else "")
                # The number of a move does not say what the dice of a list show.
                if type.item.kind == "die":
                    meaning.add_detail("a die")
                else:
                    self._add(reader, meaning, m, seat, type.item, item)
        elif type.kind == "card":
            place = self._place(m.mem[word + layout.ZONE], seat)
            if m.mem[word + layout.EYES] >> seat & 1:
                design = m.image.rom[m.mem[word] + layout.CODE]
                meaning.add_card(design, reader.cards[design], place)
            else:
                meaning.add_word(f"{HIDDEN_CARD} of {place}")
        elif type.kind == "die":
            if m.mem[word + layout.VALUE + 1] >> seat & 1:
                self._add(reader, meaning, m, seat, type.item or NUMBER, m.mem[word + layout.VALUE])
            else:
                meaning.add_word(HIDDEN_DIE)
        elif type.is_number:
            meaning.add_number(word / layout.DECIMAL if type.kind == "decimal" else float(word))
        elif type.kind == "name":
            reader.add_name(meaning, self.words.name(word))
        elif type.kind in ("zone", "board"):
            meaning.add_word(self._word(type, word, seat))
        else:
            meaning.add_detail(self._word(type, word, seat))

    # Sights

    def watches(self, placed: Placed, seat: int) -> Iterator[Watch]:
        kind, title = placed.part.kind, self._title(placed, seat)
        weight = 1.0
        if (side := self._whose(placed, seat)) in (MATES, THEIRS):
            teams = self.linked.image.teams
            alike = sum(whose(other, seat, teams) == side for other in range(self.players))
            weight /= len(teams) - 1 if placed.part.owner == "Team" else alike
        if kind in ZONE_KINDS or kind == "grid":
            yield from self._of_zone(placed, seat, title, weight)
        elif kind == "dice":
            shows = (placed.type.item and placed.type.item.item) or NUMBER
            for die in placed.records:
                watch = Watch(watching.ONE_OF, die + layout.VALUE, title, weight)
                watch.eyes, self._types[watch] = die + layout.VALUE + 1, shows
                yield watch
        elif kind in ("shown", "secret", "pawn") and placed.type.kind != "die":
            watch = self._of_value(placed.address, title, weight, placed.type)
            watch.eyes = placed.address + 1 if kind == "secret" else -1
            yield watch

    def _of_zone(self, placed: Placed, seat: int, title: str, weight: float) -> Iterator[Watch]:
        zone, fact = placed.records[0], self.words.fact
        watch = Watch(watching.A_ZONE, placed.address, title, weight)
        if fact(zone, layout.SEEN_BY) >> seat & 1:
            watch.count_cards(len(self.linked.designs))
        yield watch
        if placed.part.kind == "grid" and (holds := placed.type.item):
            cells = fact(zone, layout.WIDTH) * fact(zone, layout.HEIGHT)
            for place in range(cells if cells <= MOST_CELLS else 0):
                cell = fact(zone, layout.FIRST_CELL) + place * self.linked.image.cell_size
                name = f"{title} {self.words.cell(cell).partition(' of ')[0]}"
                yield self._of_value(cell + layout.CONTENT, name, weight, holds)

    def _of_value(self, address: int, name: str, weight: float, type: Type) -> Watch:
        by_kind = {"card": watching.A_CARD, "list": watching.A_LIST}
        holds = watching.AMOUNT if type.is_number else by_kind.get(type.kind, watching.ONE_OF)
        scale = layout.DECIMAL if type.kind == "decimal" else 1
        watch = Watch(holds, address, name, weight / scale)
        self._types[watch] = type
        return watch

    def value_sight(self, reader: Reader, watch: Watch, seat: int, word: int) -> int:
        if watch.holds != watching.A_CARD:
            return reader.sight(f"{watch.name}: {self._word(self._types[watch], word, seat)}")
        if word == watching.UNSEEN:
            return reader.sight(f"{watch.name}: {HIDDEN_CARD}")
        return reader.card_sight(word, watch.name)

    def prompt_sights(self, reader: Reader, site: int) -> list[int]:
        prompt = self.sites[site]
        numbers = [
            reader.sight(each.name) if each.slot.type.kind in ("number", "truth") else -1
            for each in prompt.said
        ]
        return [reader.sight(f"asked: {prompt.action}"), *numbers]
