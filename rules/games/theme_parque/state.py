# playbench: compile
"""Deals a game of Theme Parque, and implements the engine's State on top of turns.py."""

from typing import Any, final

from mypy_extensions import i64

from rules.engine.rng import LAYOUT_SEEDS, Rng
from rules.engine.state import Setup, State, highest
from rules.games.theme_parque import views, wording
from rules.games.theme_parque.counts import Counts
from rules.games.theme_parque.estimate import estimates
from rules.games.theme_parque.generator import Batch, generate
from rules.games.theme_parque.moves import (
    BUILD,
    DRAW,
    PASS,
    action_of,
    cell_of,
    move_of,
    piece_of,
    turn_of,
)
from rules.games.theme_parque.park import ENTRANCE, Park
from rules.games.theme_parque.pieces import Domino
from rules.games.theme_parque.placing import fault, guess_placement
from rules.games.theme_parque.terms import Terms
from rules.games.theme_parque.turns import Player, Turns


@final
class ParqueSetup(Setup):
    def __init__(
        self,
        *,
        terms: Terms,
        entrance: Domino,
        dominoes: list[Domino],
        layout: i64,
        fresh_batches: list[Batch],
    ) -> None:
        self.terms = terms
        self.opening = Park(terms)
        self.opening.lay(entrance, ENTRANCE, 0)
        self.dominoes = dominoes
        self.layout = layout
        # The halves from which each game generates its own deck. Empty unless the layout is fresh.
        self.fresh_batches = fresh_batches

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        terms, layout, deck = self.terms, self.layout, self.dominoes.copy()
        if self.fresh_batches:
            seed = rng.below(LAYOUT_SEEDS)
            # If this seed fails to pair the halves, keep the layout that is known to work.
            if fresh := generate(self.fresh_batches, seed):
                layout, deck = seed, fresh
        rng.shuffle(deck)
        people = [
            Player([deck.pop() for _ in range(terms.hand_size)], terms.hand_size, terms.pawns)
            for _ in range(terms.players)
        ]
        market = [deck.pop() for _ in range(terms.market_size)]
        game = Parque(layout, rng, events, self.opening.clone(), people, market, deck, Counts())
        if events is not None:
            text = f"The entrance is laid, and everybody is dealt a hand of {terms.hand_size}."
            game.tell("deal", text, {"market": [domino.number for domino in market]})
        game.begin_turn()
        return game


@final
class Parque(Turns):
    def random_move(self, seat: i64, rng: Rng) -> i64:
        if self.step == DRAW:
            return move_of(DRAW, 0, self.market[rng.below(len(self.market))].number)
        if self.step == BUILD and (dominoes := self.buildable()):
            move = guess_placement(self.park, dominoes, rng)
            if move != PASS:
                return move
        moves = self.legal_moves(seat)
        return moves[rng.below(len(moves))]

    def allows(self, seat: i64, move: int) -> bool:
        if self.step != BUILD or move == PASS:
            return move in self.legal_moves(seat)
        for domino in self.buildable() if move.bit_length() < 63 else []:
            if domino.number == piece_of(move) and action_of(move) == BUILD:
                return not fault(self.park, domino, cell_of(move), turn_of(move))
        return False

    def apply(self, seat: i64, move: i64) -> None:
        self.standing = None
        self.listed = None
        self.play(seat, move)

    def winners(self) -> list[int]:
        return highest(self.points())

    def scores(self) -> list[float]:
        return [float(points) for points in self.points()]

    def metrics(self) -> list[float]:
        return self.counts.metrics(self.park, self.terms.point_columns, self.terms.point_metrics)

    def offer_opening(self) -> None:
        for domino in self.market:
            self.offer_domino(domino)
        for player in self.people:
            for domino in player.hand:
                self.offer_domino(domino)

    def view(self, viewer: i64) -> dict[str, Any]:
        return views.view_of(self, viewer)

    def decision(self, seat: i64) -> str:
        return wording.DECISIONS[self.step]

    def listed_moves(self, seat: i64) -> list[int]:
        if self.step != BUILD:
            return self.legal_moves(seat)
        return [family[0] for family in views.families(self).values()] or [PASS]

    def label(self, seat: i64, move: i64) -> str:
        return wording.label(self, seat, move)

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        return views.details(self, move)

    def why_not(self, seat: i64, move: i64) -> str:
        return "" if self.allows(seat, move) else wording.refusal(self, seat, move)

    def clone(self) -> "Parque":
        people = [Player(each.hand.copy(), each.unseen, each.pawns) for each in self.people]
        twin = Parque(
            self.layout,
            self.rng.clone(),
            None,
            self.park.clone(),
            people,
            self.market.copy(),
            self.deck.copy(),
            self.counts.clone(),
        )
        twin.copy_progress(self)
        twin.bulldozed = self.bulldozed
        twin.last_turn = self.last_turn
        twin.quiet_turns = self.quiet_turns
        twin.step = self.step
        twin.built = self.built
        twin.build_limit = self.build_limit
        twin.claimed = self.claimed
        twin.claim_limit = self.claim_limit
        twin.must_claim = self.must_claim
        twin.draws = self.draws
        twin.chores = self.chores.copy()
        return twin

    def estimate(self, seat: i64) -> float:
        standing = self.standing
        if standing is None:
            standing = self.standing = estimates(self)
        return float(standing[seat]) / 10.0

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:
        others = [player for seat, player in enumerate(self.people) if seat != viewer]
        hidden = self.deck
        for player in others:
            hidden.extend(player.hand[: player.unseen])
        hidden.sort(key=_number_of)
        rng.shuffle(hidden)
        for player in others:
            for place in range(player.unseen):
                player.hand[place] = hidden.pop()

    def snapshot(self) -> Any:
        park = self.park
        return [
            self.layout,
            [[laid.domino.number, laid.cell, laid.turn] for laid in park.laid],
            [[cell, partner] for cell, partner in park.tunnels.items()],
            [[pawn.cell, pawn.seat] for pawn in park.pawns],
            [[_numbers(player.hand), player.unseen, player.pawns] for player in self.people],
            [_numbers(self.market), _numbers(self.deck), self.chores.copy()],
            [self.step, self.built, self.build_limit, self.claimed, self.claim_limit, self.draws],
            [self.must_claim, self.last_turn, self.quiet_turns],
            self.counts.snapshot(),
        ]

    def pieces(self) -> list[str]:
        dominoes = [laid.domino for laid in self.park.laid] + self.bulldozed
        dominoes += self.market + self.deck
        pawns = [pawn.seat for pawn in self.park.pawns]
        for seat, player in enumerate(self.people):
            dominoes += player.hand
            pawns += [seat] * player.pawns
        return [f"domino {each.number}" for each in dominoes] + [f"pawn {seat}" for seat in pawns]


def _number_of(domino: Domino) -> int:
    return domino.number


def _numbers(dominoes: list[Domino]) -> list[int]:
    return [domino.number for domino in dominoes]
