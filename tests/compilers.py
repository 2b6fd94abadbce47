"""A copy of the checkout whose engine is quick to compile, and a C compiler that a test holds."""

import shutil
from pathlib import Path

from rules.compiled import MARK
from tests.needs import need
from tests.sites import ROOT, wait_for

NOT_SOURCE = (".*", "__pycache__", "*.egg-info", "_compiled", "build", "node_modules", "tests")


def small_checkout(folder):
    """Copies the checkout, unbuilt, and leaves only the random generator marked for compiling."""
    # The bytecode comes too, and holds for each file that is left as it is.
    left_out = {*NOT_SOURCE} - {"__pycache__"}
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*left_out, "*.pyc.*"))
    unmark(file for file in (folder / "rules").rglob("*.py") if file.name != "rng.py")
    return folder


def unmark(files):
    for file in files:
        if (text := file.read_bytes()).startswith(MARK):
            file.write_bytes(text.removeprefix(MARK))


class HeldCompiler:
    """Makes a temporary file, as gcc does, and runs the real compiler after `release()`."""

    def __init__(self, folder):
        real = need(["cc", "gcc"], "apt install gcc, or xcode-select --install")
        self.folder = Path(folder, "compiler")
        self.folder.mkdir()
        script = self.folder / "cc"
        script.write_text(
            f"#!/bin/sh\nmktemp\necho $$ >>{self.folder}/calls\n"
            f"until [ -e {self.folder}/released ]; do sleep 0.1; done\n"
            f'exec {real} "$@"\n'
        )
        script.chmod(0o755)
        (self.folder / "calls").touch()
        self.env = {"CC": str(script), "MYPYC_OPT_LEVEL": "0", "PLAYBENCH_COMPILE": ""}

    def calls(self):
        """Waits until the compiler has been called, and returns its processes' ids."""
        return wait_for(lambda: [*map(int, (self.folder / "calls").read_text().split())], "cc")

    def release(self):
        (self.folder / "released").touch()
