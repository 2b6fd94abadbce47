"""The command line. Each command imports what it needs late, so that all of them start quickly."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from playbench.commands import exporting, games, hosting, simulating
from rules.problems import Refused


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(prog="playbench", description="Playtest a board game.")
    parser.add_argument("--version", action="version", version=version("playbench"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (hosting, games, simulating, exporting):
        module.add_commands(commands)
    return parser, list(commands.choices)


def command_names() -> list[str]:
    return _parser()[1]


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser()[0].parse_args(arguments)
    try:
        status = options.run(options)
        sys.stdout.flush()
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
