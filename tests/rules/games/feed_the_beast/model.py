"""The legal moves, found slowly from the referee's view and the beasts' and victims' names.

A move is the sorted names of its pieces. Buttons, which have none, are left out.
"""

from collections import Counter
from itertools import combinations_with_replacement, permutations


class Position:
    def __init__(self, state, view, settings):
        self.state, self.view, self.settings, self.seat = state, view, settings, state.seat
        self.beast, self.own = view["beast"], view["players"][state.seat]
        self.foods = range(len(view["foods"]))
        self.tier = [food["tier"] for food in view["foods"]]
        self.hand, self.fed = self.own["hand"], self.beast["fed"]
        self.held = [food for food in self.foods if self.hand[food]]
        self.stocked = [food for food in self.foods if view["foods"][food]["supply"]]
        self.others = [seat for seat in range(state.players) if seat != state.seat]
        self.victims = [victim["name"] for victim in self.own["victims"]]
        self.name, self.mood = settings.beast, (settings.beast, self.beast["state"])

    def mine(self, food):
        return f"hand-{self.seat}-{food}"

    def theirs(self):
        for seat in self.others:
            player = self.view["players"][seat]
            if player["secret"]:
                yield from [(f"hand-{seat}-secret", None)] * bool(player["size"])
            else:
                yield from ((f"hand-{seat}-{f}", f) for f in self.foods if player["hand"][f])

    def named_barred(self, food):
        return any(player.bans >> food & 1 for player in self.state.seats)

    def barred(self, food):
        return self.named_barred(food) or {
            ("nessie", "moon"): self.fed[food] > 0,
            ("bigfoot", "moon"): food == self.beast["last_food"],
            ("werewolf", "sun"): self.tier[food] > 1,
            ("werewolf", "moon"): self.tier[food] == 1,
            ("kraken", "moon"): self.view["foods"][food]["name"] == "fish",
        }.get(self.mood, False)

    def playable(self):
        return [food for food in self.held if not self.barred(food)]

    def pays(self, token, food):
        wild = (
            self.settings.wildcards
            and self.name != "demon"
            and "troll" not in self.victims
            and not self.state.seats[self.seat].cursed
            and (self.name != "griffin" or self.fed[token])
        )
        return token == food or (wild and self.tier[token] > self.tier[food])

    def recipes(self):
        for menu in self.view["menus"]:
            only = {("demon", "sun"): slice(1), ("demon", "moon"): slice(-1, None)}
            yield from menu["recipes"][only.get(self.mood, slice(None))]
        yield self.beast["recipe"]
        yield from (victim["recipe"] for victim in self.own["victims"] if victim["recipe"])

    def payments(self, recipe):
        right = [
            food
            for food in self.playable()
            if self.name != "basilisk" or not 0 < self.fed[food] == max(self.fed)
        ]
        ways = [(cost, ()) for cost in recipe["costs"]]
        if "teddy" in self.victims and not self.own["bundle_spent"]:
            ways += [
                (cost[:at] + cost[at + 1 :], (food,) * 3)
                for cost in recipe["costs"]
                for at in range(len(cost))
                for food in right
            ]
        for cost, bundle in ways:
            for tokens in combinations_with_replacement(right, len(cost)):
                held = all(self.hand[f] >= n for f, n in Counter(tokens + bundle).items())
                if held and any(all(map(self.pays, order, cost)) for order in permutations(tokens)):
                    yield [f"recipe-{recipe['slot']}", *map(self.mine, tokens + bundle)]

    def feeding(self):
        wishes = [
            self.own["ordered"],
            self.beast["last_food"] if self.mood == ("bigfoot", "sun") else None,
        ]
        due = [self.mine(food) for food in wishes if food in self.playable()][:1]
        right = [move for recipe in self.recipes() for move in self.payments(recipe)]
        right = [move for move in right if set(due) <= set(move)]
        if right and self.settings.wrong_food == "when_stuck":
            return right
        return right + ([due] if due else self.each(self.playable()))

    def each(self, foods):
        return [[self.mine(food)] for food in foods]

    def swaps(self, allowed):
        return [
            [self.mine(own), f"supply-{new}"]
            for own in self.held
            for new in self.stocked
            if own != new and allowed(self.tier[own], self.tier[new])
        ]

    def trades(self):
        others = [*self.theirs(), *((f"fed-{f}", f) for f in self.foods if self.fed[f])]
        found = [[self.mine(own), piece] for own in self.held for piece, f in others if f != own]
        return found + self.swaps(lambda old, new: old == new)

    def rewarded(self):
        paid = [move for each in self.recipes() for move in self.payments(each) if len(move) == 2]
        return paid + [m for m in self.each(self.playable()) if all(m[0] != p[1] for p in paid)]

    def moves(self):
        """None for a choice that leaves nothing to work out, such as that of a menu."""
        counts = [self.hand[food] for food in self.held] or [0]
        playable = self.playable()
        finder = {
            "Feeding": self.feeding,
            "Upgrade": lambda: self.swaps(lambda old, new: new == old + 1),
            "Downgrade": lambda: self.swaps(lambda old, new: new == old - 1),
            "Regrade": lambda: self.swaps(lambda old, new: abs(new - old) == 1),
            "Raise": lambda: self.swaps(lambda old, new: old < new == 3),
            "Swap": lambda: self.swaps(lambda old, new: new == old),
            "Trade": self.trades,
            "Take": lambda: [[piece] for piece, _ in self.theirs()],
            "Discard": lambda: self.each(self.held),
            "GainAny": lambda: [[f"supply-{food}"] for food in self.stocked],
            "FeedMore": lambda: self.each(playable),
            "FeedFed": lambda: self.each(f for f in playable if self.fed[f]),
            "FeedUnfed": lambda: self.each(f for f in playable if not self.fed[f]),
            "FeedExtreme": lambda: self.each(
                f for f in playable if self.hand[f] in (min(counts), max(counts))
            ),
            "FeedFreely": lambda: self.each(f for f in self.held if not self.named_barred(f)),
            "FeedRewarded": self.rewarded,
            "PayBeast": lambda: list(self.payments(self.beast["recipe"])),
        }.get(type(self.state.question).__name__)
        return finder and {tuple(sorted(move)) for move in finder()}
