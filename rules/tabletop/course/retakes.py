"""Plays some moves again with other secrets, keeping in place each card that a viewer saw."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, SPECTATOR
from rules.tabletop.course.effects import Step, take_step
from rules.tabletop.parts.boards import Board
from rules.tabletop.parts.cards import Card
from rules.tabletop.parts.journal import SHOW
from rules.tabletop.parts.moves import Move
from rules.tabletop.parts.tapes import Outcome, Retake, Tape
from rules.tabletop.parts.zones import Zone

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running


class Take(NamedTuple):
    """One way in which the moves may have gone."""

    start: "Running"
    steps: list[Step]
    chance: list[Outcome]
    end: "Running"
    # After each step: the viewer's new lines of the log, who is to move, and the viewer's choice.
    heard: list[Any]
    # All that the last step logged.
    events: list[dict[str, Any]]


class _Timed(Tape):
    """Notes how long the game's journal is at each outcome."""

    def __init__(self, given: Sequence[Outcome], game: "Running") -> None:
        super().__init__(given)
        self._game = game
        self.times: list[int] = []

    def _due(self) -> Outcome | None:
        self.times.append(len(self._game.journal))
        return super()._due()


class Scene:
    """Moves that were made from a state, as one viewer followed them."""

    def __init__(
        self, start: "Running", steps: Sequence[Step], chance: Sequence[Outcome], viewer: int
    ) -> None:
        self.viewer = viewer
        game = start.clone()
        game.tape = tape = _Timed(chance, game)
        # The move that was made at each step, and the legal ones.
        self.moves: list[Move] = []
        self.options: list[list[int]] = []
        heard, sights = [], []
        events: list[dict[str, Any]] = []
        for step in steps:
            self.options.append(_options(game, step.seat))
            self.moves.append(() if step.seat == NOBODY else game.move_of(step.seat, step.move))
            heard.append(self._play(game, step, events := []))
            sights.append((len(game.journal), known_cards(game, viewer)))
        bit = game.players if viewer == SPECTATOR else viewer
        shown = ((at, entry) for at, entry in enumerate(game.journal) if entry[0] == SHOW)
        sights += [(at, set(entry[2])) for at, entry in shown if entry[1] >> bit & 1]
        # The cards that the viewer saw after the start, and after each outcome of chance.
        self.seen = [
            set[Card]().union(*(cards for at, cards in sights if at >= time))
            for time in (0, *tape.times)
        ]
        self.truth = Take(start, list(steps), tape.outcomes, game, heard, events)

    def _play(self, game: "Running", step: Step, events: list[dict[str, Any]]) -> Any:
        game.events = events
        take_step(game, step)
        game.events = None
        lines = [each for each in events if self.viewer in (each["viewers"] or [self.viewer])]
        pause = game.pause if game.seat == self.viewer else None
        return lines, game.to_move(), game.turns, pause and (pause.prompt, [*pause.labels.items()])

    def retake(
        self,
        model: Take,
        rng: Rng,
        held: Set[Card] = frozenset(),
        moves: Mapping[int, Sequence[int]] | None = None,
        numbers: Collection[int] = (),
        alike: bool = True,
    ) -> Take | None:
        """Plays `model` again with the unseen cards dealt anew, except those that are `held`.

        The steps at the keys of `moves` are drawn anew, from those moves or, with none, from all.
        So are the random numbers at the indexes `numbers`. Returns None if a move that stays is
        illegal, or if the take must be `alike` and the viewer hears something else.
        """
        kept = [cards | held for cards in self.seen] if held else self.seen
        start = model.start.clone()
        start.redeal_parts(self.viewer, rng, kept[0])
        game = start.clone()
        game.tape = tape = Retake(model.chance, kept[1:] or kept, numbers, rng)
        steps, heard = [], []
        events: list[dict[str, Any]] = []
        for place, step in enumerate(model.steps):
            if step.seat != NOBODY:
                if not (legal := _legal(game, step.seat, (moves or {}).get(place, [step.move]))):
                    return None
                step = step._replace(move=legal[rng.below(len(legal))])
            steps.append(step)
            heard.append(self._play(game, step, events := []))
            if alike and heard[-1] != self.truth.heard[place]:
                return None
        game.tape = None
        return Take(start, steps, tape.outcomes, game, heard, events)


def _options(game: "Running", seat: int) -> list[int]:
    return game.legal_moves(seat) if seat in game.to_move() else []


def _legal(game: "Running", seat: int, wanted: Sequence[int]) -> list[int]:
    """Returns the legal ones of these moves or, with none, those that may lead to a choice."""
    options = _options(game, seat)
    if wanted:
        return [move for move in wanted if move in options]
    if game.pause or game.sealed:
        return options
    return [move for move in options if game.move_of(seat, move)[0] in game.kit.pausing]


def known_cards(game: "Running", viewer: int) -> set[Card]:
    """Returns the cards that a viewer sees now, or can follow."""
    known: set[Card] = set()
    for part in game.parts:
        if isinstance(part, Board):
            known.update(part._facing(False))
        elif not isinstance(part, Zone) or part._shows(viewer):
            known.update(each for each in part._held() if type(each) is Card)
    if knowledge := game.knowledge:
        sure = knowledge.known(viewer)
        known.update(card for card in game.kit.cards if sure >> card._number & 1)
    return known
