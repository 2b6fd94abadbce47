"""Valid Python games that are as unlike the usual ones as can be."""

import math

import playbench
from playbench import action, who
from rules.rulesets import preset


class Fork(playbench.State):
    """Six turns in which a seat takes a point or none. The others change one thing of it."""

    def setup(self):
        self.points = [0] * self.players

    def moves(self, seat):
        return [("take", 0), ("take", 1)]

    @action("Take {0}")
    def take(self, seat, count):
        self.points[seat] += count
        self.go_on()

    def go_on(self):
        self.finish() if self.turns >= 5 else self.end_turn()

    def score(self, seat):
        return self.points[seat]


class OverAtOnce(Fork):
    def setup(self):
        super().setup()
        self.finish([self.random(self.players)])


class Forced(Fork):
    def moves(self, seat):
        return [("take", 1)]


class OneMove(Fork):
    def go_on(self):
        self.finish()


class Nested(Fork):
    def setup(self):
        super().setup()
        self.odd = {(0, 1): [{1, 2}, {"a": [None]}], "big": 10**400, 1.5: math.nan, None: math.inf}
        self.rows, self.pair, self.story = [[[1]], [[2], {}]], ({}, [3]), ""
        self.die, self.word = self.die(), self.counter("Leader", who(0))

    def go_on(self):
        self.story += str(self.die.roll())
        super().go_on()


class Labelled(Fork):
    def moves(self, seat):
        return [("a", 1, 4), ("b", (2, (3, None))), ("c", 0.25, "x"), ("d", 10**400), ("e", True)]

    @action("{{Pay}} {0:>{1}d} {0!r}")
    def a(self, seat, count, width):
        self.take(seat, count)

    @action("{0[0]} to {0[1][0]}")
    def b(self, seat, way):
        self.go_on()

    @action("{:.0%} of {!s:^5}")
    def c(self, seat, share, word):
        self.go_on()

    @action("")
    def d(self, seat, huge):
        self.go_on()

    @action("{0}")
    def e(self, seat, truth):
        self.go_on()


class Unscored(playbench.State):
    def setup(self):
        pass

    def moves(self, seat):
        return [("call", other) for other in self.seats]

    @action("Call {0}")
    def call(self, seat, other):
        self.finish([other]) if self.turns else self.end_turn()


class Infinite(Fork):
    def estimate(self, seat):
        return {0: -math.inf, 2: math.inf}.get(self.points[seat], 1e300)


class InfiniteScore(Fork):
    def score(self, seat):
        return self.points[seat] or -math.inf


class Dawdling(Fork):
    """A seat may score for ever, and need never end its turn."""

    @action("Take {0}")
    def take(self, seat, count):
        self.points[seat] += count
        if not count:
            self.go_on()


class Sealed(Fork):
    def setup(self):
        super().setup()
        self.ask_all("reveal")

    @action("Take {0}")
    def take(self, seat, count):
        self.points[seat] += count

    def reveal(self):
        self.go_on()
        self.ask_all("reveal")


class Pausing(Fork):
    @action("Take {0}")
    def take(self, seat, count):
        secret, rival = self.random(3), (seat + 1) % self.players
        guess = yield self.choose(rival, [0, 1, 2, None], "")
        self.points[seat] += count * (guess != secret)
        self.go_on()


class Wide(Fork):
    def moves(self, seat):
        return [("take", count) for count in range(2000)]


def ruleset_of(state, players=2, **more):
    return preset(
        playbench.Game(slug="odd", name="Odd", state=state, players=(players,) * 2, **more)
    )
