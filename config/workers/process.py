"""The Celery worker: run on its own, or as a child that lives and dies with `serve`."""

import logging
import os
import sys
import threading
import warnings

from rules.processes import BACKGROUND_NICENESS, ProcessGroup, follow_parent

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2


def run_worker(processes: int) -> None:
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready, worker_shutdown, worker_shutting_down
    from django.conf import settings

    from config import health
    from config.celery import app
    from config.workers import pool_processes

    stopping = threading.Event()

    def ready(**_: object) -> None:
        threading.Thread(target=health.pulse_for_ever, args=[processes], daemon=True).start()
        if not settings.REDIS_URL:
            watch = pool_processes.end_with_an_idle_process
            threading.Thread(target=watch, args=[stopping], daemon=True).start()

    pool_processes.make_folder(health.own_name(), processes)
    worker_ready.connect(ready, weak=False)
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    worker_shutdown.connect(lambda **_: health.end_pulse(), weak=False)
    os.nice(BACKGROUND_NICENESS)
    # Celery warns of root, which only matters with pickled messages; ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=prefork",
            # simulations/jobs/pool_places.py says why there is one to spare.
            f"--concurrency={processes + 1}",
            "--queues=images,simulations",
            "--loglevel=WARNING",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )


class ChildWorker:
    """Keeps a worker running. It is ended without warning: all its work is safe to run twice."""

    def __init__(self, processes: int) -> None:
        self.processes = processes
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._child = self._spawn()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
            self._child.kill()
        self._child.wait()

    def _spawn(self) -> ProcessGroup:
        command = [sys.executable, "-P", "-m", "config.workers.process"]
        return ProcessGroup([*command, str(self.processes), str(os.getpid())])

    def _watch(self) -> None:
        while True:
            status = self._child.wait()
            with self._lock:
                if self._stopping.is_set():
                    return
                self._child.kill()
            logger.error("The worker ended with status %s, and is started again.", status)
            self._stopping.wait(RESTART_SECONDS)
            with self._lock:
                if not self._stopping.is_set():
                    self._child = self._spawn()


if __name__ == "__main__":
    from config.startup import load_django

    follow_parent(int(sys.argv[2]))
    load_django()
    run_worker(int(sys.argv[1]))
