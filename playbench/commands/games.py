"""The games and checkgame commands."""

import argparse
from typing import TYPE_CHECKING

from playbench.commands.options import (
    add_changes,
    add_command,
    has_changes,
    load_variant,
    with_changes,
)

if TYPE_CHECKING:
    from playbench.commands.options import Commands


def add_games(commands: "Commands") -> None:
    parser = add_command(commands, "games", "list the games and their presets")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=list_games)


def add_checkgame(commands: "Commands") -> None:
    parser = add_command(commands, "checkgame", "look for faults in a game's rules")
    parser.add_argument(
        "game", metavar="VARIANT", help="game for all its presets, game:preset, or a variant file"
    )
    add_changes(parser)
    parser.add_argument(
        "--effort", type=float, default=1.0, metavar="X", help="play so many times the usual moves"
    )
    parser.set_defaults(run=check, plays=True)


def _span(low: int, high: int) -> str:
    return f"{low}-{high}" if low < high else str(low)


def list_games(options: argparse.Namespace) -> None:
    from playbench.commands.terminal import print_json, print_table
    from rules.loading.registry import games

    if options.json:
        print_json(
            [
                {
                    "slug": slug,
                    "name": game.name,
                    "players": game.players,
                    "presets": [*game.presets],
                }
                for slug, game in games().items()
            ]
        )
        return
    rows = [
        [slug, game.name, game.designer, _span(*game.players), ", ".join(game.presets)]
        for slug, game in games().items()
    ]
    print_table(["Game", "Name", "Designer", "Players", "Presets"], rows)


def check(options: argparse.Namespace) -> int:
    from rules import ENGINE
    from rules.checks import check_game
    from rules.checks.advice import ADVICE, AFTER_A_CRASH
    from rules.loading.registry import failures, games
    from rules.tabletop.game import TabletopGame

    slug = options.game.partition(":")[0]
    if slug not in games() and slug in failures:
        print(f"FAIL  The game loads\n      {failures[slug]}")
        return 1
    name, ruleset = with_changes(load_variant(options.game), options)
    game, failed, passed = ruleset.game, 0, 0
    all_presets = options.game in games() and not has_changes(options)
    rulesets = None if all_presets else {name.removeprefix(f"{game.slug}:"): ruleset}
    for result in check_game(game, rulesets=rulesets, effort=options.effort):
        note = f" ({result.note})" if result.note else ""
        print(
            f"{'FAIL' if result.failure else 'ok':4}  {result.preset}: {result.title}{note}",
            flush=True,
        )
        for line in result.failure.splitlines():
            print(f"      {line}")
        hint = AFTER_A_CRASH if result.crashed else ADVICE.get(result.check)
        if result.failure and hint and isinstance(game, TabletopGame):
            print(f"      Hint: {hint}")
        failed += bool(result.failure)
        passed += not result.failure
    print(f"{game.name}: {passed} checks passed, {failed} failed, on the {ENGINE} engine.")
    return 1 if failed else 0
