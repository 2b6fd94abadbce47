"""Compiles the engine in the background while `serve` or `worker` already runs."""

import threading
from collections.abc import Callable
from contextlib import suppress

from rules import ENGINE, compiling
from rules.compiled import PACKAGE, build_folder, is_built
from rules.compiling import SLOWER

# Set from the start of this process's build until its worker has taken it, or it has failed.
under_way = threading.Event()


def _say(line: str) -> None:
    # A closed terminal or pipe is no reason to give the build up.
    with suppress(OSError):
        print(line, flush=True)


class BackgroundBuild:
    """`needed` says whether a build can and should be made, and `status` tells the user."""

    def __init__(self) -> None:
        self.needed = False
        self._cancel = threading.Event()
        self._thread: threading.Thread | None = None
        if ENGINE == "compiled":
            self.status = "Engine: compiled"
        elif reason := compiling.reason_not_to_start():
            self.status = f"Engine: interpreted, so {SLOWER}. {reason}"
        else:
            self.needed = True
            self.status = (
                "Engine: interpreted for now. It compiles in the background, for a few minutes.\n"
                f"Everything works meanwhile, but {SLOWER}."
            )

    def start(self, take_over: Callable[[], None], then_say: str) -> None:
        """Once the build is ready, `take_over` moves the worker to it, and returns when done."""
        if self.needed:
            under_way.set()
            self._thread = threading.Thread(
                target=self._run, args=[take_over, then_say], daemon=True
            )
            self._thread.start()

    def stop(self) -> None:
        """Ends the compilers and clears their files. Stop the worker first."""
        self._cancel.set()
        if self._thread:
            self._thread.join()

    def _run(self, take_over: Callable[[], None], then_say: str) -> None:
        try:
            compiling.build(PACKAGE, _say, self._cancel)
            if not is_built(build_folder(PACKAGE)):
                raise compiling.NotCompiled("Its sources changed during the build.")
            take_over()
            _say(f"Engine: compiled. {then_say}")
        except compiling.NotCompiled as error:
            _say(f"Engine: still interpreted, so {SLOWER}. The next start tries again. {error}")
        except compiling.Cancelled:
            _say("The engine is not compiled yet. The next start compiles it.")
        finally:
            under_way.clear()
