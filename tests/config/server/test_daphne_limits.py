import socket
import subprocess
import sys

import httpx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from config.server.daphne_limits import _frame, _short_text
from tests.sites import ROOT, free_port, wait_for

# /file is 100 MB, and any other path says how many of them have been made.
SERVER = """
import sys
from config.startup import load_django
load_django()
from config.server.daphne_limits import LimitedServer
made = 0

async def application(scope, receive, send):
    global made
    await send({"type": "http.response.start", "status": 200})
    while scope["path"] == "/file" and made < 100:
        made += 1
        await send({"type": "http.response.body", "body": b"x" * 10**6, "more_body": True})
    await send({"type": "http.response.body", "body": b"%d" % made})

endpoint = f"tcp:{sys.argv[1]}:interface=127.0.0.1"
server = LimitedServer(application, [endpoint], ready_callable=lambda: server.limit_protocols())
server.run()
"""


@pytest.mark.parametrize("size", [1, 125, 126, 65_535, 65_536])
def test_another_library_reads_our_frames(size):
    client = ClientProtocol(parse_uri("ws://localhost/"), state=OPEN)
    client.receive_data(_frame(b"x" * size) * 2)
    assert [(each.opcode, each.data) for each in client.events_received()] == [(1, b"x" * size)] * 2


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(max_codepoint=130), min_size=1, max_size=130))
@example("x" * 125)
@example("x" * 126)
def test_only_a_whole_short_frame_is_read_without_autobahn(text):
    client = ClientProtocol(parse_uri("ws://localhost/"), state=OPEN)
    client.send_text(text.encode())
    client.send_binary(text.encode())
    client.send_text(text.encode(), fin=False)
    whole, binary, part = client.data_to_send()
    assert _short_text(whole) == (text.encode() if text.isascii() and len(text) < 126 else None)
    assert {*map(_short_text, [binary, part, whole[:-1], whole * 2])} == {None}


def test_a_download_is_made_no_faster_than_it_is_read():
    port = free_port()

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
    with subprocess.Popen([sys.executable, "-c", SERVER, str(port)], cwd=ROOT) as server, client:
        try:
            wait_for(listens, "the server")
            with client.stream("GET", "/file") as download:
                assert 0 < client.get("/").json() < 30
                assert sum(map(len, download.iter_bytes())) == 10**8 + 3
        finally:
            server.kill()
