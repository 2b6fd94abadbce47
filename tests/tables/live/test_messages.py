"""Whatever a client sends, it gets an answer and the game goes on."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.players import seated


@pytest.fixture
def player(in_process):
    return seated([in_process] * 2)[2][0]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ("not json", "JSON object"),
        ("[1]", "JSON object"),
        ("[" * 4000, "JSON object"),
        (b"\x00", "JSON text"),
        (" " * 5000, "4096"),
        ('{"type": "dance"}', "one of move, probe"),
        ('{"type": "move", "seq": 1, "move": "1", "key": "k"}', "move: "),
        ('{"type": "move", "seq": 1, "move": true, "key": "k"}', "move: "),
        ('{"type": "move", "seq": 1, "move": 1}', "key: "),
        ('{"type": "move", "seq": 1, "move": 1, "key": "\\u0000"}', "key: "),
        ('{"type": "move", "seq": 1, "move": 1, "key": "\\ud800"}', "key: "),
        (json.dumps({"type": "move", "seq": 1, "move": 1, "key": "k" * 65}), "64"),
        ('{"type": "chat", "text": " ", "key": "k"}', "The text is empty."),
        ('{"type": "chat", "text": "a\\u0007", "key": "k"}', "The text holds the control"),
        ('{"type": "chat", "text": "a\\ud83d", "key": "k"}', "The text holds half"),
        (json.dumps({"type": "chat", "text": "a" * 501, "key": "k"}), "The text is over"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_message_is_answered_and_the_game_goes_on(player, sent, cause):
    player.socket.send(sent)
    answer = player.next("error")
    assert answer["code"] == "bad_message"
    assert cause in answer["message"]
    assert player.move()["seq"] == 2


VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(kind=st.sampled_from(["move", "probe"]), seq=VALUES | st.just(1), move=VALUES, key=VALUES)
def test_any_command_gets_an_answer(player, kind, seq, move, key):
    move = 0 if move in player.state["view"]["hand"] else move
    player.send(type=kind, seq=seq, move=move, key=key)
    assert player.next("ack", "error", "probe", "state")["type"] in ("error", "probe")


def test_a_probe_says_why_and_changes_nothing(player):
    card = player.state["view"]["hand"][0]
    answers = []
    for move in (card, 0, 10**30):
        player.send(type="probe", move=move)
        answers.append(player.next("probe"))
    assert [(each["legal"], each["message"]) for each in answers] == [
        (True, ""),
        (False, "You may not pass."),
        (False, "The rules do not allow that move."),
    ]
    assert player.move()["seq"] == 2
