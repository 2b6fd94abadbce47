"""Real sites for tests: `playbench serve` in its own process, on a loopback port."""

import fcntl
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import httpx
import psutil

from tests.players import Player

ROOT = Path(__file__).resolve().parent.parent
PLAYBENCH = (sys.executable, "-P", "-m", "playbench")
# Only a test that is failing waits this long.
PATIENCE = 90

SIGN_IN = """
from django.test import Client
from variants.models import Designer
client = Client()
client.force_login(Designer.objects.get_or_create(username="designer")[0])
print(client.session.session_key)
"""

TEST_GAMES = {
    "high-card": "tests.toy_games:HIGH_CARD",
    "sealed-bid": "tests.toy_games:SEALED_BID",
    "fragile": "tests.fragile_game:FRAGILE",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(look, what):
    """Calls `look` until its result is true, and returns that."""
    deadline, pause = time.monotonic() + PATIENCE, 0.05
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause)
        # The pauses grow, since polling may cost the server more than the awaited work.
        pause = min(pause * 1.3, 0.4)
    return found


def install_test_games(folder):
    """Returns the environment in which the tests' own games are installed like anyone's."""
    package = folder / "test_games-1.dist-info"
    package.mkdir(parents=True, exist_ok=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: test-games\nVersion: 1\n")
    lines = [f"{slug} = {target}" for slug, target in TEST_GAMES.items()]
    (package / "entry_points.txt").write_text("\n".join(["[playbench.games]", *lines]))
    return {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}


def _shared(name):
    folder = Path(os.environ["PLAYBENCH_TEST_SHARED"], name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def share_images(data):
    """Gives a site the image folder that all sites of this run share, to paint each once."""
    (data / "media").mkdir(parents=True, exist_ok=True)
    (data / "media" / "images").symlink_to(_shared("images"))


def _copy_a_new_site(data):
    """Copies a data folder that is migrated only once a run. Returns its API token."""
    model = Site(_shared("site"))
    with (model.folder / "token").open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if not (token := file.read()):
            file.write(token := model.token)
    shutil.copytree(model.folder / "data", data)
    return token


class SiteClient:
    """Shorthands for the API, over the HTTP client `self.api`."""

    def post(self, path, **body):
        response = self.api.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def preset(self, game, name="standard"):
        """Returns a preset's newest version, with the path of its page."""
        variants = self.api.get("/variants", params={"game": game, "limit": 200}).json()["items"]
        variant = [each["id"] for each in variants if each["name"] == name][-1]
        version = self.api.get(f"/variants/{variant}/versions").json()["items"][0]
        return version | {"page": f"/variants/{variant}/v{version['number']}/"}

    def open_table(self, variant="shape-duel", seats=("human", "human"), **more):
        return self.post("/tables", variant=variant, seats=seats, **more)["code"]

    def join(self, code, name="Guest"):
        return self.post(f"/tables/{code}/join", name=name)["token"]

    def host(self, code, action, **fields):
        return self.post(f"/tables/{code}/host", action=action, **fields)

    def job(self, job_id):
        return self.api.get(f"/simulations/{job_id}").json()

    def finished_job(self, job_id):
        wait_for(lambda: self.job(job_id)["status"] not in ("queued", "running"), "the job")
        return self.job(job_id)


class Site(SiteClient):
    """A `playbench serve` process, which keeps its port and its data across restarts.

    A `warm` site starts from a migrated data folder, and so skips the work of a first start.
    """

    def __init__(
        self, folder, *arguments, env=None, test_games=False, warm=False, command=PLAYBENCH
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.arguments, self.command = folder, arguments, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"PLAYBENCH_DATA": str(folder / "data")} | (env or {})
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        if test_games:
            self.env |= install_test_games(folder / "games")
        if warm:
            self.token = _copy_a_new_site(folder / "data")
            share_images(folder / "data")
        self.process = None
        self._log = folder / "output.txt"

    @property
    def output(self):
        """All that the last start has printed."""
        return self._log.read_text()

    @property
    def invitation(self):
        return re.search(r"http\S+/invitations/\S+", self.output)[0]

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(lambda: "Engine:" in self.output or self.process.poll() is not None, "the site")
        assert self.process.poll() is None, self.output
        return self

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def idle_pool(self, count):
        """Waits until `count` processes of the worker's pool have no task, and returns them."""

        def idle():
            files = (self.folder / "data" / "workers").glob("*/*.process")
            ids = {int(each.stem) for each in files if not each.stat().st_size}
            found = [each for each in self.processes() if each.pid in ids]
            return len(found) == count and found

        return wait_for(idle, "the pool to be idle")

    def stop(self):
        """Stops the site as Ctrl-C does."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments):
        """Runs another `playbench` command on this site's data."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    @cached_property
    def token(self):
        done = self.run("token", "scripter", "--create")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    @cached_property
    def session(self):
        """The cookie of a designer who is signed in."""
        done = self.run("manage", "shell", "--no-imports", "--command", SIGN_IN)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    @cached_property
    def api(self):
        # No connection is kept, so that the client outlives a restart.
        return httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {self.token}", "Connection": "close"},
            timeout=PATIENCE,
            trust_env=False,
        )

    def connect(self, code, token=None, **more):
        return Player(f"ws://127.0.0.1:{self.port}/ws/tables/{code}/", token, **more)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
