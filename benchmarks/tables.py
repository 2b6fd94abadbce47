"""Live tables under load: flat out beside boardgame.io, and a thousand at a human pace.

python -m benchmarks.tables [flat-out] [crowd]      (needs Node and npm)
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import servers
from benchmarks.timing import spread

VARIANT = os.environ.get("VARIANT", "feed-the-beast")
PACKAGES = ["boardgame.io@0.50.2", "node-persist@3.1.3", "socket.io-client@4.8.4", "ws@8"]
TURNS = 5
FLAT_OUT = {"tables": 100, "think": 0, "seconds": 15, "rounds": 1}
CROWD = {"tables": 1000, "think": 5000, "seconds": 20, "rounds": 2}


def drive(folder: Path, **options: Any) -> Iterator[dict[str, Any]]:
    # Data that the previous run left unwritten would slow the disk during this one.
    os.sync()
    command = ["node", "drive.mjs", json.dumps(options)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as driver:
        assert driver.stdout
        yield from map(json.loads, driver.stdout)
    if driver.returncode:
        raise SystemExit("The driver failed.")


def _ours(site: servers.Site) -> dict[str, str]:
    return {"client": "playbench", "url": site.url, "token": site.token, "variant": VARIANT}


def _shown(figures: dict[str, Any]) -> str:
    return "{rate:,.0f} moves/s, p50 {p50:.0f} ms, p99 {p99:.0f} ms, {games} games".format(
        **figures
    )


def _playbench(folder: Path) -> dict[str, Any]:
    with servers.site() as site:
        return [*drive(folder, **_ours(site), **FLAT_OUT)][-1]


def _peer(folder: Path, on_disk: bool) -> dict[str, Any]:
    port, env = servers.free_port(), os.environ | {"NODE_ENV": "production"}
    store = [tempfile.mkdtemp(dir=folder)] if on_disk else []
    command = ["node", "peer-server.mjs", str(port), *store]
    with servers.listening(command, port, cwd=folder, env=env):
        return [*drive(folder, client="peer", url=f"http://127.0.0.1:{port}", **FLAT_OUT)][-1]


def flat_out(folder: Path) -> None:
    """Measures the three servers at full load, in rotation, since a machine's speed drifts."""
    subprocess.run(["npm", "install", "--silent", *PACKAGES], cwd=folder, check=True)
    turns = [
        {
            "boardgame.io, file store": _peer(folder, on_disk=True),
            f"Playbench, {VARIANT}": _playbench(folder),
            "boardgame.io, in memory": _peer(folder, on_disk=False),
        }
        for _ in range(TURNS)
    ]
    for name in turns[0]:
        middle = {key: median(turn[name][key] for turn in turns) for key in turns[0][name]}
        ratios = [turn[f"Playbench, {VARIANT}"]["rate"] / turn[name]["rate"] for turn in turns]
        print(f"{name}: {_shown(middle)}" + f"; ours is {spread(ratios)}" * ("boardgame" in name))


def crowd(folder: Path) -> None:
    subprocess.run(["npm", "install", "--silent", PACKAGES[-1]], cwd=folder, check=True)
    with servers.site() as site:
        site.get("/games")
        print(f"Before: {site.megabytes():.0f} MB")
        load, job, busy = "1,000 tables", None, 0.0
        for line in drive(folder, **_ours(site), **CROWD):
            used = sum(site.process.cpu_times()[:2])
            if line.get("starts") == 1:
                load += " and a simulation"
                job = site.post("/simulations", variants=[VARIANT], games=100_000_000)
            if "rate" in line:
                share = (used - busy) / CROWD["seconds"]
                print(f"{load}: {_shown(line)}, {site.megabytes():.0f} MB, {share:.0%} of a core")
            busy = used
        if job:
            site.post(f"/simulations/{job['id']}/cancel")
        time.sleep(15)
        print(f"After the players have gone: {site.megabytes():.0f} MB")


def main(parts: list[str]) -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, most))
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(Path(__file__).with_name("load"), Path(scratch, "load"))
        (folder / "package.json").write_text("{}")
        for part in parts:
            {"flat-out": flat_out, "crowd": crowd}[part](folder)


if __name__ == "__main__":
    main(sys.argv[1:] or ["flat-out", "crowd"])
