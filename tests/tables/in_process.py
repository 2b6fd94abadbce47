"""A site's tables inside the test's own process, for tests of their logic.

The routes, the socket's consumer, the rooms and the database are the real ones. Only Daphne and the
network are left out, so a test starts at once and a debugger reaches all of it. Bots that search
need a real site: their process does not have the tests' own games.
"""

import asyncio
import threading
from contextlib import suppress

import httpx
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import path

from tables.live.hub import hub
from tables.sockets import TableSocket
from tests.players import PATIENCE, Player
from tests.sites import SiteClient

_SOCKETS = URLRouter([path("ws/tables/<code>/", TableSocket.as_asgi())])


class _Socket:
    """Has the methods of a `websockets` client that Player uses."""

    def __init__(self, wait, address, headers):
        async def connect():
            named = [(name.lower().encode(), text.encode()) for name, text in headers.items()]
            communicator = WebsocketCommunicator(_SOCKETS, address, named)
            assert (await communicator.connect(PATIENCE))[0], "The socket was refused."
            return communicator

        self._wait, self._communicator = wait, wait(connect())

    def send(self, data):
        kind = "text_data" if isinstance(data, str) else "bytes_data"
        self._wait(self._communicator.send_to(**{kind: data}))

    def recv(self, timeout):
        return self._wait(self._communicator.receive_from(timeout))

    def close(self):
        # A wait that timed out has ended the consumer already.
        if not self._communicator.future.done():
            self._wait(self._communicator.disconnect(timeout=PATIENCE))


class InProcessSite(SiteClient):
    def __init__(self, token):
        self.token = token
        self.api = httpx.Client(
            transport=httpx.WSGITransport(WSGIHandler()),
            base_url="http://localhost/api/v1",
            headers={"Authorization": f"Bearer {token}"},
        )
        self._players, self._ready = [], threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    async def _serve(self):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        hub.start()
        self._ready.set()
        await self._stopping.wait()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        # The next test's rows must not meet a write of this one's.
        await hub._writer.run(connections.close_all)

    def __enter__(self):
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *error):
        for player in self._players:
            player.close()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        hub.__init__()

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def connect(self, code, token=None, **more):
        def open_socket(address, headers):
            return _Socket(self._wait, address, {"Host": "localhost"} | headers)

        self._players.append(Player(f"/ws/tables/{code}/", token, open_socket=open_socket, **more))
        return self._players[-1]
