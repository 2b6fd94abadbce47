"""A line of the log, which may read differently to each viewer, and the events that it becomes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rules.engine.state import SPECTATOR, who
from rules.engine.words import capitalized, listed
from rules.workshop.machine.layout import EVERYONE

MOST_NAMED = 15


class LogLine(ABC):
    kind = "say"

    @abstractmethod
    def masks(self) -> Iterable[int]:
        """Returns the masks that it asks about. Viewers who are in the same ones read the same."""

    @abstractmethod
    def text(self, eye: int) -> str:
        """Words it for the viewer who has this bit. "" leaves it out of their log."""

    def details(self) -> dict[str, Any]:
        return {}


class Plain(LogLine):
    def __init__(self, kind: str, words: str, viewers: int = EVERYONE, others: str = "") -> None:
        self.kind, self.words, self.viewers, self.others = kind, words, viewers, others

    def masks(self) -> Iterable[int]:
        return [self.viewers]

    def text(self, eye: int) -> str:
        return self.words if self.viewers & eye else self.others


def seats_in(mask: int, players: int) -> list[int]:
    return [seat for seat in range(players) if mask >> seat & 1]


def these_players(seats: Sequence[int], players: int) -> str:
    if len(set(seats)) == players > 2:
        return "everybody"
    return listed([who(seat) for seat in sorted(set(seats))], "and")


def tallied(names: Sequence[str], *more: str) -> str:
    """Lists names, and counts those that repeat."""
    counts = {name: names.count(name) for name in dict.fromkeys(names)}
    words = [name if count == 1 else f"{count} \u00d7 {name}" for name, count in counts.items()]
    return listed([*words, *more], "and", MOST_NAMED)


def full_stop(text: str) -> str:
    return capitalized(text if text.endswith((".", "!", "?", "…")) else f"{text}.")


def events_of(line: LogLine, players: int) -> Iterator[dict[str, Any]]:
    """Yields an event for each wording, the fullest first."""
    groups = [(2 << players) - 1]
    masks = set(line.masks()) - {0, EVERYONE}
    for mask in masks:
        groups = [part for group in groups for part in (group & mask, group & ~mask) if part]
    groups.sort(key=lambda group: (-sum(bool(group & mask) for mask in masks), group))
    readers: dict[str, int] = {}
    for group in groups:
        text = line.text(group & -group)
        readers[text] = readers.get(text, 0) | group
    served: list[int] = []
    for text, group in readers.items():
        if text:
            viewers = seats_in(group, players) + [SPECTATOR] * (group >> players)
            event: dict[str, Any] = {"kind": line.kind, "text": text, "details": line.details()}
            event["viewers"] = viewers if len(readers) > 1 or len(viewers) <= players else None
            yield event | {"unless": served} if served else event
            served = served + viewers
