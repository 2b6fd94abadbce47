"""The command line. Each command imports what it needs late, so that all of them start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from playbench.commands import exporting, games, hosting, passwords, simulating, starting
from rules.problems import Refused


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(prog="playbench", description="Playtest a board game.")
    parser.add_argument("--version", action="version", version=version("playbench"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (hosting, passwords, games, starting, simulating, exporting):
        module.add_commands(commands)
    return parser, list(commands.choices)


def command_names() -> list[str]:
    return _parser()[1]


def _run(arguments: Sequence[str] | None) -> int | None:
    try:
        options = _parser()[0].parse_args(arguments)
        status: int | None = options.run(options)
        return status
    finally:
        # Here, a closed pipe can still be handled.
        sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(arguments)
    except Refused as error:
        for problem in error.problems:
            print(f"playbench: {problem}", file=sys.stderr)
        status = 2
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # Whoever read the output has had enough; Python must not try to flush the rest.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    sys.exit(status)
