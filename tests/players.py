"""A scripted player, who uses a table's socket as a program would."""

import json
import socket
import time
import uuid

import pytest
from websockets.client import ClientProtocol
from websockets.sync.client import connect
from websockets.uri import parse_uri

PATIENCE = 60


def _open_socket(url, headers):
    return connect(
        url, additional_headers=headers, proxy=None, max_queue=None, close_timeout=1
    ).__enter__()


class Player:
    everyone = set()

    def __init__(self, url, token=None, since=None, headers=None, open_socket=_open_socket):
        headers = dict(headers or {})
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        query = "" if since is None else f"?since={since}"
        self.socket = open_socket(url + query, headers)
        self.everyone.add(self)
        # Every message and every event so far, and the newest state.
        self.received, self.events, self.state = [], [], None
        self.next("state")

    def close(self):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, *kinds):
        deadline = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
            self.received.append(message)
            if message["type"] == "state":
                self.state = message
                self.events += message["events"]
            if message["type"] in kinds:
                return message

    def until(self, wanted):
        while not wanted(self.state):
            self.next("state")
        return self.state

    def reach(self, seq):
        return self.until(lambda state: state["seq"] >= seq)

    def ask(self, kind, /, **fields):
        """Sends a command, and returns the answer."""
        self.send(**{"type": kind, "key": uuid.uuid4().hex} | fields)
        return self.next("ack", "error")

    def hears(self, kind, wanted=lambda message: True):
        """Returns the first message of this kind that is wanted, and waits for it if need be."""
        found = next(
            (each for each in self.received if each["type"] == kind and wanted(each)), None
        )
        while found is None or not wanted(found):
            found = self.next(kind)
        return found

    def move(self, move=None, seq=None, key=None):
        """Sends a move, by default the first that is legal, and returns the answer."""
        self.send(
            type="move",
            move=self.state["moves"][0]["id"] if move is None else move,
            seq=self.state["seq"] if seq is None else seq,
            key=key or uuid.uuid4().hex,
        )
        return self.next("ack", "error")


def play(*players, moves=100_000):
    """Plays the first legal move until the end, or `moves` times. Returns the last state."""
    seq = max(1, *(player.state["seq"] for player in players))
    for _ in range(moves):
        # Another process may skip a state, so one player can be ahead of the others.
        while any(player.state["seq"] < seq for player in players):
            seq = max(player.reach(seq)["seq"] for player in players)
        if players[-1].state["result"]:
            break
        if mover := next((each for each in players if each.state["moves"]), None):
            answer = mover.move()
            assert answer["type"] == "ack", answer
            seq = max(seq, answer["seq"], mover.state["seq"])
        else:
            seq += 1
    return [player.reach(seq) for player in players][-1]


def seated(sites, variant="high-card", bots=(), **more):
    """Seats a guest through each of two sites. Returns the code, their tokens and sockets."""
    code = sites[0].open_table(variant, ["human", "human", *bots], **more)
    tokens = [site.join(code, f"Guest {number}") for number, site in enumerate(sites)]
    return code, tokens, [site.connect(code, t) for site, t in zip(sites, tokens, strict=True)]


def ask_without_reading(site, code):
    """Sends commands and reads no answer, and fails unless the server cuts the socket off."""
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}/ws/tables/{code}/"))
    protocol.send_request(protocol.connect())
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.settimeout(60)
        deaf.connect(("127.0.0.1", site.port))
        deaf.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(deaf.recv(1))
        # Each refusal quotes the key, so this asks for far more than is ever kept for one socket.
        protocol.send_text(json.dumps({"key": "k" * 4000}).encode())
        frame = b"".join(protocol.data_to_send())
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(20_000):
                deaf.sendall(frame)
