"""The manual's pages, and the examples in them."""

import re
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

from tests.sites import ROOT

PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
_SHELL_LINE = re.compile(r"([A-Z_]+=\S+ )*(\./run\b|\.ci/|\.venv/|(playbench|py\w+|pipx?|docker) )")


@dataclass(frozen=True)
class Example:
    page: str
    line: int
    heading: str
    # A block's language, "sh" for one command, or "span" for any other code in a sentence.
    kind: str
    text: str
    # The name of the file that a block is, and the output that the page shows for it.
    title: str = ""
    shown: str = ""

    def __str__(self):
        return f"{self.page}:{self.line}: {self.text.splitlines()[0]}"


def _commands(block):
    text = re.sub(r"\\\n *", "", block.text)
    if block.kind == "console":
        before, *parts = re.split(r"(?m)^\$ (.*)\n", text)
        assert not before, f"{block} does not start with a prompt."
        pairs = zip(parts[::2], parts[1::2], strict=True)
    else:
        pairs = ((line, "") for line in text.splitlines() if line)
    for line, shown in pairs:
        yield replace(block, kind="sh", text=re.sub(r" +# .*", "", line), shown=shown)


def _language(text):
    """Guesses the language of a block that names none."""
    if _SHELL_LINE.match(text):
        return "sh"
    return "csv" if text.startswith("name,") else "json" if text[0] in "[{" else ""


def examples(page, markdown):
    """Each block, command and span of code, in the page's order."""
    found, heading = [], ""
    tokens = MarkdownIt().enable("table").parse(markdown)
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[place + 1].content
        if token.type in ("fence", "code_block"):
            language, title = re.fullmatch(r'(\w*)(?: title="(.+)")?', token.info).groups("")
            kind = language or _language(token.content)
            block = Example(page, token.map[0] + 1, heading, kind, token.content, title)
            if kind in ("sh", "console"):
                found += _commands(block)
            elif kind == "text" and tokens[place - 1].info.startswith("python"):
                found[-1] = replace(found[-1], shown=block.text)
            else:
                found.append(block)
        for span in token.children or ():
            if span.type == "code_inline":
                kind = "sh" if _SHELL_LINE.match(span.content) else "span"
                found.append(Example(page, token.map[0] + 1, heading, kind, span.content))
    return found


def first_column(page, title):
    """The names in code that start the rows of the table with this title."""
    [table] = re.findall(rf"(?m)^\| {title} \|.*\n((?:\|.*\n)+)", PAGES[page])
    return set(re.findall(r"`([^`]+)`", " ".join(re.findall(r"(?m)^\|[^|]*", table))))


def agrees(shown, real):
    """Says whether output matches what a page shows, spacing aside. There, … is a wildcard."""
    parts = " ".join(shown.split()).split("…")
    return bool(re.fullmatch(".*".join(map(re.escape, parts)), " ".join(real.split())))
