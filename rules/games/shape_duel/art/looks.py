"""The choices that make one character look unlike another."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Look:
    """Picks a character's visual traits from a hash of its name.

    Only the name counts, so that a character stays familiar while its numbers are tuned.
    """

    name: str

    def between(self, trait: str, low: float, high: float) -> float:
        digest = sha256(f"{trait}/{self.name}".encode()).digest()
        return low + (high - low) * int.from_bytes(digest[:4]) / 2**32

    def pick(self, trait: str, options: Sequence[T]) -> T:
        return options[int(self.between(trait, 0, len(options)))]
