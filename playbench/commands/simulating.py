"""simulate and compare."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playbench.commands.options import (
    VARIANT_HELP,
    add_changes,
    add_workers,
    load_variant,
    with_changes,
)
from rules.problems import Refused

if TYPE_CHECKING:
    from playbench.commands.options import Commands
    from rules.rulesets import Ruleset


def add_commands(commands: "Commands") -> None:
    for name, count, run, help in (
        ("simulate", 1, simulate, "let bots play a variant, and report"),
        ("compare", "+", compare, "let bots play variants on the same seeds, and compare"),
    ):
        parser = commands.add_parser(name, help=help)
        parser.add_argument("variants", nargs=count, metavar="VARIANT", help=VARIANT_HELP)
        add_changes(parser)
        parser.add_argument("--players", type=int, metavar="N", help="default: the game's usual")
        parser.add_argument("--games", type=int, metavar="N", help="default: 10000")
        parser.add_argument(
            "--bots",
            type=lambda text: [name.strip() for name in text.split(",")],
            metavar="BOT[,BOT...]",
            help="differing bots rotate through the seats (default: random)",
        )
        parser.add_argument("--seed", type=int, metavar="N", help="default: 1")
        add_workers(parser, 1, "processes to play in")
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.set_defaults(run=run)


def _play(
    variants: Sequence[tuple[str, "Ruleset"]], options: argparse.Namespace
) -> tuple[list[Any], list[Any]]:
    from playbench.commands.terminal import progress_bar
    from simulations.plans import make_plan

    given = {name: getattr(options, name) for name in ("players", "games", "bots", "seed")}
    plan = make_plan(variants, **{name: each for name, each in given.items() if each is not None})

    from simulations import local, reports
    from simulations.chunks import GameFailed

    try:
        with progress_bar("Playing", plan.seeds) as progress:
            totals = local.play(plan, options.workers, progress)
    except GameFailed as error:
        raise SystemExit(f"playbench: {error}") from None
    return reports.reports(plan, totals), reports.differences(plan, totals)


def simulate(options: argparse.Namespace) -> None:
    from playbench.commands.terminal import print_json

    reports, _ = _play([with_changes(load_variant(options.variants[0]), options)], options)
    if options.json:
        print_json(reports[0])
    else:
        _print(reports, [], [])


def compare(options: argparse.Namespace) -> None:
    from playbench.commands.terminal import print_json

    given = [load_variant(reference) for reference in options.variants]
    variants = [with_changes(variant, options) for variant in given]
    if len(given) == 1:
        if not options.set and not options.sheet:
            raise Refused("Name a second variant to compare, or a change with --set or --sheet.")
        variants = given + variants
    reports, differences = _play(variants, options)
    if options.json:
        print_json({"variants": reports, "differences": differences})
    else:
        _print(reports, differences, _changes(variants))


def _changes(variants: Sequence[tuple[str, "Ruleset"]]) -> list[str]:
    from rules.changes import row_changes, setting_changes

    lines = []
    base = variants[0][1]
    for name, ruleset in variants[1:]:
        if ruleset.game is base.game:
            old, new = base.to_data(), ruleset.to_data()
            found = [str(change) for change in (*setting_changes(old, new), *row_changes(old, new))]
            lines += [f"{name} differs in:", *(f"  {line}" for line in found or ["nothing"])]
    return lines


def _print(reports: list[Any], differences: list[Any], changes: list[str]) -> None:
    from playbench.commands.terminal import print_table
    from simulations import wording

    print(*wording.headlines(reports, differences), sep="\n")
    for report in reports:
        for finding in report["findings"]:
            print(f"! {report['variant']}: {finding['message']}")
    print()
    rows = [
        [label, *map(_cell, cells)]
        for label, cells in wording.comparison_rows(reports, differences)
    ]
    print_table(["", *(report["variant"] for report in reports)], rows)
    if changes:
        print("", *changes, sep="\n")
    speed = sum(each["moves"] for each in reports) / sum(each["seconds"] for each in reports)
    print(
        "",
        f"{wording.played(reports[0])}. In brackets: 95% intervals.",
        *dict.fromkeys(note for report in reports for note in report["notes"]),
        f"The {reports[0]['engine']} engine made {speed:,.0f} moves a second on each core.",
        sep="\n",
    )


def _cell(cell: dict[str, str]) -> str:
    text = "{value} ({interval})".format(**cell) if cell else ""
    if "verdict" in cell:
        text += "  {verdict}: {change} ({change_interval})".format(**cell)
    return text
