"""The export command."""

import argparse
import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.commands.options import (
    VARIANT_HELP,
    add_changes,
    add_command,
    load_variant,
    opened,
    with_changes,
)
from rules.problems import Problem, Refused

if TYPE_CHECKING:
    from playbench.commands.options import Commands
    from playbench.commands.sources import Sources
    from rules.rulesets import Ruleset

_PRINTED = ("png", "pdf", "tts")
_FORMATS = (*_PRINTED, "csv", "tsv", "json", "xlsx", "ods", "rules", "templates", "variant")
_FORMAT_OF_ENDING = {".toml": "variant"} | {
    f".{name}": name for name in ("pdf", "csv", "tsv", "json", "xlsx", "ods", "rules")
}
_FORMATS_OF_OPTION = {
    "changed_from": _PRINTED,
    "bleed": ("png", "pdf"),
    "low_ink": ("png", "pdf"),
    "paper": ("pdf",),
    "no_backs": ("pdf",),
    "no_rulebook": ("pdf",),
    "layout": ("pdf",),
    "back_offset": ("pdf",),
    "no_small_print": ("pdf",),
    "base_url": ("tts",),
}
# The options that a layout has no use for.
_NOT_IN_LAYOUT = {"fold-over": ("no_backs", "back_offset"), "single": ("paper", "back_offset")}


def add_export(commands: "Commands") -> None:
    parser = add_command(commands, "export", "write a variant's pieces, sheets, rules or file")
    parser.usage = "%(prog)s VARIANT --out PATH [options]"
    add = parser.add_argument
    add("variant", metavar="VARIANT", help=VARIANT_HELP)
    add("--format", choices=_FORMATS, help="tts is Tabletop Simulator (default: by --out's ending)")
    add(
        "--out",
        required=True,
        type=Path,
        metavar="PATH",
        help="a file for pdf, xlsx, ods, rules, templates and variant; else a folder or a .zip",
    )
    add("--changed-from", metavar="VARIANT", help="only the pieces that differ from this one's")
    add("--paper", choices=["a4", "letter"], type=str.lower, help="of a pdf (default: a4)")
    add("--bleed", action="store_true", help="an eighth of an inch around each piece")
    add("--low-ink", action="store_true", help="pale tints and no backgrounds")
    add("--no-backs", action="store_true", help="a pdf for one side of the paper")
    add("--no-rulebook", action="store_true", help="a pdf without the rules")
    add("--no-small-print", action="store_true", help="a pdf without the version on each front")
    add(
        "--layout",
        choices=["sheets", "fold-over", "single"],
        help="of a pdf: sheets for both sides of the paper (the default), each back beside its "
        "front, or one face a page for a print shop",
    )
    add(
        "--back-offset",
        nargs=2,
        type=_millimetres,
        metavar=("RIGHT", "DOWN"),
        help="moves a pdf's backs by these millimetres, as its second page measures them",
    )
    add("--base-url", metavar="URL", help="where you will put the tts images (default: --out)")
    add_changes(parser)
    parser.set_defaults(run=export)


def _millimetres(text: str) -> float:
    from cards.export.choices import MAX_OFFSET

    with suppress(ValueError):
        if abs(length := float(text.replace(",", ".").removesuffix("mm"))) <= MAX_OFFSET:
            return length
    raise argparse.ArgumentTypeError(f"give millimetres from -{MAX_OFFSET} to {MAX_OFFSET}")


def export(options: argparse.Namespace) -> None:
    from playbench.commands.image_cache import image_cache
    from playbench.commands.sources import Sources

    options.format = options.format or _FORMAT_OF_ENDING.get(options.out.suffix.lower())
    if not options.format:
        raise Refused(f"Say what to write with --format: {', '.join(_FORMATS)}.")
    for name, formats in _FORMATS_OF_OPTION.items():
        if getattr(options, name) and options.format not in formats:
            raise Refused(f"--{name.replace('_', '-')} is only for {' and '.join(formats)}.")
    for name in _NOT_IN_LAYOUT.get(options.layout, ()):
        if getattr(options, name):
            raise Refused(f"--{name.replace('_', '-')} does not go with --layout {options.layout}.")
    if options.back_offset and options.no_backs:
        raise Refused("--back-offset does not go with --no-backs.")
    with image_cache(), Sources(options.out) as sources:
        variant = _load(options.variant, sources)
        name, ruleset = with_changes(variant, options, sources)
        ruleset = sources.of_changes(variant[1], ruleset, options)
        try:
            options.out.parent.mkdir(parents=True, exist_ok=True)
            if options.format in _PRINTED:
                _print(name, ruleset, options, sources)
            else:
                _write_data(ruleset, options.format, options.out)
        except OSError as error:
            problem = Problem(f"Cannot write here: {error.strerror}.", file=str(options.out))
            raise Refused(problem) from None


def _load(reference: str, sources: "Sources") -> tuple[str, "Ruleset"]:
    from rules.loading.registry import installed_game
    from variants.packing import store_uploads

    name, ruleset = load_variant(reference)
    if not installed_game(reference.partition(":")[0]) and Path(reference).is_file():
        with opened(reference) as source:
            store_uploads(source, ruleset)
        ruleset = sources.of_variant(ruleset, reference)
    return name, ruleset


def _write_data(ruleset: "Ruleset", kind: str, out: Path) -> None:
    from rules.drawing.templates.text import TEMPLATES
    from rules.rulesets import text_named
    from rules.sheets.columns import COLUMNS
    from rules.sheets.writing import WORKBOOK_FORMATS, sheet_file, workbook
    from rules.texts import RULES
    from variants.packing import variant_file

    sheets = [(sheet, ruleset.all_rows(sheet.name)) for sheet in ruleset.game.sheets]
    columns = ruleset.text(COLUMNS)
    parts: Iterable[bytes]
    if kind == "variant":
        parts, _ = variant_file(out.stem, ruleset)
    elif kind in (RULES, TEMPLATES.name):
        parts = [f"{ruleset.text(text_named(ruleset.game, kind))}\n".encode()]
    elif not sheets:
        raise Refused(f"{ruleset.game.name} has no sheets.")
    elif kind in WORKBOOK_FORMATS:
        parts = [workbook(sheets, kind, columns)]
    elif out.suffix.lower() != f".{kind}":
        files = ((f"{s.name}.{kind}", sheet_file(s, rows, kind, columns)) for s, rows in sheets)
        _write_files(files, out)
        return
    elif len(used := [(sheet, rows) for sheet, rows in sheets if rows or not sheet.optional]) == 1:
        parts = [sheet_file(*used[0], kind, columns)]
    else:
        raise Refused(f"{ruleset.game.name} has {len(sheets)} sheets: give --out a folder.")
    with out.open("wb") as file:
        file.writelines(parts)
    print(out)


def _write_files(files: Iterable[tuple[str, bytes]], out: Path) -> None:
    from cards.export.file_names import write_zip

    if out.suffix.lower() == ".zip":
        with out.open("wb") as output:
            write_zip(files, output)
        print(out)
        return
    out.mkdir(exist_ok=True)
    for name, content in files:
        (out / name).write_bytes(content)
        print(out / name)


def _print(name: str, ruleset: "Ruleset", options: argparse.Namespace, sources: "Sources") -> None:
    from cards.export.build import Edition, Printing
    from cards.export.choices import Choices
    from playbench.commands.terminal import notice, progress_bar

    out: Path = options.out
    to_folder = options.format != "pdf" and out.suffix.lower() != ".zip"
    # Checked before the slow drawing, so that the error comes at once.
    if out.exists() and out.is_dir() != to_folder:
        code = errno.ENOTDIR if to_folder else errno.EISDIR
        raise OSError(code, os.strerror(code))
    right, down = options.back_offset or (0, 0)
    choices = Choices(
        format=options.format,
        paper=options.paper or "a4",
        bleed=options.bleed,
        low_ink=options.low_ink,
        backs=not options.no_backs,
        rulebook=not options.no_rulebook,
        layout=options.layout or "sheets",
        back_offset_x=right,
        back_offset_y=down,
        small_print=not options.no_small_print,
    )
    older = options.changed_from and _load(options.changed_from, sources)
    since = Edition.unnumbered(*older) if older else None
    with progress_bar("Drawing") as progress:
        printing = Printing(Edition.unnumbered(name, ruleset), choices, since, progress)
    if choices.format == "pdf":
        with out.open("w+b") as output:
            printing.write_pdf(output)
        print(out)
    else:
        folder = out if to_folder else out.with_suffix("")
        base_url = options.base_url or f"file:///{str(folder.resolve()).lstrip('/')}"
        _write_files(printing.files(base_url.rstrip("/") + "/"), out)
    if choices.format == "pdf" and not printing.edition.designer:
        notice("It names no designer. To credit one, add --set designer=NAME.")
    for warning in printing.warnings:
        notice(warning)
    for piece in printing.take_out:
        notice(f"Take out {piece}.")
    if since and not printing.pieces:
        notice(f"No piece is new since {since.label}.")
