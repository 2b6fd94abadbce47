"""Makes random rules, each with a Python program that must do the same.

They pause inside recursion, menus and sealed choices with lists in use, which is where a mistake in
the compiler's liveness or in the tidying of the heap would show.
"""

import random
from collections import Counter

HEAD = """\
players = seats(3)
trace = 0
g = 1
gs = [1, 2]
long = list(range(20))
Goods = one_of("wood", "iron ore")
class Player:
    wood = shown(0)
    iron_ore = shown(0)
def who(n):
    return players[note(n) % 3]
def turn():
    return 0 if current_player is None else current_player.seat + 1
def note(n):
    global trace
    trace = (trace * 31 + n) % 100003
    return n
def small(n, m):
    return (n + m) % 7
"""
NUMBERS, LISTS = ("a", "b", "g"), ("xs", "ys", "gs")


class Maker:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.names = 0
        self.leave = "return b"

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def number(self, depth, seen=(), pure=True):
        def n():
            return self.number(depth - 1, seen, pure)

        def items():
            return self.items(depth - 1, seen)

        if depth <= 0:
            return self.rng.choice([*NUMBERS, *seen, "0", "1", "3", "-2"])
        v = self.fresh()
        inner = self.number(depth - 1, (*seen, v))
        forms = [
            lambda: f"({n()} {self.rng.choice('+-*')} {n()}) % 97",
            lambda: f"({n()} // {self.rng.choice([2, 3, -4])})",
            lambda: f"({n()} if {self.test(depth - 1, seen)} else {n()})",
            lambda: f"({n()} {self.rng.choice(['or', 'and'])} {n()})",
            lambda: f"{self.rng.choice(['min', 'max', 'small'])}({n()}, {n()})",
            lambda: f"abs({n()})",
            lambda: f"len({items()})",
            lambda: f"sum({inner} for {v} in {items()}) % 89",
            lambda: f"max({items()}, key=lambda {v}: {inner}, default=5)",
            lambda: (
                f"{self.rng.choice(['min', 'max'])}({items()}, {self.key(depth, seen)}, default=1)"
            ),
            lambda: f"{self.player()}[Goods[{n()} % 2]] % 13 + turn()",
            lambda: f"({items()} + [4])[{self.rng.choice([0, -1])}]",
        ]
        if not pure:
            forms += [lambda: f"note({n()})", lambda: self.choice(self.player(), depth - 1, seen)]
            forms += [lambda: f"f{self.rng.randrange(2)}(d - 1, {n()}, {items()})"] * 3
        return f"({self.rng.choice(forms)()})"

    def key(self, depth, seen):
        v = self.fresh()
        first, second = (self.number(depth - 1, (*seen, v)) for _ in range(2))
        cut = self.rng.choice(["", f"[:{v} % 3]"])
        return f"key=lambda {v}: [{first} % 2, {second}]{cut}"

    def player(self):
        return f"players[{self.rng.randrange(3)}]"

    def choice(self, player, depth, seen):
        return f'choose({player}, unique({self.items(depth, seen)} + [6]), "Take {{}}")'

    def items(self, depth, seen=()):
        if depth <= 0:
            return self.rng.choice([*LISTS, "[2, 5, 2]", "list(range(3))"])
        v, less = self.fresh(), depth - 1
        inner = (*seen, v)
        forms = [
            lambda: f"({self.items(less, seen)} + {self.items(less, seen)})[:6]",
            lambda: f"[{self.number(less, seen)}, {self.number(less, seen)}]",
            lambda: f"{self.items(less, seen)}[{self.rng.choice(['1:', ':-1', '-2:', '1:3'])}]",
            lambda: f"sorted({self.items(less, seen)}, key=lambda {v}: {self.number(less, inner)})",
            lambda: f"sorted({self.items(less, seen)}, reverse=True)",
            lambda: (
                f"sorted({self.items(less, seen)}, {self.key(depth, seen)}, reverse={v < 'v5'})"
            ),
            lambda: f"list(reversed({self.items(less, seen)}))",
            lambda: f"list(range({self.number(less, seen)} % 9, 0, -2))",
            lambda: (
                f"[{self.number(less, inner)} for {v} in {self.items(less, seen)} "
                f"if {self.test(less, inner)}]"
            ),
        ]
        return self.rng.choice(forms)()

    def test(self, depth, seen=()):
        def n():
            return self.number(depth - 1, seen)

        def how():
            return self.rng.choice(["<", "<=", "==", "!=", ">", ">="])

        v = self.fresh()
        forms = [lambda: f"{n()} {how()} {n()}", lambda: f"{n()} {how()} {n()} {how()} {n()}"]
        if depth > 0:
            forms += [
                lambda: f"not {self.test(depth - 1, seen)}",
                lambda: f"{self.test(depth - 1, seen)} or {self.test(depth - 1, seen)}",
                lambda: f"{self.items(depth - 1, seen)} and {self.test(depth - 1, seen)}",
                lambda: f"{n()} {self.rng.choice(['in', 'not in'])} {self.items(depth - 1, seen)}",
                lambda: f"{self.items(depth - 1, seen)} == {self.items(depth - 1, seen)}",
                lambda: (
                    f"{self.rng.choice(['any', 'all'])}({self.test(depth - 1, (*seen, v))} "
                    f"for {v} in {self.items(depth - 1, seen)})"
                ),
            ]
        return f"({self.rng.choice(forms)()})"

    def block(self, depth, seen=(), loop=False):
        """Returns lines, each as a pair: in the rules, and in Python."""
        count = self.rng.randint(1, 3)
        return [line for _ in range(count) for line in self.statement(depth, seen, loop)]

    def statement(self, depth, seen, loop):
        def under(lines):
            return [(f"    {ours}", f"    {python}") for ours, python in lines]

        def same(*lines):
            return [(line, line) for line in lines]

        def body(*more, loop=loop):
            return self.block(depth - 1, (*seen, *more), loop)

        v, w, rng = self.fresh(), self.fresh(), self.rng
        match rng.randrange(-4, 12 if depth > 0 else 5):
            case -4:
                return same(f"who({self.number(1, seen)})[Goods[note(a) % 2]] += {self.number(0)}")
            case -3:
                # Two long lists that begin alike must not grow into each other.
                lines = [f"{v} = list(long[-25:])", f"{w} = [a, b]", f"{v}.append(a)"]
                lines += [f"long = list({v})", f"{w} = {w} + [1]", f"{v} += [b]"]
                return same(*lines, "long.append(g)", f"note(sum({v}) - sum(long) * sum({w}))")
            case -2:
                word = rng.choice(["any", "all"])
                return same(f"note({word}([note({v}) % 2 for {v} in {self.items(1, seen)}]))")
            case -1:
                choice = self.choice(self.player(), 1, (*seen, v))
                return same("ys.append(3)", "note(1)", f"{v} = ys.pop(0)", f"note({choice})")
            case 10:
                order = f"order=[players[{w} % 3] for {w} in {self.items(1, seen)}[:2]]"
                how = [order, f"starting={self.player()}, laps=1", f"{order}, laps=2"]
                head = f"for {v} in turns({rng.choice(how)}, backwards={self.test(0, seen)}):"
                leave = same(f"if {self.test(0, seen)}:", f"    {self.leave}")
                return same(head) + under(same(f"note({v}.seat)") + leave + body(loop=True))
            case 0:
                return same(f"{rng.choice(NUMBERS)} = {self.number(2, seen, pure=False)}")
            case 1:
                return same(f"{rng.choice(LISTS)} = list({self.items(2, seen)})")
            case 2:
                name = rng.choice(["ys", "gs"])
                return same(f"{name} = {name}[-4:]", f"{name}.append({self.number(1, seen)})")
            case 3:
                return same(f"note({self.number(2, seen, pure=False)})")
            case 4:
                leave = rng.choice(["break", "continue"]) if loop else "a, b = b, a"
                return same(f"if {self.test(1, seen)}:", f"    {leave}")
            case 5 | 6:
                lines = same(f"if {self.test(2, seen)}:") + under(body())
                lines += same(f"elif {self.test(1, seen)}:") + under(body())
                return lines + same("else:") + under(body())
            case 7:
                head = f"for {w}, {v} in enumerate({self.items(1, seen)}[:3]):"
                return same(head) + under(body(v, w, loop=True))
            case 8:
                lines = same(f"{v} = 0", f"while {v} < 2:", f"    {v} += 1")
                return lines + under(body(v, loop=True))
            case 9:
                options, kept = self.choice("p" + v, 1, seen), f"list({self.items(1, seen)})"
                answers = f"[({kept}, {options}) for p{v} in players]"
                lines = [
                    (f"for p{v} in together():", f"for {w}, {v} in {answers}:"),
                    (f"    {w} = {kept}", "    pass"),
                    (f"    {v} = {options}", "    pass"),
                ]
                if rng.random() < 0.5:
                    lines[2] = f"    g = (g + {options}) % 50", f"    g = (g + {v}) % 50"
                    lines += under(same(f"{v} = g"))
                return lines + under(same(f"note({v} + sum({w}))") + body(v, loop=True))
        player, items, inner = self.player(), f"unique({self.items(1, seen)})", (*seen, v)
        kept, test = f"{self.items(1, inner)} + [{v}]", self.test(1, inner)
        offers = f"[({v}, {kept}) for {v} in {items} if {test}] + [(None, None)]"
        lines = [
            (f"with menu({player}):", f"{v}, {w} = choose({player}, {offers}, '')"),
            (f"    for {v} in {items}:", "pass"),
            (f"        {w} = {kept}", "pass"),
            (f'        if {test} and option("Use {{{v}}}"):', f"if {v} is not None:"),
        ]
        chosen = body(v, loop=False) + same(f"note(sum({w}))")
        lines += [(f"{' ' * 12}{ours}", f"    {python}") for ours, python in chosen]
        lines += [('    if option("Stop"):', "else:")]
        return lines + [(f"{' ' * 8}{ours}", f"    {python}") for ours, python in body()]

    def function(self, head, start, end):
        lines = [*start, *self.block(2), *self.block(1), *end]
        pairs = [line if isinstance(line, tuple) else (line, line) for line in lines]
        return [(head, head), *((f"    {ours}", f"    {python}") for ours, python in pairs)]

    def texts(self):
        lines = []
        ending = "note(a + b + g + sum(xs) + sum(ys) + sum(gs))"
        for name in ("f0", "f1"):
            start = ["global g, gs, long", "if d <= 0:", "    return a", "b = 2", "ys = list(xs)"]
            lines += self.function(f"def {name}(d, a, xs):", start, [f"return {ending} % 50"])
        self.leave = "break"
        start = ["global g, gs, long", "d, a, b = 3, 1, 2", "xs, ys = [3], [1, 4]", "f0(d, a, xs)"]
        lines += self.function("def play():", start, [ending])
        return tuple(HEAD + "\n".join(each) + "\n" for each in zip(*lines, strict=True))


class TooLong(Exception):
    pass


class Seat(int):
    def __init__(self, seat):
        self.seat, self.goods = seat, Counter()

    def __getitem__(self, name):
        return self.goods[name]

    def __setitem__(self, name, count):
        self.goods[name] = count


def python_trace(program, most):
    """Runs the Python twin. A choice takes an option by the trace and the number of options."""
    picks = []

    def choose(player, options, label):
        if len(picks) >= most:
            raise TooLong
        picks.append(len(options))
        return options[(names["trace"] + player) % len(options)]

    def turns(backwards, starting=None, laps=1, order=None):
        before, lap = names["current_player"], names["players"] if order is None else order
        lap = lap[::-1] if backwards else lap
        first = 0 if starting is None else lap.index(starting)
        try:
            for names["current_player"] in (lap[first:] + lap[:first]) * laps:
                yield names["current_player"]
        finally:
            names["current_player"] = before

    names = {
        "seats": lambda count: [Seat(seat) for seat in range(count)],
        "one_of": lambda *texts: texts,
        "shown": int,
        "unique": lambda items: [*dict.fromkeys(items)],
        "choose": choose,
        "turns": turns,
        "current_player": None,
    }
    exec(program, names)
    names["play"]()
    return names["trace"], picks
