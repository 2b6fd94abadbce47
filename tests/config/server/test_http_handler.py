"""What becomes of a request whose client leaves."""

import asyncio
import gc
import threading

import pytest
from django.http import HttpResponse
from django.urls import path

from config.server.http_handler import HttpHandler
from tests.sites import PATIENCE
from variants.streams import streamed

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

began, may_end, closed = threading.Event(), threading.Event(), threading.Event()


def _parts():
    try:
        for _ in range(100):
            yield bytes(10**6)
    finally:
        closed.set()


def _slow(request):
    began.set()
    may_end.wait(PATIENCE)
    return HttpResponse()


urlpatterns = [
    path("file", lambda request: streamed(_parts(), "application/zip")),
    path("slow", _slow),
    path("quick", lambda request: HttpResponse()),
]


class Client:
    """Asks for a path at once. If it is `stalled`, it reads only the start of a download."""

    def __init__(self, handler, path, stalled=False):
        self._messages, self._stalled, self.reading = asyncio.Queue(), stalled, asyncio.Event()
        self._messages.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": path, "server": ("localhost", 80)}
        self.request = asyncio.create_task(handler(scope, self._messages.get, self._take))

    async def _take(self, message):
        if message["type"] == "http.response.body":
            self.reading.set()
            if self._stalled:
                await asyncio.Future()

    def leave(self):
        self._messages.put_nowait({"type": "http.disconnect"})


def test_an_abandoned_download_is_freed_without_a_garbage_collection():
    async def abandon():
        client = Client(HttpHandler(), "/file", stalled=True)
        await client.reading.wait()
        client.leave()
        await client.request
        return await asyncio.to_thread(closed.wait, 10)

    gc.disable()
    try:
        assert asyncio.run(abandon())
    finally:
        gc.enable()


def test_a_slow_page_whose_client_has_left_delays_no_other():
    async def overtake():
        handler = HttpHandler()
        client = Client(handler, "/slow")
        await asyncio.to_thread(began.wait, PATIENCE)
        client.leave()
        try:
            for _ in range(3):
                await asyncio.wait_for(Client(handler, "/quick").request, PATIENCE / 2)
            assert not client.request.done()
        finally:
            may_end.set()
            await client.request

    asyncio.run(overtake())
