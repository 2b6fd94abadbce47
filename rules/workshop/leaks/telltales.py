"""Finds lines of written rules that give a hidden card away to the players themselves."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from rules.engine.rng import Rng, seeded
from rules.problems import Problem
from rules.workshop.compiler.code import Place, Site
from rules.workshop.faults import RulesFault
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.leaks.moments import Moment
from rules.workshop.leaks.observing import Observer, member
from rules.workshop.leaks.probing import Leak, where_is
from rules.workshop.leaks.twins import Cause, Twins, has_secrets
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.layout import EVERYONE, NONE
from rules.workshop.machine.memory import Line, fact
from rules.workshop.machine.options import said_by
from rules.workshop.machine.relisting import relist

Wanted = Callable[[Moment], bool]
HIDDEN = (Cause.CARDS, Cause.SECRETS)
OPENINGS = 4
# How many reactions in a row are declined, and how many of a menu's buttons are tried for that.
DECLINES, BUTTONS = 4, 3
# A value is taken for a column once it has equalled that of a hidden card in so many twins.
PROOFS = 8
# The work of the search for remarks, in moves played or compared.
REMARKS_BUDGET = 2000


def _at(place: Place, message: str) -> Problem:
    return place.source.problem(place.line, message)


class Telltales:
    """Searches random games of one setup in one of three ways: `options`, `asking` or `log`."""

    def __init__(self, linked: Linked, rng: Rng, budget: float) -> None:
        self.linked, self.rng, self.budget, self.twins = linked, rng, budget, Twins(linked, rng)
        self.seed = 0
        # The lines of the log that tell of something hidden, as the rules may well mean them to.
        self.announcing: set[Place] = set()

    def _moments(self, wanted: Wanted = bool) -> Iterator[Moment]:
        teller = self.twins.teller
        while teller.cost < self.budget:
            self.seed = self.rng.below(1_000_000)
            game = self.twins.game(self.seed, self.budget / 8)
            later = [each for each in filter(wanted, game[2:]) if self.twins.worth_a_look(each, 6)]
            for moment in [*filter(wanted, game[1:2] * OPENINGS), *later]:
                teller.count_look()
                if teller.cost < self.budget:
                    yield moment
            teller.count_look()

    def _pairs(
        self, wanted: Wanted = bool, causes: Sequence[Cause] = HIDDEN
    ) -> Iterator[tuple[Observer, Cause, Moment, Moment]]:
        """Yields moments, each with a twin whose move has named the same places."""
        for real in self._moments(wanted):
            viewer = self.rng.below(real.state.players)
            for cause, [twin] in self.twins.of([real], viewer, causes):
                if (observer := self.twins.observer(viewer)).picked(real) == observer.picked(twin):
                    yield observer, cause, real, twin

    def _leak(self, problem: Problem, moment: Moment) -> Leak:
        return Leak(problem, self.seed, moment.moves())

    # Options

    def _blank_label(self, moment: Moment, seat: int) -> Problem | None:
        state = moment.state
        for option in moment.options(seat):
            site = moment.site(option)
            for said, card in zip(site.said, said_by(state, option), strict=True):
                if (
                    said.column
                    and card != NONE
                    and not moment.sightings.seers[self._index(card)] >> seat & 1
                ):
                    message = (
                        f"This label says {{{said.name}}} of a card that the chooser cannot see, "
                        'so they read "?". Leave it out, or reveal() the card to them first.'
                    )
                    return _at(site.place, message)
        return None

    def _index(self, card: int) -> int:
        return self.linked.card_records.index(card)

    def _unfair_options(self, real: Moment, seat: int) -> Problem | None:
        observer = self.twins.observer(seat)
        for cause in HIDDEN:
            cards = cause == Cause.CARDS
            twin = (
                self.twins.other_cards(real, [], seat)
                if cards
                else self.twins.other_secrets(real, seat)
            )
            if twin is None:
                continue
            fits, state = relist(twin.state, real.state, seat, self.rng), twin.state
            # Another seat's listing may have failed first, and who is asked is another check's.
            if not fits and (real.state.sealed or state.asked != real.state.asked):
                continue
            ours = observer.offered(real)
            if fits and ours == observer.offered(twin):
                continue
            message = (
                f"What this choice offers or says depends on {cause.value} that the chooser cannot "
                "see, and so gives it away. reveal() it to them first, or offer the same whatever "
                "it is."
            )
            return _at(observer.pause(real.state)[0], message)
        return None

    def options(self) -> Iterator[Leak]:
        """Yields the choices whose options or words depend on what the chooser cannot see."""
        for moment in self._moments():
            for seat in moment.state.to_move():
                if problem := self._blank_label(moment, seat) or self._unfair_options(moment, seat):
                    yield self._leak(problem, moment)

    # Who is asked

    def _declined(self, moment: Moment, viewer: int) -> Iterator[list[Moment]]:
        """Yields the moves by which others may let the game go on as if they had not been asked."""
        queue = [[moment]]
        for moves in queue:
            last, seat = moves[-1], moves[-1].state.seat
            if len(moves) > DECLINES or seat == viewer or not last.state.waiting:
                continue
            is_menu = last.choice(seat).kind == "menu"
            buttons = [
                at
                for at in last.options(seat)
                if last.site(at).kind != "option" or (is_menu and not last.site(at).said)
            ]
            for option in buttons[-BUTTONS if len(moves) == 1 else -1 :]:
                with suppress(RulesFault):
                    queue.append([*moves, later := last.then(seat, option)])
                    if later.state.waiting:
                        yield queue[-1]

    def _needless(self, observer: Observer, asked: Moment, other: Moment) -> bool:
        """Whether a seat that is asked in one game can leave it just as the other one is."""
        wanted = other.state.waiting, observer.pause(other.state)
        return any(
            (moves[-1].state.waiting, observer.pause(moves[-1].state)) == wanted
            and [seen for each in moves for seen in observer.watched(each)]
            == observer.watched(other)
            and observer.table(moves[-1]) == observer.table(other)
            for moves in self._declined(asked, observer.viewer)
        )

    def asking(self) -> Iterator[Leak]:
        """Yields the choices that are asked or skipped because of something hidden."""
        for observer, cause, real, twin in self._pairs():
            ours, theirs = real.state, twin.state
            same = (ours.waiting, ours.pc) == (theirs.waiting, theirs.pc)
            if same or not (ours.waiting and theirs.waiting):
                continue
            readers = observer.heard, observer.watched, observer.table
            for asked, other in ((real, twin), (twin, real)):
                state = asked.state
                quiet = (
                    state.sealed or asked.choice(state.seat).secret
                ) and state.waiting != other.state.waiting
                if self._needless(observer, asked, other) or (
                    quiet and all(read(real) == read(twin) for read in readers)
                ):
                    message = (
                        f"Who is asked here depends on {cause.value}, and so gives it away to "
                        "everybody. Ask them whatever they hold, with decline= or if_none= for "
                        "those who cannot act."
                    )
                    yield self._leak(_at(observer.pause(state)[0], message), real)

    # The log

    def _blank_line(self, moment: Moment) -> Problem | None:
        observer = self.twins.observer(0)
        for line in moment.story:
            site = self.linked.program.sites[line.site] if line.kind == layout.SPOKE else None
            for said, items in zip(site.said, line.values, strict=True) if site else ():
                # All may be told that "a hidden card" was played. To tell one player so is a slip.
                meant = said.column or line.subject not in (EVERYONE, 0)
                cards = items if meant and member(said.slot.type) == kinds.CARD else ()
                if site and any(
                    each != NONE and not observer.knows(moment, each, line.subject)
                    for each in cards
                ):
                    message = (
                        f"This says {{{said.name}}} of a card that its hearers cannot see, so the "
                        "log leaves it out. To tell them, reveal() the card first."
                    )
                    return _at(site.place, message)
        return None

    def _open_lines(self, moment: Moment) -> list[tuple[Site, Line]]:
        sites, found = self.linked.program.sites, []
        for line in moment.story:
            if line.kind in (layout.SPOKE, layout.CHOSE):
                site = sites[line.site]
                if not site.choice.secret if site.choice else line.subject == EVERYONE:
                    found.append((site, line))
        return found

    def _says_a_value(self, moment: Moment) -> bool:
        """Whether a move's log has a value that might tell a secret. Most only name a card."""
        return any(line.kind == layout.SPOKE and line.values for line in moment.story) or any(
            member(said.slot.type).kind not in ("card", "die")
            for site, _ in self._open_lines(moment)
            for said in site.said
        )

    def _secrets_differ(self, real: Moment, twin: Moment) -> bool:
        """Whether another answer has gone into a secret variable, and stays hidden there."""
        ours, theirs = real.state.mem, twin.state.mem
        secrets = self.twins.teller.redealer.secrets
        return any(ours[at] != theirs[at] and ours[at + 1] != EVERYONE for at, _, _ in secrets)

    def _columns(self, real: Moment, twin: Moment, type: Type, said: list[list[int]]) -> set[str]:
        """Returns the columns in which one card has these values, in a game and in its twin."""
        unit = self.linked.program.unit
        return {
            name
            for name, held in unit.columns.items()
            if held.kind == type.kind
            for card in self.linked.card_records
            if [[fact(each.state, card, unit.facts[name])] for each in (real, twin)] == said
        }

    def log(self) -> Iterator[Leak]:
        """Yields the lines that say a column of a hidden card, or a card that stays unnamed."""
        columns: defaultdict[tuple[Site, int], list[set[str]]] = defaultdict(list)
        for observer, cause, real, twin in self._pairs(self._says_a_value, (*HIDDEN, Cause.ANSWER)):
            if cause == Cause.ANSWER and not self._secrets_differ(real, twin):
                continue
            if problem := self._blank_line(real):
                yield self._leak(problem, real)
            for (site, ours), (other, theirs) in zip(
                self._open_lines(real), self._open_lines(twin), strict=False
            ):
                for at, said in enumerate(site.said if site is other else ()):
                    values = [ours.values[at], theirs.values[at]]
                    if values[0] == values[1] or member(said.slot.type).kind in ("card", "die"):
                        continue
                    if any(read(real) != read(twin) for read in (observer.watched, observer.table)):
                        break
                    self.announcing.add(site.place)
                    proofs = columns[site, at]
                    found = self._columns(real, twin, said.slot.type, values)
                    proofs.append(found if cause == Cause.CARDS else set())
                    if len(proofs) >= PROOFS and (common := set.intersection(*proofs)):
                        message = (
                            f"{{{said.name}}} tells everybody the {min(common)} of a hidden card. "
                            "Leave it out or, if all should know, reveal() the card or keep the "
                            "value in a shown(…) variable."
                        )
                        yield self._leak(_at(site.place, message), real)

    def remark(self) -> str:
        """Names the lines that `log` saw telling of something hidden, perhaps on purpose."""
        places = ", ".join(sorted(map(where_is, self.announcing)))
        return places and f"The log tells of something hidden in {places}. Bots do not hear it."


def announcements(linked: Linked) -> list[Problem]:
    """Remarks on the lines that tell everybody of something hidden, as in a game of deduction."""
    if not has_secrets(linked):
        return []
    search = Telltales(linked, seeded(0), REMARKS_BUDGET)
    # Its findings are for checkgame. It notes the announcements on its way.
    list(search.log())
    message = (
        "This tells the players something about a hidden card or a secret. Bots do not read the "
        "log, so they play on without that clue."
    )
    return [_at(place, message) for place in sorted(search.announcing, key=where_is)]
