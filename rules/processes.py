"""How child processes end. All of Playbench's long-lived children follow the same two rules.

1. A child calls `follow_parent` as it starts, so that it never outlives its parent, even one that
   is killed with kill -9.
2. A parent ends a child with `kill()`, without warning. A loop in compiled code heeds no other
   signal, and all that a child does is safe to break off. Ctrl-C is for the parent alone.

The engine's build uses this file before anything is installed, so it imports only the standard
library. Run as `processes.py PARENT_ID NICENESS COMMAND...`, it applies rule 1 to any command.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

CHECK_SECONDS = 0.1
# Added to the priority of workers and the compiler, so that live tables come first.
BACKGROUND_NICENESS = 10


def follow_parent(parent_id: int) -> None:
    """Kills this process once its parent is gone. A `ProcessGroup` takes its children along."""

    def watch() -> None:
        # The system gives an orphan another parent.
        while os.getppid() == parent_id:
            time.sleep(CHECK_SECONDS)
        _kill_group(os.getpid())
        os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def _kill_group(leader_id: int) -> None:
    """Does nothing if that process leads no group."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader_id, signal.SIGKILL)


class ProcessGroup(subprocess.Popen[bytes]):
    """A child that starts children of its own. `kill()` ends them all, and Ctrl-C reaches none."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        # Not a session of its own: Linux shares the cores between sessions, whatever their nice.
        super().__init__(command, stdin=subprocess.DEVNULL, process_group=0, **options)

    def kill(self) -> None:
        _kill_group(self.pid)


def start_in_background(command: Sequence[str], **options: Any) -> ProcessGroup:
    """Starts a program that does not call `follow_parent` itself, at a low priority."""
    follower = [sys.executable, "-I", __file__, str(os.getpid()), str(BACKGROUND_NICENESS)]
    return ProcessGroup([*follower, *command], **options)


if __name__ == "__main__":
    follow_parent(int(sys.argv[1]))
    os.nice(int(sys.argv[2]))
    sys.exit(subprocess.call(sys.argv[3:]))
