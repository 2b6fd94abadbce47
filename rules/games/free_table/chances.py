"""The odds that the rules declare, and where the log shows each draw."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import Any

from rules.game import Chance
from rules.games.free_table import names
from rules.games.free_table.box import Contents


def _rolls(die: int, events: list[dict[str, Any]]) -> Iterator[Hashable]:
    for event in events:
        yield from (face for which, face in event["details"].get("rolled", ()) if which == die)


def chances(box: Contents) -> list[Chance]:
    return [
        Chance(die.name, dict.fromkeys(range(len(die.faces)), 1), partial(_rolls, number))
        for number, die in enumerate(names.dice(box.settings.dice))
    ]
