"""What people do through a table's pages, each step at whichever web process it reaches."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.sync.client import connect

from tests.players import play
from tests.visitors import Visitor


@pytest.fixture
def table(sites):
    """A table's page, two guests' browsers, and their sockets, each at the other's door."""
    page = f"/t/{sites[0].open_table('high-card', questions=['Why?'])}/"
    guests = [Visitor(), Visitor()]
    for number, guest in enumerate(guests):
        assert guest.send(sites[number], f"{page}join/", name=f"Guest {number}") == page
    return page, guests, [guest.sit(sites[1 - n], page) for n, guest in enumerate(guests)]


def test_two_who_ask_for_a_rematch_at_once_get_the_same_table(sites, table):
    page, guests, players = table
    play(*players)
    with ThreadPoolExecutor() as pool:
        [again] = {*pool.map(lambda g, site: g.send(site, f"{page}rematch/"), guests, sites)}
    for player in players:
        assert player.until(lambda state: state["rematch"])["rematch"] == again != page
    end = play(*(guest.sit(site, again) for guest, site in zip(guests, sites, strict=True)))
    assert sorted(seat["name"] for seat in end["seats"]) == ["Guest 0", "Guest 1"]
    assert end["status"] == "finished"


def test_a_replay_shows_what_a_seat_saw_and_can_be_played_on(sites, table):
    page, guests, players = table
    play(*players)
    seen = {m["seq"]: m["view"] for m in players[0].received if m["type"] == "state"}
    for site in sites:
        frames = guests[0].get(site, f"{page}replay/data/?seat=0").json()["frames"]
        assert {each["seq"]: each["view"] for each in frames if each["seq"] in seen} == seen
    fork = guests[0].send(sites[1], f"{page}play-on/?seat=0", at=3, others="bots")
    player = guests[0].sit(sites[0], fork)
    assert player.state["view"] == frames[2]["view"]
    assert play(player)["status"] == "finished"


def test_a_seat_moves_to_another_device_and_a_bot_follows_one_who_leaves(sites, table):
    page, guests, players = table
    token = next(each.value for each in guests[0].cookies.jar if each.name == "playbench_seat")
    phone = Visitor()
    phone.send(sites[1], f"{page}seat/{token}/")
    assert [event["kind"] for event in players[1].reach(2)["events"]] == ["table:device"]
    assert phone.sit(sites[0], page).move()["seq"] == players[0].reach(3)["seq"]
    assert phone.send(sites[0], f"{page}leave/") == f"{page}feedback/"
    players[0].hears("unseated")
    # A browser that was away then hears it when it comes back, and nothing else.
    address = f"ws{sites[1].url.removeprefix('http')}/ws/tables/{page.split('/')[2]}/"
    with connect(address, additional_headers={"Cookie": f"playbench_seat={token}"}) as socket:
        assert list(map(json.loads, socket)) == [{"type": "unseated"}]
    assert play(players[1])["seats"][0]["bot"] == "greedy"


def test_notes_and_closing_forms_reach_the_designer(sites, table):
    page, guests, players = table
    players[1].ask("note", seq=1, kind="confused", text="Which card?")
    play(*players)
    for site, fun in zip(sites, (2, 5), strict=True):
        guests[0].send(site, f"{page}feedback/", fun=fun, **{"answer-0": "Because"})

    def listed(site, what):
        return [e for e in site.api.get(what).json()["items"] if f"/t/{e['table']}/" == page]

    for site in sites:
        assert [each["fun"] for each in listed(site, "/feedback")] == [5]
        assert [each["text"] for each in listed(site, "/notes")] == ["Why?\nBecause", "Which card?"]


def test_a_blind_test_fills_whole_tables_of_both_versions(sites):
    a, b = (sites[0].preset("shape-duel", name) for name in ("standard", "as-described"))
    host = Visitor(sites[0])
    link = host.send(sites[1], f"{a['page']}tables/", players=2, bots=0, pace=0, other=b["id"])
    guests = [Visitor() for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        pages = [*pool.map(lambda g, site: g.send(site, link, name="Guest"), guests, sites * 2)]
    tables = [host.get(sites[0], f"/api/v1/tables/{page[3:-1]}").json() for page in {*pages}]
    assert sorted(each["version_id"] for each in tables) == sorted([a["id"], b["id"]])
    assert all(
        guest.sit(sites[0], page).state["view"] for guest, page in zip(guests, pages, strict=True)
    )


def test_the_host_starts_early_and_adds_a_voice_link(sites):
    code = sites[0].open_table("high-card", ["human"] * 2, start="host", pace=30)
    guest = sites[1].connect(code, sites[0].join(code))
    sites[0].post(f"/tables/{code}/start")
    sites[0].host(code, "voice", url="https://call.example/1")
    state = guest.until(lambda state: state["voice_url"] == "https://call.example/1")
    assert (state["status"], state["seats"][1]["bot"]) == ("playing", "greedy")
