"""Every kind of child ends with its parent, however that ends."""

import os
import subprocess
import sys
import time
from concurrent.futures.process import BrokenProcessPool

import psutil
import pytest

from rules.pools import Pool
from tests.sites import alive, wait_for

PARENTS = {
    "pool": "from rules.pools import Pool; Pool(1).submit(work).result()",
    "check": "from rules.checks.watchdog import Trail, watch; watch(work, Trail(600))",
    "program": (
        "from rules.processes import start_in_background as start\n"
        "start(['sh', '-c', 'sleep 600 & echo; wait']).wait()"
    ),
}
WORK = "import time\ndef work(): print(flush=True); time.sleep(600)\n"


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
