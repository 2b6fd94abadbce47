"""Makes, stores and pages the frames of replays: of tables, simulated games and example turns.

A frame is what one viewer saw after one entry of a game. Entries are numbered from 1, by `seq`.
"""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import zstandard

from rules.engine.rng import Rng
from rules.engine.state import REFEREE, SPECTATOR, Setup, State
from rules.viewing import events_for, view_for
from tables.log.encoding import encoded
from tables.log.positions import Position

FORMAT = 1
# Frames are stored in blocks of about this size before compression. To find one frame, its whole
# block is unpacked.
STORED_BYTES = 16_000_000
# A browser gets at most this many frames and bytes at a time.
SENT_FRAMES, SENT_BYTES = 500, 1_000_000
# With them come their events, and those of this many entries before them, to fill the game's log.
EARLIER_ENTRIES = 200


def frame(seq: int, state: State, viewer: int) -> dict[str, Any]:
    return {
        "seq": seq,
        "turns": state.turns,
        "to_move": state.to_move(),
        "view": view_for(state, viewer),
    }


def events_at(
    seq: int, events: Iterable[dict[str, Any]], viewer: int, names: Sequence[str] = ()
) -> list[dict[str, Any]]:
    """Returns the events of one entry that the viewer may see, each with the entry's `seq`."""
    return [{**event, "seq": seq} for event in events_for(events, viewer, names)]


class Playback:
    """Deals and plays a game that has no table, and so no log, to make its frames and events."""

    def __init__(self, setup: Setup, rng: Rng, names: Sequence[str]) -> None:
        self._names = names
        self._new_events: list[dict[str, Any]] = []
        self.state = setup.start(rng, self._new_events)
        self.events: list[dict[str, Any]] = []
        self.played = 0

    def frames(self, moves: Iterable[int], viewer: int, first: int = 1) -> Iterator[dict[str, Any]]:
        """Yields the frames from entry `first` on, and collects their events in `events`.

        A move is read only when its frame is wanted, so `moves` may choose it by `state`.
        """
        for seq, move in enumerate(chain([None], moves), 1):
            if move is not None:
                self.state.apply(self.state.seat, move)
                self.played += 1
            if seq >= first - EARLIER_ENTRIES:
                self.events += events_at(seq, self._new_events, viewer, self._names)
            self._new_events.clear()
            if seq >= first:
                yield frame(seq, self.state, viewer)


def pack_some(positions: Iterable[Position]) -> tuple[bytes, int]:
    """Packs every viewer's frames until a block is full. Returns it, and its last entry's `seq`.

    A block is text, compressed with Zstandard: a header in JSON, then a line for each entry and
    viewer, which holds the viewer's number, a space and the frame.
    """
    packer, size, last = zstandard.ZstdCompressor().compressobj(), 0, 0
    parts = [packer.compress(json.dumps({"format": FORMAT}).encode())]
    for position in positions:
        for viewer in (REFEREE, SPECTATOR, *range(position.state.players)):
            text = encoded(frame(position.seq, position.state, viewer))
            parts.append(packer.compress(b"\n%d %b" % (viewer, text)))
            size += len(text)
        last = position.seq
        if size > STORED_BYTES:
            break
    return b"".join([*parts, packer.flush()]), last


def pack(position: Position) -> bytes:
    return pack_some([position])[0]


def unpack(packed: bytes, viewer: int, skip: int = 0) -> Iterator[dict[str, Any]]:
    """Returns one viewer's frames in a block, without the first `skip`."""
    lines = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(packed), 2**20)
    if (found := json.loads(next(lines))["format"]) != FORMAT:
        raise ValueError(f"These frames are in format {found}; this Playbench reads {FORMAT}.")
    start = f"{viewer} ".encode()
    own = (line for line in lines if line.startswith(start))
    return (json.loads(line[len(start) :]) for line in islice(own, skip, None))


def to_send(found: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Takes as many frames as a browser gets at a time. The rest are never made or unpacked."""
    part, size = [], 0
    for each in islice(found, SENT_FRAMES):
        part.append(each)
        if (size := size + len(encoded(each))) > SENT_BYTES:
            break
    return part
