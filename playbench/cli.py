"""The command line. Each command imports what it needs late, so that all of them start quickly."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from playbench.commands import engine, exporting, games, simulating, site, starting, strategies
from rules.problems import Refused, printable, quoted, suggestion

FIRST_STEPS = """\
to begin:
  playbench serve
  playbench games
  playbench compare shape-duel --set stack_size=2

`playbench COMMAND --help` lists a command's flags."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Prints the error without argparse's long usage message."""
        self.exit(2, f"{self.prog}: {printable(message)}\nSee `{self.prog} --help`.\n")


def parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """Builds the program's parser, and one for each command."""
    parser: argparse.ArgumentParser = _Parser(
        prog="playbench",
        description="Playtest a board game.",
        epilog=FIRST_STEPS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version("playbench"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add in (
        site.add_serve,
        games.add_games,
        simulating.add_commands,
        strategies.add_moves,
        exporting.add_export,
        starting.add_startgame,
        games.add_checkgame,
        site.add_upkeep,
    ):
        add(commands)
    return parser, dict(commands.choices)


def command_names() -> list[str]:
    return list(parsers()[1])


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser, commands = parsers()
    if not arguments:
        parser.exit(2, parser.format_help())
    name = arguments[0]
    if name == "help":
        return parse([*arguments[1:2], "--help"])
    if name not in commands and not name.startswith("-"):
        parser.error(f"There is no command {quoted(name)}. {suggestion(name, commands)}")
    options, extra = parser.parse_known_args(arguments)
    if extra:
        command = commands.get(name, parser)
        command.error(_unexpected(extra[0], command, options))
    return options


def _unexpected(word: str, command: argparse.ArgumentParser, options: argparse.Namespace) -> str:
    if word.startswith("-"):
        flag = word.partition("=")[0]
        return f"It has no flag {quoted(flag)}. {suggestion(flag, flags_of(command))}"
    if "=" in word and "set" in options:
        return f"{quoted(word)} needs a --set or a --sheet of its own."
    return f"{quoted(word)} is one argument too many."


def flags_of(command: argparse.ArgumentParser) -> list[str]:
    return [action.option_strings[-1] for action in command._actions if action.option_strings]


def _run(arguments: Sequence[str]) -> int | None:
    try:
        options = parse(arguments)
        if "plays" in options:
            engine.compile_first(arguments, options)
        status: int | None = options.run(options)
        return status
    finally:
        # Flushed now, since an error from a closed pipe cannot be caught at exit.
        sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> None:
    # Training uses one thread anyway, and idle ones would keep a pool from forking.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins, of which we use none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Imports make many objects and no garbage, so frequent collections would only slow the start.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A card's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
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
    # Skips the garbage collection at exit, which would scan every imported module.
    atexit.register(gc.freeze)
    sys.exit(status)
