"""Faults on a scaled site, each with a game and a job under way. Nothing is lost or doubled."""

import json
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, suppress

import httpx
import psutil
import psycopg
import pytest
from redis import Redis as RedisClient
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.players import ask_without_reading
from tests.services import Postgres, Redis
from tests.sites import PATIENCE, PLAYBENCH, Site, alive, wait_for

pytestmark = pytest.mark.slow

GAMES = 400


class Cluster:
    """Two web processes and two workers."""

    def __init__(self, folder, postgres, redis):
        self.postgres, self.redis = postgres, redis
        env = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "PLAYBENCH_DATA": str(folder / "data"),
            "PLAYBENCH_LEASE_SECONDS": "6",
        }
        self.webs = [Site(folder / n, "--workers", "0", env=env, test_games=True) for n in "ab"]
        self.workers = []

    def add_worker(self):
        command = [*PLAYBENCH, "worker", "--workers", "1"]
        self.workers.append(subprocess.Popen(command, env=self.webs[0].env))

    def health(self):
        return self.webs[1].api.get(f"{self.webs[1].url}/healthz")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), postgres, redis)
        try:
            for web in cluster.webs:
                web.start()
            assert cluster.health().json().items() >= {"status": "degraded", "workers": 0}.items()
            cluster.add_worker()
            cluster.add_worker()
            wait_for(lambda: cluster.health().json()["workers"] == 2, "two workers")
            yield cluster
        finally:
            for worker in cluster.workers:
                worker.kill()
                worker.wait()
            for web in cluster.webs:
                web.stop()


@pytest.fixture(scope="module")
def expected(cluster):
    done = cluster.webs[0].run("simulate", "fragile", "--games", str(GAMES), "--json")
    return json.loads(done.stdout)["metrics"]


class Guest:
    """Like the browser, it reconnects, through either door, and repeats what is unanswered."""

    twin = None

    def __init__(self, webs, code, name):
        self.webs, self.code, self.token = list(webs), code, webs[0].join(code, name)
        self.player = webs[0].connect(code, self.token)

    def _try(self, act):
        try:
            return act()
        except (ConnectionClosed, InvalidHandshake, OSError):
            self.webs.reverse()
            with suppress(ConnectionClosed, InvalidHandshake, OSError):
                self.player = self.webs[0].connect(self.code, self.token)

    def insist(self, kind, /, **fields):
        def ask():
            answer = self.player.ask(kind, **fields)
            assert answer.get("code") in (None, "not_saved"), answer
            return answer["type"] == "ack" and answer

        fields["key"] = uuid.uuid4().hex
        if self.twin:
            self.twin.send(type=kind, **fields)
        return wait_for(lambda: self._try(ask), "an ack")

    def asked(self, seq):
        def wanted(state):
            return state["seq"] >= seq and (state["moves"] or state["result"])

        return wait_for(lambda: self._try(lambda: self.player.until(wanted)), "a turn")


def kill_a_web_process(cluster, guests):
    cluster.webs[0].kill()
    yield
    cluster.webs[0].start()


def kill_the_workers(cluster, guests):
    family = [each for w in cluster.workers for each in psutil.Process(w.pid).children(True)]
    while cluster.workers:
        worker = cluster.workers.pop()
        worker.kill()
        worker.wait()
    cluster.add_worker()
    cluster.add_worker()
    yield
    wait_for(lambda: not any(map(alive, family)), "the killed workers' processes to end")


def restart_redis(cluster, guests):
    cluster.redis.stop()
    assert cluster.health().json().items() >= {"status": "degraded", "queue": False}.items()
    cluster.redis.start()
    yield


def flush_redis(cluster, guests):
    with RedisClient.from_url(cluster.redis.url) as client:
        client.flushall()
    yield


def restart_postgres(cluster, guests):
    cluster.postgres.stop()
    down = cluster.health()
    assert (down.status_code, down.json()["database"]) == (503, False)
    cluster.postgres.start()
    yield
    for web in cluster.webs:
        wait_for(lambda web=web: web.api.get("/simulations/0").status_code == 404, "the database")


FAILING_WRITES = """
CREATE SEQUENCE writes;
CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF nextval('writes') <= 3 THEN RAISE disk_full; END IF;
    RETURN NEW;
END $$;
"""


def fail_writes(cluster, guests):
    """The next three of a move, of a note and of a chunk's totals."""
    tables = {"tables_entry": "INSERT", "tables_note": "INSERT", "simulations_run": "UPDATE"}
    with psycopg.connect(cluster.webs[0].env["DATABASE_URL"], autocommit=True) as database:
        for table, write in tables.items():
            database.execute(
                FAILING_WRITES.replace("writes", f"{table}_writes").replace("full_disk", table)
                + f"CREATE TRIGGER failing BEFORE {write} ON {table} "
                + f"FOR EACH ROW EXECUTE FUNCTION {table}()"
            )
        yield
        for table in tables:
            assert database.execute(f"SELECT nextval('{table}_writes')").fetchone()[0] > 1


def race_for_a_move(cluster, guests):
    """From now on each move is also sent, at the same moment, to the other web process."""
    for guest in guests:
        guest.twin = guest.webs[1].connect(guest.code, guest.token)
    yield
    for guest in guests:
        guest.twin.hears("ack")


def stop_reading(cluster, guests):
    ask_without_reading(cluster.webs[0], guests[0].code)
    yield


@pytest.mark.parametrize(
    "fault",
    [
        kill_a_web_process,
        kill_the_workers,
        restart_redis,
        flush_redis,
        restart_postgres,
        fail_writes,
        race_for_a_move,
        stop_reading,
    ],
)
def test_games_and_jobs_go_on_without_help(cluster, expected, fault):
    webs = cluster.webs
    job_id = webs[0].post("/simulations", variants=["fragile:slow"], games=GAMES)["id"]
    code = webs[0].open_table("high-card", ["human", "random", "human"], pace=0.2)
    guests = [Guest(webs, code, "First"), Guest(webs[::-1], code, "Second")]
    wait_for(lambda: 0 < webs[0].job(job_id)["progress"] < 1, "the job to be under way")

    acked, seq, faulty = {}, 1, fault(cluster, guests)
    for turn in range(8):
        guest = guests[turn % 2]
        state = guest.asked(seq)
        move = state["moves"][0]["id"]
        seq = guest.insist("move", seq=state["seq"], move=move)["seq"]
        acked[seq] = move
        if turn == 2:
            # A bot is to move, and its lease is with the first web process.
            next(faulty)
        guest.insist("chat", text=f"After move {turn}")
        guest.insist("note", seq=seq, kind="fun")
    next(faulty, None)

    log = webs[1].api.get(f"/tables/{code}/log").json()
    assert log["status"] == "finished"
    assert {e["seq"]: e["move"] for e in log["entries"] if e["actor"] == "person"} == acked
    assert [line["text"] for line in log["chat"]] == [f"After move {turn}" for turn in range(8)]
    notes = webs[1].api.get("/notes").json()["items"]
    assert sorted(note["seq"] for note in notes if note["table"] == code) == sorted(acked)
    job = webs[1].finished_job(job_id)
    assert (job["status"], job["reports"][0]["metrics"]) == ("done", expected)


def test_workers_that_finish_while_redis_is_away_take_work_again(cluster, expected):
    web = cluster.webs[0]
    job_id = web.post("/simulations", variants=["fragile:slow"], games=GAMES)["id"]
    with psycopg.connect(web.env["DATABASE_URL"], autocommit=True) as database:

        def busy():
            query = "SELECT count(*) FROM simulations_chunk WHERE running AND count > 10"
            return database.execute(query).fetchone()[0]

        wait_for(lambda: busy() == 2, "both workers to play")
        cluster.redis.stop()
        wait_for(lambda: busy() == 0, "both workers to finish")
        time.sleep(0.5)
    cluster.redis.start()
    job = web.finished_job(job_id)
    assert (job["status"], job["reports"][0]["metrics"]) == ("done", expected)


def test_the_site_is_back_as_soon_as_postgresql_is_after_a_long_outage(cluster):
    cluster.postgres.stop()
    assert cluster.health().status_code == 503
    # A pool that doubles its wait would next try about 15 seconds after this.
    time.sleep(12)
    cluster.postgres.start()
    assert any(cluster.health().status_code == 200 for _ in range(2))


def test_unread_downloads_leave_the_database_to_others(cluster):
    web = cluster.webs[1]
    code = web.open_table("high-card", ["human", "random"])
    player = web.connect(code, web.join(code))
    assert player.ask("note", seq=1, kind="bug")["type"] == "ack"
    notes = web.url + web.preset("high-card")["page"].removesuffix("v1/") + "notes/?csv"
    narrow = httpx.HTTPTransport(socket_options=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)])
    cookies = {"playbench_session": web.session}
    with ExitStack() as stack:
        database = stack.enter_context(psycopg.connect(web.env["DATABASE_URL"], autocommit=True))
        database.execute("UPDATE variants_designer SET is_superuser = true")
        # More than a socket's buffers hold.
        database.execute("UPDATE tables_note SET text = repeat('x', 10000000) WHERE kind = 'bug'")
        stack.callback(database.execute, "DELETE FROM tables_note WHERE kind = 'bug'")
        client = stack.enter_context(
            httpx.Client(transport=narrow, cookies=cookies, timeout=PATIENCE)
        )
        # One more than the pool has connections.
        unread = [stack.enter_context(client.stream("GET", notes)) for _ in range(17)]
        assert {each.status_code for each in unread} == {200}
        assert player.ask("note", seq=1, kind="fun")["type"] == "ack"
        assert cluster.health().status_code == 200
        assert len(unread[0].read()) > 10_000_000
