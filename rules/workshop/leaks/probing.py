"""Finds rules that keep a secret where a redeal cannot reach it, so that bots would know it.

A random game and a twin of it are played on with the same moves. If they have looked alike to a
seat by the time that it must choose, they must keep the same values. So a finding is never a guess,
though a leak that hardly ever happens may be missed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine.rng import Rng, seeded
from rules.engine.state import NOBODY
from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.workshop.compiler.code import Place, Slot
from rules.workshop.faults import RulesFault
from rules.workshop.language import kinds
from rules.workshop.leaks.blaming import blame
from rules.workshop.leaks.idle import idle_names
from rules.workshop.leaks.moments import Moment
from rules.workshop.leaks.observing import Keeper, Lying, Observer
from rules.workshop.leaks.twins import Cause, Twins, has_secrets
from rules.workshop.linking import Linked
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of, list_of
from rules.workshop.machine.state import WrittenSetup, WrittenState
from rules.workshop.teller import WrittenTeller

# The work for one ruleset, in moves played or compared.
BUDGET = 4000
# A twin is played on for at most so many moves, until its viewer is to choose.
LONGEST_WAIT = 24
# How many twins are made of each opening, and how many real openings show what never varies.
OPENINGS, HONEST_OPENINGS = 4, 40
# A card that a variable has followed through a shuffle is tried so often, for so many moves.
TRIALS, TRIAL_MOVES = 3, 150
MOST_LEAKS = 5


@dataclass(frozen=True)
class Leak:
    problem: Problem
    # The game that shows it, up to the choice at which the secret is kept.
    seed: int
    moves: list[tuple[int, int]]


def linked_of(ruleset: Ruleset, players: int) -> Linked:
    setup = ruleset.prepare(players)
    assert isinstance(setup, WrittenSetup)
    assert isinstance(setup.teller, WrittenTeller)
    return setup.teller.linked


def _shape(value: Any) -> Any:
    """Returns a value with all its cards made alike."""
    if type(value) is Lying:
        return Lying
    return tuple(map(_shape, value)) if type(value) is tuple else value


def where_is(place: Place) -> str:
    source = place.source
    return (
        f'row {source.row} of the sheet "{source.sheet}"' if source.sheet else f"line {place.line}"
    )


def _message(slot: Slot, cause: Cause, marks: bool, choice: Place) -> str:
    name = f'"{slot.name}"' if slot.name.isidentifier() else "This line"
    when = f"the choice in {where_is(choice)}"
    if slot.type == kinds.ANSWERS:
        return (
            f"Secret answers of this together() still wait at {when}, and bots would read them. "
            "Store them all in secret(…) variables, and ask again in a second loop."
        )
    if slot.part and slot.part.kind == "secret":
        return (
            f"Whether the secret {name} is None depends on {cause.value}, and at {when} bots would "
            "know that. Give it a value in every case, or list None among its values."
        )
    if marks:
        return (
            f"{name} marks where a certain card lies, though nobody can see that. At {when} bots "
            "would know it. Look the card up when it is needed, by its name or a column, and "
            "keep no card through a shuffle."
        )
    mend = {
        Cause.CARDS: "Keep the card itself and read it after the choice, or reveal() it first",
        Cause.SECRETS: "Read the secret after the choice, or reveal() it first",
        Cause.ANSWER: "Make the choice an open one",
        Cause.CHANCE: "Draw it after the choice, or say() it",
    }[cause]
    return (
        f"{name} keeps a value that comes from {cause.value}, and at {when} bots would know it. "
        f"{mend}, or keep the value in a shown(…) or secret(…) variable."
    )


class Prober:
    """Searches the random games of one setup for kept secrets."""

    def __init__(self, linked: Linked, rng: Rng) -> None:
        self.linked, self.rng, self.twins = linked, rng, Twins(linked, rng)
        self.teller = self.twins.teller
        # The variables that are reported already, or have proved harmless so many times.
        self.settled: dict[Slot | None, int] = {}

    @cached_property
    def idle(self) -> set[str]:
        return idle_names(self.linked)

    def _kept(self, observer: Observer, state: WrittenState) -> dict[Keeper, Any]:
        """Reads what a game keeps, and counts that work."""
        kept = observer.kept(state)
        items = sum(len(each) for each in kept.values() if type(each) in (list, tuple))
        marks = sum(len(observer.records[owner]) for owner, _, _ in observer.marks)
        self.teller.cost += 0.5 + len(kept) / 32 + items / 8 + marks / 100
        return kept

    def _fixed(self, observer: Observer, opened: Moment) -> set[Keeper]:
        """Returns what is the same in every real opening, such as a list of the unshuffled deck.

        A twin of an opening starts with its decks in another order, and so may differ in those.
        """
        assert opened.last
        kept = self._kept(observer, opened.state)
        fixed = set(kept)
        for _ in range(HONEST_OPENINGS):
            with suppress(RulesFault):
                other = opened.last.then(NOBODY, 0, self.rng.spawn()).state
                values = self._kept(observer, other) if other.waiting else kept
                fixed = {each for each in fixed if values.get(each) == kept[each]}
        return fixed

    def _matters(self, observer: Observer, keeper: Keeper, moment: Moment) -> bool:
        """Whether play changes if a variable holds other cards. Often it is never read again."""
        assert keeper.slot
        other, records, type = moment.copy(), self.linked.card_records, keeper.slot.type
        state = other.state
        word, is_list = state.mem[keeper.at], type.kind == "list"
        shift = 1 + self.rng.below(max(1, len(records) - 1))
        cards = [
            card if card == NONE else records[(records.index(card) + shift) % len(records)]
            for card in (items_of(state, word) if is_list else [word])
        ]
        state.mem[keeper.at] = list_of(state, cards) if is_list else cards[0]
        for _ in range(TRIAL_MOVES):
            seat = moment.state.seat
            options = moment.options(seat)
            option = options[self.rng.below(len(options))]
            try:
                moment, other = moment.then(seat, option), other.then(seat, option)
            except RulesFault:
                return False
            ours, theirs = moment.state, other.state
            if not ours.waiting or not theirs.waiting:
                return (ours.waiting, ours.won, ours.scores()) != (
                    theirs.waiting,
                    theirs.won,
                    theirs.scores(),
                )
            if (
                ours.waiting != theirs.waiting
                or ours.legal_moves(ours.seat) != theirs.legal_moves(ours.seat)
                or list(moment.journal) != list(other.journal)
                or self._numbers(moment) != self._numbers(other)
            ):
                return True
            if observer.value(ours, type, ours.mem[keeper.at]) == observer.value(
                theirs, type, theirs.mem[keeper.at]
            ):
                return False
        return False

    def _numbers(self, moment: Moment) -> list[int]:
        plain = (each for each in self.linked.placed if each.type.kind not in ("card", "list"))
        return [moment.state.mem[each.address] for each in plain if each.part.name not in self.idle]

    def _differences(self, observer: Observer, real: Moment, twin: Moment) -> dict[Keeper, bool]:
        """Returns what keeps different values, each with whether they differ only in cards."""
        ours, theirs = self._kept(observer, real.state), self._kept(observer, twin.state)
        pause = Keeper(None)
        if ours[pause] != theirs[pause]:
            return {} if None in self.settled else {pause: False}
        return {
            keeper: _shape(value) == _shape(theirs[keeper])
            for keeper, value in ours.items()
            if value != theirs[keeper]
            and keeper.slot
            and self.settled.get(keeper.slot, 0) < TRIALS
            and keeper.slot.name not in self.idle
        }

    def _problems(
        self, cause: Cause, real: Sequence[Moment], twin: Sequence[Moment], viewer: int
    ) -> Iterator[Problem]:
        observer = self.twins.observer(viewer)
        if twin[-1].state.waiting != real[-1].state.waiting:
            return
        found = self._differences(observer, real[-1], twin[-1])
        for pair in zip(real, twin, strict=True) if found else ():
            self.teller.count_look()
            if not observer.alike(*pair):
                return
        if found and real[0].seat == NOBODY and twin[0].index_of:
            ours, theirs = (self._kept(observer, game[0].state) for game in (real, twin))
            fixed = self._fixed(observer, real[0])
            # Such a twin is no game that could come about.
            if any(ours[each] != theirs.get(each) for each in fixed):
                if len(real) == 1:
                    self.settled |= {each.slot: TRIALS for each in fixed & found.keys()}
                return
        pause = observer.pause(real[-1].state)
        for keeper, only_cards in found.items():
            slot = keeper.slot
            if self.settled.get(slot, 0) >= TRIALS:
                continue
            if slot is None:
                yield _pause_problem(cause, pause, observer.pause(twin[-1].state))
            elif only_cards and slot.part and not self._matters(observer, keeper, real[-1]):
                self.settled[slot] = self.settled.get(slot, 0) + 1
                continue
            else:
                place = blame(self.linked, slot, keeper.at, real, twin) or pause[0]
                on_cards = bool(slot.part and slot.part.owner == "Card") and cause == Cause.CHANCE
                marks = on_cards or (only_cards and cause in (Cause.CARDS, Cause.CHANCE))
                yield place.source.problem(place.line, _message(slot, cause, marks, pause[0]))
            self.settled[slot] = TRIALS

    def _wait(self, game: Sequence[Moment], at: int) -> tuple[Sequence[Moment], int] | None:
        """Picks a seat that is soon to choose. Returns the moves from `at` until then, and it."""
        waits: dict[int, int] = {}
        for end, moment in enumerate(game[at : at + LONGEST_WAIT], at + 1):
            for seat in moment.state.to_move():
                waits.setdefault(seat, end)
            if len(waits) == moment.state.players:
                break
        if not waits:
            return None
        # A twin seldom keeps step for long, so the next few to choose are picked most often.
        seats = list(waits)
        seat = seats[self.rng.below(len(seats) if self.rng.below(2) else min(2, len(seats)))]
        return game[at : waits[seat]], seat

    def leaks(self, budget: float) -> Iterator[Leak]:
        """Yields one leak for each variable at fault, until the budget is spent."""
        teller, often = self.teller, max(2, round(budget / 1000))
        while teller.cost < budget:
            seed = self.rng.below(1_000_000)
            game = self.twins.game(seed, budget / 5)
            starts = [at for at in range(2, len(game)) if self.twins.worth_a_look(game[at], often)]
            self.rng.shuffle(starts)
            for at in [1] * OPENINGS + starts:
                if teller.cost >= budget or not (wait := self._wait(game, at)):
                    continue
                real, viewer = wait
                for cause, twin in self.twins.of(real, viewer):
                    for problem in self._problems(cause, real, twin, viewer):
                        yield Leak(problem, seed, real[-1].moves())
            teller.count_look()


def _pause_problem(cause: Cause, ours: Sequence[Place], theirs: Sequence[Place]) -> Problem:
    pairs = zip(reversed(ours), reversed(theirs), strict=False)
    one, other = next((pair for pair in pairs if pair[0] != pair[1]), (ours[0], theirs[0]))
    one, other = sorted((one, other), key=lambda place: place.line)
    message = (
        f"Whether a player is asked here or in {where_is(other)} depends on {cause.value}. They "
        "cannot tell which, but a bot would. Ask in one place, and look at the secret afterwards."
    )
    return one.source.problem(one.line, message)


def leaks(ruleset: Ruleset) -> list[Problem]:
    """Returns the lines that tell bots a secret. It is seeded, and ignores faults in play."""
    # Two players wait least for each other. A third is needed for what passes between two others.
    counts = ruleset.player_counts()
    tried = sorted({min(counts, key=lambda count: abs(count - each)) for each in (2, 3) if counts})
    found: dict[str, Problem] = {}
    for players in tried:
        if has_secrets(linked := linked_of(ruleset, players)):
            for leak in Prober(linked, seeded(0)).leaks(BUDGET / len(tried)):
                found.setdefault(leak.problem.where, leak.problem)
    return sorted(found.values(), key=lambda each: (each.sheet, each.row, each.line))[:MOST_LEAKS]
