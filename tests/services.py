"""A PostgreSQL and a Redis of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.needs import need
from tests.sites import free_port, wait_for


class Service:
    user = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="playbench-service-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), user=self.user, cwd=self.folder, stdout=log, stderr=log
            )
        wait_for(lambda: self.process.poll() is not None or self.answers(), type(self).__name__)
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    stop_signal = signal.SIGINT

    def __init__(self):
        self.initdb = Path(need("initdb", "apt install postgresql, or brew install postgresql"))

    def prepare(self):
        options = ["--pgdata=data", "--username=playbench", "--auth=trust", "--encoding=UTF8"]
        subprocess.run(
            [self.initdb, *options, "--no-locale", "--no-sync"],
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def command(self):
        server = self.initdb.resolve().with_name("postgres")
        # Only a power cut could tell that -F skips fsync.
        return [server, "-F", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def url(self, name):
        return f"postgres://playbench@127.0.0.1:{self.port}/{name}"

    def answers(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    def __init__(self):
        self.program = need("redis-server", "apt install redis-server, or brew install redis")

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"
