"""Finds the moves by which a seat takes a thing up, from what the moves of sample games say.

Buying a card takes it up, and so does playing one that is never bought. Attacking it, discarding
it and playing what was bought do not.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from rules.engine.reading import DETAIL, MATES, MINE, THEIRS, Meaning, Reader
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, Setup
from rules.rulesets import Ruleset

SAMPLE_GAMES = 40
SAMPLE_OPTIONS = 30_000
# Of the moves that name no card, so many are measured: those most often on offer.
MAX_ACTIONS = 30
# A use of a card follows from another if it is open without that one in under this share of games.
SELDOM = 0.1


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GETTING = _words("buy purchase gain take acquire recruit hire draft claim pick get keep")
_PLAYING = _words("play cast summon build lay place deploy use activate")
_GIVING_UP = _words(
    "discard trash scrap banish exile sacrifice sell return give leave remove destroy lose drop "
    "burn bury reveal show"
)
_HARMING = _words("attack strike hit damage kill target block stun")
_VERBS = _GETTING | _PLAYING | _GIVING_UP | _HARMING
_LINKS = _words("with using for on onto to from against at into (")
_DECLINING = re.compile(
    r"(end|finish|pass|done|skip|cancel|decline|let it|no|none|don.t|do not)\b"
    r"|.*\b(nothing|everything)$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+|\(")


class Way(IntEnum):
    """How a move treats the card that it names. The lowest is the surest sign of taking it up."""

    GETS = 0
    PLAYS = 1
    OTHER = 2
    NEVER = 3


class Role(NamedTuple):
    """A card's part in a move: in "Attack Owl with Wolf", Wolf has (attack, with, my field)."""

    verb: str
    link: str
    place: str

    @property
    def gets(self) -> bool:
        """Whether the seat comes by the card, as in a draft, and does not use one that it has."""
        return self.way == Way.GETS or self.verb in _GETTING

    @property
    def way(self) -> Way:
        owner = self.place.partition(" ")[0]
        shared = bool(owner) and owner not in (MINE, MATES, THEIRS)
        harmed = self.verb in _HARMING and not shared and self.link not in ("with", "using")
        if self.link == "(" or self.verb in _GIVING_UP or harmed:
            return Way.NEVER
        if owner == THEIRS and self.verb not in _GETTING:
            return Way.NEVER
        if self.verb in _PLAYING or (self.verb in _GETTING and owner == MINE):
            return Way.OTHER if self.link and owner != MINE else Way.PLAYS
        paid = self.link in ("with", "using")
        return Way.GETS if (shared or self.verb in _GETTING) and not paid else Way.OTHER


def _role(before: str, place: str) -> Role:
    words = _WORD.findall(before.lower())
    at = max((at for at, word in enumerate(words) if word in _VERBS), default=0)
    links = [word for word in words[at:] if word in _LINKS]
    inside = before.count("(") > before.count(")")
    link = "(" if inside else next((word for word in reversed(links) if word != "("), "")
    return Role(words[at] if words else "", link, place)


@dataclass(frozen=True)
class Uptake:
    """Which roles take up each thing of one game. It is the same in every process."""

    roles: dict[str, frozenset[Role]]
    # The roles by which this game's cards are got. They hold for a card that no sample reached.
    getting: frozenset[Role]
    # The moves without a card that are measured, or None for all.
    actions: frozenset[str] | None

    def takes(self, name: str, role: Role) -> bool:
        if role in self.getting:
            return True
        if name not in self.roles:
            return role.way <= (Way.GETS if self.getting else Way.OTHER)
        return role in self.roles[name]


class Namer:
    """Lists the things that a move names, each with its role."""

    def __init__(self, cards: list[str]) -> None:
        self.cards = cards
        self._folded = {name.lower(): name for name in cards}
        names = "|".join(map(re.escape, sorted(self._folded, key=len, reverse=True))) or "(?!)"
        self._card = re.compile(rf"(?<!\w)({names})(?:e?s)?(?!\w)")
        verbs = "|".join(sorted(_VERBS))
        self._spelt = re.compile(rf"(?:{verbs}) (?:an? |the )?({names})(?!\w)", re.IGNORECASE)

    def _named(self, meaning: Meaning) -> Iterator[tuple[str, str, str]]:
        """Yields each thing, its words in the move's name, and its place."""
        for card, place in zip(meaning.cards, meaning.places, strict=True):
            yield self.cards[card], self.cards[card], place
        # A label such as "Buy Silver" may be written out in full.
        spelt = None if meaning.cards else self._spelt.match(meaning.name)
        if spelt and spelt[1].lower() in self._folded:
            yield self._folded[spelt[1].lower()], spelt[1], ""
            return
        for word in meaning.details if not meaning.cards else ():
            if word not in meaning.name:
                continue
            # A pile stands for the card that it is named after, and a proper name for a faction.
            if pile := self._card.search(word.lower()):
                yield self._folded[pile[1]], word, ""
            elif word[:1].isupper() and word not in ("True", "False", "None"):
                yield word, word, ""

    def roles(self, meaning: Meaning) -> list[tuple[str, Role]]:
        found, rest, before = [], meaning.name, ""
        for name, words, place in self._named(meaning):
            passed, _, rest = rest.partition(words)
            before += f"{passed} "
            found.append((name, _role(before, place)))
        return found


def action_of(meaning: Meaning) -> str:
    """Names a move that names no thing, or returns "" if it only declines."""
    name = " ".join(meaning.name.split())
    choice = name.rpartition(": ")[2]
    if _DECLINING.match(choice) or not name.strip(f"{DETAIL} ,()"):
        return ""
    return name


def _sample(setup: Setup, reader: Reader, namer: Namer) -> Uptake:
    """Counts, in random games, which roles are open to a seat before it has used the card."""
    roles: dict[int, list[tuple[str, Role]]] = {}
    offered: dict[str, Counter[Role]] = defaultdict(Counter)
    fresh: Counter[tuple[str, Role]] = Counter()
    actions: Counter[str] = Counter()
    options = 0
    for game in range(SAMPLE_GAMES):
        state, rng = setup.start(seeded(0, game), None), seeded(0, game, BOT_STREAM)
        seen: set[tuple[int, str, Role]] = set()
        used: set[tuple[int, str]] = set()
        while (seat := state.seat) != NOBODY and options < SAMPLE_OPTIONS:
            moves = state.distinct_moves(seat)
            meanings = [reader.meaning(state, seat, move) for move in moves]
            options += len(moves)
            for meaning in meanings:
                if meaning.index not in roles:
                    roles[meaning.index] = namer.roles(meaning)
                if not roles[meaning.index]:
                    actions[meaning.name] += 1
                for name, role in roles[meaning.index]:
                    if (seat, name, role) not in seen:
                        seen.add((seat, name, role))
                        offered[name][role] += 1
                        fresh[name, role] += (seat, name) not in used
            chosen = rng.below(len(moves))
            named = roles[meanings[chosen].index]
            used |= {(seat, name) for name, role in named if role.way != Way.NEVER}
            state.apply(seat, moves[chosen])
    own = {
        name: _taking({r: n for r, n in counts.items() if fresh[name, r] >= SELDOM * n})
        for name, counts in offered.items()
    }
    getting = frozenset(role for each in own.values() for role in each if role.way == Way.GETS)
    common = frozenset(name for name, _ in actions.most_common(MAX_ACTIONS))
    known = {name: each for name, each in own.items() if each}
    return Uptake(known, getting, common if len(actions) > MAX_ACTIONS else None)


def _taking(offered: dict[Role, int]) -> frozenset[Role]:
    """Picks a card's roles of the surest way, unless that way is rare beside another."""
    open_ = {role: count for role, count in offered.items() if role.way != Way.NEVER}
    usual = [role.way for role, count in open_.items() if 3 * count >= max(open_.values())]
    return frozenset(role for role in open_ if role.way == min(usual))


_FOUND: dict[tuple[str, int], Uptake] = {}
_MOST_KEPT = 16


class Takings:
    """Says which things each move of a game takes up."""

    def __init__(self, ruleset: Ruleset, players: int) -> None:
        self.reader = ruleset.game.reader(ruleset, players)
        self._namer = Namer(self.reader.cards)
        key = ruleset.fingerprint, players
        if (found := _FOUND.get(key)) is None:
            if len(_FOUND) >= _MOST_KEPT:
                _FOUND.clear()
            found = _FOUND[key] = _sample(ruleset.prepare(players), self.reader, self._namer)
        self._uptake = found
        self._known: dict[int, dict[str, Role | None]] = {}

    def of(self, meaning: Meaning) -> dict[str, Role | None]:
        """Returns each thing with its role. An action has none."""
        if (found := self._known.get(meaning.index)) is None:
            found = self._known[meaning.index] = self._read(meaning)
        return found

    def _read(self, meaning: Meaning) -> dict[str, Role | None]:
        uptake = self._uptake
        if named := self._namer.roles(meaning):
            return {name: role for name, role in named if uptake.takes(name, role)}
        counts = uptake.actions is None or meaning.name in uptake.actions
        return {name: None} if counts and (name := action_of(meaning)) else {}
