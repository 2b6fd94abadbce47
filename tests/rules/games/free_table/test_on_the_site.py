"""Acting at once, doing without bots, and the logged statistics."""

import pytest

from rules.games.free_table.game import GAME
from rules.games.free_table.moves import STEPS, Verb, number
from rules.problems import Refused
from tables.actions import seating
from tables.actions.host import SetTimer
from tables.live.replica import Replica
from tables.live.writer import commit
from tables.models import Entry, Status, Table
from tests.players import seated
from tests.tables.played import guest_at, table_of_two
from variants.presets import preset_version

MARKET, _, DISCARD, TABLE, ANNS_ROW, ANNS_HAND, _, BENS_HAND = range(8)


@pytest.fixture
def sample(db):
    return preset_version(GAME, "standard")


def test_moves_collide_only_over_the_same_thing(sites):
    _, _, (ann, ben) = seated(sites, "free-table")
    ann.reach(1)
    assert ann.move(number(Verb.DRAW, MARKET, TABLE), seq=1)["type"] == "ack"
    assert ben.move(number(Verb.DRAW, MARKET, BENS_HAND), seq=1)["type"] == "ack"
    card = ben.reach(3)["view"]["tabletop"][TABLE]["cards"][0]["handle"]
    assert ann.move(number(Verb.MOVE, card, ANNS_HAND), seq=2)["type"] == "ack"
    assert "has just been moved" in ben.move(number(Verb.MOVE, card, BENS_HAND), seq=3)["message"]
    assert ben.move(number(Verb.END_TURN, 0), seq=3)["type"] == "ack"
    assert "already been ended" in ann.move(number(Verb.END_TURN, 0), seq=4)["message"]
    # A double click is still one move.
    assert ben.move(number(Verb.ROLL, 0), seq=3)["code"] == "stale"
    zones = ann.reach(5)["view"]["tabletop"]
    assert [zones[hand]["count"] for hand in (ANNS_HAND, BENS_HAND)] == [5, 5]


def test_the_longest_move_is_stored_whole_and_taken_back_at_once(sites):
    _, _, (ann, ben) = seated(sites, "free-table")
    ann.reach(1)
    assert ann.move(number(Verb.PULL, MARKET, ANNS_HAND, many=21))["type"] == "ack"
    hand = ann.reach(2)["view"]["tabletop"][ANNS_HAND]
    move = number(Verb.CARRY, ANNS_HAND, DISCARD, stamp=hand["stamp"], which=1 << 24 | 1)
    assert move > 2**52
    assert ann.move(move)["type"] == "ack"
    discarded = ben.reach(3)["view"]["tabletop"][DISCARD]["cards"]
    assert [card["name"] for card in discarded] == [hand["cards"][n]["name"] for n in (0, 24)]
    ann.reach(3)
    assert ann.ask("undo", seq=3)["type"] == "ack"
    assert ben.until(lambda state: state["undo"])["undo"]["reveals"]
    assert ben.ask("undo_answer", undoes=3, agree=True)["type"] == "ack"
    assert ann.reach(4)["view"]["tabletop"][ANNS_HAND] == hand


def test_tidying_a_hand_is_no_last_move_and_ends_no_request(sites):
    _, _, (ann, ben) = seated(sites, "free-table")
    first = ann.reach(1)["view"]["tabletop"][ANNS_HAND]["cards"][0]["handle"]
    assert ann.move(number(Verb.PUT, first, ANNS_HAND, which=2))["type"] == "ack"
    ann.reach(2)
    assert "no move to take back" in ann.ask("undo", seq=2)["message"]
    assert ann.move(number(Verb.MOVE, first, DISCARD))["type"] == "ack"
    ann.reach(3)
    assert ann.move(number(Verb.SORT, 1))["type"] == "ack"
    ann.reach(4)
    assert ann.ask("undo", seq=4)["type"] == "ack"
    assert ben.until(lambda state: state["undo"])["undo"]["undoes"] == 3
    assert ben.move(number(Verb.SORT, 1))["type"] == "ack"
    assert ann.reach(5)["undo"]["undoes"] == 3
    assert ben.ask("undo_answer", undoes=3, agree=True)["type"] == "ack"
    assert ann.reach(6)["view"]["tabletop"][DISCARD]["count"] == 0


def test_no_bot_gets_a_seat(owner, sample):
    table = seating.open_table(owner, sample, ["human"] * 3)
    guest_at(table, "Ann"), guest_at(table, "Ben")
    for call in (
        lambda: seating.open_table(owner, sample, ["human", "greedy"]),
        lambda: seating.open_table(owner, sample, ["human"], turn_seconds=30),
        lambda: seating.hand_over(table, 2, "random"),
        lambda: SetTimer(action="timer", seconds=30).apply(table),
    ):
        with pytest.raises(Refused, match="has no bots or simulations: its rules are text"):
            call()
    seating.start(table)
    seating.leave(table.players.get(name="Ben"))
    table.refresh_from_db()
    assert table.status == Status.PLAYING
    assert [(seat.name, seat.bot) for seat in table.seats.all()] == [
        ("Ann", ""),
        ("", ""),
        ("", ""),
    ]


def test_the_pages_offer_no_bots_and_say_why(owner, client, sample):
    client.force_login(owner)
    page = client.get(sample.get_absolute_url()).text
    assert "has no bots or simulations" in page
    assert [word for word in ("Bots among them", "Turn timer", ">Simulate<") if word in page] == []
    assert "Open a table" in client.get("/").text
    client.post(f"{sample.get_absolute_url()}tables/", {"players": 2, "sit": "on"})
    assert [seat.name for seat in Table.objects.get().seats.all()] == ["owner", ""]


def test_the_statistics_count_each_card(owner, client, sample):
    table, _, _ = table_of_two(owner, sample)
    replica = Replica(table.code)
    replica.refresh()
    state = replica.position.state
    played, discarded, *_ = state.cards[ANNS_HAND]
    for move in (
        number(Verb.MOVE, played.handle, ANNS_ROW),
        number(Verb.MOVE, discarded.handle, DISCARD),
        number(Verb.DRAW, MARKET, ANNS_HAND),
        number(Verb.COUNT, 0, STEPS.index(10)),
        number(Verb.DECLARE, 1),
    ):
        position, write = replica.played(0, move, Entry.Actor.PERSON)
        commit([write])
        replica.advance(position, write)
    client.force_login(owner)
    page = client.get(f"{sample.get_absolute_url()}playtests/")
    cards, name = page.context["cards"], state.equipment.designs[played.design].key
    assert (len(cards), cards[0].name, cards[0].games_played) == (12, name, 1)
    sums = [sum(getattr(card, what) for card in cards) for what in ("drawn", "played", "discarded")]
    assert sums == [9, 1, 1]
    assert f"The most played card is <bdi>{name}</bdi>, 1 time." in page.text
    figures = {row["label"] for row in page.context["rows"]}
    assert {"Minutes", "Turns", "Seat 1 wins", "Cards played"} <= figures
