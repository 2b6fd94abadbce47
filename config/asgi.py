"""The ASGI application: static files, Django's pages and the tables' WebSockets."""

from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

import config.celery  # noqa: F401 (names the settings, and tasks are sent through this app)

django.setup(set_prefix=False)

from config.server import recovery  # noqa: E402
from config.server.http_handler import HttpHandler  # noqa: E402
from config.server.static_files import with_static_files  # noqa: E402
from tables.sockets import TableSocket  # noqa: E402

# Every path reaches the consumer, which refuses one without a table's code like an unknown code.
_sockets: Any = [re_path(r"^(?:ws/tables/(?P<code>\w+)/?$)?", TableSocket.as_asgi())]  # type: ignore[arg-type]
_router = ProtocolTypeRouter(
    {"http": with_static_files(HttpHandler()), "websocket": URLRouter(_sockets)}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up hook for a site that is not run by `serve`.
    recovery.ensure_started()
    await _router(scope, receive, send)
