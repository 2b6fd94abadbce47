"""Presence, chat, pointing and the host's powers, on one process and across two."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.players import play, seated


def present(player):
    return [each for each in player.received if each["type"] == "presence"][-1]


def test_closing_one_of_two_tabs_leaves_the_player_present(doors):
    code, tokens, (first, second) = seated(doors)
    other_tab, watcher = doors[1].connect(code, tokens[0]), doors[0].connect(code)
    second.hears("presence", lambda seen: (seen["seats"], seen["watching"]) == ([0, 1], 1))
    first.move()
    assert other_tab.reach(2)["view"] == first.reach(2)["view"]
    first.close()
    watcher.close()
    second.received.clear()
    assert second.hears("presence", lambda seen: not seen["watching"])["seats"] == [0, 1]
    other_tab.close()
    second.hears("presence", lambda seen: seen["seats"] == [1])


def test_chat_is_stored_once_and_does_not_move_the_game(doors):
    code, _, (first, second) = seated(doors)
    for _ in range(2):
        assert first.ask("chat", text=" <b>hello</b> ", key="twice")["type"] == "ack"
    doors[1].connect(code).ask("chat", text="From the side")
    second.hears("chat", lambda chat: chat["lines"][-1]["number"] == 2)
    assert doors[0].connect(code).hears("chat")["lines"] == [
        {"number": 1, "name": "Guest 0", "seat": 0, "text": "<b>hello</b>"},
        {"number": 2, "name": "A spectator", "seat": None, "text": "From the side"},
    ]
    assert "500" in first.ask("chat", text="x" * 501)["message"]
    assert first.ask("note", seq=1, kind="bored")["type"] == "ack"
    assert first.move(seq=1)["seq"] == 2


def test_everyone_sees_what_is_pointed_at(doors):
    _, _, (first, second) = seated(doors)
    first.ask("point", piece="card-3")
    pointed = {"type": "point", "piece": "card-3", "name": "Guest 0", "seat": 0}
    assert first.hears("point") == second.hears("point") == pointed


def test_a_removed_player_loses_the_seat_to_a_newcomer(sites):
    code, tokens, (first, second) = seated(sites)
    first.move()
    hand = second.reach(2)["view"]["hand"]
    sites[0].host(code, "seat", seat=1, to="human")
    second.hears("unseated")
    with pytest.raises(ConnectionClosed):
        second.next("state")
    with pytest.raises(InvalidStatus):
        sites[1].connect(code, tokens[1])
    newcomer = sites[1].connect(code, sites[0].join(code, "Newcomer"))
    assert (newcomer.state["seat"], newcomer.state["view"]["hand"]) == (1, hand)
    assert play(first, newcomer)["status"] == "finished"
    assert [event["text"] for event in first.events if event["kind"] == "table:seat"] == [
        "The host gives the seat of Guest 1 to the next to join.",
        "Newcomer takes over seat 2.",
    ]


@pytest.mark.parametrize("bot", ["greedy", "mcts:2000"])
def test_a_searching_bot_takes_over_a_seat_and_plays_it_out(sites, bot):
    code, _, (first, second) = seated(sites)
    first.move()
    sites[1].host(code, "seat", seat=0, to=bot)
    assert play(second)["status"] == "finished"
    assert any(event["text"].startswith("Guest 0 plays") for event in second.events)


def test_a_pause_stops_people_and_bots(doors):
    code, _, (first, second) = seated(doors)
    card = first.state["moves"][0]["id"]
    doors[1].host(code, "pause")
    assert first.until(lambda state: state["paused"])["moves"] == []
    assert first.move(card)["code"] == "paused"
    doors[1].host(code, "seat", seat=0, to="random")
    second.reach(3)
    assert second.next("heartbeat")["seq"] == 3
    doors[0].host(code, "resume")
    assert second.until(lambda state: state["moves"])["seq"] == 5


def test_the_host_ends_a_game_and_its_last_view_is_kept(doors):
    code, tokens, (first, second) = seated(doors)
    first.move()
    view = second.reach(2)["view"]
    doors[0].host(code, "end")
    ended = second.until(lambda state: state["status"] == "ended")
    assert (ended["view"], ended["moves"], ended["result"]) == (view, [], None)
    assert doors[1].connect(code, tokens[1]).state["view"] == view
    assert "ended" in second.move(view["hand"][0])["message"]


def test_one_person_plays_every_seat(doors):
    site = doors[1]
    code = doors[0].open_table("high-card", ["human", "human", "human"])
    player = site.connect(
        code, site.post(f"/tables/{code}/join", name="Solo", all_seats=True)["token"]
    )
    assert player.state["held"] == [0, 1, 2]
    assert play(player)["status"] == "finished"
    asked = [each for each in player.received if each["type"] == "state" and each["moves"]]
    assert [state["seat"] for state in asked[:4]] == [0, 1, 2, 0]
    assert len([event for event in player.events if event["kind"] == "hand"]) == 3


def test_a_player_cannot_move_for_another_seat(in_process):
    _, _, (first, second) = seated([in_process, in_process])
    card = first.state["moves"][0]["id"]
    assert second.ask("move", seq=1, seat=0, move=card)["code"] == "not_your_turn"


def test_the_timer_lets_a_bot_move(sites):
    _, _, (first, second) = seated(sites, turn_seconds=2)
    assert 0 <= first.state["seconds_left"] <= 2
    second.reach(2)
    timer, played = [event for event in second.events if event["seq"] == 2]
    assert timer["text"] == "Time is up, so a bot moves for Guest 0."
    assert (played["kind"], played["seat"]) == ("play", 0)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"action": "voice", "url": "javascript:alert(1)"}, "https://"),
        ({"action": "seat", "seat": 9, "to": "human"}, "0 to 1"),
        ({"action": "seat", "seat": 0, "to": "mcts:0"}, "iterations"),
        ({"action": "rewind", "undoes": 1}, "no move"),
        ({"action": "rewind", "undoes": 10**30}, "no move"),
        ({"action": "timer", "seconds": -1}, "seconds"),
        ({"action": "dance"}, "dance"),
    ],
)
def test_a_bad_host_action_names_its_cause(in_process, action, cause):
    code, _, _ = seated([in_process, in_process])
    answer = in_process.api.post(f"/tables/{code}/host", json=action)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
