"""The manual's commands and examples, run from its Markdown. reader.py has the rules and caps."""

import re

import pytest

from tests.docs.pages import PAGES, agrees, examples, first_column
from tests.docs.reader import Reader, rule_for
from tests.playbench.commands.conftest import playbench  # noqa: F401 (a fixture)
from tests.rules.own_games.conftest import folder  # noqa: F401 (a fixture)
from tests.sites import Site
from tests.tiers import slow_unless


@pytest.fixture(scope="module")
def manuals_site(tmp_path_factory):
    """Not the shared one: the examples expect a new site, and one of them restores a backup."""
    site = Site(tmp_path_factory.mktemp("manual"), "--workers", "1")
    yield site.start()
    site.stop()


def follow(page, markdown, request):
    reader = Reader(request)
    for example in examples(page, markdown):
        try:
            rule = rule_for(example)
            assert rule, "No rule says how to run this."
            out = rule(reader, example)
            assert not example.shown or agrees(example.shown, out), f"It now prints:\n{out}"
        except BaseException as error:
            error.add_note(str(example))
            raise


# These pages' examples play many games.
LONG_PAGES = ("docs/writing-a-game.md", "docs/worked-example.md", "docs/games/")


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=slow_unless(not page.startswith(LONG_PAGES))) for page in PAGES],
)
def test_a_page_can_be_followed(page, request):
    follow(page, PAGES[page], request)


def test_the_apis_page_names_every_field_of_a_state_and_every_clients_message(manuals_site):
    code = manuals_site.open_table()
    player = manuals_site.connect(code, manuals_site.join(code))
    assert first_column("docs/api.md", "Field of `state`") == player.state.keys() - {"type"}
    kinds = player.ask("none")["message"].partition("one of")[2]
    assert first_column("docs/api.md", "From a client") == set(re.findall(r"\w+", kinds))


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("    make all", "No rule"),
        ("```sh\nplaybench games\nmake all\n```", "No rule"),
        ("```ruby\nputs 1\n```", "No rule"),
        ("Try `playbench simulate shape-dual`.", "no game"),
        ("    playbench simulate VARIANT [--colour]", "--colour"),
        ("```console\n$ playbench games\nGame … Chess …\n```", "It now prints"),
        ("```python\nprint(12)\n```\n\n```text\n1\n```", "It now prints"),
        ("    name,edges,symmetry,age,reciprocal\n    Orb,few,1,1,1", "not a whole number"),
        ('```toml\ngame = "shape-duel"\nsize = 2\n```', "size"),
    ],
)
def test_a_wrong_example_fails(markdown, words, request):
    with pytest.raises(AssertionError, match=words):
        follow("docs/new.md", markdown, request)
