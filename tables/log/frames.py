"""A frame is what one viewer saw after one entry. They are stored as compressed lines of text."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import orjson
import zstandard

from rules.engine.state import REFEREE, SPECTATOR
from rules.viewing import view_for
from tables.log.positions import Position

FORMAT = 1
# What is stored together, before compression. All of it is unpacked to find one frame.
STORED_BYTES = 16_000_000
# What a browser gets at a time: frames, and the events of them and of some entries before.
SENT_FRAMES, SENT_BYTES, EARLIER_ENTRIES = 500, 1_000_000, 200


def frame(position: Position, viewer: int) -> dict[str, Any]:
    state = position.state
    return {
        "seq": position.seq,
        "turns": state.turns,
        "to_move": state.to_move(),
        "view": view_for(state, viewer),
    }


def encoded(found: dict[str, Any]) -> bytes:
    return orjson.dumps(found, option=orjson.OPT_NON_STR_KEYS)


def pack_some(positions: Iterable[Position]) -> tuple[bytes, int]:
    """As many as are stored together, and the entry of the last.

    A header in JSON, then a line for each entry and viewer: the viewer, a space, the frame.
    """
    packer, size, last = zstandard.ZstdCompressor().compressobj(), 0, 0
    parts = [packer.compress(json.dumps({"format": FORMAT}).encode())]
    for position in positions:
        for viewer in (REFEREE, SPECTATOR, *range(position.state.players)):
            text = encoded(frame(position, viewer))
            parts.append(packer.compress(b"\n%d %b" % (viewer, text)))
            size += len(text)
        last = position.seq
        if size > STORED_BYTES:
            break
    return b"".join([*parts, packer.flush()]), last


def pack(position: Position) -> bytes:
    return pack_some([position])[0]


def unpack(packed: bytes, viewer: int, skip: int = 0) -> Iterator[dict[str, Any]]:
    lines = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(packed), 2**20)
    if (found := json.loads(next(lines))["format"]) != FORMAT:
        raise ValueError(f"These frames are in format {found}; this Playbench reads {FORMAT}.")
    start = f"{viewer} ".encode()
    own = (line for line in lines if line.startswith(start))
    return (orjson.loads(line[len(start) :]) for line in islice(own, skip, None))


def to_send(found: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first few. No more are made or unpacked."""
    part, size = [], 0
    for each in islice(found, SENT_FRAMES):
        part.append(each)
        if (size := size + len(encoded(each))) > SENT_BYTES:
            break
    return part
