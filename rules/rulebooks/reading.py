"""Turns a game's sections into a `Rulebook`. Only what the designer wrote is read as Markdown."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, cast

from rules.drawing.files import FILES, picture_named
from rules.game import Section
from rules.rulebooks.blocks import (
    Align,
    Block,
    Blocks,
    Code,
    Divider,
    Heading,
    Items,
    Paragraph,
    Quote,
    Rulebook,
    Table,
    Words,
    plain_words,
)
from rules.rulebooks.inline import InlineReader, Measure
from rules.rulebooks.sections import filled, sections
from rules.rulesets import Ruleset

if TYPE_CHECKING:
    from markdown_it.token import Token

    from rules.drawing.templates.cells import Supplies

# The level of a heading that Playbench adds, until the designer's own levels are known.
_ADDED = 0


def _unmeasured(picture: str) -> tuple[int, int]:
    return 1, 1


def rulebook_of(
    ruleset: Ruleset, measure: Measure = _unmeasured, more: Sequence[Section] = ()
) -> Rulebook:
    """Reads a ruleset's rulebook, with `more` sections after it."""
    return _read([*ruleset.game.rulebook(ruleset), *more], _reader(ruleset, measure))


def pictures_called(ruleset: Ruleset) -> list[str]:
    """Lists the file names, with any folders, by which the rulebook calls pictures."""
    if "![" not in (text := ruleset.game.written_rulebook(ruleset)):
        return []
    _read(sections(text), reader := _reader(ruleset, _unmeasured))
    return list(reader.called)


def rulebook_remarks(ruleset: Ruleset) -> list[str]:
    """Lists what in the designer's own text cannot be shown as it is written."""
    written = sections(ruleset.game.written_rulebook(ruleset))
    return list(_read(written, _reader(ruleset, _unmeasured)).notices)


def plain_blocks(parts: Sequence[Section]) -> Blocks:
    """Returns each section's title and paragraphs as they stand."""
    return tuple(block for each in parts for block in _plain(each, 1))


def _plain(section: Section, level: int) -> Iterator[Block]:
    yield Heading((Words(section.title),), level)
    yield from (Paragraph((Words(each),)) for each in section.paragraphs if each)


def icons_of(ruleset: Ruleset) -> Callable[[str], str]:
    """Returns what turns an icon's name into its emoji or glyph, as on this ruleset's cards."""

    @cache
    def supplies() -> "Supplies":
        from rules.drawing.templates.cells import Supplies
        from rules.drawing.templates.text import TEMPLATES, read_templates

        return Supplies(read_templates(ruleset.text(TEMPLATES)), ruleset.text(FILES), {}, (), {})

    return lambda name: supplies().icon(name)


def _reader(ruleset: Ruleset, measure: Measure) -> InlineReader:
    uploaded = partial(picture_named, ruleset.text(FILES))

    def picture(name: str) -> str:
        return uploaded(name) or ruleset.game.own_picture(name)

    return InlineReader(picture, icons_of(ruleset), measure)


def _read(whole: Sequence[Section], reader: InlineReader) -> Rulebook:
    runs = [list(run) for _, run in groupby(whole, lambda each: bool(each.markdown))]
    texts = tuple("\n".join(each.markdown for each in run) for run in runs if run[0].markdown)
    parts: list[list[Token]] = []
    notes: list[str] = []
    if texts:
        from rules.rulebooks.dialect import parsed

        parts, notes = parsed(texts)
    blocks: list[Block] = []
    written = iter(parts)
    for run in runs:
        if run[0].markdown:
            reader.values = run[0].values
            blocks += _blocks(iter(next(written)), reader)
        else:
            blocks += (block for each in run for block in _plain(each, _ADDED))
    pictures = frozenset(picture for picture, size in reader.sizes.items() if size)
    notices = (*(f"The rulebook {note}." for note in notes), *reader.notices)
    return Rulebook(tuple(_outlined(blocks)), pictures, notices)


def _outlined(blocks: list[Block]) -> Iterator[Block]:
    """Gives headings their anchors, and levels from 1 with none left out."""
    levels = [each.level for each in blocks if isinstance(each, Heading) and each.level != _ADDED]
    first = blocks[0].level if blocks and isinstance(blocks[0], Heading) else _ADDED
    titled = first != _ADDED and len(levels) > 1 and first < min(levels[1:])
    above: list[int] = []
    anchors = set()
    for at, block in enumerate(blocks):
        if not isinstance(block, Heading):
            yield block
            continue
        is_title = titled and at == 0
        if block.level == _ADDED:
            above = []
        elif not is_title:
            above = [*(level for level in above if level < block.level), block.level]
        # As on GitHub, where many rulebooks get their tables of contents.
        anchor = re.sub(r"[^\w -]", "", plain_words(block.words).lower()).replace(" ", "-")
        level = 0 if is_title else max(len(above), 1)
        yield replace(block, level=level, anchor="" if anchor in anchors else anchor)
        anchors.add(anchor)


def _blocks(tokens: Iterator["Token"], reader: InlineReader) -> Iterator[Block]:
    """Reads up to the token that closes the enclosing block."""
    for token in tokens:
        match token.type:
            case "heading_open":
                yield Heading(reader.line(next(tokens).children or ()), int(token.tag[1]))
                next(tokens)
            case "paragraph_open":
                yield from _blocks(tokens, reader)
            case "inline":
                yield from reader.blocks(token.children or ())
            case "blockquote_open":
                yield Quote(tuple(_blocks(tokens, reader)))
            case "bullet_list_open" | "ordered_list_open":
                yield _items(tokens, reader)
            case "table_open":
                yield _table(tokens, reader)
            case "fence":
                yield Code(filled(token.content.rstrip("\n"), reader.values))
            case "hr":
                yield Divider()
            case _:
                return


def _items(tokens: Iterator["Token"], reader: InlineReader) -> Items:
    items, numbers = [], []
    while (token := next(tokens)).type == "list_item_open":
        numbers += [int(token.info)] if token.info else []
        items.append(tuple(_blocks(tokens, reader)))
    # Numbers stay as typed, since rules refer to them. Only "1. 1. 1." counts up.
    if len(set(numbers)) == 1:
        numbers = [numbers[0] + at for at in range(len(numbers))]
    return Items(tuple(items), tuple(numbers))


def _table(tokens: Iterator["Token"], reader: InlineReader) -> Table:
    aligns: list[Align] = []
    rows: list[list[Blocks]] = []
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(tuple(_blocks(tokens, reader)))
        if token.type == "th_open":
            style = str(token.attrs.get("style", "start"))
            aligns.append(cast(Align, style.removeprefix("text-align:")))
    return Table(tuple(aligns), tuple(map(tuple, rows)))
