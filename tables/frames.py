"""What each viewer saw after each entry, kept so that a finished game outlives its rules code."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from rules.state import REFEREE, SPECTATOR
from rules.viewing import position_for
from tables.positions import Position

FORMAT = 1


def pack(positions: Iterable[Position], names: Sequence[str]) -> bytes:
    """Compressed JSON lines: a header, then a frame for each entry."""
    viewers = [REFEREE, SPECTATOR, *range(len(names))]
    packer = zlib.compressobj()
    parts = [packer.compress(json.dumps({"format": FORMAT}).encode())]
    for position in positions:
        frame = {
            "seq": position.seq,
            "to_move": position.state.to_move(),
            "views": {each: position_for(position.state, each, names)["view"] for each in viewers},
        }
        parts.append(packer.compress(f"\n{json.dumps(frame, separators=(',', ':'))}".encode()))
    return b"".join([*parts, packer.flush()])


def last_views(packed: bytes) -> dict[int, Any]:
    text = zlib.decompress(packed)
    if (found := json.loads(text[: text.index(b"\n")])["format"]) != FORMAT:
        raise ValueError(f"These frames are in format {found}; this Playbench reads {FORMAT}.")
    views = json.loads(text[text.rindex(b"\n") :])["views"]
    return {int(viewer): view for viewer, view in views.items()}
