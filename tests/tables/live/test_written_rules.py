"""Written rules at live tables: faults, new versions, and threads."""

import threading

from rules.workshop.teller import WrittenTeller
from tests.players import play, seated
from tests.rules.games.workshop.written import SHOP

CARDS = [{"name": "Penny"}, {"name": "Dud", "cost": 0}, {"name": "Trap", "effect": "assert False"}]


def saved(site, rules=SHOP, cards=CARDS):
    changes = {"rules": rules, "sheets": {"cards": cards}}
    return site.post("/variants", name="Shop", base="workshop:tic-tac-toe", **changes)


def choose(player, label):
    return player.move(next(each["id"] for each in player.state["moves"] if each["label"] == label))


def broken(player):
    return player.until(lambda state: state["status"] == "broken")


def test_a_fault_stops_its_table_alone_and_the_host_resumes_or_rewinds(doors):
    _, _, healthy = seated(doors)
    code, _, (first, second) = seated(doors, str(saved(doors[0])["id"]))
    assert choose(first, "Play Penny")["type"] == "ack"
    second.reach(2)
    answer = choose(second, "Play Dud")
    assert (answer["code"], "at line 15. A number is divided" in answer["message"]) == (
        "stopped",
        1,
    )
    assert broken(first)["problem"] == answer["message"]
    assert play(*healthy)["status"] == "finished"

    doors[1].host(code, "resume")
    second.until(lambda state: state["moves"] and state["seq"] == 4)
    # The others must not learn which card it was.
    problem = choose(second, "Play Trap")["message"]
    assert 'in the column "effect" of a card, which line 12 runs' in problem
    first.until(lambda state: state["problem"] == problem)
    assert [word for word in ("Dud", "Trap", "row 4") if word in str(first.events)] == []

    doors[0].host(code, "rewind", undoes=2)
    first.until(lambda state: state["moves"])
    assert choose(first, "Play Penny")["type"] == "ack"
    doors[0].host(code, "end")
    log = doors[0].api.get(f"/tables/{code}/log").text
    assert ("card = Dud" in log, "row 4, column effect" in log) == (True, True)


def test_a_bots_fault_stops_the_table_once(doors):
    code = doors[0].open_table(str(saved(doors[0], cards=CARDS[1:2])["id"]), ["random"] * 2)
    watcher = doors[1].connect(code)
    assert "line 15" in broken(watcher)["problem"]
    assert [event["kind"] for event in watcher.events].count("table:fault") == 1
    assert watcher.state["seq"] == 2


def test_a_fault_in_the_set_up_tells_its_line(doors):
    rules = SHOP.replace("def play():", "def play():\n    assert goal < 0")
    code = doors[0].open_table(str(saved(doors[0], rules)["id"]), ["random"] * 2)
    assert "cannot set the game up" in (problem := broken(doors[1].connect(code))["problem"])
    assert "line 10" in problem


def test_an_open_table_keeps_its_rules(doors):
    version = saved(doors[0], cards=CARDS[:1])
    _, _, players = seated(doors, str(version["id"]))
    rules = (
        SHOP.replace("2 //", "9 //").replace("    cost: int = 1\n", "").replace("card.cost", "1")
    )
    newer = doors[0].post(f"/variants/{version['variant_id']}/versions", rules=rules)
    assert play(*players)["result"]["scores"] == [6, 4]
    assert play(*seated(doors, str(newer["id"]))[2])["result"]["scores"] == [9, 0]


def test_written_rules_never_run_on_the_event_loop_or_the_writers_thread(in_process, monkeypatch):
    threads = set()
    for name in ("view", "narrate"):

        def noting(*arguments, real=getattr(WrittenTeller, name)):  # noqa: B008 (bound on purpose)
            threads.add(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(WrittenTeller, name, noting)
    play(*seated([in_process] * 2, str(saved(in_process, cards=CARDS[:1])["id"]))[2])
    assert {each.name.partition("_")[0] for each in threads} == {"games", "MainThread"}
