import socket
import subprocess
import sys

import httpx
import pytest
from websockets.sync.client import connect

from tests.sites import ROOT, free_port, wait_for

# /file is 100 MB, and any other path says how many of them have been made. A socket at
# /NUMBER is sent that many letters, twice.
SERVER = """
import sys
from config.startup import load_django
load_django()
from config.server.daphne_limits import MAX_FRAME_BYTES, LimitedServer
made = 0

async def application(scope, receive, send):
    global made
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        for _ in range(2):
            await send({"type": "websocket.send", "text": "x" * int(scope["path"][1:])})
        return
    await send({"type": "http.response.start", "status": 200})
    while scope["path"] == "/file" and made < 100:
        made += 1
        await send({"type": "http.response.body", "body": b"x" * 10**6, "more_body": True})
    await send({"type": "http.response.body", "body": b"%d" % made})

endpoint = f"tcp:{sys.argv[1]}:interface=127.0.0.1"
server = LimitedServer(
    application,
    [endpoint],
    ready_callable=lambda: server.limit_protocols(),
    websocket_max_message_size=MAX_FRAME_BYTES,
    websocket_max_frame_size=MAX_FRAME_BYTES,
)
server.run()
"""


@pytest.fixture(scope="module")
def port():
    port = free_port()

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([sys.executable, "-c", SERVER, str(port)], cwd=ROOT) as server:
        try:
            wait_for(listens, "the server")
            yield port
        finally:
            server.kill()


@pytest.mark.parametrize("size", [1, 65_536, 65_537, 1_000_000])
def test_the_limit_on_a_clients_messages_does_not_hold_for_ours(port, size):
    with connect(f"ws://127.0.0.1:{port}/{size}", proxy=None) as client:
        assert [client.recv(60), client.recv(60)] == ["x" * size] * 2


def test_a_download_is_made_no_faster_than_it_is_read(port):
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
    with client, client.stream("GET", "/file") as download:
        assert 0 < client.get("/").json() < 30
        assert sum(map(len, download.iter_bytes())) == 10**8 + 3
