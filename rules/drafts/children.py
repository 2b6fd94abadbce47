"""A child process that does one task at a time, each within a limit of time and of memory."""

import multiprocessing
import os
import pkgutil
import resource
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from rules.compiled import build_ready
from rules.loading.registry import games
from rules.pools import become_child
from rules.problems import Problem, Refused
from rules.texts import RULES
from rules.vetting import Busy

# What one task may take.
MAX_MEGABYTES = 500
# A child that still holds this much after a task, in its caches, is replaced.
RETIRED_AT_MEGABYTES = 300
# A task's limit is in seconds of the processor, so that a busy site refuses no good draft. This
# many times as long by the clock ends a child that gets none, or that waits for something.
PATIENCE = 12

# A function, or its name as "module:function" if the web process should not import it.
Work = Callable[..., Any] | str

_DONE, _REFUSED, _FAILED, _FULL = range(4)
_MEND = "Shorten them, or undo your last change."


class Overrun(Refused):
    """A task that ended its child."""

    def __init__(self, message: str) -> None:
        super().__init__(Problem(message, text=RULES))


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    before = resource.getrlimit(resource.RLIMIT_AS)
    most = psutil.Process().memory_info().vms + MAX_MEGABYTES * 10**6
    # macOS may not take this limit, and an operator may have set a lower one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (most, before[1]))
    # SIGPROF has no handler, so the system ends this process, even in a compiled loop.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)


def _attempt(work: Work, arguments: Any, seconds: float) -> tuple[int, Any]:
    try:
        function = pkgutil.resolve_name(work) if isinstance(work, str) else work
        with _limited(seconds):
            return _DONE, function(*arguments)
    except Refused as refusal:
        return _REFUSED, refusal.problems
    except MemoryError:
        return _FULL, None
    except Exception:
        return _FAILED, traceback.format_exc()


def _serve(parent_id: int, pipe: Connection, niceness: int) -> None:
    become_child(parent_id)
    os.nice(niceness)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Threads for linear algebra, which nothing here uses, would count against the limits.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # They are imported now, outside any task's limits.
    list(games().values())
    with suppress(EOFError, ConnectionError):
        while True:
            outcome, value = _attempt(*pipe.recv())
            pipe.send((outcome, value, psutil.Process().memory_info().rss))


class Child:
    """Starts at once. After a task, it is only fit for another while it is `usable`."""

    def __init__(self, niceness: int) -> None:
        # A fork would share the web process's sockets and its database connections.
        context = multiprocessing.get_context("spawn")
        self._compiled = build_ready()
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(
                target=_serve, args=(os.getpid(), theirs, niceness), daemon=True
            )
            self._process.start()

    @property
    def usable(self) -> bool:
        outdated = not self._compiled and build_ready()
        return not self._pipe.closed and self._process.is_alive() and not outdated

    def run(self, seconds: float, work: Work, *arguments: Any) -> Any:
        """Returns `work(*arguments)`, or raises its Refused, Overrun or Busy."""
        try:
            self._pipe.send((work, arguments, seconds))
            if not self._pipe.poll(max(seconds, 1) * PATIENCE):
                self.end()
                raise Busy
            outcome, value, held = self._pipe.recv()
        except (EOFError, ConnectionError):
            self.end()
            if self._process.exitcode == -signal.SIGPROF:
                raise Overrun(
                    f"These rules took over {seconds:g} seconds to work through. {_MEND}"
                ) from None
            raise Overrun(f"These rules crashed the process that read them. {_MEND}") from None
        if held > RETIRED_AT_MEGABYTES * 10**6 or outcome == _FULL:
            self.end()
        if outcome == _FULL:
            raise Overrun(f"These rules took over {MAX_MEGABYTES} MB to work through. {_MEND}")
        if outcome == _REFUSED:
            raise Refused(*value)
        if outcome == _FAILED:
            raise RuntimeError(f"A draft's process failed.\n{value}")
        return value

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
