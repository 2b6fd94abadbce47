import resource
import sys
import time

import pytest

from tests.players import play
from tests.sites import wait_for


def test_kill_9_loses_no_move_and_bots_go_on(new_site):
    site = new_site("--workers", "0", test_games=True, warm=True)
    code = site.open_table("high-card", ["human", "random"], pace=0.3)
    token = site.join(code)
    before = site.connect(code, token)
    card = before.state["moves"][0]["id"]
    ack = before.move(card, key="kept")
    site.kill()

    after = site.start().connect(code, token)
    assert after.move(card, seq=1, key="kept") == ack
    view = after.until(lambda state: state["moves"])["view"]
    assert (after.state["seq"], view["played"][0], len(view["played"])) == (3, card, 2)


@pytest.mark.slow
def test_changed_rules_freeze_open_tables_and_keep_finished_ones(new_site):
    site = new_site("--workers", "0", test_games=True, warm=True)
    seats = [
        (code := site.open_table("fragile", ["human", "random"]), site.join(code)) for _ in "ab"
    ]
    site.connect(*seats[0]).move()
    finished = site.connect(*seats[1])
    end = play(finished)

    site.kill()
    site.env["FRAGILE_RULES_CHANGED"] = "1"
    frozen = site.start().connect(*seats[0])
    assert frozen.state["status"] == "frozen"
    assert "rules have changed" in frozen.move(1)["message"]
    kept = site.connect(*seats[1])
    assert (kept.state["view"], kept.state["result"]) == (end["view"], end["result"])
    assert kept.events == finished.events

    site.kill()
    del site.env["FRAGILE_RULES_CHANGED"]
    assert play(site.start().connect(*seats[0]))["status"] == "finished"


@pytest.mark.slow
def test_a_restart_keeps_undos_and_chat_and_charges_no_downtime(new_site):
    site = new_site("--workers", "0", test_games=True, warm=True)
    code = site.open_table("high-card", ["human", "random"], pace=30)
    token = site.join(code)
    before = site.connect(code, token)
    before.move()
    before.ask("undo", seq=2)
    before.ask("chat", text="Still here")
    view = before.reach(3)["view"]
    site.host(code, "timer", seconds=4)
    site.kill()
    time.sleep(4)

    after = site.start().connect(code, token)
    assert (after.state["view"], after.state["seq"]) == (view, 4)
    assert after.state["seconds_left"] > 0
    assert after.hears("chat")["lines"][0]["text"] == "Still here"
    after.reach(5)
    assert "table:timer" in [event["kind"] for event in after.events]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It sets another process's limits.")
def test_a_bot_whose_process_could_not_start_moves_later(new_site):
    site = new_site("--workers", "0", test_games=True, warm=True)
    code = site.open_table("high-card", ["human", "greedy"])
    player, [web] = site.connect(code, site.join(code)), site.processes()
    limits = web.rlimit(resource.RLIMIT_NOFILE)
    web.rlimit(resource.RLIMIT_NOFILE, (3, limits[1]))
    assert player.move()["type"] == "ack"
    wait_for(lambda: "Too many open files" in site.output, "the bot's process to fail")
    web.rlimit(resource.RLIMIT_NOFILE, limits)
    assert player.reach(3)["status"] == "playing"
