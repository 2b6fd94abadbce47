"""Servers for benchmarks, on loopback and on throw-away data."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import psutil

PLAYBENCH = [sys.executable, "-m", "playbench"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def listening(command: Sequence[str], port: int, **options: Any) -> Iterator[psutil.Popen]:
    process = psutil.Popen(list(command), stdout=subprocess.DEVNULL, **options)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait()


@dataclass(frozen=True)
class Site:
    url: str
    token: str
    process: psutil.Popen

    def get(self, path: str) -> Any:
        return self._ask(path, None)

    def post(self, path: str, **body: Any) -> Any:
        return self._ask(path, json.dumps(body).encode())

    def _ask(self, path: str, body: bytes | None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.url}/api/v1{path}", body, headers)
        return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss) / 2**20


@contextmanager
def site(*flags: str) -> Iterator[Site]:
    """Starts a site as `./run` does: on SQLite with every commit synced, and with a worker."""
    with tempfile.TemporaryDirectory() as folder:
        env, port = os.environ | {"PLAYBENCH_DATA": folder}, free_port()
        token = subprocess.check_output([*PLAYBENCH, "token", "script", "--create"], env=env)
        with listening(
            [*PLAYBENCH, "serve", "--port", str(port), *flags], port, env=env
        ) as process:
            yield Site(f"http://127.0.0.1:{port}", token.decode().strip(), process)
