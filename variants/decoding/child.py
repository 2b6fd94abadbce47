"""Runs one of this package's modules on one file, within limits of time and memory.

A child starts for every file, so it imports as little as it can.
"""

import json
import os
import resource
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# In seconds of the processor, so that a busy site refuses no good file.
MAX_SECONDS = 10
MAX_MEGABYTES = 1000
# This many times as long by the clock ends a child that gets no processor.
_PATIENCE = 12
# A process runs two children at once, and a file waits this many seconds for its turn.
_MOST_WAIT = 60
_turns = threading.BoundedSemaphore(2)

# What a child says of a file, and the file that it makes of it.
Answer = tuple[dict[str, Any], bytes]


class Unusable(Exception):
    """Its message says what is wrong with the file, in a sentence."""


def decoded_apart(module: str, thing: str, content: bytes, *arguments: str) -> Answer:
    """Returns the answer of a module that calls `serve`, or raises Refused."""
    import subprocess

    from rules.problems import Refused

    command = [sys.executable, "-P", "-m", f"{__package__}.{module}", str(MAX_SECONDS), *arguments]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    busy = Refused(f"The site is too busy to read this {thing}. Try again.")
    if not _turns.acquire(timeout=_MOST_WAIT):
        raise busy
    try:
        child = subprocess.run(
            command,
            input=content,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            timeout=max(MAX_SECONDS, 1) * _PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise busy from None
    finally:
        _turns.release()
    if child.returncode == -signal.SIGPROF:
        raise Refused(f"This {thing} takes over {MAX_SECONDS:g} seconds to draw. Simplify it.")
    if child.returncode:
        raise Refused(f"This {thing} is damaged, or takes over {MAX_MEGABYTES:,} MB to draw.")
    line, _, made = child.stdout.partition(b"\n")
    about = json.loads(line)
    if "refused" in about:
        raise Refused(about["refused"])
    return about, made


def serve(work: Callable[..., Answer]) -> None:
    """Is the whole of a child. The limit on its time also ends it if its parent is gone."""
    # SIGPROF has no handler, so the system ends this process, even in a compiled loop.
    signal.setitimer(signal.ITIMER_PROF, float(sys.argv[1]))
    # Live tables come first.
    os.nice(5)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # macOS may not take this limit, and an operator may have set a lower one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEGABYTES * 10**6,) * 2)
    try:
        about, made = work(sys.stdin.buffer.read(), *sys.argv[2:])
    except Unusable as error:
        about, made = {"refused": str(error)}, b""
    sys.stdout.buffer.write(json.dumps(about).encode() + b"\n" + made)
