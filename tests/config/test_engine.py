"""A site's first minutes: it serves on the interpreted engine, and moves to the compiled one."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

import httpx
import psutil
import pytest
from django.conf import settings

from tests.compilers import HeldCompiler, small_checkout
from tests.sites import PLAYBENCH, Site, alive, wait_for


@pytest.fixture
def checkout(tmp_path):
    return small_checkout(tmp_path / "checkout")


@pytest.fixture
def compiler(tmp_path):
    return HeldCompiler(tmp_path)


@pytest.fixture
def env(checkout, compiler):
    return compiler.env | {"PYTHONPATH": str(checkout), "PLAYBENCH_PURE": ""}


def health(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=60).json()


def page(site, path, signed_in=True):
    cookies = {settings.SESSION_COOKIE_NAME: site.session} if signed_in else {}
    return httpx.get(site.url + path, cookies=cookies, trust_env=False, timeout=60).text


def bots_processes(site):
    children = psutil.Process(site.process.pid).children()
    return {each for each in children if alive(each) and "spawn_main" in str(each.cmdline())}


def chunks(site):
    [file] = (site.folder / "data").glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        return {*database.execute("SELECT id FROM simulations_chunk")}


def start_a_table_of_bots(site):
    site.connect(site.open_table("vines", ["greedy"]))


@pytest.mark.slow
def test_a_running_job_and_the_bots_move_to_the_compiled_engine(new_site, compiler, env):
    # Work that the change of workers lost would stall the job for longer than the test waits.
    site = new_site("--workers", "1", warm=True, env=env | {"PLAYBENCH_LEASE_SECONDS": "600"})
    assert "Engine: interpreted for now" in site.output
    assert psutil.Process(compiler.calls()[0]).nice() == min(psutil.Process().nice() + 10, 19)
    wait_for(lambda: health(site)["workers"], "the worker")
    assert health(site).items() >= {"engine": "interpreted", "compiling": True}.items()
    assert "being compiled" in page(site, "/")
    assert "being compiled" not in page(site, "/", signed_in=False)
    start_a_table_of_bots(site)
    old_bots = wait_for(lambda: bots_processes(site), "the bots")
    endless = site.post("/simulations", variants=["shape-duel"], games=1_000_000)["id"]
    wait_for(lambda: site.job(endless)["status"] == "running", "the job to begin")

    compiler.release()
    wait_for(lambda: "Engine: compiled" in site.output, "the change of workers")
    now = {"engine": "compiled", "web_engine": "interpreted", "workers": 1}
    assert health(site).items() >= now.items()
    wait_for(lambda: not health(site)["compiling"], "the notice to go")
    assert "Simulations run on the compiled engine." in page(site, "/simulations/")
    handed_over = chunks(site)
    assert handed_over
    wait_for(lambda: not handed_over & chunks(site), "the chunks from before the change")
    assert site.job(endless)["status"] == "running"
    small = site.finished_job(site.post("/simulations", variants=["vines"], games=2)["id"])
    assert small["reports"][0]["engine"] == "compiled"
    site.post(f"/simulations/{endless}/cancel")
    start_a_table_of_bots(site)
    wait_for(lambda: not any(map(alive, old_bots)) and bots_processes(site), "new bots")
    assert not re.search("Traceback|WARNING|ERROR|shutdown|started again", site.output)


def test_ctrl_c_ends_the_build_and_the_next_start_takes_it_up(new_site, checkout, compiler, env):
    site = new_site("--workers", "0", warm=True, env=env)
    compiler.calls()
    family = site.processes()
    site.stop()
    assert (site.process.returncode, "Traceback" in site.output) == (0, False)
    wait_for(lambda: not any(map(alive, family)), "the compiler to end")
    assert list((checkout / "rules" / "_compiled").iterdir()) == []

    compiler.release()
    site.start()
    wait_for(lambda: "Engine: compiled. The tables' bots" in site.output, "the build")


@pytest.mark.slow
def test_a_worker_of_a_scaled_site_takes_the_build(new_site, compiler, env, postgres, redis):
    # A queue of its own, where no other test's worker listens.
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url[:-1] + "2"}
    site = new_site("--workers", "0", env=services | {"PLAYBENCH_LEASE_SECONDS": "600"})
    command = [*PLAYBENCH, "worker", "--workers", "1"]
    # In the session of the other tests, its low priority would starve it.
    with subprocess.Popen(command, env=site.env | env, start_new_session=True) as worker:
        try:
            wait_for(lambda: health(site)["workers"], "the worker")
            assert health(site)["engine"] == "interpreted"
            job = site.post("/simulations", variants=["shape-duel"], games=10_000)["id"]
            compiler.release()
            wait_for(lambda: health(site)["engine"] == "compiled", "the change of workers")
            assert site.finished_job(job)["reports"][0]["games"] == 10_000
            family = psutil.Process(worker.pid).children(recursive=True)
        finally:
            worker.terminate()
    assert (worker.returncode, health(site)["workers"]) == (0, 0)
    wait_for(lambda: not any(map(alive, family)), "every process to end")


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"CC": "false"}, "The next start tries again. The compiler ended with status 1."),
        ({"CC": "no-such-compiler"}, "slower. There is no C compiler"),
        ({"PLAYBENCH_PURE": "1"}, "slower. PLAYBENCH_PURE is set."),
    ],
)
@pytest.mark.slow
def test_a_site_that_cannot_compile_says_why_and_serves(new_site, env, setting, told):
    site = new_site("--workers", "0", warm=True, env=env | setting)
    wait_for(lambda: told in site.output and not health(site)["compiling"], "the reason")
    assert health(site)["engine"] == "interpreted"
    assert len(site.processes()) == 1


@pytest.mark.slow
def test_a_build_of_sources_that_were_edited_is_not_taken(new_site, checkout, compiler, env):
    site = new_site("--workers", "0", warm=True, env=env)
    compiler.calls()
    with (checkout / "rules" / "engine" / "rng.py").open("a") as source:
        source.write("# An edit.\n")
    compiler.release()
    wait_for(lambda: "Its sources changed during the build." in site.output, "the build")
    assert "Engine: compiled" not in site.output


SIMULATE = ("simulate", "shape-duel", "--games", "2", "--json")


@pytest.mark.slow
def test_only_a_command_in_which_bots_play_waits_for_the_build(tmp_path, compiler, env):
    run = Site(tmp_path, env=env).run
    assert (run("games").returncode, run("simulate", "--help").stderr) == (0, "")
    assert "no game" in run("simulate", "shape-dual").stderr
    compiler.release()
    first, second = run(*SIMULATE), run(*SIMULATE)
    assert "Compiling the engine" in first.stderr
    assert (json.loads(first.stdout)["engine"], second.stderr) == ("compiled", "")


@pytest.mark.slow
def test_a_command_says_that_it_is_slow_and_waits_for_no_second_failure(tmp_path, env):
    run = Site(tmp_path, env=env | {"CC": "false"}).run
    first, second = run(*SIMULATE), run(*SIMULATE)
    assert "The compiler ended" in first.stderr
    assert re.fullmatch(r"[^\n]*30 times slower. Its last build failed[^\n]*\n", second.stderr)
    assert json.loads(second.stdout)["engine"] == "interpreted"
