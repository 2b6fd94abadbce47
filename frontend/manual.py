"""Turns the pages of docs/ that a designer needs beside the Workshop into HTML."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from frontend.highlighting import highlighted

# setup.py copies these into an installed package. A checkout has them in docs/.
PAGES = {
    "rules-tutorial": "Tutorial",
    "rules-reference": "Reference",
    "worked-example": "Worked example",
    "workshop": "The Workshop",
    "strategies": "Strategies",
    "templates": "Card templates",
    "card-editor": "The card editor",
}
_INSTALLED = Path(__file__).with_name("docs")
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[1] / "docs"


@dataclass(frozen=True)
class Page:
    title: str
    html: SafeString
    # The id and the words of each second-level heading.
    headings: list[tuple[str, str]]


def _changed_line(line: str) -> str:
    kind = {"+": "added", "-": "removed"}.get(line[:1], "kept")
    return f'<span class="{kind}">{"".join(highlighted(line))}\n</span>'


def _code(code: str, language: str, attributes: str) -> str:
    """Returns "" for a block that is not rules, which markdown-it then escapes."""
    if language == "diff":
        return "".join(map(_changed_line, code.splitlines()))
    return "\n".join(highlighted(code)) if language in ("rules", "python") else ""


def _anchor(words: str) -> str:
    """Names a heading as GitHub does, so that the docs' own links to it work."""
    return re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")


def _relink(inline: list[Token]) -> None:
    """Points links at the site's pages. One to a file that the site lacks becomes plain text."""
    dropped = False
    for token in inline:
        if token.type == "link_open":
            target, mark, anchor = str(token.attrs["href"]).partition("#")
            name = target.removesuffix(".md")
            if name in PAGES:
                token.attrs["href"] = reverse("manual", args=[name]) + mark + anchor
            dropped = bool(target) and name not in PAGES and "://" not in target
        if token.type in ("link_open", "link_close"):
            token.hidden = dropped
        elif token.type == "image":
            token.type = "text"


@cache
def page(name: str) -> Page:
    markdown = MarkdownIt("js-default", {"html": False, "highlight": _code})
    tokens = markdown.parse((FOLDER / f"{name}.md").read_text(encoding="utf-8"))
    title, headings = PAGES[name], []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(each.content for each in tokens[place + 1].children or ())
            token.attrs["id"] = _anchor(words)
            title = words if token.tag == "h1" else title
            headings += [(_anchor(words), words)] * (token.tag == "h2")
        elif token.type == "table_open":
            # A table that scrolls sideways must be within the keyboard's reach.
            token.attrs["tabindex"] = "0"
        _relink(token.children or [])
    return Page(title, mark_safe(markdown.renderer.render(tokens, markdown.options, {})), headings)
