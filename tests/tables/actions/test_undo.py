from rules.engine.rng import from_hex, seeded
from rules.rulesets import preset
from tables.log.lines import Step, built, shows_secrets
from tests.players import play, seated
from tests.toy_games import HIGH_CARD, PASS


def asked(player):
    return player.until(lambda state: state["undo"])["undo"]


def test_an_undo_needs_everyone_and_warns_of_what_was_shown(doors):
    _, _, (first, second) = seated(doors)
    before = first.state["view"]
    card = before["hand"][0]
    first.move(card, key="undone")
    first.ask("undo", seq=2)
    assert asked(second) == {"seat": 0, "undoes": 2, "reveals": True, "waiting": [1]}
    second.ask("undo_answer", undoes=2, agree=True)
    state = first.reach(3)
    assert (state["view"], state["undo"], state["to_move"]) == (before, None, [0])
    assert first.events[-1]["text"].endswith("Something hidden had been shown since.")
    # Neither the old move nor the old request does anything when it is sent again.
    assert first.move(card, 1, "undone")["seq"] == 2
    assert first.move(card, 1)["code"] == "stale"
    assert first.ask("undo", seq=2)["code"] == "refused"
    assert play(first, second)["status"] == "finished"


def test_a_no_or_a_move_ends_the_request(doors):
    code, _, (first, second) = seated(doors)
    assert "no move" in first.ask("undo", seq=1)["message"]
    first.move()
    assert "with a seat" in doors[0].connect(code).ask("undo", seq=2)["message"]
    first.ask("undo", seq=2)
    asked(second)
    second.ask("undo_answer", undoes=2, agree=False)
    assert first.reach(3)["undo"] is None
    assert first.events[-1]["text"] == "Guest 1 declines the undo."
    first.ask("undo", seq=3)
    second.reach(3)
    asked(second)
    second.move()
    assert (first.reach(4)["undo"], len(first.state["view"]["played"])) == (None, 2)


def test_a_bot_never_answers_the_undone_position(sites):
    code = sites[0].open_table("high-card", ["human", "greedy"], pace=1.5)
    player = sites[1].connect(code, sites[0].join(code))
    first, other = player.state["view"]["hand"]
    player.move(first)
    player.ask("undo", seq=2)
    player.until(lambda state: state["seq"] > 2 and not state["view"]["played"])
    seq = player.move(other)["seq"]
    state = player.reach(seq + 1)
    assert (state["seq"], state["to_move"], state["view"]["played"][0]) == (seq + 1, [0], other)
    assert len(state["view"]["played"]) == 2


def test_a_bot_moves_again_after_a_rewind_with_new_dice(in_process):
    code = in_process.open_table("high-card", ["random", "human"])
    player = in_process.connect(code, in_process.join(code))
    for _ in range(12):
        seq = player.until(lambda state: state["moves"])["seq"]
        in_process.host(code, "rewind", undoes=seq)
        assert len(player.reach(seq + 2)["view"]["played"]) == 1
    assert len({event["roll"] for event in player.events if event["kind"] == "play"}) > 1


def test_the_host_rewinds_a_broken_game(doors):
    code, _, (first, second) = seated(doors, "fragile:raises")
    first.move()
    second.reach(2)
    assert second.move()["code"] == "stopped"
    doors[0].host(code, "rewind", undoes=2)
    state = first.reach(3)
    assert (state["status"], state["problem"], state["view"]["played"]) == ("playing", None, [])
    assert first.move()["type"] == "ack"


def test_only_a_move_that_shows_something_is_warned_of():
    setup = preset(HIGH_CARD).changed({"passing": True}).prepare(2)
    start = Step(1, "5" * 32)
    card = built(setup, [start]).hands[1][0]
    line = (start, Step(2, "", 0, PASS), Step(3, "", 1, card), Step(4, "", 0, PASS))
    warned = [shows_secrets(setup, line, seq, [0, 1], seeded(1)) for seq in (2, 3, 4)]
    assert warned == [True, True, False]
    assert built(setup, [*line, Step(5, "7" * 32)]).rng.words() == from_hex("7" * 32).words()
