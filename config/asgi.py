from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

import config.celery  # noqa: F401 (names the settings, and tasks are sent through this app)

_static_files = get_asgi_application()

from config.server import recovery  # noqa: E402
from config.server.http_handler import HttpHandler  # noqa: E402
from tables.sockets import TableSocket  # noqa: E402

# A path that is no table's reaches the consumer too, which refuses it like an unknown code.
_sockets: Any = [re_path(r"^(?:ws/tables/(?P<code>\w+)/?$)?", TableSocket.as_asgi())]  # type: ignore[arg-type]
_router = ProtocolTypeRouter({"http": HttpHandler(), "websocket": URLRouter(_sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no start-up hook for a site that is not run by `serve`.
    recovery.ensure_started()
    static = scope["type"] == "http" and scope["path"].startswith(settings.STATIC_URL)
    await (_static_files if static else _router)(scope, receive, send)
