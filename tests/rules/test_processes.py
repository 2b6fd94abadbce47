"""Every kind of child ends with its parent, however that ends."""

import os
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from rules.pools import Pool
from tests.sites import ROOT, alive, wait_for

PARENTS = {
    "pool": "from rules.pools import Pool; Pool(1).submit(work).result()",
    "check": "from rules.checks.watchdog import Trail, watch; watch(work, Trail(600))",
    "program": (
        "from rules.processes import start_in_background as start\n"
        "start(['sh', '-c', 'sleep 600 & echo; wait']).wait()"
    ),
}
WORK = "import time\ndef work(): print(flush=True); time.sleep(600)\n"
HANGS_IN_A_REPLAY = """
import os, time
from tests.toy_games import HighCard, HighCardState

class Hanging(HighCardState):
    def deal(self):
        if os.environ["PYTHONHASHSEED"] != "0":
            open("hung", "w").close()
            time.sleep(600)
        super().deal()

GAME = HighCard()
GAME.state_class = Hanging
"""


@pytest.mark.parametrize("kind", PARENTS)
def test_no_child_outlives_a_killed_parent(tmp_path, kind):
    (tmp_path / "work.py").write_text(WORK)
    command = [sys.executable, "-c", f"from work import work\n{PARENTS[kind]}"]
    with psutil.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        family = parent.children(recursive=True)
        parent.kill()
    assert family
    wait_for(lambda: not any(map(alive, family)), "the children to end")


def test_a_pool_that_was_shut_down_can_still_be_killed():
    pool = Pool(1)
    child = psutil.Process(pool.submit(os.getpid).result())
    task = pool.submit(time.sleep, 600)
    pool.shutdown(wait=False)
    pool.kill()
    assert isinstance(task.exception(timeout=60), BrokenProcessPool)
    wait_for(lambda: not alive(child), "the child to end")


def test_a_hung_replay_does_not_outlive_its_check(tmp_path):
    (tmp_path / "hanging.py").write_text(HANGS_IN_A_REPLAY)
    check = "import hanging, rules.checks as c; [*c.check_game(hanging.GAME, checks=['processes'])]"
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "0", "TMPDIR": str(tmp_path)}
    with psutil.Popen([sys.executable, "-c", check], cwd=tmp_path, env=env) as parent:
        try:
            wait_for((tmp_path / "hung").exists, "the replay")
            family = parent.children(recursive=True)
        finally:
            parent.kill()
    wait_for(lambda: not any(map(alive, family)), "the replays to end")
