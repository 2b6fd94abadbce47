"""Django's ASGI handler, made cheaper for the live tables that share its process.

Django's own starts a thread and a database connection for each request, and switches to that thread
twice for each middleware. For a table's joins, that cost more than all the moves of its game.
"""

from typing import IO, Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

IDLE_THREADS = 16
# An ASGI extension of our server: the whole body as a file, in place of its messages.
BODY_FILE = "playbench.body_file"


class HttpHandler(ASGIHandler):
    """Runs all middleware and the view in one call, on a thread that an earlier request used."""

    def __init__(self) -> None:
        super().__init__()
        # asgiref keeps a thread, and so its database connection, for as long as its context lives.
        self._idle: list[ThreadSensitiveContext] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        context = self._idle.pop() if self._idle else ThreadSensitiveContext()
        token = SyncToAsync.thread_sensitive_context.set(context)
        try:
            await self.handle(scope, receive, send)
        finally:
            SyncToAsync.thread_sensitive_context.reset(token)
        if len(self._idle) < IDLE_THREADS:
            self._idle.append(context)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        if whole := scope.get("extensions", {}).get(BODY_FILE):
            body_file = whole["file"]
        return super().create_request(scope, body_file)

    async def listen_for_disconnect(self, receive: Any) -> None:
        """Returns when the client leaves, and Django then cancels the response.

        Django's own raises an exception, whose traceback keeps the response in a reference cycle.
        A download's megabytes would then wait for a garbage collection, which is rare here.
        """
        await receive()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # A slow reader may take minutes, and must not hold one of the pool's connections meanwhile.
        close_old_connections()
        return response

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        async def send_part(message: Any) -> None:
            # Making a part of a stream may have taken a connection again.
            await sync_to_async(close_old_connections)()
            await send(message)

        await super().send_response(response, send_part if response.streaming else send)
