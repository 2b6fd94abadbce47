import pytest
from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from config.protocols import _frame


@pytest.mark.parametrize("size", [1, 125, 126, 65_535, 65_536])
def test_another_library_reads_our_frames(size):
    client = ClientProtocol(parse_uri("ws://localhost/"), state=OPEN)
    client.receive_data(_frame(b"x" * size, binary=False) * 2)
    assert [(each.opcode, each.data) for each in client.events_received()] == [(1, b"x" * size)] * 2
