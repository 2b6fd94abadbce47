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
from simulations.jobs.pool_places import VARIABLE

logger = logging.getLogger(__name__)

# For one call of a game's code.
STEP_SECONDS = 10
# A process that gives no sign of life for so long does not count as a worker, and then ends.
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


def _live(parent: int) -> None:
    # Celery's processes would outlive a worker that is killed.
    while os.getppid() == parent:
        if not hangs.unstoppable():
            # This timer needs no GIL, so it also ends a loop in compiled code.
            faulthandler.dump_traceback_later(END_SECONDS, exit=True, file=2)
            with suppress(OSError):
                _own_file().touch()
        time.sleep(1)
    os._exit(1)


def started() -> None:
    hangs.watch(STEP_SECONDS)
    threading.Thread(target=_live, args=[os.getppid()], daemon=True).start()


def _mark(busy: bool) -> None:
    # A length needs no room on the disk.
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
    """How many are. It also keeps the folder from being taken for a dead worker's."""
    with suppress(OSError):
        os.utime(_folder())
    before = time.time() - STUCK_SECONDS
    return sum(about.st_mtime < before and _alive(file) for file, about in _files())


def end_with_an_idle_process(stopping: threading.Event) -> None:
    """Without Redis, idle processes share a lock, and one that is killed may take it along.

    So the whole worker ends then, to be started again. One that dies of its task is replaced.
    """
    while not stopping.wait(0.5):
        for file, _ in _files():
            if _alive(file):
                continue
            if not file.stat().st_size and not stopping.wait(0.5):
                logger.error("One of the worker's processes has died, so the worker ends.")
                os._exit(1)
            file.unlink()
