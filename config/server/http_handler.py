"""Serves Django's pages with little cost to the tables that share their process.

Django's own ASGI handler starts a thread and a database connection for each request, and hops to
that thread twice for each middleware. That cost more than all the moves of a game.
"""

import asyncio
from contextlib import closing, suppress
from typing import Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http import HttpResponseBase

IDLE_THREADS = 16
# An ASGI extension of our server: the whole body as a file, in place of its messages.
BODY_FILE = "playbench.body_file"


class HttpHandler(ASGIHandler):
    """Runs all middleware and the view in one hop, on a thread that an earlier request has left."""

    def __init__(self) -> None:
        BaseHandler.__init__(self)
        self.load_middleware(is_async=False)
        self._respond_there = sync_to_async(self._respond)
        # asgiref keeps a thread for as long as its context lives.
        self._idle: list[ThreadSensitiveContext] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        context = self._idle.pop() if self._idle else ThreadSensitiveContext()
        token = SyncToAsync.thread_sensitive_context.set(context)
        try:
            await self.handle(scope, receive, send)
        finally:
            SyncToAsync.thread_sensitive_context.reset(token)
        if len(self._idle) < IDLE_THREADS:
            self._idle.append(context)

    def _respond(self, scope: Any, body: Any) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        if not response.streaming:
            response.close()
        return response

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        if whole := scope.get("extensions", {}).get(BODY_FILE):
            body.close()
            body = whole["file"]
        with closing(body):
            response = await self._respond_there(scope, body)
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until its end, or until the client has gone."""

        async def send_part(message: Any) -> None:
            # A reader may take minutes, and must not hold one of the pool's connections meanwhile.
            await sync_to_async(close_old_connections)()
            await send(message)

        sending = asyncio.create_task(self.send_response(response, send_part))
        gone = asyncio.create_task(receive())
        try:
            await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            sending.cancel()
            try:
                with suppress(asyncio.CancelledError):
                    await sending
            finally:
                await sync_to_async(response.close)()
