"""The commands in which bots play: simulate, compare, sweep, tournament and the others."""

import argparse
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, TextIO

from playbench.commands.options import (
    VARIANT_HELP,
    add_changes,
    add_command,
    add_workers,
    file_content,
    has_changes,
    load_variant,
    number,
    with_changes,
)
from rules.problems import Problem, Refused

if TYPE_CHECKING:
    from playbench.commands.options import Commands
    from rules.bots.lessons import Lesson
    from rules.rulesets import Ruleset
    from simulations.studies.base import Conclusion, Study


def _bots(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


_NUMBER: dict[str, Any] = {"type": number, "metavar": "N"}
_MANY: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
_FLAGS: dict[str, dict[str, Any]] = {
    "players": _NUMBER | {"help": "default: the game's usual"},
    "games": _NUMBER | {"help": "for each variant, cell or set"},
    "bots": {
        "type": _bots,
        "metavar": "BOT[,BOT...]",
        "help": "such as random (the default), greedy, mcts:200 or learned; several rotate",
    },
    "learn-from": {"metavar": "VARIANT", "help": "learned starts from what it learns in this one"},
    "target": _MANY
    | {
        "dest": "targets",
        "metavar": "METRIC=VALUE",
        "help": "such as turns=30..45 or cards.Dragon.strength=0%%..5%%",
    },
    "vary": _MANY
    | {"metavar": "NAME=LOW..HIGH"}
    | {"help": "a setting, SHEET.COLUMN or SHEET.CARD.COLUMN"},
    "sets": _NUMBER | {"help": "random sets of values, beside the unchanged one"},
    "trials": _NUMBER | {"help": "the most candidates to try (default: 240)"},
    "fights": _NUMBER | {"help": "for each attacker and defender (default: 1000)"},
    "by": {"metavar": "COLUMN", "help": "compare cards within its values (default: a guess)"},
    "cost": {"metavar": "COLUMN", "help": "the cards' price (default: a guess)"},
    "all-players": {"action": "store_true", "help": "a report for each number of players"},
    "ladder": {"action": "store_true", "help": "how much skill matters; --bots names the rungs"},
    "out": {"metavar": "FILE", "help": "write the best as a variant file"},
}
_OWN_HELP: dict[tuple[str, str], dict[str, Any]] = {
    ("balance", "games"): {"help": "for each card (default: 400)"},
    ("balance", "bots"): {"metavar": "BOT", "help": "the bot in every seat (default: learned)"},
}
_PLAY = "players games bots learn-from target"
_COMMANDS = {
    "simulate": ("let bots play a variant, and report", f"{_PLAY} all-players ladder"),
    "compare": ("let bots play variants on the same seeds, and compare", _PLAY),
    "balance": ("find which card is too strong", "by cost players games bots learn-from"),
    "sweep": ("play every value of one or two settings or cells", f"vary {_PLAY} out"),
    "variations": ("play random sets of values", f"vary sets {_PLAY} out"),
    "tune": ("search for values that meet targets", f"vary trials {_PLAY} out"),
    "tournament": ("set strategies and bots against each other", "players games bots"),
    "matchups": ("let every card fight every other", "fights sets vary"),
}


def add_commands(commands: "Commands") -> None:
    for name, (help, flags) in _COMMANDS.items():
        parser = add_command(commands, name, help)
        # Argparse's usage line would put the variant last, where --target and --vary swallow it.
        parser.usage = f"%(prog)s VARIANT{' [VARIANT...]' * (name == 'compare')} [options]"
        count: Any = "+" if name == "compare" else 1
        parser.add_argument("variants", nargs=count, metavar="VARIANT", help=VARIANT_HELP)
        add_changes(parser)
        for flag in flags.split():
            parser.add_argument(f"--{flag}", **_FLAGS[flag] | _OWN_HELP.get((name, flag), {}))
        parser.add_argument("--seed", type=number, metavar="N", help="default: 1")
        add_workers(parser, 1, "processes to play in")
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--csv", metavar="DIR", help="write CSV files into this folder")
        parser.add_argument("--html", metavar="FILE", help="write the report as one HTML file")
        parser.set_defaults(run=run, command=name, plays=True)


def _variants(options: argparse.Namespace) -> list[tuple[str, "Ruleset"]]:
    given = [load_variant(reference) for reference in options.variants]
    variants = [with_changes(variant, options) for variant in given]
    if options.command != "compare" or len(given) > 1:
        return variants
    if not has_changes(options):
        raise Refused(
            "Name a second variant to compare, or a change with --set, --sheet or --rules."
        )
    return given + variants


def _earlier_lesson(reference: str, players: int) -> "Lesson":
    from rules.bots.table import LEARNER
    from simulations.play.plans import make_plan

    return make_plan([load_variant(reference)], players, bots=[LEARNER]).lessons[0]


def _study(variants: Sequence[tuple[str, "Ruleset"]], options: argparse.Namespace) -> "Study":
    from rules.bots.strategies.files import gathered
    from simulations.play.plans import make_plan
    from simulations.studies import STUDIES, Options
    from simulations.studies.searches import Search

    given = {name: value for name, value in vars(options).items() if value is not None}
    kind = options.command if options.command in STUDIES else "simulation"
    strategies = None
    if "bots" in given:
        given["bots"], strategies = gathered(given["bots"], file_content)
    if kind == "tournament":
        given["entrants"] = given.pop("bots", [])
    elif given.get("all_players"):
        if given["ladder"] or "players" in given:
            raise Refused("--all-players goes with neither --players nor --ladder.")
        kind = "players"
    elif given.get("ladder"):
        kind, given["rungs"] = "ladder", given.pop("bots", [])
    given.setdefault("games", STUDIES[kind].usual_games)
    given.setdefault(
        "bots", STUDIES[kind].bots_for(given.get("targets", ()), given.get("vary", ()))
    )
    play = {name: given[name] for name in given.keys() & {"players", "games", "bots", "seed"}}
    plan = make_plan(variants, **play, strategies=strategies)
    if "learn_from" in given:
        plan = replace(plan, start=_earlier_lesson(given["learn_from"], plan.players))
    asked = Options(**{f.name: given[f.name] for f in fields(Options) if f.name in given})
    study = STUDIES[kind](replace(plan, kept=plan.seeds if options.csv else 0), asked)
    if "out" in given and not (isinstance(study, Search) and study.chooses_best):
        raise Refused("--out writes the best, so it needs a --target to judge by.")
    return study


@contextmanager
def _writing(name: str) -> Iterator[TextIO]:
    """Opens a temporary file now, to fail before any play, and renames it once it is whole."""
    file = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on "~$x")
    partial = Path(f"{file}.partial")
    try:
        if file.is_dir():
            raise Refused(Problem("Is a directory.", file=name))
        file.parent.mkdir(parents=True, exist_ok=True)
        opened = partial.open("w", encoding="utf-8", newline="")
    except OSError as error:
        raise Refused(Problem(f"{error.strerror}.", file=name)) from None
    try:
        with opened:
            yield opened
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _play(study: "Study", options: argparse.Namespace, files: ExitStack) -> "Conclusion":
    from playbench.commands.reporting import failure_text
    from playbench.commands.terminal import progress_bar
    from simulations import local
    from simulations.downloads import csv_files
    from simulations.play.totals import GameFailed
    from simulations.studies.matchups import Matchups

    def opened(name: str) -> TextIO:
        return files.enter_context(_writing(f"{options.csv}/{name}"))

    keep: Any = None
    first = ""
    spools: list[IO[str]] = []
    if options.csv and study.replayable:
        by_game = csv_files.ByGame([csv_files.Played.of(*each) for each in study.reported()])
        file = opened(csv_files.BY_GAME)
        file.write(by_game.header())
        # Variants are played side by side, and stand in the file one after another.
        spools = [
            files.enter_context(TemporaryFile("w+", encoding="utf-8", newline=""))  # noqa: SIM115
            for _ in by_game.reported[1:]
        ]

        def keep(report: int, *rows: Any) -> None:
            [file, *spools][report].writelines(by_game.lines(report, *rows))

    elif options.csv:
        firsts = {Matchups.kind: csv_files.BY_FIGHT, "balance": csv_files.BALANCE}
        file = opened(first := firsts.get(study.kind, "trials.csv"))
    try:
        with progress_bar("Playing") as progress:
            total = study.seeds
            found = local.carry_out(
                study,
                options.workers,
                lambda seeds: progress(seeds, total),
                keep,
                lambda share: progress(int(100 * share), 100, "Training the bot"),
            )
    except GameFailed as error:
        raise SystemExit(failure_text(error)) from None
    for spool in spools:
        spool.seek(0)
        file.writelines(spool)
    if options.csv:
        if isinstance(study, Matchups):
            file.writelines(csv_files.by_fight(study, found.result))
        for name, lines in csv_files.summing_files(found).items():
            (file if name == first else opened(name)).writelines(lines())
        if options.command == "compare":
            opened(csv_files.CHANGES).writelines(csv_files.changes(found, _changes(study)))
    return found


def _changes(study: "Study") -> list[dict[str, Any]]:
    from rules.versions.changes import changes_from_first

    return changes_from_first([ruleset.to_data() for ruleset in study.plan.rulesets])


def _as_json(command: str, study: "Study", found: "Conclusion") -> Any:
    if command == "simulate" and not found.result:
        return found.reports[0]
    if command in ("matchups", "balance"):
        return found.result
    changes = {"changes": _changes(study)} if command == "compare" else {}
    return found.result | {"variants": found.reports, "differences": found.differences} | changes


def run(options: argparse.Namespace) -> None:
    from playbench.commands.reporting import print_study
    from playbench.commands.terminal import print_json
    from simulations.studies.parameters import turned

    variants = _variants(options)
    study = _study(variants, options)
    with ExitStack() as files:
        page, out = (
            files.enter_context(_writing(name)) if name else None
            for name in (options.html, vars(options).get("out"))
        )
        found = _play(study, options, files)
        if (best := found.result.get("best")) and best["changes"]:
            variants.append((found.reports[1]["variant"], turned(study.ruleset, best["values"])))
        if out:
            from rules.versions.variant_files import write_variant

            if not best:
                raise Refused(found.result["headlines"][0])
            out.write(write_variant(Path(options.out).stem, variants[-1][1]))
        if page:
            from frontend.reports.report_files import painted_report

            page.write(painted_report(study, found, variants))
    if options.json:
        print_json(_as_json(options.command, study, found))
    else:
        print_study(found, variants)
