"""The rules once more, slowly and plainly, from the sheet's rows and what a board shows."""

from collections import Counter
from itertools import combinations


class Model:
    def __init__(self, ruleset, board, players):
        self.settings, self.board, self.players = ruleset.settings, board, players
        self.rows = {row.name: row for row in ruleset.sheets["squares"]}
        self.fingers = self.settings.fingers_two_players if players == 2 else self.settings.fingers
        self.squares = range(len(board["cells"]))
        self.at = {}
        self.machines_used = Counter()
        self.passes = self.money_spent = 0

    def shown(self, square):
        cell = self.board["cells"][square]
        return self.board["types"][cell["type"]] if "type" in cell else {}

    def row(self, square):
        return self.rows.get(self.shown(square).get("name"))

    def effect(self, square):
        return self.row(square) and self.row(square).effect

    def money(self, square):
        return self.board["cells"][square].get("money", 0)

    def steps(self, one, other):
        (y, x), (v, u) = (divmod(each, self.board["columns"]) for each in (one, other))
        return abs(x - u), abs(y - v)

    def beside(self, one, other):
        return sum(self.steps(one, other)) == 1

    def in_line(self, one, other):
        return one != other and 0 in self.steps(one, other)

    def held(self, seat):
        return {piece: square for piece, square in self.at.items() if piece // 10 == seat}

    def on(self, seat, effect):
        return [self.row(each) for each in self.held(seat).values() if self.effect(each) == effect]

    def is_a(self, square, target):
        row = self.row(square)
        return row is not None and target in ("", "any", row.kind, row.name)

    def lawful(self, at):
        """Whether fingers may be so, however they came there."""
        for piece, square in at.items():
            room = self.row(square).number if self.effect(square) == "shared" else 1
            if not (self.row(square) or self.money(square)):
                return False
            if list(at.values()).count(square) > room:
                return False
            if piece % 5 in self.shown(square).get("ban", ()):
                return False
        for (one, here), (other, there) in combinations(at.items(), 2):
            if one // 5 == other // 5 and 0 < self.settings.reach < max(self.steps(here, there)):
                return False
            apart = {"free": False, "all_apart": True, "own_apart": one // 10 == other // 10}
            if apart[self.settings.adjacency] and self.beside(here, there):  # noqa: SIM102
                if "no_adjacency" not in (self.effect(here), self.effect(there)):
                    return False
        return True

    def may_go(self, piece, square):
        """Only the fingers that could clash with this one are looked at, which saves time."""
        near = {
            other: there
            for other, there in self.at.items()
            if other // 5 == piece // 5 or sum(self.steps(square, there)) <= 1
        }
        return self.lawful(near | {piece: square})

    def owed(self, seat, square):
        discount = sum(row.number for row in self.on(seat, "discount"))
        return max(0, self.shown(square).get("price", 0) - discount)

    def unused(self, seat):
        return [10 * seat + n for n in range(self.fingers) if 10 * seat + n not in self.at]

    def placings(self, seat):
        money = sum(map(self.money, self.held(seat).values()))
        return {
            1000 * piece + square
            for square in self.squares
            if self.owed(seat, square) <= money
            for piece in self.unused(seat)
            if self.may_go(piece, square)
        }

    def play(self):
        """Yields each seat that is asked with its legal moves, and is sent the move made."""
        seat = skipped = 0
        while skipped < self.players:
            if moves := self.placings(seat):
                skipped = 0
                piece, square = divmod((yield seat, moves), 1000)
                owed = self.owed(seat, square)
                self.money_spent += owed
                self.at[piece] = square
                while owed > 0:
                    rich = [each for each, there in self.held(seat).items() if self.money(there)]
                    owed -= self.money(self.at.pop((yield from self.pick(seat, rich))))
                if self.is_a(square, "machine"):
                    self.machines_used[seat] += 1
                    yield from self.machine(seat, piece, square)
                if self.effect(square) == "extra_turn":
                    continue
            else:
                skipped += 1
                self.passes += bool(self.unused(seat))
            seat = (seat + 1) % self.players

    def pick(self, seat, pieces):
        return (yield seat, {1000 * piece + 999 for piece in pieces}) // 1000

    def pick_rival(self, seat, pieces):
        rivals = {100_000 + piece // 10 for piece in pieces}
        return ((yield seat, rivals) if len(rivals) > 1 else min(rivals)) - 100_000

    def loose(self, square):
        return self.row(square) and not self.shown(square)["price"]

    def relocations(self, pieces, onto=""):
        return {
            1000 * piece + square
            for piece in pieces
            for square in self.squares
            if square != self.at[piece] and self.loose(square) and self.is_a(square, onto)
            if self.may_go(piece, square)
        }

    def relocate(self, seat, pieces, times=10, onto=""):
        pieces = {piece for piece in pieces if piece // 10 == seat}
        while times and (moves := self.relocations(pieces, onto)):
            piece, self.at[piece] = divmod((yield seat, moves), 1000)
            pieces.remove(piece)
            times -= 1

    def machine(self, seat, landed, square):
        row = self.row(square)
        loose = [piece for piece, there in self.at.items() if self.loose(there)]
        own = [piece for piece in loose if piece // 10 == seat]
        aimed = [piece for piece in loose if self.is_a(self.at[piece], row.target)]
        rivals = [each for each in aimed if each not in own and not self.on(each // 10, "shield")]
        order = [(seat + step) % self.players for step in range(self.players)]
        match row.effect:
            case "move_own":
                yield from self.relocate(seat, set(aimed) - {landed}, row.number)
            case "move_machines":
                pieces = [piece for piece in own if self.is_a(self.at[piece], "machine")]
                yield from self.relocate(seat, pieces, onto="ingredient")
            case "move_rival" | "move_chosen":
                if able := [piece for piece in rivals if self.relocations([piece])]:
                    if row.effect == "move_rival":
                        rival = yield from self.pick_rival(seat, able)
                        yield from self.relocate(rival, rivals, row.number)
                    else:
                        piece = yield from self.pick(seat, able)
                        yield from self.relocate(piece // 10, [piece])
            case "move_each_rival":
                for owner in order:
                    yield from self.relocate(owner, rivals, row.number)
            case "move_neighbours" | "move_line":
                if row.effect == "move_line":
                    pieces = [each for each in rivals if self.in_line(square, self.at[each])]
                else:
                    pieces = [each for each in own + rivals if self.beside(square, self.at[each])]
                for owner in order:
                    yield from self.relocate(owner, pieces)
            case "trade":
                yield from self.trade(seat, own, rivals)

    def trade(self, seat, own, rivals):
        pairs = [
            (mine, theirs)
            for mine in own
            for theirs in rivals
            if self.at[mine] != self.at[theirs]
            and self.lawful(self.at | {mine: self.at[theirs], theirs: self.at[mine]})
        ]
        if pairs:
            mine = yield from self.pick(seat, [pair[0] for pair in pairs])
            able = [pair[1] for pair in pairs if pair[0] == mine]
            rival = yield from self.pick_rival(seat, able)
            theirs = yield from self.pick(rival, [each for each in able if each // 10 == rival])
            self.at[mine], self.at[theirs] = self.at[theirs], self.at[mine]

    def recipes(self, seat):
        held = Counter(self.board["cells"][each].get("type") for each in self.held(seat).values())
        return [
            recipe["points"]
            for recipe in self.board["recipes"]
            if (Counter(recipe["items"]) - held).total()
            <= (len(self.on(seat, "wild")) if recipe["points"] > 0 else 0)
        ]
