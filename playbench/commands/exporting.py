"""export."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.commands.options import VARIANT_HELP, add_changes, load_variant, with_changes
from rules.problems import Problem, Refused

if TYPE_CHECKING:
    from playbench.commands.options import Commands


def add_commands(commands: "Commands") -> None:
    parser = commands.add_parser("export", help="write a variant's cards, or its variant file")
    parser.add_argument("variant", metavar="VARIANT", help=VARIANT_HELP)
    parser.add_argument(
        "--format", required=True, choices=["png", "variant"], help="card images, or TOML"
    )
    parser.add_argument(
        "--out", required=True, type=Path, metavar="PATH", help="a folder for png, else a file"
    )
    add_changes(parser)
    parser.set_defaults(run=export)


def export(options: argparse.Namespace) -> None:
    from cards.exports import export_png
    from playbench.commands.terminal import notice
    from rules.variant_files import write_variant

    _, ruleset = with_changes(load_variant(options.variant), options)
    out: Path = options.out
    try:
        if options.format == "variant":
            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_bytes(write_variant(out.stem, ruleset).encode())
            print(out)
            return
        exported = export_png(ruleset, out)
    except OSError as error:
        raise Refused(Problem(f"Cannot write here: {error.strerror}.", file=str(out))) from None
    for warning in exported.warnings:
        notice(warning)
    print(*exported.files, sep="\n")
