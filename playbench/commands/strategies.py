"""The command that lists what a strategy can name, and strategies' results in the terminal."""

import argparse
from typing import TYPE_CHECKING

from playbench.commands.options import (
    VARIANT_HELP,
    add_changes,
    add_command,
    load_variant,
    number,
    with_changes,
)
from rules.problems import printable

if TYPE_CHECKING:
    from playbench.commands.options import Commands
    from simulations.studies.base import Conclusion


def add_moves(commands: "Commands") -> None:
    parser = add_command(commands, "moves", "list the moves and numbers that a strategy can name")
    parser.add_argument("variant", metavar="VARIANT", help=VARIANT_HELP)
    add_changes(parser)
    parser.add_argument("--players", type=number, metavar="N", help="default: the game's usual")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=list_moves, plays=True)


def list_moves(options: argparse.Namespace) -> None:
    from dataclasses import asdict

    from playbench.commands.terminal import print_json
    from rules.bots.strategies.samples import names_in

    _, ruleset = with_changes(load_variant(options.variant), options)
    players = ruleset.usual_players() if options.players is None else options.players
    names = asdict(names_in(ruleset, players))
    if options.json:
        print_json(names)
        return
    for title, found in names.items():
        print(f"{title.capitalize()}:", *(f"  {printable(e)}" for e in found or ["none"]), sep="\n")


def print_remarks(found: "Conclusion") -> None:
    from simulations.reports.play_wording import remarks

    for text in remarks(found.reports, found.result):
        print(printable(f"! {text}"))


def print_play(found: "Conclusion") -> None:
    from simulations.reports.play_wording import described

    for each in described(found.reports, found.result):
        lines = [f"How {each['title']} plays:", *(f"  {text}" for text in each["sentences"])]
        print("", *map(printable, lines), sep="\n")


def print_tournament(found: "Conclusion") -> None:
    from playbench.commands.terminal import print_table
    from rules.bots.strategies.naming import shown
    from simulations.reports import standings
    from simulations.wording import figure

    result, pairs = found.result, standings.by_pair(found.result)
    bots = [each["bot"] for each in result["standings"]]
    rows = []
    for each in result["standings"]:
        own = [pairs.get((each["bot"], other)) for other in bots]
        own = [next(filter(None, own))] if result["alone"] else own
        cells = [figure(meeting, result["share"]) if meeting else "" for meeting in own]
        rows.append([shown(each["bot"]), *cells, ", ".join(map(shown, each["beats"]))])
    titles = [f"Against {shown(bot)}" for bot in bots]
    titles = ["Wins" if result["share"] else "Score"] if result["alone"] else titles
    print()
    print_table(["", *titles, "Clearly beats"], rows)
    print("", standings.method(result, found.reports[0]), sep="\n")
