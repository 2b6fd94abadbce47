"""Plays simulations on this machine's cores, with no server and no database."""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from rules.bots.lessons import Lesson, Shelf, Stint
from rules.pools import Pool
from rules.problems import Refused
from simulations import weight_files
from simulations.play.plans import Plan
from simulations.play.totals import GameFailed, Totals, Work, next_chunk_size
from simulations.play.training import named_lessons, train_on

if TYPE_CHECKING:
    from simulations.play.tallies import Column
    from simulations.studies.base import Conclusion, Run, Study

# Less work than this is done before other processes would have started.
WORTH_A_POOL_SECONDS = 1.5
# The first games are slow, and would misjudge the pace.
WARM_UP_SECONDS = 0.2
# How often a training in this process tells its progress.
STINT_SECONDS = 0.5

T = TypeVar("T")


def _whole_chunk(work: Work, first: int, count: int) -> Totals:
    return deque(work.play(first, count), maxlen=1)[0]


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Delays Ctrl-C until the block ends, so that it cannot hit a process that is starting."""
    held: list[int] = []
    on_main = threading.current_thread() is threading.main_thread()
    # The mask is what a child inherits. The handler is for a signal that another thread takes.
    handler = signal.signal(signal.SIGINT, lambda code, _: held.append(code)) if on_main else None
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if on_main:
            signal.signal(signal.SIGINT, handler)
        if held:
            signal.raise_signal(signal.SIGINT)


class _Crew:
    """Plays games in this process, and starts a pool once the games left are worth one."""

    def __init__(self, workers: int, seeds: int, progress: Callable[[int], None]) -> None:
        self.workers, self.seeds, self.progress = workers, seeds, progress
        self.pool: Pool | None = None
        self.done, self.seconds = 0, 0.0
        # If this is set, a fault of written rules ends only its own work, and is noted here by the
        # work's index.
        self.faults: dict[int, GameFailed] | None = None

    def _forgiven(self, future: Future[Any]) -> GameFailed | None:
        error = future.exception()
        forgives = self.faults is not None
        return error if forgives and isinstance(error, GameFailed) and error.fault else None

    def play(self, works: Sequence[Work], even: bool = True) -> Iterator[tuple[int, Totals, bool]]:
        """Yields after each chunk, in order: its work's index and totals, and if the work is done.

        `even` says that all works take about as long a game, so one's pace can size the next.
        """
        totals = {position: Totals() for position in range(len(works))}
        queue: deque[tuple[int, Future[Totals]]] = deque()
        pace = Totals()

        faults = {} if self.faults is None else self.faults

        def collect() -> Iterator[tuple[int, Totals, bool]]:
            nonlocal pace
            position, chunk = queue.popleft()
            if error := self._forgiven(chunk):
                faults.setdefault(position, error)
            if position in faults:
                return
            played, pace = chunk.result(), totals[position]
            pace.merge(played)
            self._count(played)
            whole = pace.seeds == works[position].seeds
            yield position, totals.pop(position) if whole else pace, whole

        for position, work in enumerate(works):
            first = 0
            while position not in faults and (left := work.seeds - first):
                # Smaller chunks towards the end, so that all processes finish together.
                ahead = 4 * (self.seeds - self.done) // (2 * self.workers) if self.pool else 0
                count = min(next_chunk_size(pace if even else totals[position], ahead), left)
                queue.append((position, self._start(_whole_chunk, work, first, count)))
                first += count
                while len(queue) > (3 * self.workers if self.pool else 0):
                    yield from collect()
        while queue:
            yield from collect()

    def train(self, works: Sequence[Work], shelf: Shelf, progress: Callable[[float], None]) -> None:
        """Puts the works' weights on the shelf: those kept in files, or else new ones."""
        shelf.fetch = weight_files.read
        wanted = named_lessons(works)
        left = {key: each for key, each in wanted.items() if not shelf.find(each.lesson)}
        stints = dict.fromkeys(left, Stint())
        running: dict[Future[Stint], str] = {}
        if len(left) > 1 and self.workers > 1:
            self.pool = self.pool or Pool(self.workers)
        while left:
            progress(sum(stint.progress for stint in stints.values()) / len(stints))
            for key, named in left.items():
                lesson = named.lesson
                if len(running) >= (self.workers if self.pool else 1):
                    break
                waits = isinstance(lesson.start, Lesson) and lesson.start.key in left
                if not waits and key not in running.values():
                    given = named, shelf.start_of(lesson), stints[key].checkpoint
                    running[self._start(train_on, *given, STINT_SECONDS)] = key
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key = running.pop(future)
                # What all the works go on from is of the unchanged rules, whose fault ends all.
                needed = any(e.lesson.start == left[key].lesson for e in left.values())
                if self.faults is not None and not needed and (error := self._forgiven(future)):
                    own = (at for at, e in enumerate(works) if left[key].lesson in e.lessons)
                    self.faults |= dict.fromkeys(own, error)
                    del left[key]
                    continue
                stints[key] = stint = future.result()
                if stint.weights:
                    shelf.weights[key] = stint.weights
                    weight_files.write(key, stint.weights)
                    del left[key]

    def _start(self, task: Callable[..., T], *given: Any) -> Future[T]:
        if self.pool:
            with _ctrl_c_held():
                return self.pool.submit(task, *given)
        played: Future[T] = Future()
        try:
            played.set_result(task(*given))
        except GameFailed as error:
            played.set_exception(error)
        return played

    def _count(self, played: Totals) -> None:
        self.done, self.seconds = self.done + played.seeds, self.seconds + played.seconds
        self.progress(self.done)
        if self.pool is None and self.workers > 1 and self.seconds > WARM_UP_SECONDS:
            left = (self.seeds - self.done) * played.seconds / played.seeds
            self.pool = Pool(self.workers) if left > WORTH_A_POOL_SECONDS else None


@contextmanager
def _crew(workers: int, seeds: int, progress: Callable[[int], None]) -> Iterator[_Crew]:
    crew = _Crew(workers, seeds, progress)
    try:
        yield crew
    except BaseException as error:
        if crew.pool:
            crew.pool.kill()
        if isinstance(error, BrokenProcessPool):
            raise GameFailed("A process that was playing has died. Is memory short?") from None
        raise
    finally:
        if crew.pool:
            crew.pool.shutdown(cancel_futures=True)


def train(plan: Plan, workers: int = 1) -> None:
    """Puts the weights of the plan's bots on its shelf."""
    with _crew(workers, 0, lambda seeds: None) as crew:
        crew.train([plan], plan.shelf, lambda share: None)


def play(
    work: Work, workers: int = 1, progress: Callable[[int], None] = lambda seeds: None
) -> Totals:
    with _crew(workers, work.seeds, progress) as crew:
        if isinstance(work, Plan):
            crew.train([work], work.shelf, lambda share: None)
        return deque(crew.play([work]), maxlen=1)[0][1]


def carry_out(
    study: "Study",
    workers: int = 1,
    progress: Callable[[int], None] = lambda seeds: None,
    keep: "Callable[[int, int, Column], None] | None" = None,
    training: Callable[[float], None] = lambda share: None,
) -> "Conclusion":
    """Plays all stages of a study, and returns its conclusion.

    `keep` is called for each batch of games, with its report's number, first seed and rows.
    `training` is called while bots train, with the share of a stage's training that is done.
    """
    from simulations.studies.base import stopped_by

    done: list[Run] = []
    with _crew(workers, study.seeds, progress) as crew:
        while stage := study.stage(done):
            done += stage
            runs, works = [], []
            for run in stage:
                try:
                    works.append(study.work(run))
                    runs.append(run)
                except Refused as error:
                    run["result"] = {"refused": str(error)}
            crew.faults = {} if study.outlives_faults else None
            crew.train(works, study.plan.shelf, training)
            for position, totals, whole in crew.play(works, study.even):
                for variant, first, rows in totals.take_rows():
                    if keep:
                        keep(position + variant, first, rows)
                if whole:
                    runs[position]["result"] = study.result(works[position], totals)
            for position, fault in (crew.faults or {}).items():
                runs[position]["result"] = stopped_by(fault)
    return study.concluded(done)
