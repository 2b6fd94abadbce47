"""Finds a command's lists, pictures and fonts: in a zip or a folder, or beside a file."""

import argparse
import io
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.commands.image_cache import remembered_picture
from playbench.commands.terminal import notice
from rules.drawing.file_names import ending_of
from rules.fields import Row
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.sheets.sheet import Sheet
from variants.bundles import MAX_ENTRIES, MAX_READ, Bundle, named
from variants.deliveries import ListFile, lists_for

if TYPE_CHECKING:
    from variants.supplies import Supply


def _path(file: str) -> Path:
    # The shell leaves the ~ in NAME=~/FILE alone. Path.expanduser() raises on "~$deck.csv".
    return Path(os.path.expanduser(file))  # noqa: PTH111


class Sources(ExitStack):
    """Keeps the zips of --sheet open until their pictures have been read."""

    def __init__(self, out: Path | None = None) -> None:
        super().__init__()
        # The cards of an earlier export are not their own art.
        self._out = out and out.resolve()
        self._bundles: dict[str, Bundle] = {}
        self._without_list: set[str] = set()
        self._beside: dict[Path, Supply] = {}

    def lists(self, sheet: Sheet, files: Sequence[str], rows: Sequence[Row]) -> list[ListFile]:
        """Returns the lists in the files, or none if these are only pictures for the `rows`."""
        bundle = self._bundles[sheet.name] = Bundle()
        for file in files:
            try:
                self._add(bundle, file)
            except OSError as error:
                raise Refused(Problem(f"{error.strerror}.", file=file)) from None
        try:
            found, notices = lists_for(bundle, sheet, rows)
        except Refused as error:
            problems = (replace(each, file=each.file or files[0]) for each in error.problems)
            raise Refused(*problems) from None
        for text in notices:
            notice(f"{files[0]}: {text}")
        if not found:
            self._without_list.add(sheet.name)
        return found

    def _add(self, bundle: Bundle, file: str) -> None:
        if (path := _path(file)).is_dir():
            if not bundle.add_folder(path.resolve(), self._out):
                message = f"The folder is over the limit of {MAX_ENTRIES:,} files."
                raise Refused(Problem(message, file=file))
            return
        source = self.enter_context(path.open("rb"))
        name = path.name if ending_of(file) else file
        bundle.add_upload(source if source.seekable() else io.BytesIO(source.read(MAX_READ)), name)

    def _around(self, file: str) -> "Supply":
        from variants.supplies import Surroundings

        folder = _path(file).resolve().parent
        return self._beside.setdefault(folder, Surroundings(folder, self._out, remembered_picture))

    def of_variant(self, ruleset: Ruleset, file: str) -> Ruleset:
        """Adds what a variant file names and does not hold, from beside it."""
        from variants.placing import with_called, with_named_art

        supply = self._around(file)
        for sheet in ruleset.game.sheets:
            supply.large = _is_large(ruleset, sheet)
            rows = with_named_art(ruleset.all_rows(sheet.name), supply)
            ruleset = _with_rows(ruleset, sheet, rows)
        return with_called(ruleset, supply).playable()

    def of_changes(self, base: Ruleset, ruleset: Ruleset, options: argparse.Namespace) -> Ruleset:
        """Adds the pictures and fonts that came with the options, and says what was left out."""
        from variants.finishing import finished, finishing_notices
        from variants.placing import with_art, with_called, with_former_art
        from variants.supplies import Supply

        brought = {
            name: Supply(bundle, store=remembered_picture) for name, bundle in self._bundles.items()
        }
        near: list[Supply] = []
        for sheet in (each for each in ruleset.game.sheets if each.name in brought):
            rows, renew = ruleset.all_rows(sheet.name), sheet.name in self._without_list
            near += (around := [self._around(file) for file, _ in self._bundles[sheet.name].given])
            for supply in (brought[sheet.name], *around):
                supply.large = _is_large(ruleset, sheet)
                rows = with_art(rows, supply, renew)
            ruleset = _with_rows(ruleset, sheet, with_former_art(rows, base, sheet.name))
        texts = [self._around(file) for file in (options.rules, options.templates) if file]
        # A later supply's file replaces an earlier one's.
        for supply in dict.fromkeys([*near, *texts, *brought.values()]):
            supply.large = _is_large(ruleset, None)
            ruleset = with_called(ruleset, supply, renew=True)
        ruleset = finished(base, _with_backs(ruleset, [*brought.values()])).playable()
        for supply in (*brought.values(), *self._beside.values()):
            for text in supply.notices:
                notice(text)
        for supply in brought.values():
            if unused := [name for name in supply.bundle.files() if name not in supply.taken]:
                notice(f"No card or template calls for {named(unused)}.")
        for text in finishing_notices(base, ruleset):
            notice(text)
        return ruleset


def _is_large(ruleset: Ruleset, sheet: Sheet | None) -> bool:
    from rules.drawing.sizes import card_size_of
    from variants.supplies import needs_large_pictures

    return bool(sheet and sheet.fit) or needs_large_pictures(card_size_of(ruleset.settings))


def _with_rows(ruleset: Ruleset, sheet: Sheet, rows: Sequence[Row]) -> Ruleset:
    """A board's picture decides its size, so the caller checks again that its cells are on it."""
    from variants.pictures import fitted

    return ruleset.with_sheets({sheet.name: fitted(sheet, rows)})


def _with_backs(ruleset: Ruleset, supplies: Sequence["Supply"]) -> Ruleset:
    from rules.drawing.card_images import is_decks_back
    from variants.placing import with_shelved

    for supply in supplies:
        names = [name for name in supply.bundle.readable_pictures() if is_decks_back(name)]
        if len(names) == 1 and names[0] not in supply.taken and (back := supply.file(names[0])):
            ruleset = with_shelved(ruleset, [back])[0]
    return ruleset
