"""Tracks who has a table open. A process knows its own sockets, and is told of the others'."""

import time
from collections.abc import Iterable
from typing import Any

from tables.live.replica import Replica
from tables.live.viewers import Viewer

# Each process repeats its list of people. A list that is not repeated expires, since its process
# has probably died.
TRUSTED_SECONDS = 30
REPEAT_SECONDS = 10


class Presence:
    def __init__(self) -> None:
        # A list of people has the player's id for each socket, or 0 for a spectator. Those of other
        # processes are kept with the time at which they expire.
        self._elsewhere: dict[str, tuple[float, list[int]]] = {}
        self._here: list[int] = []
        self._said = 0.0

    def news(self, viewers: Iterable[Viewer]) -> list[int] | None:
        """Returns this process's list of people if it has changed or is due again, or else None."""
        here, now = sorted(viewer.player or 0 for viewer in viewers), time.monotonic()
        if here == self._here and (not here or now < self._said + REPEAT_SECONDS):
            return None
        self._here, self._said = here, now
        return here

    def hear(self, process: str, people: list[int]) -> None:
        """Stores another process's list of people."""
        if process not in self._elsewhere:
            # That process is new to the table, so send it our list at the next chance.
            self._said = -REPEAT_SECONDS
        self._elsewhere[process] = time.monotonic() + TRUSTED_SECONDS, people
        if not people:
            del self._elsewhere[process]

    def message(self, replica: Replica) -> dict[str, Any]:
        now = time.monotonic()
        self._elsewhere = {name: each for name, each in self._elsewhere.items() if each[0] > now}
        people = self._here + [each for _, there in self._elsewhere.values() for each in there]
        seats = [seat.number for seat in replica.seats if seat.player_id in people]
        return {"type": "presence", "seats": seats, "watching": people.count(0)}
