"""Sets a rulebook's blocks as HTML. Every word of the designer's is escaped here."""

from typing import assert_never

from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from rules.drawing.art import GLYPH
from rules.drawing.icons import icon_code
from rules.rulebooks.blocks import (
    Block,
    Blocks,
    Code,
    Divider,
    Heading,
    Illustration,
    Illustrations,
    Items,
    Line,
    Paragraph,
    Quote,
    Table,
    Words,
    runs_leftwards,
)

# Keeps a heading's id apart from those of the page.
_ANCHOR = "rule-"
_TAGS = {"code": "code", "struck": "s", "italic": "em", "bold": "strong", "missing": "mark"}


def rulebook_html(blocks: Blocks, page: str) -> SafeString:
    """`page` is an address that the reader may open, under which the pictures are."""
    return format_html_join("\n", "{}", ((_block(each, page),) for each in blocks))


def _block(block: Block, page: str) -> SafeString:
    match block:
        case Heading(words, level, anchor):
            own = format_html(' id="{}{}"', _ANCHOR, anchor) if anchor else ""
            own = format_html('{} class="title"', own) if level == 0 else own
            tag = f"h{min(max(level, 1) + 2, 6)}"
            return format_html('<{0} dir="auto"{1}>{2}</{0}>', tag, own, _line(words, page))
        case Paragraph(words):
            return format_html('<p dir="auto">{}</p>', _line(words, page))
        case Illustrations(pictures):
            figures = format_html_join("", "{}", ((_figure(each, page),) for each in pictures))
            return format_html('<div class="figures">{}</div>', figures)
        case Items(items, numbers):
            values: list[str] = [format_html(' value="{}"', each) for each in numbers]
            inside = zip(
                values or [""] * len(items),
                (rulebook_html(each, page) for each in items),
                strict=True,
            )
            rows = format_html_join("", "<li{}>{}</li>", inside)
            tag = "ol" if numbers else "ul"
            return format_html('<{0} dir="{1}">{2}</{0}>', tag, _direction(block), rows)
        case Quote(blocks):
            quoted = rulebook_html(blocks, page)
            return format_html('<blockquote dir="{}">{}</blockquote>', _direction(block), quoted)
        case Code(text):
            return format_html('<pre tabindex="0"><code>{}</code></pre>', text)
        case Divider():
            return mark_safe("<hr>")
        case Table():
            return _table(block, page)
        case _:
            assert_never(block)


def _direction(block: Block) -> str:
    """A browser's dir="auto" would pass over the paragraphs, which have their own."""
    return "rtl" if runs_leftwards((block,)) else "ltr"


def _table(table: Table, page: str) -> SafeString:
    def row(tag: str, cells: tuple[Blocks, ...]) -> SafeString:
        inside = zip(table.aligns, (rulebook_html(cell, page) for cell in cells), strict=True)
        return format_html_join("", '<{0} class="to-{1}">{2}</{0}>', ((tag, *e) for e in inside))

    head, *rows = table.rows
    return format_html(
        '<div class="wide" tabindex="0" dir="{}"><table>{}<tbody>{}</tbody></table></div>',
        _direction(table),
        format_html("<thead><tr>{}</tr></thead>", row("th", head)) if any(head) else "",
        format_html_join("\n", "<tr>{}</tr>", ((row("td", cells),) for cells in rows)),
    )


def _figure(shown: Illustration, page: str) -> SafeString:
    caption = shown.caption and format_html('<figcaption dir="auto">{}</figcaption>', shown.caption)
    return format_html(
        '<figure><img src="{}" alt="{}" width="{}" height="{}" loading="lazy">{}</figure>',
        _address(shown.picture, page),
        shown.description,
        *shown.size,
        caption,
    )


def _address(picture: str, page: str) -> str:
    return f"{page}rulebook/{picture}.webp"


def _line(words: Line, page: str) -> SafeString:
    return format_html_join("", "{}", ((_words(each, page),) for each in words))


def _words(words: Words, page: str) -> SafeString:
    html = mark_safe(escape(words.text).replace("\n", "<br>"))
    if upload := GLYPH.fullmatch(words.icon):
        html = _icon(_address(upload[1], page), words.text)
    elif words.icon:
        html = _icon(reverse("icon", args=[icon_code(words.icon)]), words.text)
    for style, tag in _TAGS.items():
        html = format_html("<{0}>{1}</{0}>", tag, html) if getattr(words, style) else html
    if words.link.startswith("#"):
        return format_html('<a href="#{}{}">{}</a>', _ANCHOR, words.link[1:], html)
    if words.link:
        # A new tab keeps the player's table open, and no referrer keeps its code secret.
        link = '<a href="{}" target="_blank" rel="noreferrer nofollow">{}</a>'
        return format_html(link, words.link, html)
    return html


def _icon(address: str, name: str) -> SafeString:
    return format_html('<img class="sign" src="{0}" alt="{1}" title="{1}">', address, name)
