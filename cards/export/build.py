"""Exports a ruleset's pieces as a PDF, as images or for Tabletop Simulator, with no database."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO

from cards.export import booklet, tabletop_simulator
from cards.export.choices import Choices
from cards.export.file_names import file_stems
from cards.export.imposition import PAPERS, Imposer
from cards.export.pdf_file import PdfFile
from cards.export.pieces import Piece, Progress, beyond, paint_all, pieces_of, with_backs
from cards.paint.image_files import PLAIN, Finish, Kept, ensure_painted
from cards.paint.painting import fingerprint
from rules.drawing.art import undrawable
from rules.drawing.faces import Box, Face
from rules.drawing.icons import CREDIT
from rules.game import Section
from rules.problems import Refused, printable
from rules.rulesets import Ruleset
from rules.versions.formats import downgraded
from rules.written_game import WrittenGame
from variants.stored_files import read

MAX_PIECES = 10_000
ABOUT = "about.txt"
_TEXT_FINISH = Finish("jpg")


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
        every = pieces_of(ruleset, progress)
        old = pieces_of(since.ruleset, progress) if since else []
        self.pieces = beyond(every, old)
        self.take_out = [_counted(piece) for piece in beyond(old, every)]
        if choices.format != "png" and (count := self.count) > MAX_PIECES:
            raise Refused(f"These are {count:,} pieces, over the limit of {MAX_PIECES:,}.")
        extension = "jpg" if choices.format == "pdf" else "png"
        self.finish = Finish(extension, choices.bleed, choices.low_ink)
        if choices.format == "tts":
            self.finish = PLAIN
        self.duplex = choices.backs and any(piece.back for piece in self.pieces)
        if choices.format == "pdf" and not self.duplex:
            self.faces = self.pieces
        else:
            self.faces = every if choices.format == "png" and not since else with_backs(self.pieces)
        self.painted, warnings = paint_all(ruleset, every, self.faces, self.finish, progress, kept)
        self.warnings = undrawable(ruleset) + warnings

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
            about += _enlarged(zip(names, self.faces, strict=True))
        sections = (
            "\n".join([section.title, *section.paragraphs]) for section in [*about, self._credit()]
        )
        yield ABOUT, "\n\n".join(sections).encode() + b"\n"

    def write_pdf(self, output: IO[bytes]) -> int:
        """Writes the PDF to `output`, and returns the number of pages."""
        ruleset, paper = self.edition.ruleset, PAPERS[self.choices.paper]
        pdf, size = PdfFile(output, paper, self.edition.label), (int(paper[0]), int(paper[1]))
        about = [self._summary(), self._advice(), *self._changes(), self._credit()]
        texts = [*booklet.pages(self.edition.title, about, size, ruler=True)]
        rules = ruleset.game.rulebook(ruleset)
        known = self.since and self.since.ruleset.game.rulebook(self.since.ruleset) == rules
        stamp = booklet.small_print(printable(self.edition.label))
        small_print = self._text_image(stamp), stamp.size
        if self.choices.rulebook and rules and not known:
            designer = self.edition.designer if ruleset.game.is_blank else ""
            byline = designer and f"A game by {designer}"
            texts += booklet.pages(f"{self.edition.title}: the rules", rules, size, byline=byline)
        for text in texts:
            with pdf.page() as page:
                page.image(self._text_image(text), Box(0, 0, *size))
                corner = Box(size[0] - 190 - stamp.size[0], size[1] - 140, *stamp.size)
                page.image(small_print[0], corner)
        if self.duplex and pdf.pages % 2:
            with pdf.page():
                pass
        Imposer(pdf, self.finish, self.duplex, small_print, self._alive).add(self.pieces)
        pdf.close(self.duplex)
        return pdf.pages

    def _text_image(self, face: Face) -> str:
        name = fingerprint(face)
        self.warnings += ensure_painted(face, name, _TEXT_FINISH, self.kept)
        self._alive()
        return _TEXT_FINISH.file(name)

    def _alive(self) -> None:
        self.progress(len(self.faces), len(self.faces))

    def _summary(self) -> Section:
        pieces = f"{self.count:,} piece{'s' * (self.count != 1)}"
        if not self.since:
            return Section(self.edition.label, [f"The whole game: {pieces}."])
        return Section(self.edition.label, [f"What changed since {self.since.label}: {pieces}."])

    def _advice(self) -> Section:
        paper = self.choices.paper.capitalize()
        sides = "on both sides, flipped on the long edge" if self.duplex else "on one side"
        return Section(
            "How to print",
            [
                f"Print on {paper} paper at 100%, not “fit to page”, {sides}. The lines at the "
                "foot of this page then have their stated lengths. Cut along the marks."
            ],
        )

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


def _enlarged(files: Iterable[tuple[str, Piece]]) -> list[Section]:
    lines = [f"{name} at {piece.zoom:.0%}" for name, piece in files if round(piece.zoom, 2) != 1]
    return [Section("To fit the pieces, print these at another size", lines)] if lines else []


def _counted(piece: Piece) -> str:
    kind, slash, _ = piece.key.partition("/")
    return printable(f"{piece.copies} × {piece.title}" + (f" ({kind})" if slash else ""))
