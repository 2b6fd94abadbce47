"""`playbench serve`: Daphne in this process, and a Celery worker beside it."""

import errno
import os
import resource
import socket
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from config.addresses import EVERYWHERE, bracketed, is_loopback, lan_address
from config.engine import BackgroundBuild
from config.server import memory
from config.startup import load_django, prepare_database
from config.workers.process import ChildWorker
from rules.problems import Refused


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is already in use. Stop what runs there, or choose another with "
                f"--port {port % 65535 + 1}."
            ) from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def _greet(local_url: str, engine: str) -> None:
    from django.conf import settings
    from django.urls import reverse

    from variants.accounts import first_designer_invitation

    url = settings.PUBLIC_URL or local_url
    lines = [f"Playbench is running at {url}/ (Ctrl-C stops it)"]
    if settings.LAN_URL not in ("", url):
        lines.append(f"On your network it is at {settings.LAN_URL}/")
    elif settings.ALLOWED_HOSTS == ["*"] and not (settings.LAN_URL or settings.PUBLIC_URL):
        lines.append("To invite others, open it by the address at which they reach this machine.")
    lines.append(f"Data folder: {settings.DATA_FOLDER}")
    lines.append(engine)
    if token := first_designer_invitation():
        link = url + reverse("invitation", args=[token])
        lines += ["", "Create the first designer with this link, which works once:", f"  {link}"]
    print("\n".join(lines), flush=True)


def _compile_in_background(build: BackgroundBuild, worker: ChildWorker | None) -> None:
    """The bots' pool notices a new build by itself. This process cannot load one."""
    rest = "now use it. Pages and people's moves, which need it far less, do from the next start."
    if worker:
        build.start(worker.replace, f"Simulations and the tables' bots {rest}")
    else:
        build.start(lambda: None, f"The tables' bots {rest}")


def serve(host: str, port: int, public_url: str | None, workers: int) -> None:
    # A program that calls serve() itself must not be started again.
    if sys.argv[1:2] == ["serve"]:
        memory.restart_on_malloc()
    listener = _listen(host, port)
    # The usual limit of 1,024 open files is only 250 tables.
    with suppress(ValueError, OSError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (20_000 if most < 0 else min(most, 20_000), most)
        )
    port = listener.getsockname()[1]
    local_url = f"http://{'127.0.0.1' if host in EVERYWHERE else bracketed(host)}:{port}"
    os.environ["PLAYBENCH_HOST"] = host
    if public_url:
        os.environ["PLAYBENCH_PUBLIC_URL"] = public_url
    if not is_loopback(host) and (address := lan_address() if host in EVERYWHERE else host):
        os.environ["PLAYBENCH_LAN_URL"] = f"http://{bracketed(address)}:{port}"

    load_django(pooled=True)
    prepare_database()

    from django.conf import settings
    from django.db import connections
    from django.urls import get_resolver

    from config.asgi import application
    from config.server import daphne_limits, recovery
    from rules.loading import hangs
    from tables.live.game_threads import STEP_SECONDS

    def ready() -> None:
        server.limit_protocols()
        listener.setblocking(False)
        # Daphne has installed this reactor by now.
        loop: Any = import_module("twisted.internet.reactor")
        loop.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        listener.close()
        loop.callLater(0, recovery.ensure_started)
        _greet(local_url, build.status)
        _compile_in_background(build, worker)
        connections.close_all()
        get_resolver().check()
        memory.settle()

    server = daphne_limits.LimitedServer(
        application,
        endpoints=["adopted"],
        ready_callable=ready,
        websocket_timeout=-1,
        websocket_max_message_size=daphne_limits.MAX_FRAME_BYTES,
        websocket_max_frame_size=daphne_limits.MAX_FRAME_BYTES,
    )
    # Daphne insists on an endpoint, but the socket that is already bound takes its place.
    server.endpoints = []
    if not settings.REDIS_URL:
        recovery.end_leases()
    hangs.watch(STEP_SECONDS)
    worker = ChildWorker(workers) if workers else None
    build = BackgroundBuild()
    try:
        server.run()
    finally:
        if worker:
            worker.stop()
        build.stop()
