"""Plays a few random games to notice what a game does not declare: its teams, and its factions.

They have their own seed and are limited by a count of moves, so every process notices the same.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, Setup
from rules.rulesets import Ruleset
from simulations.play.holdings import Holders, Holdings

SEED = 0
MOST_GAMES = 40
MOST_MOVES = 20_000
MOST_MOVES_A_GAME = 4_000
# Seats are partners after so many games that only some seats won, and so many wins together.
LEAST_CONTESTS = 10
LEAST_WINS = 3
# A seat has its faction or role by this move of its own, and has no more cards in that place.
OPENING_MOVES = 3
MOST_HELD = 2


@dataclass(frozen=True)
class Scouted:
    # The teams that the game declares, or else those that were noticed.
    teams: list[list[int]]
    # Whether several seats win as one side, and not the same ones in each game.
    shifting: bool = False
    # The places, such as "role", in which a seat keeps a card for the whole game.
    places: tuple[str, ...] = ()
    # Where sides shift: the components whose holders are on each side.
    roles: list[list[int]] = field(default_factory=list)


@dataclass(frozen=True)
class _Game:
    # None if it was cut off.
    winners: frozenset[int] | None
    held: list[Holdings]


class _Scout:
    def __init__(self, setup: Setup, holders: Holders | None) -> None:
        self.setup, self.holders = setup, holders
        self.games: list[_Game] = []
        self.moves = 0
        # All places that have held a card, and those whose cards came late or changed.
        self.places: set[str] = set()
        self.changing: set[str] = set()

    @property
    def kept(self) -> tuple[str, ...]:
        return tuple(sorted(self.places - self.changing))

    @property
    def factions(self) -> tuple[str, ...]:
        """The kept places, but for those in which all have the same cards to choose from."""
        seats = [own for game in self.games for own in game.held]
        found = {place: {own.get(place, frozenset()) for own in seats} for place in self.kept}
        return tuple(p for p, sets in found.items() if len(sets) > 1 or len(min(sets)) == 1)

    def _compare(self, before: Holdings, now: Holdings, opening: bool) -> Holdings:
        for place in before.keys() | now.keys():
            self.places.add(place)
            same = before[place] == now.get(place) if place in before else opening
            if not same or len(now[place]) > MOST_HELD:
                self.changing.add(place)
        return now

    def play(self) -> bool:
        """Plays one more game. Returns False if it is too long to finish."""
        number, holders = len(self.games), self.holders
        state, rng = self.setup.start(seeded(SEED, number), None), seeded(SEED, number, BOT_STREAM)
        held, made = [Holdings() for _ in range(state.players)], Counter[int]()
        limit = self.moves + MOST_MOVES_A_GAME
        while (seat := state.seat) != NOBODY:
            if self.moves >= limit:
                return False
            # Looking is slow, so after the opening it is done ever more seldom.
            if holders and (made[seat] <= OPENING_MOVES or made[seat].bit_count() == 1):
                opening = made[seat] <= OPENING_MOVES
                held[seat] = self._compare(held[seat], holders.of(state, seat), opening)
            state.apply(seat, state.random_move(seat, rng))
            made[seat] += 1
            self.moves += 1
        for seat in range(state.players if holders else 0):
            assert holders
            opening = made[seat] <= OPENING_MOVES
            held[seat] = self._compare(held[seat], holders.of(state, seat), opening)
        self.games.append(_Game(None if state.cut_off else frozenset(state.winners()), held))
        return True


def _groups(members: Iterable[int], results: Sequence[dict[int, bool]]) -> list[list[int]]:
    """Groups the seats or roles that always fared alike. A result says of each if it won."""

    def allied(one: int, other: int) -> bool:
        met = [(each[one], each[other]) for each in results if one in each and other in each]
        return all(a == b for a, b in met) and sum(a for a, _ in met) >= LEAST_WINS

    groups: list[list[int]] = []
    for member in sorted(members):
        if home := next((each for each in groups if allied(each[0], member)), None):
            home.append(member)
        else:
            groups.append([member])
    return groups


def _role_sides(games: Sequence[_Game], place: str) -> list[list[int]]:
    """Returns the roles of each side, if every game was won by all holders of one side's roles."""
    results = []
    for game in games:
        fates = {
            (card, seat in (game.winners or ()))
            for seat, own in enumerate(game.held)
            for card in own.get(place, ())
        }
        if len(dict(fates)) < len(fates):
            return []
        results.append(dict(fates))
    sides = _groups({card for each in results for card in each}, results)
    won = ([side for side in sides if any(map(each.get, side))] for each in results)
    return sides if all(len(each) == 1 for each in won) else []


def _may_have_sides(games: Sequence[_Game], players: int) -> bool:
    """Whether more games could still show partners, so that it is worth playing them."""
    won = [each.winners for each in games if each.winners]
    if len(games) >= LEAST_WINS and all(each.winners is None for each in games):
        return False
    if all(len(each) == players for each in won):
        return players > 1
    if players < 3 or (len(won) >= LEAST_CONTESTS and all(len(each) == 1 for each in won)):
        return False
    pairs = combinations(range(players), 2)
    together = any(all((a in each) == (b in each) for each in won) for a, b in pairs)
    return together or all(len(each) > 1 for each in won)


def _concluded(scout: _Scout, players: int, declared: list[list[int]]) -> Scouted:
    places = scout.factions
    if declared or players == 1:
        return Scouted(declared, places=places)
    ended = [each.winners for each in scout.games if each.winners is not None]
    contests = [each for each in scout.games if 0 < len(each.winners or ()) < players]
    if not contests:
        # Always a tie, or always a draw, is no sign of playing together.
        together = len(ended) >= LEAST_CONTESTS and len(set(ended)) == 2
        return Scouted([list(range(players))] if together else [], places=places)
    shared = sum(len(each.winners or ()) > 1 for each in contests)
    if len(contests) < LEAST_CONTESTS or shared < LEAST_WINS:
        return Scouted([], places=places)
    results = [{s: s in (each.winners or ()) for s in range(players)} for each in contests]
    if len(teams := _groups(range(players), results)) < players:
        return Scouted(teams, places=places)
    roles = next(filter(None, (_role_sides(contests, place) for place in places)), [])
    return Scouted([], bool(roles) or shared == len(contests), places, roles)


def scouted(ruleset: Ruleset, players: int) -> Scouted:
    game = ruleset.game
    declared, setup = game.teams(ruleset, players), ruleset.prepare(players)
    if not declared and players > 1 and getattr(setup, "cooperative", False):
        declared = [list(range(players))]
    reader = game.reader(ruleset, players) if game.components(ruleset) else None
    scout = _Scout(setup, Holders(reader) if reader else None)
    # A fault is left to the run itself, which says in which of its own games it lies.
    with suppress(Exception):
        while len(scout.games) < MOST_GAMES and scout.moves < MOST_MOVES:
            if scout.games and not scout.kept:
                scout.holders = None
            if not scout.holders and (declared or not _may_have_sides(scout.games, players)):
                break
            if not scout.play():
                break
    return _concluded(scout, players, declared) if scout.games else Scouted(declared)
