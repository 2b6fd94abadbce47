"""What the manual names is there, and it names all of the public surface."""

import re

import pytest

from playbench import cli
from rules.loading.registry import game_named
from tests.docs.pages import PAGES, examples, first_column
from tests.playbench.commands.conftest import playbench  # noqa: F401 (a fixture)
from tests.sites import ROOT

COMMANDS = cli.parsers()[1]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    # A code span that is all one picture shows how to type one, and is no link.
    text = re.sub(r"`!\[[^`]*\)`", "", PAGES[page])
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]


def test_the_command_lines_page_names_every_command_and_flag():
    page = PAGES["docs/command-line.md"]
    assert [name for name in COMMANDS if f"playbench {name}" not in page] == []
    flags = {flag for command in COMMANDS.values() for flag in cli.flags_of(command)}
    assert set(re.findall(r"--[a-z][a-z-]*", page)) == flags | {"--version"}


@pytest.mark.parametrize("page", PAGES)
def test_a_flag_in_a_sentence_exists(page):
    for span in examples(page, PAGES[page]):
        first = span.text.split()[0]
        if span.kind == "span" and (first in COMMANDS or first.startswith("--")):
            commands = [COMMANDS[first]] if first in COMMANDS else COMMANDS.values()
            flags = {flag for command in commands for flag in cli.flags_of(command)}
            assert set(re.findall(r"--[a-z-]+", span.text)) <= flags, str(span)


def test_the_tables_of_json_fields_are_complete(playbench):  # noqa: F811
    found = playbench("sweep shape-duel --vary ties --target turns=50 --games 20 --json").json
    samples = {
        "search": found,
        "report": found["variants"][0],
        "difference": found["differences"][0],
    }
    for name, sample in samples.items():
        assert first_column("docs/command-line.md", f"Field of a {name}") == set(sample), name


def test_the_apis_page_names_every_route_and_no_other():
    from config.api import api

    paths = api.get_openapi_schema(path_prefix="/")["paths"]
    real = {
        f"{verb.upper()} {re.sub('{.*?}', '*', path)}" for path in paths for verb in paths[path]
    }
    named = re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/[^`?]*)", PAGES["docs/api.md"])
    assert {f"{verb} {re.sub('[A-Z]+', '*', path)}" for verb, path in named} == real


def test_the_guides_buttons_and_headings_are_on_the_site():
    files = [file for file in (ROOT / "frontend").rglob("*") if file.suffix in (".html", ".py")]
    # "Play{% if … %} against bots" is one label.
    site = re.sub(r"{%.*?%}", "", "".join(file.read_text("utf-8") for file in files))
    labels = re.findall(r"\*\*(.+?)\*\*", " ".join(PAGES["docs/guide.md"].split()))
    assert labels
    assert [label for label in labels if not re.search(rf'[>"]{label}(?![a-z ])', site)] == []


def test_the_files_that_the_architecture_names_exist():
    sources = [
        f"/{file.relative_to(ROOT).as_posix()}"
        for package in first_column("docs/architecture.md", "Package")
        for file in (ROOT / package).rglob("*.py")
    ]
    named = set(re.findall(r"`([\w/]+\.py)`", PAGES["docs/architecture.md"]))
    assert len(named) > 20
    assert [name for name in named if not any(s.endswith(f"/{name}") for s in sources)] == []


def test_the_starters_page_names_every_starter():
    assert first_column("docs/games/workshop.md", "Preset") == set(game_named("workshop").presets)
