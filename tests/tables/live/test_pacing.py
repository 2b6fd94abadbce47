"""How long bots take in sealed choices and reactions, and undo and the timer amid them."""

import asyncio

import pytest
from django.db.models import F

from tables.live import rooms
from tables.live.bot_pool import Thinkers
from tables.live.pacing import BRIEF_SECONDS, TOGETHER_SECONDS
from tables.models import Table
from tests.players import seated

VOTE = """
players = seats(2, 7)
def play():
    for player in turns(laps=1):
        for voter in together():
            choose(voter, ["aye", "nay"], "Vote {}")
        confirm(player, "Sail")
        for other in player.others:
            choose(other, range(other.seat % 2), "Block {}", decline="Pass")
        choose_several(player, range(5), "Take {}", 3)
        confirm(player, "Rest")
        finish()
"""


@pytest.fixture
def version(in_process):
    return str(
        in_process.post("/variants", name="V", base="workshop:tic-tac-toe", rules=VOTE)["id"]
    )


@pytest.fixture
def pauses(monkeypatch):
    """Notes each bot's seat, the entry at which it thought, and its pause, which it then skips."""
    noted, real = [], rooms.pause_before

    def noting(replica, turn, *more):
        noted.append((turn.seat, turn.position.seq, real(replica, turn, *more)))
        return 0

    monkeypatch.setattr(rooms, "pause_before", noting)
    return noted


def answer(player, label):
    player.until(lambda state: label in [move["label"] for move in state["moves"]])
    move = next(each["id"] for each in player.state["moves"] if each["label"] == label)
    return player.reach(player.move(move)["seq"])


def test_bots_vote_at_once_and_pass_alike_whatever_they_hold(
    in_process, version, pauses, monkeypatch
):
    searches = []

    async def search(self, replica, turn, seconds):
        searches.append(turn.seat)
        await asyncio.sleep(0)
        return turn.position.state.legal_moves(turn.seat)[-1]

    monkeypatch.setattr(Thinkers, "_search", search)
    code = in_process.open_table(version, ["human", *["greedy"] * 4], pace=30)
    ann = in_process.connect(code, in_process.join(code))
    ann.until(lambda state: state["to_move"] == [0])
    assert sorted(pauses) == [(seat, 1, TOGETHER_SECONDS) for seat in range(1, 5)]
    answer(ann, "Vote aye")
    answer(ann, "Sail")
    ann.until(lambda state: "several" in state["view"])
    assert [pause for *_, pause in pauses[4:]] == [BRIEF_SECONDS] * 4
    # Seats 2 and 4 could only pass.
    assert searches[4:] == [1, 2, 3, 4]


def test_a_bot_pauses_once_for_a_picking(in_process, version, pauses):
    code = in_process.open_table(version, ["random"] * 2, pace=30)
    in_process.connect(code).until(lambda state: state["result"])
    assert [pause for *_, pause in pauses[:2]] == [30, 30]
    assert [pause for *_, pause in pauses[-4:]] == [30, BRIEF_SECONDS, BRIEF_SECONDS, 15]


def test_an_undo_takes_back_a_whole_picking(in_process, version):
    _, _, (ann, ben) = seated([in_process] * 2, version)
    for player, label in ((ann, "Vote aye"), (ben, "Vote nay"), (ann, "Sail"), (ben, "Pass")):
        answer(player, label)
    before = ann.reach(5)["view"]
    for number in range(3):
        answer(ann, f"Take {number}")
    ann.ask("undo", seq=8)
    assert ben.until(lambda state: state["undo"])["undo"]["undoes"] == 6
    ben.ask("undo_answer", undoes=6, agree=True)
    assert ann.reach(9)["view"] == before


@pytest.mark.parametrize(("others", "reveals"), [("human", False), ("random", True)])
def test_a_sealed_card_is_shown_only_when_all_have_chosen(in_process, others, reveals):
    code = in_process.open_table("workshop:draft", ["human", others, "random"])
    tokens = [in_process.join(code, name) for name in ("Ann", "Ben")[: 2 - reveals]]
    ann = in_process.connect(code, tokens[0])
    ann.until(lambda state: state["moves"] and len(state["to_move"]) == 2 - reveals)
    seq = ann.move()["seq"]
    ann.ask("undo", seq=seq)
    if not reveals:
        request = ann.until(lambda state: state["undo"])["undo"]
        in_process.connect(code, tokens[1]).ask("undo_answer", undoes=request["undoes"], agree=True)
    ann.until(lambda _: any(event["kind"] == "table:undo" for event in ann.events))
    assert [each["reveals"] for each in ann.events if each["kind"] == "table:undo"] == [reveals]


def test_the_timer_is_logged_once_for_a_picking(in_process, version):
    code, _, (ann, ben) = seated([in_process] * 2, version, turn_seconds=60)
    for player, label in ((ann, "Vote aye"), (ben, "Vote nay"), (ann, "Sail"), (ben, "Pass")):
        answer(player, label)
    Table.objects.filter(code=code).update(seconds_left=0, changes=F("changes") + 1)
    ann.until(lambda state: state["result"])
    assert [each["kind"] for each in ann.events[-4:]] == ["table:timer", "choice"] * 2
    assert [each["kind"] for each in ann.events].count("table:timer") == 2
