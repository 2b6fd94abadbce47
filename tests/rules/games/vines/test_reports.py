"""A game for one is reported by its score, wherever it is reported."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from playbench.cli import main
from simulations.jobs import queue
from tables.actions import seating
from tests.rules.games.vines.positions import variant
from variants.versions import create_variant

RIVALRY = re.compile(r"\b(wins?|won|winners?|seats?)\b", re.IGNORECASE)


def run(capsys, line):
    with pytest.raises(SystemExit):
        main(line.split())
    return "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        ("simulate vines", r"Games score [\d.]+ \(.*\) and last"),
        ("compare vines --set deals=2", r"Games of .* score [\d.]+ points less \("),
        ("compare vines vines", r"Games of .* differ in score .* no clear amount"),
    ],
)
def test_the_command_line_leads_with_the_score(capsys, line, headline):
    text = run(capsys, f"{line} --games 100 --workers 1")
    assert re.match(headline, text)
    assert not RIVALRY.search(text)


def test_a_second_player_or_bot_is_refused(capsys):
    assert "Vines is for 1 player, not 2." in run(capsys, "simulate vines --players 2")
    assert "Name one bot for one player" in run(capsys, "simulate vines --bots random,greedy")


def words_of(client, thing):
    return strip_tags(client.get(thing.get_absolute_url()).text)


@pytest.fixture
def versions(client, owner):
    client.force_login(owner)
    return [create_variant(owner, f"{deals} deals", variant(deals=deals)) for deals in (2, 6)]


@pytest.mark.parametrize(("games", "headline"), [(100, "points more"), (1, "differ in score")])
def test_a_comparison_on_the_site_leads_with_the_score(client, owner, versions, games, headline):
    job = queue.submit(owner, versions, 1, games, ["random"], 1)
    while chunk := job.chunks.last():
        queue.work_on(chunk.pk)
    job.refresh_from_db()
    text = words_of(client, job)
    assert headline in text
    assert "Score, on average" in text
    assert not RIVALRY.search(text)
    assert {each["wins"] for each in job.reports[0]["components"]} == {None}


def test_the_variants_page_lists_scores(client, owner, versions):
    for score, cut_off in ((1234.0, False), (7.0, True)):
        table = seating.open_table(owner, versions[0], ["human"])
        seating.join(table, "Ann")
        table.result = {"winners": [0], "cut_off": cut_off, "scores": [score], "turns": 9}
        table.save()
    text = words_of(client, versions[0])
    assert "Scored 1,234" in text
    assert "Scored 7, cut off" in text
    assert not RIVALRY.search(text)


def test_the_variants_page_opens_a_table_for_one(client, versions):
    url = reverse("open-table", args=[versions[0].variant_id, 1])
    form = {"players": 1, "pace": 0, "sit": "on"}
    assert "Either you play it or a bot does." in client.post(url, form | {"bots": 1}).text
    assert client.post(url, form | {"bots": 0}).url.startswith("/t/")
