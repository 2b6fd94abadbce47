"""What only a real process shows: pools, signals, pipes and encodings."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from simulations import local

ENDLESS = "simulate shape-duel --games 100000000 --workers 2"


@pytest.fixture
def start(tmp_path):
    started = []

    def start(line, stdout=subprocess.PIPE, **environment):
        started.append(
            psutil.Popen(
                [sys.executable, "-m", "playbench", *line.split()],
                cwd=tmp_path,
                env=os.environ | {"PLAYBENCH_DATA": str(tmp_path / "data")} | environment,
                stdout=stdout,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
                # A test run in the background of a shell would pass on an ignored Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def pool_of(process, cpu_seconds):
    def busy():
        children = [e for e in process.children() if "resource_tracker" not in str(e.cmdline())]
        working = [each for each in children if sum(each.cpu_times()[:2]) >= cpu_seconds]
        return working if len(working) == 2 else None

    return until(busy)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


# With a second thread the pool is not forked, and takes long to start.
SPAWNING = {"OPENBLAS_NUM_THREADS": "2"}


@pytest.mark.slow
@pytest.mark.parametrize("environment", [SPAWNING, {}], ids=["starting", "playing"])
def test_ctrl_c_ends_quietly_and_leaves_no_process(start, environment):
    process = start(ENDLESS, **environment)
    pool_of(process, 0.05)
    family = process.children()
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "")
    assert process.returncode == 130
    until(lambda: all(map(gone, family)))


def test_a_pools_process_is_deaf_to_ctrl_c_while_it_starts(start):
    process = start(ENDLESS, **SPAWNING)
    pool = pool_of(process, 0.03)
    pool[0].send_signal(signal.SIGINT)
    assert pool_of(process, 0.8) == pool


def test_the_pool_does_not_outlive_a_killed_command(start):
    process = start(ENDLESS)
    pool_of(process, 0.05)
    family = process.children()
    process.kill()
    assert until(lambda: all(map(gone, family)))


@pytest.mark.slow
def test_a_killed_process_of_the_pool_is_reported(start):
    process = start(ENDLESS)
    pool_of(process, 0.5)[0].kill()
    assert process.communicate(timeout=60) == (
        "",
        "playbench: A process that was playing has died. Is memory short?\n",
    )
    assert process.returncode == 1


def test_any_number_of_workers_gives_the_same_report(playbench, monkeypatch, tmp_path):
    # A pool for however little work, once one batch has set the pace.
    monkeypatch.setattr(local, "WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(local, "WARM_UP_SECONDS", 0)
    pools, real = [], local.Pool
    monkeypatch.setattr(local, "Pool", lambda size: pools.append(size) or real(size))
    line = "compare shape-duel shape-duel:as-described --games 600 --json --workers"
    alone, pooled = (playbench(line, workers, "--csv", workers).json for workers in "13")
    for report in alone["variants"] + pooled["variants"]:
        del report["seconds"]
    assert pools == [3]
    assert alone == pooled
    assert (tmp_path / "1/by_game.csv").read_text() == (tmp_path / "3/by_game.csv").read_text()


@pytest.mark.parametrize("line", ["games", "games --json", "--help"])
def test_a_closed_pipe_ends_quietly(start, line):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(line, stdout=writing, PYTHONUNBUFFERED="")
    os.close(writing)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 141


def test_no_database_data_folder_or_django_is_needed(start, tmp_path):
    process = start(
        "simulate shape-duel --games 5 --json", DATABASE_URL="nonsense", PYTHONPROFILEIMPORTTIME="1"
    )
    out, imports = process.communicate(timeout=60)
    assert json.loads(out)["games"] == 5
    assert "simulations.reports.build" in imports
    assert "django" not in imports
    assert list(tmp_path.iterdir()) == []


def test_a_terminal_without_unicode(start):
    process = start("compare shape-duel --set ties=nobody --games 5", PYTHONIOENCODING="ascii")
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, "")
    assert "ties defender \\u2192 nobody" in out
