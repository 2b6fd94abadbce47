"""Serves Django's pages with little cost to the tables that share their process.

Django's own ASGI handler starts a thread and a database connection for each request, and hops to
that thread twice for each middleware. That cost more than all the moves of a game.
"""

from typing import Any

from asgiref.sync import SyncToAsync, ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponseBase

IDLE_THREADS = 16


class Pages(ASGIHandler):
    """Runs all middleware and the view in one hop, on a thread that an earlier request has left."""

    def __init__(self) -> None:
        BaseHandler.__init__(self)
        everything = settings.MIDDLEWARE
        # The one for static files is async, and has a handler of its own.
        settings.MIDDLEWARE = [name for name in everything if not name.startswith("servestatic.")]
        try:
            self.load_middleware(is_async=False)
        finally:
            settings.MIDDLEWARE = everything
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

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
