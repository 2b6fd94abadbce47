"""The log's lines about dice, revealed secrets, and the shown variables that a move has changed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.engine.state import who
from rules.engine.words import listed
from rules.workshop.language import kinds
from rules.workshop.language.kinds import Type
from rules.workshop.linking import Placed
from rules.workshop.machine import layout
from rules.workshop.machine.layout import EVERYONE, NONE
from rules.workshop.machine.memory import Machine, fact
from rules.workshop.showing.log_cards import shown_to
from rules.workshop.showing.log_lines import LogLine, Plain, full_stop, these_players
from rules.workshop.showing.sight import Scene
from rules.workshop.showing.wording import Wording

MOST_VALUES = 30
MOST_CHANGES = 12
# The same change for this many players is said once.
FEWEST_ALIKE = 3


def _values(words: Wording, placed: Placed | None, values: Iterable[int]) -> str:
    type = placed.type if placed else kinds.NUMBER
    if placed and placed.part.kind == "dice":
        type = (type.item and type.item.item) or kinds.NUMBER
    return listed([words.item(type, value) for value in values], "and", MOST_VALUES)


@dataclass
class Roll(LogLine):
    """Dice of one part, or with none those of `roll()`."""

    kind = "roll"
    scene: Scene
    placed: Placed | None
    dice: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)

    def masks(self) -> Iterable[int]:
        return [self.scene.words.fact(die, layout.SEEN_BY) for die in self.dice[:1]]

    def text(self, eye: int) -> str:
        words = self.scene.words
        values = _values(words, self.placed, self.values)
        if self.placed is None:
            return f"{'The dice show' if self.values[1:] else 'A die shows'} {values}."
        if all(mask & eye for mask in self.masks()):
            return full_stop(f"{words.part(self.placed)} is rolled: {values}")
        return f"{words.part(self.placed)} is rolled in secret."

    def details(self) -> dict[str, Any]:
        return {"dice": [self.scene.die_name(die) for die in self.dice]} if self.dice else {}


@dataclass
class Telling(LogLine):
    """A secret, or dice of one part, that are revealed."""

    kind = "show"
    scene: Scene
    placed: Placed
    viewers: int
    values: dict[int, int] = field(default_factory=dict)

    def masks(self) -> Iterable[int]:
        return [self.viewers]

    def text(self, eye: int) -> str:
        if not self.viewers & eye:
            return ""
        words, how = self.scene.words, shown_to(self.viewers, self.scene.linked.image.players)
        values = _values(words, self.placed, self.values.values())
        return full_stop(f"{words.part(self.placed)} is {how}: {values}")


def revealed_together(tellings: list[Telling]) -> LogLine:
    """Makes one line of the same secret of several players, who are grouped by its value."""
    scene, owners = tellings[0].scene, dict[str, list[int]]()
    for each in tellings:
        assert each.placed.owner is not None
        value = _values(scene.words, each.placed, each.values.values())
        owners.setdefault(value, []).append(each.placed.owner)
    players = scene.linked.image.players
    sentences = [f"{tellings[0].placed.part.title} is revealed"]
    sentences += [f"{these_players(seats, players)}: {value}" for value, seats in owners.items()]
    return Plain("show", " ".join(map(full_stop, sentences)))


def _step(words: Wording, type: Type, old: int, new: int) -> str:
    return f"{'+' if new > old else '-'}{words.item(type, abs(new - old))}"


def _change(words: Wording, name: str, type: Type, old: int, new: int) -> str:
    step = "" if old == NONE else f" ({_step(words, type, old, new)})"
    return f"{name}: {words.item(type, new)}{step}"


def _of_variables(scene: Scene, before: Machine, state: Machine, said: str) -> Iterator[str]:
    words, old, new = scene.words, before.mem, state.mem
    # Each change in full, under its part and its gist, which several players' may share.
    alike: dict[tuple[str, str, str], dict[int, str]] = {}
    for placed in scene.linked.placed:
        type, at = placed.type, placed.address
        if placed.part.kind not in ("shown", "pawn") or new[at] in (old[at], NONE):
            continue
        if type.kind in ("number", "decimal"):
            text = _change(words, words.part(placed), type, old[at], new[at])
            unset = old[at] == NONE
            gist = words.item(type, new[at]) if unset else _step(words, type, old[at], new[at])
        # Cards and dice have lines of their own, which know who may see them.
        elif (type.item or type).kind not in ("card", "die"):
            gist = words.value(state, type, new[at])
            repeats = type.kind != "truth" and re.search(rf"(?<!\w){re.escape(gist)}(?!\w)", said)
            if repeats or gist == words.value(before, type, old[at]):
                continue
            text = f"{words.part(placed)}: {gist}"
        else:
            continue
        alike.setdefault((placed.part.owner, placed.part.title, gist), {})[placed.owner or 0] = text
    for (owner, title, gist), texts in alike.items():
        if owner == "Player" and len(texts) >= FEWEST_ALIKE:
            yield f"{title}: {gist} for {these_players(list(texts), state.players)}"
        else:
            yield from texts.values()


def _changes(scene: Scene, before: Machine, state: Machine, said: str) -> Iterator[str]:
    words, old, new = scene.words, before.mem, state.mem
    yield from _of_variables(scene, before, state, said)
    counted = [each for each in scene.tokens["Card"] if each[1].kind in ("number", "decimal")]
    for card in scene.linked.card_records if counted else ():
        if (
            new[card + layout.EYES] == EVERYONE
            and new[card + layout.ZONE] == old[card + layout.ZONE]
        ):
            for part, type in counted:
                if new[at := card + part.offset] not in (old[at], NONE):
                    name = f"{part.title} on {words.card(fact(state, card, layout.NUMBER))}"
                    yield _change(words, name, type, old[at], new[at])
    for seat, player in enumerate(state.image.seats):
        if new[at := player + layout.OUT] != old[at]:
            yield f"{who(seat)} is {'out' if new[at] not in (0, NONE) else 'back in'}"


def changes(scene: Scene, before: Machine, state: Machine, said: str) -> str:
    """Words a move's changes to what is shown, but for those that it has `said` to all already."""
    found = list(_changes(scene, before, state, said))
    if len(found) > MOST_CHANGES:
        found[MOST_CHANGES:] = [f"And {len(found) - MOST_CHANGES} more"]
    return " ".join(map(full_stop, found))
