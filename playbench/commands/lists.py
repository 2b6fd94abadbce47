"""Reads the files of --sheet, as --column, --tab and --no-tab have them read."""

import argparse

from playbench.commands.sources import Sources
from playbench.commands.terminal import notice
from rules.game import Game
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset, sheet_named
from rules.sheets.columns import COLUMNS, order_in
from rules.sheets.lists.reading import ListReading, check_choices, is_card_list, read_list


def read_sheets(
    ruleset: Ruleset, game: Game, options: argparse.Namespace, sources: Sources
) -> tuple[dict[str, ListReading], dict[str, str]]:
    """Returns each sheet's reading, and the texts that change. `game` is that of any --rules."""
    paths: dict[str, list[str]] = {}
    for name, file in options.sheet:
        if not file:
            raise Refused(f"--sheet {quoted(name)} needs a file after the =.")
        paths.setdefault(sheet_named(game, name).name, []).append(file)
    files = {}
    for name, given in paths.items():
        if given[1:] and not is_card_list(game, sheet_named(game, name)):
            # Scripts rely on the last flag's winning, and such a sheet has no decks to add to.
            notice(f"{', '.join(given[:-1])}: Not read, since {given[-1]} replaces that sheet too.")
            del given[:-1]
        present = ruleset.all_rows(name) if name in ruleset.sheets else ()
        if lists := sources.lists(sheet_named(game, name), given, present):
            files[name] = lists
    kept = ruleset.text(COLUMNS)
    if options.column and not files and game is ruleset.game:
        for sheet in (each for each in game.sheets if is_card_list(game, each)):
            rows = sheet.write(ruleset.all_rows(sheet.name), order=order_in(kept, sheet))
            files[sheet.name] = [("", rows.encode())]
    roles = {heading: role for role, heading in options.column}
    tabs = dict.fromkeys(options.tab, True) | dict.fromkeys(options.no_tab, False)
    readings: dict[str, ListReading] = {}
    texts: dict[str, str] = {}
    for name, own in files.items():
        readings[name] = read_list(game, sheet_named(game, name), own, kept, roles, tabs)
        texts |= readings[name].texts
        kept = texts.get(COLUMNS.name, kept)
    check_choices([*readings.values()], roles, tabs)
    for name, reading in readings.items() if options.sheet else ():
        for text in reading.notices:
            notice(f"{', '.join(file for file, _ in files[name])}: {text}{_remedy(text)}")
    return readings, texts


def _remedy(text: str) -> str:
    if text.startswith("Guessed"):
        return " --column ROLE=HEADING overrules a guess."
    if text.startswith("These columns are private"):
        return " --column text=HEADING prints one."
    return " --tab NAME reads one." if text.startswith("These tabs") else ""
