import os
import subprocess
import sys

import pytest

from tests.sites import ROOT

# Collections are frequent, and their finalizers let go of the GIL, as those of sockets do.
LOOKING = """
import gc, os, threading, time
from rules.loading import hangs

class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        time.sleep(0.0001)

def nested(depth):
    os.getcwd()
    yield depth
    if depth:
        yield from nested(depth - 1)

def work():
    while True:
        sum(nested(8))

gc.freeze()
gc.set_threshold(7)
for _ in range(2):
    threading.Thread(target=work, daemon=True).start()
for _ in range(1000):
    Garbage(), Garbage(), Garbage()
    hangs._look({})
os._exit(0 if gc.isenabled() else 1)
"""


@pytest.mark.slow
def test_looking_at_threads_that_run_does_not_crash_python():
    env = os.environ | {"PYTHONMALLOC": "malloc_debug"}
    assert subprocess.run([sys.executable, "-c", LOOKING], cwd=ROOT, env=env).returncode == 0
