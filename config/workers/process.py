"""The Celery worker: run by `playbench worker`, or as a child that ends with `serve`."""

import logging
import os
import signal
import subprocess
import sys
import threading
import warnings

from rules.processes import BACKGROUND_NICENESS, ProcessGroup, follow_parent

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2
READY_CHECK_SECONDS = 0.5


def run_worker(processes: int) -> None:
    """Runs Celery's worker in this process, until it is told to end."""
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

    pool_processes.make_folder(health.worker_name(os.getpid()), processes)
    worker_ready.connect(ready, weak=False)
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    worker_shutdown.connect(lambda **_: health.end_pulse(os.getpid()), weak=False)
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
    """Keeps a worker running as a child of this process, and starts it again if it ends."""

    def __init__(self, processes: int) -> None:
        self.processes = processes
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        # More than one only while a worker that was replaced finishes its tasks.
        self._running: set[ProcessGroup] = set()
        with self._lock:
            self._start()

    def stop(self, gently: bool = False) -> None:
        """Kills the worker, since all its work is safe to run twice, or lets it finish `gently`."""
        with self._lock:
            self._stopping.set()
            children = list(self._running)
            for child in children:
                if gently:
                    child.terminate()
                else:
                    child.kill()
        for child in children:
            child.wait()

    def replace(self) -> None:
        """Starts a new worker, which imports the engine anew. Returns when the old one has ended.

        The old one takes tasks until the new one is ready, and then finishes those that it has.
        """
        from config import health

        with self._lock:
            if self._stopping.is_set():
                return
            old = self._newest
            self._start()
        while not health.has_reported(self._newest.pid):
            if self._stopping.wait(READY_CHECK_SECONDS):
                return
        # SIGTERM is Celery's warm shutdown.
        old.terminate()
        old.wait()
        health.end_pulse(old.pid)

    def _start(self) -> None:
        command = [sys.executable, "-P", "-m", "config.workers.process"]
        # Celery logs what tasks print. Only its own "Warm shutdown" would reach stdout.
        self._newest = ProcessGroup(
            [*command, str(self.processes), str(os.getpid())], stdout=subprocess.DEVNULL
        )
        self._running.add(self._newest)
        threading.Thread(target=self._watch, args=[self._newest], daemon=True).start()

    def _is_wanted(self, child: ProcessGroup) -> bool:
        return child is self._newest and not self._stopping.is_set()

    def _watch(self, child: ProcessGroup) -> None:
        status = child.wait()
        with self._lock:
            # Its pool may have outlived it.
            child.kill()
            self._running.remove(child)
            if not self._is_wanted(child):
                return
        logger.error("The worker ended with status %s, and is started again.", status)
        self._stopping.wait(RESTART_SECONDS)
        with self._lock:
            if self._is_wanted(child):
                self._start()


def run_alone(processes: int) -> None:
    """`playbench worker`. If the engine must be compiled, the worker is a child, to be replaced."""
    from config.engine import BackgroundBuild

    build = BackgroundBuild()
    print(build.status, flush=True)
    if not build.needed:
        run_worker(processes)
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    worker = ChildWorker(processes)
    try:
        build.start(worker.replace, "This worker now uses it.")
        threading.Event().wait()
    except KeyboardInterrupt:
        worker.stop(gently=True)
        build.stop()


if __name__ == "__main__":
    from config.startup import load_django

    follow_parent(int(sys.argv[2]))
    load_django()
    run_worker(int(sys.argv[1]))
