"""The manual's pages on the site, and the colours of the rules that pages show."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frontend import manual
from frontend.highlighting import highlighted


@pytest.mark.parametrize("name", manual.PAGES)
def test_anybody_reads_a_page_and_its_links_lead_somewhere(client, name):
    page = client.get(f"/manual/{name}/")
    assert page.status_code == 200
    for link in re.findall(r'href="([^":]*)"', page.context["page"].html):
        path, _, anchor = link.partition("#")
        target = client.get(path or f"/manual/{name}/")
        assert target.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in target.text, link


def test_other_docs_are_not_served(client):
    assert client.get("/manual/hosting/").status_code == 404


def test_a_page_holds_no_html_of_its_own_and_no_dead_link(tmp_path, monkeypatch):
    text = "# A `b`\n\n<i>[far](hosting.md) [near](workshop.md#saving) ![a table](table.png)\n"
    (tmp_path / "workshop.md").write_text(f"{text}\n```rules\nif a < 1:\n```\n")
    monkeypatch.setattr(manual, "FOLDER", tmp_path)
    page = manual.page.__wrapped__("workshop")
    assert page.title == "A b"
    assert '<p>&lt;i&gt;far <a href="/manual/workshop/#saving">near</a> a table</p>' in page.html
    assert '<span class="ace_keyword">if</span> a &lt; ' in page.html


def test_our_words_are_coloured_only_where_they_are_ours():
    line, *_ = highlighted('hand = hand() if me.row else "if" # if')
    found = re.findall(r'ace_(\w+)">([^<]+)', html.unescape(line))
    kinds = ["support", "keyword", "constant", "keyword", "string", "comment"]
    assert found == list(zip(kinds, ["hand", "if", "me", "else", '"if"', "# if"], strict=True))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"\"'\\\n#<>&. 1é", '"""', "def ", "hand(", "<b>"])).map("".join))
def test_colouring_keeps_every_line_as_text(text):
    bare = [re.sub(r'<span class="ace_\w+">|</span>', "", line) for line in highlighted(text)]
    assert "<" not in "".join(bare)
    assert list(map(html.unescape, bare)) == text.split("\n")
