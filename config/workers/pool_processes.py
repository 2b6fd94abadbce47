"""What each process of a worker's pool tells the worker, through a file named by its id.

The file's time is the process's last sign of life, and it is not empty while a task runs.
"""

import faulthandler
import logging
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from django.conf import settings

from rules.loading import hangs
from rules.processes import follow_parent
from simulations.jobs.pool_places import VARIABLE

logger = logging.getLogger(__name__)

# The longest that one call of a game's code may take.
STEP_SECONDS = 10
# A process with no sign of life counts as stuck after the first time, and ends after the second.
STUCK_SECONDS = 8
END_SECONDS = 30


def _folder() -> Path:
    return Path(os.environ[VARIABLE].partition(":")[2])


def make_folder(worker: str, processes: int) -> None:
    folder = settings.DATA_FOLDER / "workers" / worker
    for other in folder.parent.glob("*"):
        with suppress(OSError):
            if other == folder or other.stat().st_mtime < time.time() - 86_400:
                shutil.rmtree(other)
    folder.mkdir(parents=True)
    os.environ[VARIABLE] = f"{processes}:{folder}"


def _own_file() -> Path:
    return _folder() / f"{os.getpid()}.process"


def _show_signs_of_life() -> None:
    while True:
        if not hangs.unstoppable():
            # This timer needs no GIL, so it also ends a loop in compiled code.
            faulthandler.dump_traceback_later(END_SECONDS, exit=True, file=2)
            with suppress(OSError):
                _own_file().touch()
        time.sleep(1)


def started() -> None:
    hangs.watch(STEP_SECONDS)
    follow_parent(os.getppid())
    threading.Thread(target=_show_signs_of_life, daemon=True).start()


def _mark(busy: bool) -> None:
    # Changing the file's length, unlike writing to it, also works on a full disk.
    with suppress(OSError), _own_file().open("ab") as file:
        file.truncate(int(busy))


def task_began(**_: object) -> None:
    _mark(busy=True)


def task_ended(**_: object) -> None:
    # A task that calls sys.exit() takes its process along.
    _mark(busy=isinstance(sys.exception(), SystemExit))


def _files() -> list[tuple[Path, os.stat_result]]:
    found = []
    for file in _folder().glob("*.process"):
        with suppress(FileNotFoundError):
            found.append((file, file.stat()))
    return found


def _alive(file: Path) -> bool:
    try:
        return bool(psutil.Process(int(file.stem)).status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def stuck() -> int:
    """Counts the stuck processes. It also touches the folder, or `make_folder` would remove it."""
    with suppress(OSError):
        os.utime(_folder())
    before = time.time() - STUCK_SECONDS
    return sum(about.st_mtime < before and _alive(file) for file, about in _files())


def end_with_an_idle_process(stopping: threading.Event) -> None:
    """Ends the whole worker if an idle process of its pool dies, so that it is started again.

    Without Redis, idle processes wait on one lock, and one that is killed may never release it.
    A process that dies in a task holds no lock, and Celery replaces it.
    """
    while not stopping.wait(0.5):
        for file, _ in _files():
            if _alive(file):
                continue
            if not file.stat().st_size and not stopping.wait(0.5):
                logger.error("One of the worker's processes has died, so the worker ends.")
                os._exit(1)
            file.unlink()
