"""Free Table's state. Anyone may act at any time: `seat` only shows whose turn it is."""

from collections import defaultdict
from itertools import islice
from typing import Any

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, SPECTATOR, Setup, State, who
from rules.engine.words import some
from rules.games.free_table import rights, wording
from rules.games.free_table.equipment import Equipment, Lying
from rules.games.free_table.moves import FIRST_VERBS, STEPS, Verb, number, read
from rules.games.free_table.views import view_of

DRAWN, PLAYED, DISCARDED = range(3)
MAX_NAMED = 8


class FreeState(State):
    def __init__(self, equipment: Equipment, rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(equipment.players, equipment.turn_limit, rng, events)
        self.equipment = equipment
        # By zone, with the top card last.
        self.cards: list[list[Lying]] = [[] for _ in equipment.zones]
        self.shuffles = [0] * len(equipment.zones)
        # Who is searching which pile. Until they stop it is not to be touched, lest they learn
        # what somebody draws.
        self.searchers: dict[int, int] = {}
        self.last_handle = 0
        self.counts = [counter.start for counter in equipment.counters]
        self.faces = [len(die.faces) - 1 for die in equipment.dice]
        self.rolls = [0] * len(equipment.dice)
        self.won: list[int] = []
        # Counts for each card design. They are statistics, and not part of the position.
        self.tally: dict[tuple[int, int], int] = {}

    def deal(self) -> None:
        for index, design in enumerate(self.equipment.designs):
            self.cards[design.deck] += [Lying(index)] * design.row.copies
        for pile in self.cards:
            self.rng.shuffle(pile)
        self.tell("start", f"The cards are shuffled. {who(0)} has the first turn.", {})
        self._deal(0, self.equipment.hand_size)

    # Who may do what

    def to_move(self) -> list[int]:
        return [] if self.seat == NOBODY else list(range(self.players))

    def legal_moves(self, seat: int) -> list[int]:
        return [move for verb in FIRST_VERBS for move in rights.legal(self, seat, verb)]

    def listed_moves(self, seat: int) -> list[int]:
        return [move for verb in FIRST_VERBS for move in islice(rights.legal(self, seat, verb), 1)]

    def why_not(self, seat: int, move: int) -> str:
        return rights.why_not(self, seat, read(move))

    def allows(self, seat: int, move: int) -> bool:
        return not self.why_not(seat, move)

    def asks_anew(self, seat: int, before: State) -> bool:
        return False

    def find(self, handle: int, seat: int) -> tuple[int, int] | None:
        """Returns the zone and the index of a card that this seat may touch."""
        for source, cards in enumerate(self.cards if handle else ()):
            for index, card in enumerate(cards):
                if card.handle == handle and self.equipment.zones[source].lets_touch(card, seat):
                    return source, index
        return None

    def seats_in(self, bits: int) -> list[int]:
        return [seat for seat in range(self.players) if bits >> seat & 1]

    # Playing

    def apply(self, seat: int, move: int) -> None:
        verb, what, to, how = read(move)[:4]
        match verb:
            case Verb.MOVE:
                source, index = self.find(what, seat) or (0, 0)
                self._carry(seat, source, [self.cards[source].pop(index)], to, bool(how))
            case Verb.FLIP:
                self._flip(seat, *(self.find(what, seat) or (0, 0)))
            case Verb.DRAW:
                self._carry(seat, what, [self.cards[what].pop()], to, bool(how))
            case Verb.GATHER:
                cards, self.cards[what] = self.cards[what], []
                self._carry(seat, what, cards, to, bool(how))
                if self.equipment.zones[to].kind == "closed" and not how:
                    self._shuffle(to)
                    self._say(seat, "shuffle", f"shuffles {self._place(to, seat)}")
            case Verb.TAKE:
                index = [card.design for card in self.cards[what]].index(how)
                self._carry(seat, what, [self.cards[what].pop(index)], to, False)
            case Verb.DEAL:
                dealt = some(min(to * self.players, len(self.cards[what])), "card")
                self._say(seat, "deal", f"deals {dealt} from {self._place(what, seat)}")
                self._deal(what, to)
            case Verb.SHUFFLE:
                self._shuffle(what)
                self._say(seat, "shuffle", f"shuffles {self._place(what, seat)}")
            case Verb.SEARCH:
                self.searchers[what] = seat
                self._say(seat, "search", f"searches {self._place(what, seat)}")
            case Verb.STOP:
                del self.searchers[what]
                self._shuffle(what)
                pile = self._place(what, seat)
                self._say(seat, "shuffle", f"ends the search of {pile}, and shuffles it")
            case Verb.ROLL:
                self._roll(seat, [what] if what < len(self.faces) else list(range(len(self.faces))))
            case Verb.COUNT:
                self._count(seat, what, STEPS[to])
            case Verb.END_TURN:
                whose = "their" if seat == self.seat else f"{who(self.seat)}'s"
                self._say(seat, "turn", f"ends {whose} turn")
                self.end_turn((self.seat + 1) % self.players)
            case Verb.DECLARE:
                self.won = self.seats_in(what)
                self._say(seat, "result", f"declares that {wording.winners(self.won)}")
                self.end_turn(NOBODY)

    def _say(self, seat: int, kind: str, deed: str) -> None:
        self.tell(kind, f"{who(seat)} {deed}.", {"seat": seat})

    def _place(self, zone: int, seat: int) -> str:
        return wording.place(self.equipment.zones[zone], seat)

    def _names(self, cards: list[Lying]) -> str:
        if len(cards) > MAX_NAMED:
            return some(len(cards), "card")
        return ", ".join(self.equipment.designs[card.design].row.name for card in cards)

    def _shuffle(self, pile: int) -> None:
        self.rng.shuffle(self.cards[pile])
        self.shuffles[pile] += 1

    def _lay(self, card: Lying, source: int, to: int, under: bool) -> Lying:
        start, end = self.equipment.zones[source].kind, self.equipment.zones[to].kind
        self.last_handle += 1
        up = end == "open" or (end == "row" and not under)
        laid = Lying(card.design, 0 if end == "closed" else self.last_handle, up)
        self.cards[to].insert(0 if under and end == "closed" else len(self.cards[to]), laid)
        if start in ("closed", "open") and end in ("hand", "row"):
            self._note(card, DRAWN)
        elif start == "hand" and end in ("row", "open"):
            self._note(card, PLAYED if end == "row" else DISCARDED)
        return laid

    def _note(self, card: Lying, what: int) -> None:
        self.tally[card.design, what] = self.tally.get((card.design, what), 0) + 1

    def _carry(self, seat: int, source: int, cards: list[Lying], to: int, under: bool) -> None:
        laid = [self._lay(card, source, to, under) for card in cards]
        if self.events is None:
            return
        start, end = self.equipment.zones[source], self.equipment.zones[to]
        told: defaultdict[str, list[int]] = defaultdict(list)
        for viewer in (*range(self.players), SPECTATOR):
            seen = self.searchers.get(source) == viewer or all(
                start.shows(before, viewer) or end.shows(after, viewer)
                for before, after in zip(cards, laid, strict=True)
            )
            told[self._names(cards) if seen else some(len(cards), "card")].append(viewer)
        for what, viewers in told.items():
            text = wording.carried(seat, what, start, end, under)
            self.tell("move", text, {"seat": seat}, viewers if len(told) > 1 else None)

    def _deal(self, pile: int, count: int) -> None:
        hands: defaultdict[int, list[Lying]] = defaultdict(list)
        for turn in range(min(count * self.players, len(self.cards[pile]))):
            seat, card = (self.seat + turn) % self.players, self.cards[pile].pop()
            hands[seat].append(self._lay(card, pile, self.equipment.hands[seat], False))
        for seat, cards in hands.items():
            self.tell("dealt", f"{who(seat)} is dealt {self._names(cards)}.", {}, [seat])

    def _flip(self, seat: int, zone: int, index: int) -> None:
        card = self.cards[zone][index]
        self.last_handle += 1
        self.cards[zone][index] = Lying(card.design, self.last_handle, not card.up)
        side = "down" if card.up else "up"
        self._say(seat, "flip", f"turns {self._names([card])} face {side}")

    def _roll(self, seat: int, dice: list[int]) -> None:
        results = []
        for index in dice:
            die = self.equipment.dice[index]
            self.faces[index] = self.rng.below(len(die.faces))
            self.rolls[index] += 1
            results.append(f"{die.faces[self.faces[index]]} ({die.name})")
        rolled = [[index, self.faces[index]] for index in dice]
        self.tell("roll", f"{who(seat)} rolls {', '.join(results)}.", {"rolled": rolled})

    def _count(self, seat: int, index: int, step: int) -> None:
        counter = self.equipment.counters[index]
        self.counts[index] += step
        owner = counter.owner
        whose = "" if owner is None else "their " if owner == seat else f"{who(owner)}'s "
        change = f"by {abs(step)}, to {self.counts[index]}"
        self._say(
            seat, "count", f"{'raises' if step > 0 else 'lowers'} {whose}{counter.name} {change}"
        )

    # The end

    def winners(self) -> list[int]:
        return self.won

    def scores(self) -> list[float] | None:
        return [float(self.counts[index]) for index in self.equipment.scores] or None

    def metrics(self) -> list[float]:
        counts = self.card_counts().values()
        return [float(sum(each[what] for each in counts)) for what in (DRAWN, PLAYED)]

    def card_counts(self) -> dict[str, list[int]]:
        return {
            design.key: [self.tally.get((index, what), 0) for what in (DRAWN, PLAYED, DISCARDED)]
            for index, design in enumerate(self.equipment.designs)
        }

    # What a viewer is told

    def view(self, viewer: int) -> dict[str, Any]:
        return view_of(self, viewer)

    def decision(self, seat: int) -> str:
        return "Since their last action"

    def label(self, seat: int, move: int) -> str:
        return wording.label(self, seat, read(move))

    def move_details(self, seat: int, move: int) -> dict[str, Any]:
        return {"verb": Verb(read(move).verb).name.lower()}

    def example_move(self, seat: int, rng: Rng) -> int:
        """Draw a card, lay one out, and end the turn."""
        hand, zones = self.equipment.hands[seat], self.equipment.zones
        rows = [
            n for n, zone in enumerate(zones) if zone.kind == "row" and zone.owner in (None, seat)
        ]
        if rows and not self.cards[rows[-1]]:
            if len(self.cards[hand]) <= self.equipment.hand_size and self.cards[0]:
                return number(Verb.DRAW, 0, hand)
            if self.cards[hand]:
                return number(Verb.MOVE, self.cards[hand][0].handle, rows[-1])
        return number(Verb.END_TURN, self.turns)

    # Copies, with which an undo finds out whether a secret was shown

    def clone(self) -> "FreeState":
        twin = FreeState(self.equipment, self.rng.clone(), None)
        twin.copy_progress(self)
        twin.cards = [cards.copy() for cards in self.cards]
        for name in ("shuffles", "searchers", "counts", "faces", "rolls", "won", "tally"):
            setattr(twin, name, getattr(self, name).copy())
        twin.last_handle = self.last_handle
        return twin

    def estimate(self, seat: int) -> float:
        return float(self.counts[self.equipment.scores[seat]]) if self.equipment.scores else 0.0

    def shuffle_hidden(self, viewer: int, rng: Rng) -> None:
        """Swaps the hidden cards within each deck. Those of a pile being searched stay in it."""
        groups: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for source, zone in enumerate(self.equipment.zones):
            apart = source if self.searchers.get(source) == viewer else -1
            for index, card in enumerate(self.cards[source]):
                if not zone.shows(card, viewer):
                    groups[apart, self.equipment.designs[card.design].deck].append((source, index))
        for places in groups.values():
            designs = sorted(self.cards[source][index].design for source, index in places)
            rng.shuffle(designs)
            for (source, index), design in zip(places, designs, strict=True):
                self.cards[source][index] = self.cards[source][index]._replace(design=design)

    def snapshot(self) -> Any:
        searches = sorted(self.searchers.items())
        open_facts = [self.shuffles, searches, self.counts, self.faces, self.rolls, self.won]
        return [self.cards, self.last_handle, *open_facts]

    def pieces(self) -> list[str]:
        return [self.equipment.designs[card.design].key for cards in self.cards for card in cards]


class FreeSetup(Setup):
    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> FreeState:
        state = FreeState(self.equipment, rng, events)
        state.deal()
        return state
