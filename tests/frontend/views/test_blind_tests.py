"""A blind test's link, and what its page makes of the ratings."""

from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from django.db.models import F
from django.test import Client

from frontend.reports.playtest_figures import MOST_SHUFFLED, chance_of_gap, compared
from tables.actions import chat_and_notes, rematches, seating
from tables.models import Entry, Table
from tests.tables.played import play, table_of_two
from variants.versions import add_version


@pytest.fixture
def blind(owner, high_card):
    other = add_version(high_card.variant, high_card.ruleset.changed({"hand_size": 3}), owner)
    return rematches.open_blind_test(owner, high_card, other, ["human"] * 2)


def come(blind, browser, name="Ann"):
    return browser.post(blind.get_absolute_url(), {"name": name})["Location"]


def test_the_link_leads_back_to_ones_seat_until_the_game_is_over(blind):
    ann, link = Client(), blind.get_absolute_url()
    place = come(blind, ann)
    assert ann.get(link)["Location"] == come(blind, ann) == place
    assert come(blind, Client(), "Ben") == place == come(blind, ann)
    assert play(Table.objects.get()).players_by_seat() == ["Ann", "Ben"]
    assert come(blind, ann) != place


@pytest.mark.parametrize("why", ["left", "replaced", "nobody came"])
def test_the_link_gives_a_new_seat_to_one_whose_seat_is_gone(blind, why):
    ann = Client()
    place = come(blind, ann)
    if why == "nobody came":
        Table.objects.update(created=F("created") - rematches.WAITING_ROOM_STAYS_OPEN)
    else:
        come(blind, Client(), "Ben")
    if why == "left":
        ann.post(f"{place}leave/")
    if why == "replaced":
        seating.hand_over(Table.objects.get(), 0, "random")
        assert "given your seat away" in ann.get(blind.get_absolute_url(), follow=True).text
    assert come(blind, ann) != place


def test_a_closed_test_opens_no_table_for_a_guest(blind, designer):
    ann = Client()
    place = come(blind, ann)
    come(blind, Client(), "Ben")
    designer.post(f"{blind.get_absolute_url()}close/")
    assert ann.get(blind.get_absolute_url())["Location"] == place
    play(Table.objects.get())
    assert 'id="rematch"' not in ann.get(place).text
    for path in ("rematch/", "play-on/"):
        assert "opens no new tables" in ann.post(place + path, {"at": 2}, follow=True).text
    assert Table.objects.count() == 1
    designer.post(f"{place}play-on/", {"at": 2})
    assert Table.objects.count() == 2


def test_closing_ends_the_wait_of_one_who_sits_alone(blind, designer):
    for name in ("Ann", "Ben", "Cy"):
        come(blind, Client(), name)
    designer.post(f"{blind.get_absolute_url()}close/")
    assert [table.status for table in Table.objects.order_by("pk")] == ["playing", "ended"]


def test_one_who_loses_the_last_seat_gets_the_next_table(blind, monkeypatch):
    first, _ = rematches.join_blind_test(blind, "Ann", "a")
    join = seating.join

    def overtaken(table, name, key):
        if table == first:
            join(table, "Quick")
        return join(table, name, key)

    monkeypatch.setattr(seating, "join", overtaken)
    second, _ = rematches.join_blind_test(blind, "Ben", "b")
    assert (second != first, second.seats.first().name) == (True, "Ben")


def test_the_home_page_takes_the_code_that_the_results_show(blind, designer):
    shown, link = f"{blind.code[:5]}-{blind.code[5:]}", blind.get_absolute_url()
    assert shown in designer.get(link).text
    assert Client().get("/join/", {"code": shown.lower()})["Location"] == link


def test_the_page_has_the_verdict_the_tables_and_the_words(blind, owner, designer):
    def rate(version, fun, **fields):
        table = table_of_two(owner, version, blind_test=blind, **fields)[0]
        chat_and_notes.give_feedback(
            table.players.first(), {"fun": fun, "one_change": f"<{table.code}>"}
        )
        return table

    for games in range(1, 7):
        tables = rate(blind.a, 1 + games % 2, turn_seconds=30), rate(blind.b, 5)
        if games == 4:
            assert "Too few games are rated" in designer.get(blind.get_absolute_url()).text
    play(tables[0], people=Entry.Actor.TIMER)
    play(tables[1])
    rate(blind.b, 1, trial=True)
    page = designer.get(blind.get_absolute_url()).text
    assert f"{blind.b} is rated 3.5 higher for fun." in page
    for words in ("in 0.2% of tests", "the same in every game", "0 of 6 games", "1 of 6 games"):
        assert words in page
    for table in Table.objects.all():
        assert f"&lt;{table.code}&gt;" in page
        assert f"/t/{table.code}/replay/" in page


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ([1, 2] * 3, [5] * 6, "higher"),
        ([5] * 5, [4] * 5, "lower"),
        ([1] * 4, [5] * 4, "unclear"),
        ([3] * 9, [3] * 9, "unclear"),
        ([3] * 1000, [3] * 999 + [5], "unclear"),
        ([3] * 1000, [4] * 1000, "higher"),
        ([], [5] * 200, "unclear"),
    ],
)
def test_ratings_without_spread_are_compared(a, b, verdict):
    assert compared(a, b)["verdict"] == verdict


def test_the_chance_of_a_gap_is_that_of_every_way_to_deal_the_ratings():
    rng = Random(1)
    for _ in range(30):
        a, b = ([rng.randint(2, 10) / 2 for _ in range(rng.randint(3, 6))] for _ in range(2))
        sums = [sum(each) for each in combinations(a + b, len(b))]
        tails = fmean(each >= sum(b) for each in sums), fmean(each <= sum(b) for each in sums)
        assert chance_of_gap(a, b) == pytest.approx(min(1, 2 * min(tails)))


def test_the_normal_curve_takes_over_from_shuffling_without_a_jump(monkeypatch):
    a, b = [1, 2, 3, 4, 5] * 10, [1, 2, 3, 4, 5] * 7 + [5] * 15
    shuffled = chance_of_gap(a, b)
    monkeypatch.setattr("frontend.reports.playtest_figures.MOST_SHUFFLED", MOST_SHUFFLED - 1)
    assert chance_of_gap(a, b) == pytest.approx(shuffled, abs=0.015)
