"""A frame is what one viewer saw after one entry. They are stored as compressed lines of text."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

import orjson
import zstandard

from rules.state import REFEREE, SPECTATOR
from rules.viewing import view_for
from tables.positions import Position

FORMAT = 1


def frame(position: Position, viewer: int) -> dict[str, Any]:
    state = position.state
    return {
        "seq": position.seq,
        "turns": state.turns,
        "to_move": state.to_move(),
        "view": view_for(state, viewer),
    }


def pack(positions: Iterable[Position]) -> bytes:
    """A header in JSON, then a line for each entry and viewer: the viewer, a space, the frame."""
    packer = zstandard.ZstdCompressor().compressobj()
    parts = [packer.compress(json.dumps({"format": FORMAT}).encode())]
    for position in positions:
        for viewer in (REFEREE, SPECTATOR, *range(position.state.players)):
            text = orjson.dumps(frame(position, viewer), option=orjson.OPT_NON_STR_KEYS)
            parts.append(packer.compress(b"\n%d %b" % (viewer, text)))
    return b"".join([*parts, packer.flush()])


def unpack(packed: bytes, viewer: int) -> Iterator[dict[str, Any]]:
    lines = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(packed))
    if (found := json.loads(next(lines))["format"]) != FORMAT:
        raise ValueError(f"These frames are in format {found}; this Playbench reads {FORMAT}.")
    start = f"{viewer} ".encode()
    return (orjson.loads(line[len(start) :]) for line in lines if line.startswith(start))
