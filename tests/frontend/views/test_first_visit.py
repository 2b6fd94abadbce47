"""What a visitor may do without an account, and the steps that lead a new designer."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cards.jobs import renderings
from cards.models import Rendering
from frontend import visitors
from frontend.shelves import cover_of
from rules.loading.registry import games
from rules.rulesets import preset
from tables.actions import seating
from tables.actions.host import End
from tables.models import Table
from tests.toy_games import HIGH_CARD
from variants.presets import preset_version, store_presets
from variants.versions import create_variant


@pytest.fixture(autouse=True)
def duel(db):
    visitors.TABLES_AN_ADDRESS.reset()
    preset_version(games()["shape-duel"], "no-dice")
    return preset_version(games()["shape-duel"], "standard")


def play(browser, slug="shape-duel", address="10.0.0.1", **choices):
    return browser.post(reverse("play", args=[slug]), choices, follow=True, REMOTE_ADDR=address)


def test_every_built_in_game_has_its_cover_and_its_page_with_no_worker(client):
    store_presets()
    home = client.get("/").text
    # The Workshop is no game to play, and test_new_game.py has its pages.
    for slug, game in games().items():
        if slug == "workshop":
            continue
        assert f'src="/static/boards/{slug}/cover.webp"' in home
        page = client.get(reverse("game", args=[slug])).text
        assert game.designer in page
        assert (reverse("play", args=[slug]) in page) == game.has_bots
    assert not Rendering.objects.exclude(wanted=0).exists()


def test_one_click_seats_a_visitor_among_bots_with_no_power_of_a_host(client):
    page = play(client)
    table = Table.objects.get()
    assert [seat.kind for seat in table.seats.all()] == ["human", "greedy", "greedy", "greedy"]
    assert (table.status, table.version.variant.name) == ("playing", "standard")
    assert (page.context["has_seat"], page.context["hosts"]) == (True, False)
    assert not table.host.has_usable_password()
    assert table.code in client.get("/").text


def test_a_visitor_chooses_a_preset_the_seats_and_a_bot_that_does_not_search(client, owner):
    play(client, preset="no-dice", players=2, level="random")
    table = Table.objects.get()
    assert (table.version.variant.name, table.seats.last().bot) == ("no-dice", "random")
    assert table.size == 2
    for wrong in ({"level": "guided:2000"}, {"players": 7}, {"preset": "mine"}):
        assert "not one of the available choices" in play(client, **wrong).text
    assert Table.objects.count() == 1
    client.force_login(owner)
    play(client, level="guided:2000")
    assert owner.tables.get().seats.last().bot == "guided:2000"


def test_a_visitor_opens_no_table_of_a_game_without_bots(client):
    preset_version(games()["free-table"], "standard")
    assert "has no bots" in play(client, "free-table").text
    assert not Table.objects.exists()


def test_only_designers_see_the_sites_own_games(designer, high_card):
    version = preset_version(HIGH_CARD, "standard")
    assert not cover_of(HIGH_CARD.slug)
    home = Client().get("/").text
    assert HIGH_CARD.name not in home
    assert "Secret name" not in home
    assert Client().get(reverse("game", args=[HIGH_CARD.slug])).status_code == 404
    assert play(Client(), HIGH_CARD.slug).status_code == 404

    # Until a worker has painted its cards, it has a lettered cover that asks again.
    waiting = f'hx-select="#cover-{HIGH_CARD.slug}"'
    home = designer.get("/").text
    assert "fan lettered" in home
    assert waiting in home
    renderings.draw(version.rendering.pk)
    assert waiting not in designer.get("/").text


def test_each_way_to_a_new_table_counts_against_the_limits(client, monkeypatch):
    monkeypatch.setattr(visitors.TABLES_AN_ADDRESS, "most", 1)
    monkeypatch.setattr(visitors, "TABLES_A_DAY", 2)
    play(client, address="127.0.0.1")
    End(action="end").apply(table := Table.objects.get())
    refusals = [
        play(client, address="127.0.0.1"),
        client.post(reverse("rematch", args=[table.code]), follow=True),
        client.post(reverse("play-on", args=[table.code]), {"at": 1}, follow=True),
    ]
    for page in refusals:
        assert "tables in an hour, which is the limit" in page.text
    play(Client(), address="10.0.0.2")
    assert "2 tables in a day" in play(Client(), address="10.0.0.3").text
    assert Table.objects.count() == 2


def test_visitors_tables_end_after_a_day_without_a_move(client, owner, duel):
    designers = seating.open_table(owner, duel, ["human"] * 2)
    left, played_on = (play(client).context["table"] for _ in range(2))
    long_ago = timezone.now() - timedelta(hours=25)
    Table.objects.update(created=long_ago, last_move=long_ago)
    Table.objects.filter(pk=played_on.pk).update(last_move=timezone.now())
    play(client)
    status = dict(Table.objects.values_list("pk", "status"))
    assert [status[t.pk] for t in (designers, left, played_on)] == ["waiting", "ended", "playing"]


def test_an_admin_stops_visitors_games_and_lets_them_again(admin_client, client):
    page = admin_client.post("/people/", {"action": "stop-visitors"}, follow=True)
    assert visitors.ACCOUNT not in page.text
    assert "Play against bots" not in client.get("/").text
    assert "only designers open tables" in play(client).text
    assert not Table.objects.exists()
    admin_client.post("/people/", {"action": "let-visitors"})
    assert play(client).context["has_seat"]


def current_step(designer):
    steps = designer.get("/").context["steps"]
    return steps and steps.current


def test_the_steps_follow_what_a_designer_has_done(designer, owner, duel):
    assert current_step(designer) == "play"
    play(designer)
    assert current_step(designer) == "vary"
    mine = create_variant(owner, "Mine", duel.ruleset.changed({"stack_size": 2}), "", duel)
    assert current_step(designer) == "compare"
    designer.post(reverse("quick-simulation", args=[mine.variant_id, 1]))
    assert current_step(designer) == "invite"
    seating.open_table(owner, mine, ["human"] * 2)
    assert current_step(designer) is None


def test_the_steps_skip_the_bots_where_there_are_none_and_can_be_hidden(designer, owner, stranger):
    create_variant(owner, "Cards", preset(games()["free-table"]))
    assert current_step(designer) == "invite"
    designer.post(reverse("hide-steps"))
    assert current_step(designer) is None
    designer.force_login(stranger)
    assert current_step(designer) == "play"
