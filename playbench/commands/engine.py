"""Gets the compiled engine for a command in which bots play."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from playbench.commands.options import load_variant
from rules import ENGINE
from rules.compiled import PACKAGE, build_folder, pure


def _refuse_unknown_variants(options: argparse.Namespace) -> None:
    """Reports a mistyped name now, and not after minutes of compiling."""
    for reference in getattr(options, "variants", ()):
        # A file that exists is left for later: it may be a pipe, which can be read only once.
        if not os.path.exists(reference):  # noqa: PTH110 (Path raises on a name that is too long)
            load_variant(reference)


def compile_first(arguments: Sequence[str], options: argparse.Namespace) -> None:
    """Waits for a missing build and starts the command again on it, or says why it is slow."""
    if ENGINE == "compiled" or pure():
        return
    from rules import compiling
    from rules.compiling import SLOWER, to_stderr

    if compiling.turned_off():
        return
    name, failure = build_folder(PACKAGE).name, compiling.failure_file(PACKAGE)
    reason = compiling.reason_not_to_start()
    if not reason and failure.exists() and failure.read_text() == name:
        reason = "Its last build failed. `./run install` tries again, and shows why."
    # A program that calls main() with arguments of its own must not be started again.
    if not reason and list(arguments) != sys.argv[1:]:
        reason = "`./run install` compiles it."
    if reason:
        to_stderr(f"The engine is not compiled, so {SLOWER}. {reason}")
        return
    _refuse_unknown_variants(options)
    to_stderr("Bots need the compiled engine to be quick. To play without it: PLAYBENCH_PURE=1")
    if compiling.build_or_explain(PACKAGE):
        # A process cannot change its engine, so it restarts. The variable stops a second restart.
        environment = os.environ | {"PLAYBENCH_COMPILE": "0"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], environment)
    with suppress(OSError):
        failure.write_text(name)
