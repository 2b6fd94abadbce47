"""Compiles the marked modules with mypyc. `python -m rules.compiling` does so and waits.

One process builds at a time, in a scratch folder beside the builds, and publishes the result by one
rename. So an interrupted build leaves only that folder, which the next one clears.
setup.py runs this before anything is installed, so it needs only the standard library.
"""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from rules.compiled import (
    BUILDS,
    PACKAGE,
    PYTHON_TAG,
    build_folder,
    is_built,
    marked_sources,
    pure,
)
from rules.processes import start_in_background

SLOWER = "simulations are about 30 times slower"
CHECK_SECONDS = 0.2
# Progress is told again after this long, even if no further part is done.
REMINDER_SECONDS = 30
SHOWN_LINES = 15

_SETUP = """
import json
import os
import sys
from mypyc.build import mypycify
from setuptools import setup

libraries = json.loads(sys.argv[1])
modules = mypycify(
    # Without the first flag, mypy would find the checkout's own settings above this folder.
    ["--config-file=", "--ignore-missing-imports", *sorted(sum(libraries.values(), []))],
    separate=[(paths, f"rules._{name}") for name, paths in libraries.items()],
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
)
options = ["--build-lib", "built", "--parallel", str(os.cpu_count() or 1)]
setup(ext_modules=modules, packages=[], script_args=["-q", "build_ext", *options])
"""


class NotCompiled(Exception):
    """Says why, in whole sentences."""


class Cancelled(Exception):
    pass


def turned_off() -> bool:
    """Whether the user has asked that no install or start begins a build."""
    return os.environ.get("PLAYBENCH_COMPILE") == "0"


def obstacle(package: Path) -> str:
    """Why no build can even begin, or "" if one can."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    if not shutil.which(compiler.strip().partition(" ")[0]):
        return f"There is no C compiler ({compiler} was not found). Install gcc or clang."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's C headers are missing. On Debian or Ubuntu: apt install python3-dev"
    if not (find_spec("mypyc") and find_spec("setuptools")):
        return "mypyc is not installed here. Use ./run, or install Playbench again."
    folder = package / BUILDS if (package / BUILDS).exists() else package
    return "" if os.access(folder, os.W_OK) else f"The folder {folder} is read-only."


def reason_not_to_start() -> str:
    """Why a command that lacks the compiled engine starts no build, or "" if it should."""
    if pure():
        return "PLAYBENCH_PURE is set."
    if turned_off():
        return "PLAYBENCH_COMPILE is 0."
    # Outside a checkout the files belong to the installer, which would never remove a build.
    if not (PACKAGE.parent / "setup.py").exists():
        return "Install Playbench again, with a C compiler and Python's headers at hand."
    return obstacle(PACKAGE)


def failure_file(package: Path) -> Path:
    """Holds the name of a build that failed, so that not every command waits for it to fail."""
    return package / BUILDS / f"failed-{PYTHON_TAG}.txt"


def _libraries(sources: dict[str, bytes]) -> dict[str, list[str]]:
    """Each game is a library, as the engine is, so that all cores can compile. Largest first."""
    groups: dict[str, list[str]] = {}
    for path in sources:
        parts = path.split("/")
        library = parts[2] if parts[1] == "games" else parts[1]
        groups.setdefault(library, []).append(path)
    return dict(sorted(groups.items(), key=lambda group: -sum(len(sources[p]) for p in group[1])))


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    """A folder can be locked and synced too, but only through a descriptor."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


class _Build:
    def __init__(self, package: Path, say: Callable[[str], None], cancel: threading.Event) -> None:
        self.say, self.cancel = say, cancel
        # Read once, so that the build matches its name whatever is edited meanwhile.
        self.sources = marked_sources(package)
        self.libraries = _libraries(self.sources)
        self.folder = build_folder(package, self.sources)
        # Linters and test runners leave out a folder whose name starts with a dot.
        self.scratch = self.folder.with_name(".building")
        self.began = self.told_at = time.monotonic()
        self.told_parts = 0

    def run(self) -> None:
        self.folder.parent.mkdir(exist_ok=True)
        with _opened(self.folder.parent) as lock:
            if not _try_lock(lock):
                self.say("Another process is compiling the engine; this one will use its build.")
                self._wait_until(lambda: _try_lock(lock))
            if is_built(self.folder):
                return
            shutil.rmtree(self.scratch, ignore_errors=True)
            try:
                self._copy_sources()
                self._compile(lock)
                self._publish()
            finally:
                shutil.rmtree(self.scratch, ignore_errors=True)

    def _wait_until(self, done: Callable[[], bool]) -> None:
        while not done():
            if self.cancel.wait(CHECK_SECONDS):
                raise Cancelled
            self._tell_progress()

    def _tell_progress(self) -> None:
        parts, now = 0, time.monotonic()
        # The folder may be another process's, which can remove it at any moment.
        with suppress(OSError):
            parts = len(list(self.scratch.glob("built/rules/*__mypyc*")))
        if parts > self.told_parts or now > self.told_at + REMINDER_SECONDS:
            self.told_parts, self.told_at = parts, now
            done = f"{parts} of {len(self.libraries)} parts done"
            self.say(f"Compiling the engine: {done} after {now - self.began:.0f} s.")

    def _copy_sources(self) -> None:
        for name, text in self.sources.items():
            path = self.scratch / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
            for parent in Path(name).parents[:-1]:
                (self.scratch / parent / "__init__.py").touch()

    def _compile(self, lock: int) -> None:
        with (self.scratch / "output.txt").open("w+", errors="replace") as output:
            compiler = start_in_background(
                [sys.executable, "-c", _SETUP, json.dumps(self.libraries)],
                cwd=self.scratch,
                # A C compiler that is killed leaves its temporary files behind.
                env=os.environ | {"TMPDIR": str(self.scratch)},
                stdout=output,
                stderr=subprocess.STDOUT,
                # If this process is killed, the lock lasts until the compilers have ended too.
                pass_fds=[lock],
            )
            try:
                self._wait_until(lambda: compiler.poll() is not None)
            finally:
                compiler.kill()
                compiler.wait()
            if compiler.returncode:
                output.seek(0)
                lines = output.read().splitlines()[-SHOWN_LINES:]
                if not shutil.disk_usage(self.scratch).free:
                    raise NotCompiled("The disk is full.")
                shown = "".join(f"\n    {line[:200]}" for line in lines)
                raise NotCompiled(f"The compiler ended with status {compiler.returncode}.{shown}")

    def _publish(self) -> None:
        built = self.scratch / "built"
        for name in self.sources:
            if not (built / (name.removesuffix(".py") + EXTENSION_SUFFIXES[0])).exists():
                raise NotCompiled(f"The compiler made nothing of {name}.")
        # Otherwise a power cut could keep the rename, and lose what the files hold.
        for path in [*built.rglob("*"), built]:
            with _opened(path) as descriptor:
                os.fsync(descriptor)
        self._remove_unused_builds()
        built.rename(self.folder)

    def _remove_unused_builds(self) -> None:
        """A build that some process imports from is locked, and stays until the next time."""
        for old in list(self.folder.parent.glob(f"*-{PYTHON_TAG}")):
            with suppress(OSError), _opened(old) as descriptor:
                if _try_lock(descriptor) or old == self.folder:
                    # It goes with the scratch folder, so no half of it is ever left in place.
                    old.rename(self.scratch / old.name)


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def build(
    package: Path, say: Callable[[str], None] = to_stderr, cancel: threading.Event | None = None
) -> None:
    """Makes sure that the package's sources have a build, and tells `say` of the progress.

    Raises NotCompiled if that fails, and Cancelled soon after `cancel` is set.
    """
    attempt = _Build(package, say, cancel or threading.Event())
    if is_built(attempt.folder):
        return
    if reason := obstacle(package):
        raise NotCompiled(reason)
    try:
        attempt.run()
        failure_file(package).unlink(missing_ok=True)
    except OSError as error:
        raise NotCompiled(f"{attempt.folder.parent} cannot be written: {error.strerror}.") from None


def build_or_explain(package: Path) -> bool:
    """Builds while the user waits. A failure is printed, since Playbench also works without."""
    if not is_built(build_folder(package)) and not obstacle(package):
        to_stderr("Compiling the engine. This takes a few minutes, once.")
    try:
        build(package)
    except NotCompiled as error:
        to_stderr(f"The engine will run as plain Python, so {SLOWER}. {error}")
        return False
    return True


if __name__ == "__main__":
    try:
        sys.exit(not build_or_explain(PACKAGE))
    except KeyboardInterrupt:
        sys.exit(130)
