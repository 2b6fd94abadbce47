"""A slow, obvious park, which keeps nothing but the pieces and rescans them for every answer."""

from collections import namedtuple

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SIDES = list(STEPS)
REGULAR, COMMON, RARE = PATHS = ("regular path", "common queue", "rare queue")
QUEUES = (COMMON, RARE)

Half = namedtuple("Half", "name kind open value effect amount")


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def rotated(side, turn):
    return SIDES[(SIDES.index(side) + turn) % 4]


def is_ride(half):
    return half.kind == "attraction" or half.effect == "station"


def is_scorable(half):
    return is_ride(half) or half.kind == "stall"


def may_open_onto(half, other, side):
    """The half is open on this side, and the other lies there."""
    faces_back = rotated(side, 2) in other.open
    if half.kind == "track":
        return other.kind == "track" and faces_back
    if other.kind in PATHS:
        return faces_back and {half.kind, other.kind} != set(QUEUES)
    if is_ride(other):
        return half.kind in QUEUES and not faces_back
    return other.kind == "decoration"


def posed(domino, cell, turn):
    cells = (cell, beside(cell, rotated("east", turn)))
    return {
        place: half._replace(open={rotated(side, turn) for side in half.open})
        for place, half in zip(cells, domino, strict=True)
    }


class Park:
    def __init__(self, settings, dominoes, tunnels=(), pawns=()):
        """Each domino is a dict of two cells, and the entrance is the first."""
        self.settings = settings
        self.dominoes, self.tunnels, self.pawns = list(dominoes), list(tunnels), list(pawns)
        self.cells = {cell: half for domino in dominoes for cell, half in domino.items()}

    def near(self, cell, other):
        across, down = abs(cell[0] - other[0]), abs(cell[1] - other[1])
        return max(across, down) == 1 if self.settings["nearby"] == 8 else across + down == 1

    def nearby(self, cell):
        return {other: half for other, half in self.cells.items() if self.near(cell, other)}

    def opened_onto(self, cell):
        places = [beside(cell, side) for side in self.cells[cell].open]
        return [place for place in places if place in self.cells]

    def run(self, start):
        found = [start]
        for cell in found:
            ways = self.opened_onto(cell)
            ways += [end for pair in self.tunnels if cell in pair for end in pair]
            for way in ways:
                if way not in found and self.cells[way].kind == self.cells[start].kind:
                    found.append(way)
        return set(found)

    def links(self, run):
        """A queue's links to regular paths, and to attractions."""
        ends = [end for cell in run for end in self.opened_onto(cell)]
        exits = [end for end in ends if self.cells[end].kind == REGULAR]
        return exits, [end for end in ends if is_ride(self.cells[end])]

    def queues(self):
        found = []
        for cell, half in self.cells.items():
            if half.kind in QUEUES and not any(cell in queue for queue in found):
                found.append(self.run(cell))
        return found

    def queue_of(self, ride):
        return next((queue for queue in self.queues() if ride in self.links(queue)[1]), set())

    def legal(self):
        for cell, half in self.cells.items():
            for side in half.open:
                other = self.cells.get(beside(cell, side))
                if other and not may_open_onto(half, other, side):
                    return False
        links = [self.links(queue) for queue in self.queues()]
        rides = [ride for _, ends in links for ride in ends]
        within_limits = all(len(exits) <= 1 and len(ends) <= 1 for exits, ends in links)
        return within_limits and len(rides) == len(set(rides))

    def may_become(self, after):
        if not after.legal():
            return False
        return self.settings["grow_after_claim"] or all(
            after.queue_of(cell) == self.queue_of(cell) for cell, _ in self.pawns
        )

    def cleared(self, cells):
        dominoes = [domino for domino in self.dominoes if set(domino) != set(cells)]
        tunnels = [pair for pair in self.tunnels if not set(pair) & set(cells)]
        return Park(self.settings, dominoes, tunnels, self.pawns)

    def built(self, new):
        park = self.cleared(new)
        return Park(self.settings, [*park.dominoes, new], park.tunnels, self.pawns)

    def linked(self, pair):
        return Park(self.settings, self.dominoes, [*self.tunnels, pair], self.pawns)

    def fits(self, new):
        if not any(beside(cell, side) in self.cells for cell in new for side in SIDES):
            return False
        if any(cell in self.cells for cell in new) and not (
            any(half.effect == "bulldozer" for half in new.values())
            and set(new) in map(set, self.dominoes[1:])
            and not any(cell in new for cell, _ in self.pawns)
        ):
            return False
        before = self.cleared(new)
        for cell, half in new.items():
            if is_scorable(half) and "keeps_clear" in (
                h.effect for h in before.nearby(cell).values()
            ):
                return False
        return before.may_become(before.built(new))

    def spots(self, domino):
        xs, ys = zip(*self.cells, strict=True)
        return {
            ((x, y), turn)
            for x in range(min(xs) - 2, max(xs) + 3)
            for y in range(min(ys) - 2, max(ys) + 3)
            for turn in range(4)
            if self.fits(posed(domino, (x, y), turn))
        }

    def partners(self, tunnel):
        taken = {end for pair in self.tunnels for end in pair}
        return [
            cell
            for cell, half in self.cells.items()
            if half.kind == self.cells[tunnel].kind
            and len(half.open) == 1
            and cell != tunnel
            and not {cell, tunnel} & taken
            and (
                self.settings["tunnels"] == "any"
                or self.near(cell, tunnel)
                or cell[0] == tunnel[0]
                or cell[1] == tunnel[1]
            )
            and self.may_become(self.linked((tunnel, cell)))
        ]

    def claimable(self, seat):
        found = []
        for cell, half in self.cells.items():
            owners = [owner for place, owner in self.pawns if place == cell]
            room = half.amount if half.effect == "shared" else 1
            if is_scorable(half) and seat not in owners and len(owners) < room:
                found.append(cell)
        return found

    def paths_by(self, stall):
        kinds = PATHS if self.settings["stall_needs"] == "any_path" else (REGULAR,)
        places = [cell for cell, half in self.nearby(stall).items() if half.kind in kinds]
        return {cell for place in places for cell in self.run(place)}

    def condition_met(self, cell, queue):
        half, nearby = self.cells[cell], list(self.nearby(cell).values())
        kinds = [other.kind for other in nearby]
        by_queue = {place: each for spot in queue for place, each in self.nearby(spot).items()}
        conditions = {
            "needs_decorations": lambda: kinds.count("decoration") >= half.amount,
            "needs_paths": lambda: kinds.count(REGULAR) >= half.amount,
            "needs_queue_nearby": lambda: kinds.count(COMMON) + kinds.count(RARE) >= half.amount,
            "no_twin_nearby": lambda: half.name not in [other.name for other in nearby],
            "alone_nearby": lambda: not any(map(is_scorable, nearby)),
            "alone_within": lambda: (
                not any(
                    is_scorable(other) and 0 < abs(x - cell[0]) + abs(y - cell[1]) <= half.amount
                    for (x, y), other in self.cells.items()
                )
            ),
            "min_queue": lambda: len(queue) >= half.amount,
            "max_queue": lambda: len(queue) <= half.amount,
            "rare_queue": lambda: self.cells[min(queue)].kind == RARE,
            "linked_to_entrance": lambda: (0, 0) in self.run(self.links(queue)[0][0]),
            "decorated_queue": lambda: (
                [each.kind for each in by_queue.values()].count("decoration") >= half.amount
            ),
        }
        return conditions.get(half.effect, lambda: True)()

    def times(self, cell, queue):
        half, nearby = self.cells[cell], self.nearby(cell)
        if queue:
            lights = [self.nearby(place).values() for place in queue]
            return sum(
                max([1, *(each.amount for each in around if each.effect == "multiplies_queue")])
                for around in lights
            )
        if half.effect in ("per_twin_on_path", "per_stall_on_path"):
            return sum(
                bool(self.paths_by(place) & self.paths_by(cell))
                for place, other in self.cells.items()
                if other.name == half.name
                or (other.kind == "stall" and half.effect == "per_stall_on_path")
            )
        if half.effect == "per_twin_nearby":
            return [other.name for other in nearby.values()].count(half.name)
        if half.effect == "per_pawn_nearby":
            return sum(place in nearby for place, _ in self.pawns)
        if half.effect == "share_of_attraction":
            rides = [self.worth(place) for place, other in nearby.items() if is_ride(other)]
            return max([0, *rides]) // half.amount
        return 1

    def worth(self, cell):
        half = self.cells[cell]
        queue = self.queue_of(cell) if is_ride(half) else set()
        served = self.links(queue)[0] if is_ride(half) else self.paths_by(cell)
        if not served or not self.condition_met(cell, queue):
            return 0
        value = half.value
        if half.effect == "station":
            track = self.run(cell)
            closed = all(len(self.opened_onto(place)) == 2 for place in track)
            percent = 100 if closed else self.settings["open_track_percent"]
            if not percent:
                return 0
            value = value * len(track) * percent // 100
        extras = [
            other.amount
            for place, other in self.cells.items()
            if (other.effect == "adds_nearby" and self.near(place, cell))
            or (other.effect == "adds_to_queue" and any(self.near(place, spot) for spot in queue))
        ]
        return value * self.times(cell, queue) + sum(extras)
