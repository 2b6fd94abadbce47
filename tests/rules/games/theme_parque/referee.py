"""The course of a game as one plain script, which asks its questions by yielding them."""

from collections import Counter

from rules.games.theme_parque.game import GAME
from tests.rules.games.theme_parque.model import PATHS, REGULAR, SIDES, Half, Park, is_ride, posed


def dominoes_of(ruleset):
    items = {row.name: row for row in ruleset.sheets["items"]}

    def half(name, sides):
        if name in PATHS:
            return Half(name, name, set(sides), 0, "none", 0)
        row = items[name]
        return Half(name, row.kind, set(sides), row.value, row.effect, row.amount)

    return [
        (half(row.left, row.left_open), half(row.right, row.right_open))
        for row in GAME.generated_sheets(ruleset)["dominoes"]
        for _ in range(row.copies)
    ]


class Referee:
    """A question is a step and its options. For building, those are the dominoes allowed."""

    def __init__(self, ruleset, view):
        self.settings = ruleset.settings.model_dump()
        self.dominoes = dominoes_of(ruleset)
        gate = Half(REGULAR, REGULAR, set(SIDES), 0, "none", 0)
        self.park = Park(self.settings, [{(0, 0): gate, (1, 0): gate}])
        self.hands = [[shown[0] for shown in hand] for hand in view["hands"]]
        self.market, self.deck = ([shown[0] for shown in view[key]] for key in ("market", "deck"))
        self.seats = range(len(self.hands))
        self.seat, self.turns = 0, 0
        self.counts, self.queues_at_claim = Counter(), []

    def pawns(self, seat):
        return self.settings["pawns"] - [owner for _, owner in self.park.pawns].count(seat)

    def holders(self):
        return [seat for seat in self.seats if self.pawns(seat)]

    def plays(self, seat):
        return self.pawns(seat) or (self.settings["out_of_pawns"] == "play_on" and self.hands[seat])

    def scores(self):
        worth = [(owner, self.park.worth(cell)) for cell, owner in self.park.pawns]
        return [sum(points for owner, points in worth if owner == seat) for seat in self.seats]

    def game(self):
        last, quiet = False, 0
        while True:
            self.counts["turns_alone"] += self.holders() == [self.seat]
            self.counts["turns_out_of_pawns"] += not self.pawns(self.seat)
            quiet = 0 if (yield from self.turn(last)) else quiet + 1
            self.turns += 1
            endings = {
                "ended_by_pawns": last or not self.holders(),
                "ended_by_deck": not self.deck,
                "ended_by_standstill": quiet >= sum(bool(self.plays(each)) for each in self.seats),
            }
            if any(endings.values()):
                self.counts[max(endings, key=endings.get)] = 1
                return
            last = self.settings["ending"] == "last_pawn_holder" and len(self.holders()) == 1
            self.seat = self.holders()[0] if last else (self.seat + 1) % len(self.seats)
            while not self.plays(self.seat):
                self.counts.update(["turns_out_of_pawns", "turns_sat_out"])
                self.seat = (self.seat + 1) % len(self.seats)

    def turn(self, last):
        settings, seat, hand = self.settings, self.seat, self.hands[self.seat]
        crowded = len(self.seats) >= settings["crowd_from"]
        limit = settings["crowd_placements" if crowded else "placements"]
        limit = limit if self.pawns(seat) else settings["pawnless_placements"]
        built, claims, effects = 0, [], []
        while hand and built < limit:
            allowed = [each for each in hand if built < min(self.limits(each), default=99)]
            if not (answer := (yield "build", allowed)):
                break
            number, cell, turn = answer
            hand.remove(number)
            new = posed(self.dominoes[number], cell, turn)
            self.counts["bulldozed"] += cell in self.park.cells
            self.park = self.park.built(new)
            built, limit = built + 1, min([limit, *self.limits(number)])
            effects += new.values()
            for place, half in new.items():
                if half.effect == "claim_at_once" and self.pawns(seat):
                    claims.append(self.claim(place))
            for place, half in new.items():
                yield from self.choices_of(place, half)
        self.counts["turns_without_placement"] += not built

        forced = [half.amount for half in effects if half.effect == "forces_claim"]
        while len(claims) < max([settings["claims"], *forced]) and self.pawns(seat):
            if not (options := self.park.claimable(seat)):
                break
            if not (cell := (yield "claim", options + [None] * (bool(claims) or not forced))):
                break
            claims.append(self.claim(cell))

        drawn, extra = 0, sum(half.amount for half in effects if half.effect == "extra_draws")
        wanted = max(settings["hand_size"] - len(hand), 0) + extra
        while drawn < wanted and self.pawns(seat) and self.deck and not last:
            hand.append((yield "draw", self.market))
            self.market[self.market.index(hand[-1])] = self.deck.pop(0)
            drawn += 1
        return built or claims or drawn

    def limits(self, number):
        return [half.amount for half in self.dominoes[number] if half.effect == "limits_building"]

    def claim(self, cell):
        self.park.pawns.append((cell, self.seat))
        if is_ride(self.park.cells[cell]):
            self.queues_at_claim.append(len(self.park.queue_of(cell)))
        return cell

    def choices_of(self, cell, half):
        if half.kind in PATHS and len(half.open) == 1 and (options := self.park.partners(cell)):
            if partner := (yield "tunnel", [*options, None]):
                self.park = self.park.linked((cell, partner))
                self.counts["tunnels_linked"] += 1
        elif half.effect == "sends_pawn_home":
            for _ in range(half.amount):
                if options := [pawn for pawn in self.park.pawns if self.park.near(cell, pawn[0])]:
                    self.park.pawns.remove((yield "evict", options))
                    self.counts["evicted"] += 1
