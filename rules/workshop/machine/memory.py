# playbench: compile
"""The data of the machine: the `Image` that all games of a setup share, and one game's memory."""

from abc import ABC, abstractmethod
from typing import Any, Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, mypyc_attr

from rules.bots.breathing import breathe
from rules.engine.rng import Rng
from rules.engine.state import State
from rules.workshop.machine.layout import LIST, LIST_BITS, NONE
from rules.workshop.machine.limits import (
    MAX_LINES,
    MAX_LIST,
    MAX_MOVEMENTS,
    MAX_NUMBER,
    MAX_STEPS,
)

TOO_LONG: Final = (
    f"One move took over {MAX_STEPS:,} steps. Does this loop ever end, or ask anybody?"
)
TOO_LARGE: Final = f"A number went beyond {MAX_NUMBER:,}, or a decimal beyond 214,748."
IS_NONE: Final = "Something here is None, and so cannot be used like this."
# A list of this size is given room to grow, in words that no value can be.
_ROOMY: Final = 16
_FREE: Final = -(2**40)
# About a millisecond of compiled play.
_BREATH: Final = 100_000


class Fault(Exception):
    """The rules cannot go on. `loop` is an instruction of the loop to blame, if there is one."""

    def __init__(self, message: str, loop: int = -1) -> None:
        super().__init__(message)
        self.message = message
        self.loop = loop


@final
class Line:
    """One thing for the log, which happened after `after` words of the journal."""

    def __init__(
        self, after: i64, kind: i64, subject: i64, site: i64, values: list[list[int]]
    ) -> None:
        self.after = after
        self.kind = kind
        self.subject = subject
        self.site = site
        self.values = values


@final
class Past:
    """A stretch of the journal, and all before it. Clones share it."""

    def __init__(self, before: "Past | None", journal: vec[i64]) -> None:
        self.before = before
        self.journal = journal
        # What the teller has worked out from it.
        self.known: Any = None


@final
class Purse:
    """The steps left to all the games that a bot imagines from one deal."""

    def __init__(self, steps: i64) -> None:
        self.steps = steps


@mypyc_attr(allow_interpreted_subclasses=True)
class Teller(ABC):
    """All that needs words, or who knows what. Random play never asks, so it is plain Python."""

    @abstractmethod
    def view(self, state: Any, viewer: int) -> dict[str, Any]: ...

    @abstractmethod
    def label(self, state: Any, seat: int, move: int) -> str: ...

    @abstractmethod
    def move_details(self, state: Any, seat: int, move: int) -> dict[str, Any]: ...

    @abstractmethod
    def why_not(self, state: Any, seat: int, move: int) -> str: ...

    @abstractmethod
    def decision(self, state: Any, seat: int) -> str: ...

    @abstractmethod
    def narrate(self, state: Any) -> None:
        """Logs the move that was just made, whose `journal` and `story` the state holds."""

    @abstractmethod
    def redeal(self, state: Any, viewer: int, rng: Rng) -> Any:
        """Returns a clone with all that the viewer cannot know dealt anew."""

    @abstractmethod
    def cooperative(self) -> bool:
        """Whether the seats of a game that declares no team have a common goal."""

    @abstractmethod
    def share(self, state: Any) -> float:
        """Rates a shared win in a game that declares no team."""

    @abstractmethod
    def snapshot(self, state: Any) -> Any: ...

    @abstractmethod
    def pieces(self, state: Any) -> list[str]: ...

    @abstractmethod
    def explain(self, state: Any, fault: Fault) -> Exception:
        """Returns the error to raise, with the line and the values of the moment."""


@final
class Image:
    """Compiled rules, joined to their settings, cards and number of players."""

    def __init__(self, players: i64, turn_limit: i64) -> None:
        self.players = players
        self.turn_limit = turn_limit
        self.code = vec[i64]()
        self.rom = vec[i64]()
        # Memory and heap as a game begins, and the addresses of the variables that hold lists.
        self.mem = vec[i64]()
        self.heap = vec[i64]()
        self.roots = vec[i64]()
        self.messages: list[str] = []
        # Where the rom has a code for each name.
        self.names: i64 = 0
        # The addresses of records.
        self.seats = vec[i64]()
        self.bags = vec[i64]()
        self.first_card: i64 = 0
        self.cards: i64 = 0
        self.card_size: i64 = 0
        self.cell_size: i64 = 0
        self.stack: i64 = 0
        # The words of one option.
        self.stride: i64 = 0
        self.teams: list[list[int]] = []
        # Where the code of play, score and estimate begins, or -1; and what the last two divide by.
        self.play: i64 = -1
        self.score: i64 = -1
        self.estimate: i64 = -1
        self.score_scale = 1.0
        self.estimate_scale = 1.0
        self.draws = False
        # If no choice is of a card, a card counts as used when its owner turns it up.
        self.offers_cards = True
        # The design that a choice means by a card's name, or by the zone that is its supply.
        self.design_named: dict[int, int] = {}
        self.design_supplied: dict[int, int] = {}
        self.metrics = vec[i64]()
        self.metric_scales: list[float] = []
        # The work of all its games since the last `breathe`.
        self.breathless: i64 = 0


class Machine(State):
    """The memory of one game."""

    def __init__(
        self,
        image: Image,
        rng: Rng,
        events: list[dict[str, Any]] | None,
        mem: vec[i64],
        heap: vec[i64],
        options: vec[i64],
    ) -> None:
        super().__init__(image.players, image.turn_limit, rng, events)
        self.image = image
        self.mem = mem
        # The instruction after the one being carried out, and the next free word of the stack.
        self.pc: i64 = 0
        self.sp: i64 = image.stack
        self.depth: i64 = 0
        self.heap = heap
        self.top: i64 = len(heap)
        self.tidy_at: i64 = 2 * len(heap) + 64
        # score() writes nothing below this, since asking it must not change what later moves cost.
        self.floor: i64 = 0

        self.options = options
        self.used: i64 = len(options)
        # Where the options' listing begins; who is being asked; masks of who was, and still is.
        self.listing: i64 = 0
        self.chooser: i64 = NONE
        self.asked: i64 = 0
        self.waiting: i64 = 0
        self.sealed = False
        self.relisting = False

        self.won: i64 = 0
        self.ending: i64 = 0
        # What is left for this move; then counts for the game and the turn.
        self.steps: i64 = 0
        self.lines: i64 = 0
        self.spent: i64 = 0
        self.movements: i64 = 0
        self.turn_moves: i64 = 0
        # Only a game that a bot imagines has one. A fault there just ends that game.
        self.purse: Purse | None = None

        self.journal = vec[i64]()
        self.past: Past | None = None
        # While a move is logged: its lines, and the game as it was before.
        self.story: list[Line] | None = None
        self.before: Machine | None = None


def spend(m: Machine, steps: i64) -> None:
    """Charges a library call by its size. The next instruction notices if too much is spent."""
    m.steps -= steps


def pace(m: Machine) -> None:
    """Lets other threads, timers and a bot's deadline in, if enough work was done since they were.

    Finding an option and copying a game are not counted as steps, but take time too.
    """
    image = m.image
    image.breathless += MAX_STEPS - m.steps + m.used + ((len(m.mem) + m.top) >> 4) + 50
    if image.breathless > _BREATH:
        image.breathless = 0
        breathe()


def present(value: i64) -> i64:
    if value == NONE:
        raise Fault(IS_NONE)
    return value


def checked(number: i64) -> i64:
    if number > MAX_NUMBER or number < -MAX_NUMBER:
        raise Fault(TOO_LARGE)
    return number


def fact(m: Machine, record: i64, which: i64) -> i64:
    if record == NONE:
        raise Fault(IS_NONE)
    facts = m.mem[record]
    return m.image.rom[facts + which]


def grown(words: vec[i64], size: i64) -> vec[i64]:
    """Returns the vector with room for at least this many words."""
    return extend(words, vec[i64]([0] * (2 * size + 64 - len(words))))


def new_list(m: Machine, size: i64) -> i64:
    """Reserves a list at the top of the heap, for the caller to fill."""
    if size <= 0:
        return 0
    if size > MAX_LIST:
        raise Fault(f"A list would have {size:,} items, over the limit of {MAX_LIST:,}.")
    spend(m, size)
    if m.steps < -MAX_STEPS:
        raise Fault(TOO_LONG)
    start = m.top
    m.top = start + size
    if m.top > len(m.heap):
        m.heap = grown(m.heap, m.top)
    return (start << LIST_BITS) + size


def start_of(items: i64) -> i64:
    return present(items) >> LIST_BITS


def size_of(items: i64) -> i64:
    return present(items) & (LIST - 1)


def appended(m: Machine, items: i64, item: i64) -> i64:
    """Other lists end where they did, so one can grow in place wherever a word is free."""
    start, size = start_of(items), size_of(items)
    end = start + size
    if size and end == m.top and size < MAX_LIST:
        new_list(m, 1)
    elif not (_ROOMY <= size < MAX_LIST and m.floor <= end and m.heap[end] == _FREE):
        # Without room to grow, a loop that makes other lists too would copy this one each time.
        room: i64 = 0 if size < _ROOMY else max(0, min(size >> 1, MAX_LIST - size - 1))
        source, start = start, new_list(m, size + 1 + room) >> LIST_BITS
        copy_items(m, source, start, size)
        for place in range(m.top - room, m.top):
            m.heap[place] = _FREE
    m.heap[start + size] = item
    return (start << LIST_BITS) + size + 1


def copy_items(m: Machine, source: i64, target: i64, size: i64) -> None:
    heap = m.heap
    for place in range(size):
        heap[target + place] = heap[source + place]


def count_line(m: Machine) -> None:
    m.lines -= 1
    if m.lines < 0:
        raise Fault(f"One move logged over {MAX_LINES:,} lines. Does a loop here never end?")


def write(m: Machine, kind: i64, first: i64, second: i64, third: i64) -> None:
    """Notes in the journal what happened to cards."""
    count_line(m)
    m.movements += 1
    if m.movements > MAX_MOVEMENTS:
        raise Fault(f"Cards were moved or shown over {MAX_MOVEMENTS:,} times in one game.")
    m.journal = append(append(append(append(m.journal, kind), first), second), third)


def recount(m: Machine, kind: i64, subject: i64, site: i64, values: list[list[int]]) -> None:
    story = m.story
    if story is not None:
        story.append(Line(len(m.journal), kind, subject, site, values))
