"""Makes twins of a random game: games that differ from it only in what one seat never saw."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache

from rules.engine.rng import BOT_STREAM, Rng, seeded
from rules.engine.state import NOBODY
from rules.workshop.faults import RulesFault
from rules.workshop.inspecting import cards_in
from rules.workshop.language import kinds
from rules.workshop.leaks.moments import Listener, Moment
from rules.workshop.leaks.observing import Observer
from rules.workshop.linking import Linked
from rules.workshop.machine import layout, ops
from rules.workshop.machine.layout import EVERYONE, NONE
from rules.workshop.machine.memory import fact
from rules.workshop.machine.options import said_by
from rules.workshop.machine.relisting import relist


class Cause(Enum):
    """What a twin differs in."""

    CARDS = "a hidden card"
    SECRETS = "a secret"
    ANSWER = "a secret choice"
    CHANCE = "chance that nobody sees"


def has_secrets(linked: Linked) -> bool:
    """Whether anything in these rules could be hidden from anybody."""
    program, image = linked.program, linked.image
    hiding = (
        ops.PICK,
        ops.SHUFFLED,
        ops.SHUFFLE,
        ops.FLIP,
        ops.MOVE_CARD + layout.FACE_DOWN,
        ops.LAY_CARD + layout.FACE_DOWN,
    )
    zones = (each.records[0] for each in linked.placed if each.type.kind == "zone" and each.records)
    return (
        any(each.op in hiding for each, _ in program.instructions)
        or any(site.choice and site.choice.secret for site in program.sites.values())
        or any(
            each.part.kind == "secret" or each.part.given.get("secret") for each in linked.placed
        )
        or any(image.rom[image.mem[zone] + layout.SEEN_BY] != EVERYONE for zone in zones)
    )


class Twins:
    """Plays random games of one setup, and makes their twins. All its chance comes from `rng`."""

    def __init__(self, linked: Linked, rng: Rng) -> None:
        self.linked, self.rng, self.teller = linked, rng, Listener(linked)
        self.observer = cache(lambda viewer: Observer(linked, viewer))
        self._met: Counter[Hashable] = Counter()

    def game(self, seed: int, most_cost: float) -> list[Moment]:
        """Plays from before the opening until the game ends, has a fault or has cost so much."""
        moment, chooser = Moment.unopened(self.teller, seeded(seed)), seeded(seed, 0, BOT_STREAM)
        game, seat, option, end = [moment], NOBODY, 0, self.teller.cost + most_cost
        with suppress(RulesFault):
            while True:
                game.append(moment := moment.then(seat, option))
                # Each follows from the last, so working them out in order needs no deep recursion.
                if not (moment.sightings and moment.state.waiting and self.teller.cost < end):
                    break
                seats = moment.state.to_move()
                options = moment.options(seat := seats[chooser.below(len(seats))])
                option = options[chooser.below(len(options))]
        return game

    def worth_a_look(self, moment: Moment, often: int) -> bool:
        """Whether to look at this move. Rare ones, such as a card's effect, must not be missed."""
        last = moment.last
        assert last
        site = last.state.options[moment.option + layout.SITE] if last.state.waiting else 0
        cards = [each[1] for each in moment.sightings.entries[:2] if each[4]]
        keys: list[Hashable] = [(site, moment.state.listing, moment.state.sp, len(moment.story))]
        if self.linked.program.cell_facts:
            designs = self.linked.design_of
            keys += [(site, designs[card]) for card in cards]
        fewest = min(self._met[key] for key in keys)
        self._met.update(keys)
        return self.rng.below(fewest + 1) < often

    # What differs

    def other_cards(self, start: Moment, later: Sequence[Moment], viewer: int) -> Moment | None:
        """Deals anew the cards that the viewer has not seen since they were shuffled together."""
        eye, image, classes = 1 << viewer, self.linked.image, dict[Hashable, list[int]]()
        # Nothing is shuffled before the opening, so there the cards start in another order.
        shuffles = (later[0] if later and not start.state.waiting else start).sightings.shuffles
        seen = {
            card for each in later for card, eyes in each.sightings.sighted.items() if eyes & eye
        }
        backs, seers = self.observer(viewer).backs, start.sightings.seers
        homes = start.sightings.cards.where if not start.state.waiting else shuffles
        for card, shuffle in enumerate(shuffles):
            if shuffle and not seers[card] & eye and card not in seen:
                classes.setdefault((shuffle, homes[card], backs[card]), []).append(card)
        faces: dict[int, int] = {}
        for cards in classes.values():
            if len(cards) > 1:
                self.rng.shuffle(numbers := cards.copy())
                faces.update(zip(cards, numbers, strict=True))
        self.teller.cost += image.cards / 40
        return self._with_faces(start, faces) if faces else None

    def _with_faces(self, start: Moment, faces: dict[int, int]) -> Moment:
        twin, records, facts = start.copy(), self.linked.card_records, self.linked.facts_of
        mem = twin.state.mem
        for card, number in faces.items():
            mem[records[card]] = facts[number]
        twin.index_of = {number: card for card, number in faces.items()}
        return twin

    def other_secrets(self, start: Moment, viewer: int) -> Moment | None:
        """Draws anew the secret variables and dice that the viewer does not see."""
        redealer = self.teller.redealer
        if not (redealer.secrets and start.state.waiting):
            return None
        twin = start.copy()
        redealer.guess_secrets(twin.state, viewer, self.rng)
        # Whether a secret is set may be known by how the game has gone.
        for address, _, _ in redealer.secrets:
            if NONE in (start.state.mem[address], twin.state.mem[address]):
                twin.state.mem[address] = start.state.mem[address]
        return twin

    def _same_deal(self, start: Moment, opened: Moment, rng: Rng) -> Moment | None:
        """Returns a start from which another generator deals the very cards of this opening."""
        other, homes = start.then(NOBODY, 0, rng).state, start.sightings.cards.where
        faces: dict[int, int] = {}
        for zone in start.sightings.cards.held:
            ours, theirs = (
                [fact(state, card, layout.NUMBER) for card in cards_in(state, zone)]
                for state in (opened.state, other)
            )
            if [homes[card] for card in ours] != [homes[card] for card in theirs]:
                return None
            faces.update(zip(theirs, ours, strict=True))
        # The order of cards that start in sight is no matter of luck.
        eyes = start.sightings.cards.eyes
        if any(card != number and eyes[card] for card, number in faces.items()):
            return None
        return self._with_faces(start, faces)

    def _is_private(self, moment: Moment, seat: int, option: int, viewer: int) -> bool:
        """Whether the viewer cannot tell this option of another seat from some others."""
        if seat == viewer:
            return False
        state, site = moment.state, moment.site(option)
        values = zip(site.said, said_by(state, option), strict=True)
        return moment.choice(seat).secret or any(
            said.slot.type == kinds.CARD
            and card != NONE
            and not state.mem[card + layout.EYES] >> viewer & 1
            and fact(state, state.mem[card + layout.ZONE], layout.KIND) == layout.HAND
            for said, card in values
        )

    # Playing on

    def _same_option(self, twin: Moment, real: Moment, viewer: int) -> int | None:
        """Finds the option in a twin that stands for the one which led to the real moment."""
        last, seat = real.last, real.seat
        assert last
        if seat == NOBODY:
            return 0
        ours, options, theirs = last.state.options, twin.options(seat), twin.state.options
        for at in options:
            if theirs[at + layout.MOVE_ID] == ours[real.option + layout.MOVE_ID]:
                return at

        def cards(moment: Moment, at: int) -> list[int]:
            values = zip(moment.site(at).said, said_by(moment.state, at), strict=True)
            return [word for said, word in values if said.slot.type == kinds.CARD or not said.name]

        site, named = last.site(real.option), cards(last, real.option)
        alike = [at for at in options if twin.site(at) is site and cards(twin, at) == named]
        said = said_by(last.state, real.option)
        alike.sort(key=lambda at: said_by(twin.state, at) != said)
        if alike and (len(alike) == 1 or said_by(twin.state, alike[0]) == said):
            return alike[0]
        if options and self._is_private(last, seat, real.option, viewer):
            return options[self.rng.below(len(options))]
        return None

    def _played_on(self, twin: Moment, later: Sequence[Moment], viewer: int) -> list[Moment] | None:
        played = []
        for real in later:
            assert real.last
            if (option := self._same_option(twin, real, viewer)) is None:
                return None
            played.append(twin := twin.then(real.seat, option, real.last.state.rng))
        return played

    def _redealt(self, cause: Cause, later: Sequence[Moment], viewer: int) -> list[Moment] | None:
        # It parts from the real game before the first pick, since a redeal would guess the picks.
        start, count = later[0].last, len(later)
        while start and start.is_picking():
            later = [start, *later]
            start = start.last
        assert start
        cards = cause == Cause.CARDS
        twin = (
            self.other_cards(start, later, viewer) if cards else self.other_secrets(start, viewer)
        )
        if not (twin and relist(twin.state, start.state, viewer, self.rng)):
            return None
        played = self._played_on(twin, later, viewer) or []
        picks = zip(later[:-count], played, strict=False)
        return (
            played[-count:] if all(self.observer(viewer).alike(*pair) for pair in picks) else None
        )

    def _twin(self, cause: Cause, later: Sequence[Moment], viewer: int) -> list[Moment] | None:
        first, start = later[0], later[0].last
        assert start
        if cause in (Cause.CARDS, Cause.SECRETS):
            return self._redealt(cause, later, viewer)
        if cause == Cause.ANSWER:
            if first.seat == NOBODY or not self._is_private(
                start, first.seat, first.option, viewer
            ):
                return None
            others = [at for at in start.options(first.seat) if at != first.option]
            twin = start.then(first.seat, others[self.rng.below(len(others))]) if others else None
        elif first.state.rng.counter != start.state.rng.counter:
            rng = self.rng.spawn()
            same = self._same_deal(start, first, rng) if first.seat == NOBODY else None
            twin = (same or start).then(first.seat, first.option, rng)
        else:
            return None
        if twin is None or (rest := self._played_on(twin, later[1:], viewer)) is None:
            return None
        return [twin, *rest]

    def of(
        self, later: Sequence[Moment], viewer: int, causes: Sequence[Cause] = tuple(Cause)
    ) -> Iterator[tuple[Cause, list[Moment]]]:
        """Yields twins of some moves in a row. The viewer may well be able to tell them apart."""
        for cause in causes:
            try:
                twin = self._twin(cause, later, viewer)
            except RulesFault:
                # The twin may be a game that could never have come about.
                continue
            if twin:
                yield cause, twin
