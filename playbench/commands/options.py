"""Options that several commands take."""

import argparse
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from rules.problems import Problem, Refused, quoted

if TYPE_CHECKING:
    from playbench.commands.sources import Sources
    from rules.game import Game
    from rules.rulesets import Ruleset
    from rules.sheets.lists.reading import ListReading

    Commands = argparse._SubParsersAction[argparse.ArgumentParser]

_MORE_THAN_ANY_LIMIT = 100_000_000
VARIANT_HELP = "game, game:preset, or a variant file; `playbench games` lists the first two"
MAX_WORKERS = 256


def add_command(commands: "Commands", name: str, help: str) -> argparse.ArgumentParser:
    return commands.add_parser(name, help=help, description=f"{help[0].upper()}{help[1:]}.")


def number(text: str) -> int:
    """Parses a whole number, which may have commas as reports write them: 10,000."""
    try:
        return int(text.replace(",", "") if re.fullmatch(r"[1-9]\d?\d?(,\d{3})+", text) else text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number") from None


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > 20 or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not from {least} to {most}")
        return int(text)

    return read


def add_workers(parser: argparse.ArgumentParser, least: int, help: str) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    parser.add_argument(
        "--workers",
        type=whole_number(least, MAX_WORKERS),
        default=cores or 1,
        metavar="N",
        help=f"{help} (default: one a core)",
    )


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"{quoted(text)} needs a name, an = and a value")
    return name.strip(), value


def add_changes(parser: argparse.ArgumentParser) -> None:
    repeated: dict[str, Any] = {"action": "append", "default": [], "type": _pair}
    parser.add_argument(
        "--set", metavar="NAME=VALUE", help="change a setting; repeat it for more", **repeated
    )
    parser.add_argument(
        "--sheet",
        metavar="NAME=FILE",
        help="replace a sheet: CSV, TSV, XLSX, ODS or JSON, or a zip or a folder with pictures; "
        "a second file adds to it",
        **repeated,
    )
    parser.add_argument(
        "--column",
        metavar="ROLE=HEADING",
        help="say what a card list's column is: name, text, copies, deck, art, back, color, "
        "number, label, tick or note",
        **repeated,
    )
    for flag, words in (("--tab", "read a tab that is left out"), ("--no-tab", "leave a tab out")):
        parser.add_argument(flag, metavar="NAME", action="append", default=[], help=words)
    parser.add_argument("--rules", metavar="FILE", help="replace the rules text with a file's")
    parser.add_argument(
        "--templates", metavar="FILE", help="replace the card templates with a TOML file's"
    )


def has_changes(options: argparse.Namespace) -> bool:
    listed = (options.set, options.sheet, options.column, options.tab, options.no_tab)
    return any(listed) or {options.rules, options.templates} != {None}


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    try:
        # The shell leaves the ~ in NAME=~/FILE alone. Path.expanduser() raises on "~$deck.csv".
        with Path(os.path.expanduser(file)).open("rb") as source:  # noqa: PTH111
            yield source
    except OSError as error:
        raise Refused(Problem(f"{error.strerror}.", file=file)) from None


def file_content(file: str) -> bytes:
    """Reads a text. It stops early in a file that is over every limit."""
    with opened(file) as source:
        return source.read(_MORE_THAN_ANY_LIMIT)


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def load_variant(reference: str) -> tuple[str, "Ruleset"]:
    from rules.loading.registry import installed_game
    from rules.rulesets import preset, split_reference
    from rules.versions.variant_files import read_variant

    is_game = installed_game(reference.partition(":")[0]) is not None
    if not is_game and ({".", "/"} & set(reference) or os.path.isfile(reference)):  # noqa: PTH113 (Path raises on a name that is too long)
        with opened(reference) as source:
            return read_variant(source, reference)
    game, name = split_reference(reference)
    return f"{game.slug}:{name}", preset(game, name)


def _rules(ruleset: "Ruleset", file: str) -> tuple[dict[str, str], "Game"]:
    """Reads the file of --rules. Returns it as a change of texts, and the game that it gives."""
    from playbench.commands.terminal import notice
    from rules.rulesets import in_file
    from rules.sheets.grids import decode
    from rules.texts import RULES, clean_text

    if not file:
        raise Refused("--rules needs a file.")
    content = file_content(file)
    try:
        texts = {RULES: decode(content)}
        game = ruleset.game_after(texts)
    except Refused as error:
        raise in_file(error, file) from None
    if not clean_text(texts[RULES]):
        notice(f"{file}: It holds no text, so the rules are empty.")
    return texts, game


def _templates(game: "Game", file: str) -> dict[str, str]:
    """Reads the file of --templates, and returns it as a change of texts."""
    from rules.drawing.templates.text import TEMPLATES
    from rules.rulesets import in_file, text_named
    from rules.sheets.grids import decode

    if not file:
        raise Refused("--templates needs a file.")
    slot, content = text_named(game, TEMPLATES.name), file_content(file)
    try:
        return {slot.name: slot.checked(decode(content))}
    except Refused as error:
        raise in_file(error, file) from None


def _in_its_file(
    problem: Problem, options: argparse.Namespace, readings: Mapping[str, "ListReading"]
) -> Problem:
    """Names the file that a problem of written rules lies in, and its row as that file has it."""
    from rules.texts import RULES

    if problem.text == RULES and options.rules:
        return replace(problem, file=options.rules)
    if problem.text == "templates" and options.templates:
        return replace(problem, file=options.templates)
    if problem.row and (read := readings.get(problem.sheet)) and read.numbers[problem.row - 2 :]:
        return replace(problem, file=read.files[problem.row - 2], row=read.numbers[problem.row - 2])
    return problem


def with_changes(
    variant: tuple[str, "Ruleset"], options: argparse.Namespace, sources: "Sources | None" = None
) -> tuple[str, "Ruleset"]:
    """A command that needs the pictures too passes `sources`, and asks it for them afterwards."""
    from playbench.commands.lists import read_sheets
    from playbench.commands.sources import Sources
    from playbench.commands.terminal import notice
    from rules.carrying import carrying_notices
    from rules.texts import RULES
    from rules.written_game import WrittenGame

    name, ruleset = variant
    if not has_changes(options):
        return variant
    texts, game = ({}, ruleset.game) if options.rules is None else _rules(ruleset, options.rules)
    if options.templates is not None:
        texts |= _templates(game, options.templates)
    with Sources() as own:
        readings, columns = read_sheets(ruleset, game, options, sources or own)
    sheets, texts = {name: each.all_rows for name, each in readings.items()}, texts | columns
    settings = {setting: _value(text) for setting, text in options.set}
    try:
        changed = ruleset.changed(settings, sheets, texts)
    except Refused as error:
        raise Refused(*(_in_its_file(each, options, readings) for each in error.problems)) from None
    if isinstance(game, WrittenGame):
        for text in carrying_notices(ruleset, changed, sheets):
            notice(text)
        for remark in game.placed_remarks(changed):
            # Bots read no rulebook.
            if remark.text in ("", RULES) or "plays" not in options:
                notice(str(_in_its_file(remark, options, readings)))
    return f"{name} (changed)", changed
