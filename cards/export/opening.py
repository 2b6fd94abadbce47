"""The pages before the pieces: what the file holds, how to print it, and the rulebook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cards.export.booklet import measures
from cards.export.booklet.pages import Text, cached_pages, set_pages, write_footer
from cards.export.choices import Choices
from cards.export.grids import PAPERS, best_grid
from cards.export.pdf.file import PdfFile
from cards.export.pdf.page import Page
from cards.export.pieces import Piece
from rules.game import Section
from rules.rulebooks.blocks import Heading, Rulebook, Words
from rules.rulebooks.reading import plain_blocks

# A longer list of changes runs on, so many to a paragraph.
_LINES_APART = 20
_MEASURING = [
    "Most printers put the second side of a sheet a little off. To see by how much, print only "
    "pages 1 and 2, on both sides of one sheet. Hold it up to a light, with this side towards you.",
    "The cross from page 1 shows through. If its middle is in the ring, the backs will fit. "
    "Otherwise read where its arms meet the two scales, and make the file again with those numbers "
    "as the offset for backs.",
]


@dataclass
class Opening:
    pdf: PdfFile
    choices: Choices
    duplex: bool
    label: str
    step: Callable[[], None]
    # Each page, and the number at its foot.
    pages: list[tuple[Page, str]] = field(default_factory=list)

    def first_pages(
        self,
        title: str,
        summary: Section,
        changes: list[Section],
        credit: Section,
        pieces: Sequence[Piece],
    ) -> None:
        about = [summary, self._advice(pieces), *map(_compact, changes), credit]
        reserved = measures.CROSS_HEIGHT if self.duplex else measures.RULER_HEIGHT
        first, *others = self._set(Text((Words(title),), plain_blocks(about), reserved=reserved))
        measures.draw_ruler(first, self.pdf.alphabet)
        if self.duplex:
            measures.draw_cross(first)
            others.insert(0, self._second_side())
        for page in (first, *others):
            page.headings.clear()
            self.pages.append((page, ""))

    def rulebook(self, title: str, designer: str, rulebook: Rulebook) -> list[str]:
        """Adds the rulebook, and returns warnings about it."""
        first = rulebook.blocks[0]
        titled = isinstance(first, Heading) and first.level == 0
        heading = (
            first.words
            if isinstance(first, Heading) and titled
            else (Words(f"{title}: the rules"),)
        )
        text = Text(heading, rulebook.blocks[titled:], designer and f"A game by {designer}")
        made = cached_pages(text, PAPERS[self.choices.paper], self.step)
        self.pdf.alphabets.append(made.alphabet)
        self._end_sheet()
        count = len(made.pages)
        self.pages += ((page, f"{at} / {count}") for at, page in enumerate(made.pages, 1))
        return [*rulebook.notices, *(f"In the rulebook, {each}." for each in made.warnings)]

    def write(self) -> None:
        self._end_sheet()
        for page, number in self.pages:
            if page.steps:
                write_footer(page, self.pdf.alphabet, self.label, number)
            self.pdf.add(page)

    def _end_sheet(self) -> None:
        if self.duplex and len(self.pages) % 2:
            self.pages.append((Page(PAPERS[self.choices.paper]), ""))

    def _set(self, text: Text) -> list[Page]:
        return set_pages(text, PAPERS[self.choices.paper], self.pdf.alphabet, self.step).pages

    def _advice(self, pieces: Sequence[Piece]) -> Section:
        choices, paper = self.choices, self.choices.paper.capitalize()
        sides = "on both sides, flipped on the long edge" if self.duplex else "on one side"
        advice = [
            f"Print on {paper} paper at 100%, not “fit to page”, {sides}. The lines at the foot "
            "of this page then have their stated lengths."
        ]
        sizes = {piece.printed_size for piece in pieces if piece.back and choices.folds}
        fit = [
            bool(best_grid(s, PAPERS[choices.paper], choices.bleed, True).fronts()) for s in sizes
        ]
        if any(fit):
            advice += ["Fold each sheet along its dashed line, print outwards, and glue it shut."]
        if not all(fit):
            advice += ["Where pieces are too large to fold, glue the next page's backs to them."]
        advice[-1] += " Cut along the marks."
        return Section("How to print", advice)

    def _second_side(self) -> Page:
        choices = self.choices
        now = f"{choices.back_offset_x:g} mm right and {choices.back_offset_y:g} mm down"
        section = Section("The offset for backs", [*_MEASURING, f"In this file it is {now}."])
        [page] = self._set(Text((Words("Do the backs fit?"),), plain_blocks([section])))
        measures.draw_scales(page, self.pdf.alphabet, choices.back_offset)
        return page


def _compact(section: Section) -> Section:
    lines = section.paragraphs
    if len(lines) <= _LINES_APART:
        return section
    starts = range(0, len(lines), _LINES_APART)
    return Section(section.title, ["; ".join(lines[at : at + _LINES_APART]) for at in starts])
