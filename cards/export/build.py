"""Exports a ruleset's pieces as a PDF, as images or for Tabletop Simulator, with no database."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO

from cards.export import tabletop_simulator
from cards.export.choices import Choices
from cards.export.file_names import file_stems
from cards.export.imposition import Imposer
from cards.export.opening import Opening
from cards.export.overprints import Overprinter, has_overprint, small_print, store_overprint
from cards.export.pdf.file import PdfFile
from cards.export.pieces import Painter, Piece, Progress, beyond, pieces_of, with_backs
from cards.paint.image_files import PLAIN, Finish, Kept
from rules.drawing.icons import CREDIT
from rules.drawing.printed import illustrated_faces, undrawable
from rules.drawing.sizes import PIXELS_PER_MM
from rules.game import Section
from rules.problems import Refused, printable
from rules.rulebooks.blocks import Rulebook
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import Ruleset
from rules.versions.formats import downgraded
from rules.written_game import WrittenGame
from variants.pictures import picture_size
from variants.stored_files import read

MAX_PIECES = 10_000
ABOUT = "about.txt"


@dataclass(frozen=True)
class Edition:
    """A ruleset, and the label (variant and version) that is printed on its pieces."""

    label: str
    ruleset: Ruleset
    # The variant's name and its owner's, where they are known.
    name: str = ""
    owner: str = ""

    @property
    def title(self) -> str:
        game = self.ruleset.game
        if isinstance(game, WrittenGame) and self.name.startswith(f"{game.slug}:"):
            preset = self.name.partition(":")[2].removesuffix(" (changed)")
            if preset in game.starters:
                return game.starters[preset].title
        return printable(self.name or self.label) if game.is_blank else game.name

    @property
    def designer(self) -> str:
        return printable(self.ruleset.game.designer_of(self.ruleset) or self.owner)

    @classmethod
    def unnumbered(cls, name: str, ruleset: Ruleset) -> "Edition":
        """Labels a ruleset that has no version number with six characters of its content's hash."""
        content = json.dumps(downgraded(ruleset.to_data()), sort_keys=True).encode()
        return cls(f"{name} {hashlib.sha256(content).hexdigest()[:6]}", ruleset, name)


class Printing:
    """One export. The constructor paints the faces; `files` or `write_pdf` then writes it."""

    def __init__(
        self,
        edition: Edition,
        choices: Choices,
        since: Edition | None = None,
        progress: Progress = lambda done, total: None,
        kept: Kept = lambda: None,
    ) -> None:
        self.edition, self.choices, self.since, self.progress = edition, choices, since, progress
        self.kept, ruleset = kept, edition.ruleset
        if since and since.ruleset.game.slug != ruleset.game.slug:
            raise Refused(f"{since.label} is of another game than {edition.label}.")
        extension = "jpg" if choices.format == "pdf" else "png"
        self.finish = Finish(extension, choices.bleed or choices.for_a_shop, choices.low_ink)
        if choices.format == "tts":
            self.finish = PLAIN
        painter = Painter(ruleset, self.finish, progress, kept)
        every = painter.every
        old = pieces_of(illustrated_faces(since.ruleset), progress) if since else []
        self.pieces = beyond(every, old)
        self.take_out = [_counted(piece) for piece in beyond(old, every)]
        if choices.format != "png" and (count := self.count) > MAX_PIECES:
            raise Refused(f"These are {count:,} pieces, over the limit of {MAX_PIECES:,}.")
        if choices.for_a_shop and not self.pieces:
            new = f" that is new since {since.label}" if since else ""
            raise Refused(f"There is no piece{new}, so a file of one face a page would be empty.")
        self.has_backs = choices.backs and any(piece.back for piece in self.pieces)
        self.duplex = self.has_backs and not choices.folds
        if choices.format == "pdf" and not self.has_backs:
            self.faces = self.pieces
        else:
            self.faces = every if choices.format == "png" and not since else with_backs(self.pieces)
        overprints = {
            piece.fingerprint: partial(store_overprint, piece, finish=self.finish)
            for piece in self.pieces
            if choices.format == "pdf" and not has_overprint(piece, self.finish)
        }
        self.painted, warnings = painter.paint(self.faces, overprints)
        self.warnings = undrawable(ruleset, painter.cards) + warnings
        if choices.format == "tts":
            self.warnings += tabletop_simulator.parted_decks(self.pieces)

    @property
    def count(self) -> int:
        return sum(piece.copies for piece in self.pieces)

    def files(self, base_url: str = "") -> Iterator[tuple[str, bytes]]:
        """Yields the name and content of each file of a png or a tts export."""
        about = [self._summary(), *self._changes()]
        if self.choices.format == "tts":
            note = f"{self.edition.label}. {self._credit().paragraphs[0]}"
            yield from tabletop_simulator.files(
                self.pieces, self.edition.label, note, base_url, self._alive, self.kept
            )
        else:
            names = [f"{stem}.png" for stem in file_stems(piece.key for piece in self.faces)]
            for name, piece in zip(names, self.faces, strict=True):
                yield name, read(self.finish.file(piece.fingerprint))
                self._alive()
            pairs = zip(names, self.faces, strict=True)
            about.append(Section("Copies", [f"{p.copies} × {n}" for n, p in pairs if p.copies]))
            named = dict(zip(self.faces, names, strict=True))
            about += [*_backs(named), *_sizes(named), *_enlarged(named)]
        sections = (
            "\n".join([section.title, *section.paragraphs]) for section in [*about, self._credit()]
        )
        yield ABOUT, "\n\n".join(sections).encode() + b"\n"

    def write_pdf(self, output: IO[bytes]) -> int:
        """Writes the PDF to `output`, and returns the number of pages."""
        choices, label, credit = self.choices, printable(self.edition.label), self._credit()
        pdf = PdfFile(output, label, credit.paragraphs[0])
        if not choices.for_a_shop:
            opening = Opening(pdf, choices, self.duplex, label, self._alive)
            opening.first_pages(
                self.edition.title, self._summary(), self._changes(), credit, self.pieces
            )
            if rulebook := self._rulebook():
                designer = self.edition.designer if self.edition.ruleset.game.is_blank else ""
                self.warnings += opening.rulebook(self.edition.title, designer, rulebook)
            opening.write()
        labelled = choices.small_print and not choices.for_a_shop
        overprinter = Overprinter(pdf.alphabet, self.finish, small_print(label) if labelled else ())
        Imposer(pdf, choices, self.finish, self.duplex, overprinter, self._alive).add(self.pieces)
        pdf.close(self.duplex)
        return pdf.pages

    def _rulebook(self) -> Rulebook | None:
        """Returns the rulebook, unless it is not wanted or has not changed."""
        if not self.choices.rulebook:
            return None
        rulebook = rulebook_of(self.edition.ruleset, picture_size)
        known = self.since and rulebook_of(self.since.ruleset, picture_size) == rulebook
        return rulebook if rulebook.blocks and not known else None

    def _alive(self) -> None:
        self.progress(len(self.faces), len(self.faces))

    def _summary(self) -> Section:
        pieces = f"{self.count:,} piece{'s' * (self.count != 1)}"
        if not self.since:
            return Section(self.edition.label, [f"The whole game: {pieces}."])
        return Section(self.edition.label, [f"What changed since {self.since.label}: {pieces}."])

    def _changes(self) -> list[Section]:
        if not self.since:
            return []
        return [
            Section("Take out", self.take_out or ["Nothing."]),
            Section("Put in", [_counted(piece) for piece in self.pieces] or ["Nothing."]),
        ]

    def _credit(self) -> Section:
        title, designer = self.edition.title, self.edition.designer
        by = f"{title} is by {designer}. " if designer else ""
        licence = "which also covers any copy or adaptation of them here"
        return Section("Credits", [f"{by}{CREDIT}, {licence}."])


def _backs(files: dict[Piece, str]) -> list[Section]:
    by_key = {piece.key: name for piece, name in files.items()}
    lines = [f"{name}: {by_key[piece.back.key]}" for piece, name in files.items() if piece.back]
    return [Section("The back of each front", lines)] if lines else []


def _sizes(files: dict[Piece, str]) -> list[Section]:
    names: dict[str, list[str]] = {}
    for piece, name in files.items():
        width, height = (round(side / PIXELS_PER_MM, 1) for side in piece.printed_size)
        shape = f", {piece.cut}" if piece.cut in ("hex", "round") else ""
        names.setdefault(f"{width:g} × {height:g} mm{shape}", []).append(name)
    lines = [
        f"{size}: {', '.join(each) if len(names) > 1 else 'all'}" for size, each in names.items()
    ]
    return [Section("Sizes after cutting", lines)] if lines else []


def _enlarged(files: dict[Piece, str]) -> list[Section]:
    lines = [f"{name} at {p.zoom:.0%}" for p, name in files.items() if round(p.zoom, 2) != 1]
    return [Section("To fit the pieces, print these at another size", lines)] if lines else []


def _counted(piece: Piece) -> str:
    kind, slash, _ = piece.key.partition("/")
    return printable(f"{piece.copies} × {piece.title}" + (f" ({kind})" if slash else ""))
