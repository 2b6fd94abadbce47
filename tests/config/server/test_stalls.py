"""One person's game or job, however bad or long, stops nobody else's."""

import signal

import httpx
import pytest

from tests.players import play
from tests.sites import Site, alive, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls")
    env = {"PLAYBENCH_LEASE_SECONDS": "2"}
    site = Site(folder, "--workers", "1", env=env, test_games=True, warm=True).start()
    yield site
    site.stop()


def faulty(site, fault):
    return site.post("/variants", name=fault, base="fragile", settings={"fault": fault})["id"]


def seated(site, variant, other="human"):
    code = site.open_table(str(variant), ["human", other])
    tokens = [site.join(code) for _ in range(1 + (other == "human"))]
    return code, [site.connect(code, token) for token in tokens]


def status(site, code):
    return site.api.get(f"/tables/{code}/log").json()["status"]


def health(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False).json()


def quick_job(site):
    return site.finished_job(site.post("/simulations", variants=["shape-duel"], games=50)["id"])


def test_an_endless_loop_breaks_only_its_own_tables_and_job(site):
    looping = faulty(site, "loop")
    job = site.post("/simulations", variants=[str(looping)], games=2)["id"]
    _, others = seated(site, "fragile")
    unseen = site.open_table(str(faulty(site, "view")), ["random", "random"])
    tables = dict(seated(site, looping, bot) for bot in ("random", "greedy"))
    for (player,) in tables.values():
        player.move()

    assert play(*others, moves=4)["seq"] > 3
    assert [status(site, code) for code in tables] == ["playing"] * 2

    wait_for(lambda: {status(site, code) for code in tables} == {"broken"}, "the tables to break")
    assert site.api.get(f"{site.url}/t/{unseen}/replay/data/").json()["frames"] == []
    assert "Has it an endless loop?" in site.finished_job(job)["error"]
    assert "fragile_game.py" in site.output


def test_a_game_that_kills_its_process_breaks_only_its_own_table_and_job(site):
    worker, killing = site.processes()[1], faulty(site, "exit")
    job = site.post("/simulations", variants=[str(killing)], games=2)["id"]
    code, (player,) = seated(site, killing, "greedy")
    other = site.open_table("high-card", ["mcts:200", "greedy"])
    player.move()
    wait_for(lambda: status(site, code) == "broken", "the table to break")
    wait_for(lambda: status(site, other) == "finished", "the other table's end")
    assert "Workers kept stopping" in site.finished_job(job)["error"]
    assert (quick_job(site)["status"], alive(worker)) == ("done", True)


def test_a_quick_job_passes_games_that_take_minutes(site):
    slow = [
        site.post("/simulations", variants=["finger-food"], games=100, bots=["mcts:100000"])["id"]
        for _ in range(2)
    ]
    wait_for(lambda: site.job(slow[0])["status"] == "running", "the slow job to start")
    assert quick_job(site)["status"] == "done"
    assert [site.job(each)["progress"] for each in slow] == [0, 0]
    for each in slow:
        site.post(f"/simulations/{each}/cancel")


def test_health_tells_of_a_process_that_is_stuck(site):
    wait_for(lambda: health(site)["status"] == "ok", "the worker's pulse")
    # One that is stopped amid a write keeps SQLite's lock, and then the database is what is down.
    process = site.idle_pool(2)[0]
    process.send_signal(signal.SIGSTOP)
    try:
        wait_for(lambda: health(site)["stuck"], "the stuck process to be missed")
        assert health(site)["status"] == "degraded"
    finally:
        process.send_signal(signal.SIGCONT)
