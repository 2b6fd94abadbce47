"""Games at a table, in one process with SQLite and across two with PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from rules.loading.registry import games, games_with_bots
from tests.players import play, seated


@pytest.mark.parametrize("slug", games_with_bots())
def test_people_and_bots_play_to_the_end(sites, slug):
    seats = ["human", "human", "random"][: games()[slug].players[1]]
    code = sites[0].open_table(slug, seats)
    players = [site.connect(code, site.join(code)) for site in sites[: seats.count("human")]]
    end = play(*players)
    assert (end["status"], end["to_move"], end["moves"]) == ("finished", [], [])
    assert end["result"]["turns"] > 0
    assert players[0].state["result"] == end["result"]


def test_a_state_holds_what_scripts_rely_on(doors):
    _, _, (first, second) = seated(doors)
    state = first.state
    assert (state["seq"], state["status"], state["seat"]) == (1, "playing", 0)
    assert state["seats"] == [{"name": "Guest 0", "bot": None}, {"name": "Guest 1", "bot": None}]
    assert (state["to_move"], state["result"]) == ([0], None)
    assert state["moves"] == [{"id": c, "label": f"Play the {c}"} for c in state["view"]["hand"]]
    assert second.state["moves"] == []


def test_the_waiting_room_sees_joins_and_the_start(doors):
    code = doors[0].open_table("high-card", ["human"] * 3, start="host")
    watcher = doors[1].connect(code)
    assert (watcher.state["status"], watcher.state["seq"]) == ("waiting", 0)
    doors[0].join(code, "Early")
    watcher.until(lambda state: state["seats"][0]["name"] == "Early")
    doors[0].post(f"/tables/{code}/start")
    seats = watcher.until(lambda state: state["status"] == "playing")["seats"]
    assert [seat["bot"] is not None for seat in seats] == [False, True, True]


def test_a_move_sent_twice_is_applied_once(doors):
    code, tokens, (first, second) = seated(doors)
    other_tab = doors[1].connect(code, tokens[0])
    move = first.state["moves"][0]["id"]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda tab: tab.move(move, 1, "once"), [first, other_tab]))
    assert [*answers, first.move(move, 1, "once")] == [{"type": "ack", "key": "once", "seq": 2}] * 3
    assert second.reach(2)["view"]["played"] == [move]


def test_of_two_moves_for_one_decision_one_is_stale(doors):
    code, tokens, (first, _) = seated(doors)
    tabs = [first, doors[1].connect(code, tokens[0])]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda tab, move: tab.move(move["id"], 1), tabs, first.state["moves"])
    assert sorted(answer.get("code", "ack") for answer in answers) == ["ack", "stale"]


def test_each_refusal_says_why_and_changes_nothing(doors):
    code, _, (first, second) = seated(doors)
    answers = [second.move(1), doors[0].connect(code).move(1), first.move(99), first.move(seq=7)]
    assert [(each["code"], each["message"]) for each in answers] == [
        ("not_your_turn", "It is not your turn."),
        ("not_your_turn", "You are watching, and have no seat."),
        ("illegal", "You do not hold that card."),
        ("stale", "The game has moved on since you chose that."),
    ]
    assert first.move()["seq"] == 2


def test_seats_that_choose_at_once_do_not_make_each_other_stale(doors):
    _, _, (first, second) = seated(doors, "sealed-bid")
    assert first.state["to_move"] == [0, 1]
    assert second.move(3, seq=1)["type"] == "ack"
    assert first.reach(2)["view"]["bid"] is None
    assert first.move(2, seq=1)["type"] == "ack"
    assert second.reach(3)["view"]["spent"] == [[2], [3]]
    assert second.move(1, seq=1)["code"] == "stale"


def test_a_viewer_gets_only_their_own_secrets(doors):
    code, _, players = seated(doors)
    watcher = doors[1].connect(code)
    hands = [player.state["view"]["hand"] for player in players]
    play(*players, watcher)
    for player, hand in zip(players, hands, strict=True):
        assert [event["cards"] for event in player.events if event["kind"] == "hand"] == [hand]
    assert {event["kind"] for event in watcher.events} == {"deal", "play"}
    for message in watcher.received + players[0].received:
        assert not {"seed", "digest"} & message.keys()
        assert "hands" not in message.get("view", {})
    assert not any("hand" in message.get("view", {}) for message in watcher.received)


def test_events_so_far_and_a_fresh_state_agree(doors):
    code, tokens, players = seated(doors, bots=["random"])
    play(*players)
    fresh = doors[1].connect(code, tokens[0])
    assert fresh.events == players[0].events
    assert fresh.state["view"] == players[0].state["view"]
    later = [event for event in fresh.events if event["seq"] > 4]
    assert doors[1].connect(code, tokens[0], since=4).events == later
    assert doors[1].connect(code, tokens[0], since=9999).events == fresh.events


def test_a_wrong_token_is_refused(sites):
    code, _, _ = seated(sites)
    _, (of_another_table, _), _ = seated(sites)
    for token in ("guess", "", of_another_table, sites[0].token):
        with pytest.raises(InvalidStatus, match="403"):
            sites[1].connect(code, token)


def test_eight_joins_at_once_fill_four_seats(sites):
    code = sites[0].open_table("high-card", ["human"] * 4)
    doors = [site.api for site in sites] * 4
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda api: api.post(f"/tables/{code}/join", json={"name": "G"}), doors)
        )
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [409] * 4
    taken = [answer.json() for answer in answers if answer.status_code == 200]
    assert sorted(each["seat"] for each in taken) == [0, 1, 2, 3]
    for each in taken:
        assert sites[0].connect(code, each["token"]).state["seat"] == each["seat"]


def test_bots_play_with_nobody_there_and_each_table_has_its_own_deal(doors):
    codes = [doors[0].open_table("high-card", ["random"] * 2) for _ in range(3)]
    ends = [doors[1].connect(code).until(lambda state: state["result"]) for code in codes]
    assert len({tuple(end["view"]["played"]) for end in ends}) == 3
    assert {end["seq"] for end in ends} == {13}


def test_a_game_that_raises_breaks_its_own_table_only(doors):
    _, _, healthy = seated(doors)
    code, tokens, (first, second) = seated(doors, "fragile:raises")
    first.move()
    second.reach(2)
    assert second.move()["code"] == "stopped"
    assert "hit an error" in first.until(lambda state: state["status"] == "broken")["problem"]
    assert doors[1].connect(code, tokens[0]).events == first.events
    assert play(*healthy)["status"] == "finished"
