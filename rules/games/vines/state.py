# playbench: compile
"""A game of Vines. A turn places one tile, and picks the rewards that it earns."""

from typing import Any, final

from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, Setup, State, who
from rules.engine.words import counted
from rules.games.vines import moves
from rules.games.vines.counts import DISCARDS, FLOWERS, TOTALS, Counts
from rules.games.vines.dealer import Dealer
from rules.games.vines.estimate import POINT, estimate_of
from rules.games.vines.garden import BARE, End, Garden, Placed, sown
from rules.games.vines.geometry import turned
from rules.games.vines.pieces import FINISHER, SPECIAL, SPECIALS, SUNS, Reward, Tile
from rules.games.vines.segments import Segment
from rules.games.vines.suns import MAX_SUNS, Sun
from rules.games.vines.terms import Terms
from rules.games.vines.views import view_of
from rules.games.vines.wording import reward_text, score_text, tile_names, turn_text


@final
class VinesSetup(Setup):
    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        terms = self.terms
        dealer, counts = Dealer(terms.dealing, [], [], []), Counts([0] * TOTALS, [])
        state = Growing(terms, rng, events, sown(terms.plot), dealer, counts)
        state.stack = terms.deals * terms.deal_size
        state.add_suns(terms.sun.count)
        state.deal()
        return state


@final
class Growing(State):
    def __init__(
        self,
        terms: Terms,
        rng: Rng,
        events: list[dict[str, Any]] | None,
        garden: Garden,
        dealer: Dealer,
        counts: Counts,
    ) -> None:
        super().__init__(1, terms.turn_limit, rng, events)
        self.terms = terms
        self.garden = garden
        self.dealer = dealer
        self.counts = counts
        self.hand: list[Tile] = []
        self.suns: list[Sun] = []
        self.offers: list[Reward] = []
        # Tiles still to be dealt.
        self.stack: i64 = 0
        self.score: i64 = 0
        self.level: i64 = 0
        self.rewards_due: i64 = 0
        self.boxed_in = False

    def legal_moves(self, seat: i64) -> list[int]:
        if self.offers:
            return [reward.row for reward in self.offers]
        return moves.placements(self.garden, self.hand, False)

    def listed_moves(self, seat: i64) -> list[int]:
        if self.offers:
            return self.legal_moves(seat)
        return moves.placements(self.garden, self.hand, True)

    def allows(self, seat: i64, move: int) -> bool:
        return move.bit_length() < 63 and not self.why_not(seat, move)

    def random_move(self, seat: i64, rng: Rng) -> i64:
        if self.offers:
            return self.offers[rng.below(len(self.offers))].row
        return moves.random_placement(self.garden, self.hand, rng)

    def apply(self, seat: i64, move: i64) -> None:
        if self.offers:
            self._take(self._offered(move))
        else:
            self._place(move)
        if not (self.hand or self.stack or self.rewards_due):
            self._finish()
        elif self.garden.boxed_in() and not any(tile.group == FINISHER for tile in self.hand):
            self.boxed_in = True
            self._finish()
        elif self.rewards_due:
            self._draw_offers()
        elif self._refill():
            self.end_turn(0)
        else:
            self._finish()

    def _offered(self, move: i64) -> Reward:
        return next(reward for reward in self.offers if reward.row == move)

    def _placement(self, move: i64) -> tuple[End, Tile]:
        end, tile = self.garden.end_numbered(moves.end_of(move)), moves.tile_of(move, self.hand)
        assert end is not None
        assert tile is not None
        return end, tile

    def _place(self, move: i64) -> None:
        end, tile = self._placement(move)
        self.hand.remove(tile)
        self.use(tile.row, 0)
        heading, capped = (end.heading + moves.turn_of(move)) % 360, moves.is_cap(move)
        items = end.segment.items.copy()
        blooms: i64 = 0
        spent_suns: i64 = 0
        for index, sprig in enumerate(tile.sprigs):
            item = sprig.item
            if item.flower is not None:
                place = turned(sprig.place, heading)
                x, y = (end.x, end.y) if capped else (end.x + place.x, end.y + place.y)
                sun = self.terms.sun.shining_on(self.suns, x, y)
                if sun >= 0:
                    item = item.flower
                    blooms |= 1 << index
                    spent_suns |= 1 << sun
                    self.counts.totals[FLOWERS] += 1
            items.append(item)
        segment = Segment(items)
        self.garden.grow(
            end, Placed(tile, end, heading, capped, blooms), BARE if tile.closes else segment
        )
        if self.events is not None:
            verb = "caps an end with" if capped else "grows"
            bloom = " It blooms in the sun." if blooms else ""
            self.tell("place", f"{who(0)} {verb} {tile.name}.{bloom}", {"end": end.number})
        for spot in range(len(self.suns) if spent_suns else 0):
            if spent_suns >> spot & 1:
                self._move_sun(spot)
        if tile.closes:
            self._close(segment, end)

    def _close(self, segment: Segment, end: End) -> None:
        self.score += segment.points
        self.counts.closed(segment)
        if self.events is not None:
            self.tell(
                "score", score_text(segment), {"points": segment.points, "x": end.x, "y": end.y}
            )
        terms = self.terms
        while self.level < len(terms.thresholds) and self.score >= terms.thresholds[self.level]:
            self.level += 1
            self.rewards_due += 1
            self.stack += terms.deals_per_level * terms.deal_size
            if self.events is not None:
                more = counted(terms.deals_per_level, "more deal")
                self.tell("level", f"Level {self.level}: {more}, and a reward.", {})

    def _draw_offers(self) -> None:
        left = self.terms.rewards.copy()
        while left and len(self.offers) < self.terms.offers:
            reward = left.pop(self.rng.weighted([each.weight for each in left]))
            self.offers.append(reward)
            self.offer(len(self.terms.tiles) + reward.row)
        if self.events is not None:
            names = ", ".join([reward.name for reward in self.offers])
            self.tell("offer", f"On offer: {names}.", {"rows": self.legal_moves(0)})

    def _take(self, reward: Reward) -> None:
        self.offers = []
        self.rewards_due -= 1
        self.use(len(self.terms.tiles) + reward.row, 0)
        self.counts.chose(reward.kind, self.score)
        if self.events is not None:
            self.tell("reward", f"{who(0)} takes {reward_text(reward)}.", {"row": reward.row})
        if reward.kind == SUNS:
            self.add_suns(reward.amount)
            return
        self.stack += reward.amount
        if reward.kind == SPECIALS:
            for _ in range(reward.amount):
                self.dealer.waiting.insert(0, self.dealer.one_of(SPECIAL, self.rng))

    def add_suns(self, count: i64) -> None:
        for _ in range(min(count, i64(MAX_SUNS - len(self.suns)))):
            self.suns.append(self._new_sun())

    def _move_sun(self, index: i64) -> None:
        self.suns[index] = self._new_sun()

    def _new_sun(self) -> Sun:
        # A spot's lifetime counts from the first deal in which it can be used.
        deal = self.dealer.deals + (0 if self.hand else 1)
        return self.terms.sun.new_spot(self.suns, self.garden, deal, self.rng)

    def _refill(self) -> bool:
        """Discards and deals until a tile in hand fits.

        Returns False if the tiles run out first.
        """
        while not any(self.garden.takes(tile) for tile in self.hand):
            if self.hand:
                self.counts.totals[DISCARDS] += len(self.hand)
                if self.events is not None:
                    text = f"Discarded, for want of room: {tile_names(self.hand)}."
                    self.tell("discard", text, {"tiles": [tile.row for tile in self.hand]})
                self.hand = []
            if not self.stack:
                return False
            self.deal()
        return True

    def deal(self) -> None:
        for index, sun in enumerate(self.suns):
            if sun.moves_at <= self.dealer.deals + 1:
                self._move_sun(index)
        for sun in self.suns:
            self.counts.spot_seen(
                len(self.garden.placed), self.terms.sun.in_reach(sun, self.garden)
            )
        size = min(self.stack, i64(self.terms.deal_size))
        self.stack -= size
        self.hand = self.dealer.deal(size, len(self.garden.ends), not self.stack, self.rng)
        for tile in self.hand:
            self.offer(tile.row)
            self.counts.dealt.append(tile.group)
        if self.events is not None:
            text = f"{'Dealt' if self.stack else 'The last deal'}: {tile_names(self.hand)}."
            self.tell("deal", text, {"tiles": [tile.row for tile in self.hand]})

    def _finish(self) -> None:
        if self.events is not None:
            cause = "No end has room to grow." if self.boxed_in else "The tiles have run out."
            self.tell("end", f"{cause} The plant scores {self.score}.", {})
        self.end_turn(NOBODY)

    def winners(self) -> list[int]:
        return [0]

    def scores(self) -> list[float] | None:
        return [float(self.score)]

    def metrics(self) -> list[float]:
        ran_out = not (self.boxed_in or self.cut_off)
        return [
            float(self.level),
            float(len(self.garden.placed)),
            1.0 if self.boxed_in else 0.0,
            1.0 if ran_out else 0.0,
            *self.counts.metrics(self.score, self.terms.dealing.batch_size),
        ]

    def offer_opening(self) -> None:
        for tile in self.hand:
            self.offer(tile.row)

    def decision(self, seat: i64) -> str:
        return "Pick a reward" if self.offers else "Place a tile"

    def view(self, viewer: i64) -> dict[str, Any]:
        return view_of(self, viewer)

    def label(self, seat: i64, move: i64) -> str:
        if self.offers:
            return reward_text(self._offered(move))
        end, tile = self._placement(move)
        how = "as a cap" if moves.is_cap(move) else turn_text(moves.turn_of(move))
        return f"{tile.name} on end {end.number + 1}, {how}"

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        if self.offers:
            return {"reward": move}
        end, tile = self._placement(move)
        return moves.family_details(self.garden, end, tile)

    def why_not(self, seat: i64, move: i64) -> str:
        if not self.offers:
            return moves.refusal(self.garden, self.hand, move)
        if any(reward.row == move for reward in self.offers):
            return ""
        return "First pick one of the rewards on offer."

    def clone(self) -> "Growing":
        garden, dealer, counts = self.garden.clone(), self.dealer.clone(), self.counts.clone()
        twin = Growing(self.terms, self.rng.clone(), None, garden, dealer, counts)
        twin.copy_progress(self)
        twin.hand = self.hand.copy()
        twin.suns = self.suns.copy()
        twin.offers = self.offers.copy()
        twin.stack = self.stack
        twin.score = self.score
        twin.level = self.level
        twin.rewards_due = self.rewards_due
        twin.boxed_in = self.boxed_in
        return twin

    def estimate(self, seat: i64) -> float:
        if self.seat == NOBODY:
            return float(self.score)
        stack = self.stack + self.rewards_due * self.terms.deal_size
        hoped = estimate_of(self.garden, self.hand, stack, self.terms.tile_worth, self.suns)
        return float(self.score * POINT + hoped) / POINT

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:
        if self.dealer.batch:
            self.dealer.make_batch(rng)

    def snapshot(self) -> Any:
        dealer = self.dealer
        return [
            [[each.tile.row, each.end, each.heading, each.blooms] for each in self.garden.placed],
            [[end.number, end.x, end.y, end.segment.points] for end in self.garden.ends],
            [[sun.x, sun.y, sun.moves_at] for sun in self.suns],
            [_rows(self.hand), _rows(dealer.waiting), _rows(dealer.batch), dealer.drawn.copy()],
            [reward.row for reward in self.offers],
            [self.stack, dealer.deals, self.score, self.level, self.rewards_due, self.boxed_in],
            [self.counts.totals.copy(), self.counts.dealt.copy()],
        ]

    def pieces(self) -> list[str]:
        """Returns no pieces: tiles are made as they are needed, so there is no fixed set."""
        return []


def _rows(tiles: list[Tile]) -> list[int]:
    return [tile.row for tile in tiles]
