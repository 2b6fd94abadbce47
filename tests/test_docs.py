"""The manual's links lead somewhere, and its commands are ones that the program takes."""

import re
import shlex

import pytest

from playbench import cli
from tests.sites import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_TEXT = "\n".join(page.read_text() for page in PAGES).replace("\\\n", " ")
# A line with capitals or brackets shows a command's form, and is no example.
EXAMPLES = re.findall(r"^ *(?:playbench|\./run) (?!test|lint)([a-z][^A-Z\[\n]*)$", _TEXT, re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("line", EXAMPLES)
def test_commands(line):
    assert callable(cli._parser()[0].parse_args(shlex.split(line, comments=True)).run)
