"""Work for the tests' child processes, which import it from here."""

import os
import signal
import sys
import time

from rules.problems import Problem, Refused


def spin():
    # This loop is in C, and so heeds no signal handler.
    return sum(iter(int, 1))


def hoard():
    return len(bytearray(900 * 10**6))


def crash():
    os.kill(os.getpid(), signal.SIGSEGV)


def refuse():
    raise Refused(Problem("No.", text="rules", line=3))


def loaded():
    return sorted({name.partition(".")[0] for name in sys.modules})


def note(folder, name):
    """Appends the name to the folder's file `order`, once the file `go` is there."""
    (folder / f"{name} began").touch()
    deadline = time.monotonic() + 60
    while not (folder / "go").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    with (folder / "order").open("a") as file:
        print(name, file=file)
