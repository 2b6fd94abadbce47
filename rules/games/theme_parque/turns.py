# playbench: compile
"""The course of a game: build, claim, draw, and who is next."""

from typing import Any, Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State, who
from rules.games.theme_parque import effects
from rules.games.theme_parque.counts import BY_DECK, BY_PAWNS, BY_STANDSTILL, UNDER_WAY, Counts
from rules.games.theme_parque.moves import (
    BUILD,
    CLAIM,
    DRAW,
    EVICT,
    PASS,
    TUNNEL,
    cell_of,
    move_of,
    piece_of,
    turn_of,
)
from rules.games.theme_parque.park import Park, Pawn
from rules.games.theme_parque.pieces import RARE, Domino, Half
from rules.games.theme_parque.placing import placements
from rules.games.theme_parque.queues import partners
from rules.games.theme_parque.scoring import worth

_ENDINGS: Final = {
    BY_PAWNS: "The park opens, and the claims are scored.",
    BY_DECK: "The deck has run out. The park opens.",
    BY_STANDSTILL: "Nobody has moved for a round. The park opens.",
}


@final
class Player:
    def __init__(self, hand: list[Domino], unseen: i64, pawns: i64) -> None:
        self.hand = hand
        # The first `unseen` dominoes in hand are from the deal. Everyone saw the rest being drawn.
        self.unseen = unseen
        self.pawns = pawns


class Turns(State):
    """A game's position, with the rules for its legal moves and for the steps of a turn."""

    def __init__(
        self,
        layout: i64,
        rng: Rng,
        events: list[dict[str, Any]] | None,
        park: Park,
        people: list[Player],
        market: list[Domino],
        deck: list[Domino],
        counts: Counts,
    ) -> None:
        super().__init__(park.terms.players, park.terms.turn_limit, rng, events)
        self.terms = park.terms
        self.layout = layout
        self.park = park
        self.people = people
        self.market = market
        self.deck = deck
        self.counts = counts
        # Never changed in place, so clones share it.
        self.bulldozed: list[Domino] = []
        self.last_turn = False
        # Turns begun since anybody built, claimed or drew.
        self.quiet_turns: i64 = 0
        # The turn under way
        self.step: i64 = BUILD
        self.built: i64 = 0
        self.build_limit: i64 = 0
        self.claimed: i64 = 0
        self.claim_limit: i64 = 0
        self.must_claim = False
        self.draws: i64 = 0
        # The cells of new tunnels and sends_pawn_home decorations, which may each need a choice.
        self.chores: list[int] = []
        # Caches all seats' estimates, since bots ask for each and one pass computes them all.
        self.standing: list[int] | None = None
        # Caches the placements of each domino in hand, until the next move.
        self.listed: dict[int, list[int]] | None = None

    # What may be done

    def buildable(self) -> list[Domino]:
        return [each for each in self.people[self.seat].hand if self.built < each.build_limit]

    def may_pass_claim(self) -> bool:
        return self.claimed > 0 or not self.must_claim

    def legal_moves(self, seat: i64) -> list[int]:
        if self.step == BUILD:
            # Passing is a move, so that whose turn it is never depends on a hidden hand.
            return placements(self.park, self.buildable()) or [PASS]
        if self.step == DRAW:
            return [move_of(DRAW, 0, domino.number) for domino in self.market]
        if self.step != CLAIM:
            moves = self._chore_moves()
            return [*moves, PASS] if self.step == TUNNEL else moves
        moves = [
            move_of(CLAIM, cell) for cell in self.park.scorables if self.park.claimable(cell, seat)
        ]
        if self.may_pass_claim():
            moves.append(PASS)
        return moves

    def _chore_moves(self) -> list[int]:
        cell = self.chores[0]
        if self.park.halves[cell].tunnel:
            return [move_of(TUNNEL, partner) for partner in partners(self.park, cell)]
        return [
            move_of(EVICT, pawn.cell, pawn.seat)
            for pawn in self.park.pawns
            if self.terms.near(cell, pawn.cell)
        ]

    # Making a move

    def play(self, seat: i64, move: i64) -> None:
        if move == PASS:
            self._pass(seat)
        elif self.step == BUILD:
            self._build(seat, piece_of(move), cell_of(move), turn_of(move))
        elif self.step == TUNNEL:
            self._link(seat, self.chores.pop(0), cell_of(move))
        elif self.step == EVICT:
            self.chores.pop(0)
            self._send_home(seat, cell_of(move), piece_of(move))
        elif self.step == CLAIM:
            self._claim(seat, cell_of(move))
        else:
            self._draw(seat, piece_of(move))
        self._go_on()

    def _pass(self, seat: i64) -> None:
        if self.step == TUNNEL:
            self.chores.pop(0)
        elif self.step == CLAIM:
            self.claim_limit = 0
        else:
            self.build_limit = 0
            if self.events is not None:
                self.tell("stuck", f"{who(seat)} has no domino that fits.", {})

    def _build(self, seat: i64, number: i64, cell: i64, turn: i64) -> None:
        player, park = self.people[seat], self.park
        place = _place_of(player.hand, number)
        domino = player.hand.pop(place)
        if place < player.unseen:
            player.unseen -= 1
        covered = park.laid_on(cell) if domino.bulldozes else None
        if covered is not None:
            park.lift(covered)
            self.bulldozed = [*self.bulldozed, covered.domino]
            self.counts.bulldozed += 1
        park.lay(domino, cell, turn)
        self.built += 1
        self.build_limit = min(self.build_limit, domino.build_limit)
        self.quiet_turns = 0
        if self.events is not None:
            over = "" if covered is None else f", bulldozing {covered.domino.name()}"
            self.tell("build", f"{who(seat)} builds {domino.name()}{over}.", {})
        self._set_off(seat, cell, domino.first)
        self._set_off(seat, park.laid[-1].other, domino.second)

    def _set_off(self, seat: i64, cell: i64, half: Half) -> None:
        """Applies the effect that a half has at the moment when it is built."""
        item = half.item
        if half.tunnel:
            self.chores.append(cell)
        elif item.effect == effects.SENDS_PAWN_HOME:
            for _ in range(item.amount):
                self.chores.append(cell)
        elif item.effect == effects.CLAIM_AT_ONCE and self.people[seat].pawns:
            self._claim(seat, cell)
        elif item.effect == effects.FORCES_CLAIM:
            self.must_claim = True
            self.claim_limit = max(self.claim_limit, item.amount)
        elif item.effect == effects.EXTRA_DRAWS:
            self.draws += item.amount
        if item.kind > RARE and not item.scorable:
            self.use(item.component, seat)

    def _link(self, seat: i64, tunnel: i64, partner: i64) -> None:
        self.park.link(tunnel, partner)
        self.counts.tunnels += 1
        if self.events is not None:
            kind = self.park.halves[tunnel].item.name
            self.tell("tunnel", f"{who(seat)} links two {kind} tunnels.", {})

    def _send_home(self, seat: i64, cell: i64, owner: i64) -> None:
        park = self.park
        park.pawns = [pawn for pawn in park.pawns if pawn.cell != cell or pawn.seat != owner]
        self.people[owner].pawns += 1
        if self.events is not None:
            name = park.halves[cell].item.name
            self.tell("evict", f"{who(seat)} sends {who(owner)}'s pawn home from {name}.", {})

    def _claim(self, seat: i64, cell: i64) -> None:
        park, player = self.park, self.people[seat]
        item = park.halves[cell].item
        park.pawns.append(Pawn(cell, seat))
        player.pawns -= 1
        self.claimed += 1
        self.quiet_turns = 0
        self.counts.note_claim(park, cell)
        self.use(item.component, seat)
        if self.events is not None:
            last = "" if player.pawns else " with their last pawn"
            text = f"{who(seat)} claims {item.name}{last}, now worth {worth(park, cell)}."
            self.tell("claim", text, {})

    def _draw(self, seat: i64, number: i64) -> None:
        place = _place_of(self.market, number)
        self.people[seat].hand.append(self.market[place])
        self.market[place] = self.deck.pop()
        self.offer_domino(self.market[place])
        self.draws -= 1
        self.quiet_turns = 0

    def offer_domino(self, domino: Domino) -> None:
        for item in (domino.first.item, domino.second.item):
            if item.kind > RARE:
                self.offer(item.component)

    # The steps of a turn

    def begin_turn(self) -> None:
        pawns = self.people[self.seat].pawns
        self.step = BUILD
        self.quiet_turns += 1
        self.built = self.claimed = self.draws = 0
        self.build_limit = self.terms.placements if pawns else self.terms.pawnless_placements
        self.claim_limit = self.terms.claims
        self.must_claim = False
        if not pawns:
            self.counts.turns_pawnless += 1
        elif self._holders() == 1:
            self.counts.turns_alone += 1
        self._go_on()

    def _go_on(self) -> None:
        """Advances to the next step that needs a choice from the player, or finishes the turn."""
        player = self.people[self.seat]
        while self.chores:
            if self._chore_moves():
                self.step = TUNNEL if self.park.halves[self.chores[0]].tunnel else EVICT
                return
            self.chores.pop(0)
        if self.step < CLAIM and self.built < self.build_limit and player.hand:
            self.step = BUILD
            return
        if self.step < DRAW:
            if player.pawns and self.claimed < self.claim_limit and self._anything_to_claim():
                self.step = CLAIM
                return
            self.step = DRAW
            self.draws += max(self.terms.hand_size - len(player.hand), 0)
        # Nobody draws once it is certain that the game ends with this turn.
        if not (self.draws and player.pawns and self.deck and not self.last_turn):
            self._finish_turn()

    def _anything_to_claim(self) -> bool:
        for cell in self.park.scorables:  # noqa: SIM110 (compiled, a loop is far quicker)
            if self.park.claimable(cell, self.seat):
                return True
        return False

    def _holders(self) -> i64:
        count: i64 = 0
        for player in self.people:
            if player.pawns:
                count += 1
        return count

    def _takes_turns(self, player: Player) -> bool:
        return player.pawns > 0 or (not self.terms.eliminates and len(player.hand) > 0)

    def _finish_turn(self) -> None:
        if not self.built:
            self.counts.turns_unbuilt += 1
        ending = self.counts.ending = self._ending()
        if ending != UNDER_WAY:
            self.tell("end", _ENDINGS[ending], {})
            self.end_turn(NOBODY)
            return
        self.last_turn = self.terms.last_holder_ends and self._holders() == 1
        self.end_turn(self._next_seat())
        if self.seat != NOBODY:
            if self.last_turn and self.events is not None:
                self.tell("last", f"Only {who(self.seat)} has pawns, and takes the last turn.", {})
            self.begin_turn()

    def _ending(self) -> i64:
        if self.last_turn or not self._holders():
            return BY_PAWNS
        if not self.deck:
            return BY_DECK
        playing: i64 = 0
        for player in self.people:
            if self._takes_turns(player):
                playing += 1
        return BY_STANDSTILL if self.quiet_turns >= playing else UNDER_WAY

    def _next_seat(self) -> i64:
        seat = self.seat
        while True:
            seat = (seat + 1) % self.players
            player = self.people[seat]
            if player.pawns or (not self.last_turn and self._takes_turns(player)):
                return seat
            if not self.last_turn:
                self.counts.turns_pawnless += 1
                self.counts.turns_sat_out += 1

    def points(self) -> list[int]:
        points = [0] * self.players
        for pawn in self.park.pawns:
            points[pawn.seat] += worth(self.park, pawn.cell)
        return points


def _place_of(dominoes: list[Domino], number: i64) -> i64:
    place: i64 = 0
    while dominoes[place].number != number:
        place += 1
    return place
