"""Valid variants that ask the most of each game, by what they strain."""

from itertools import combinations, cycle, islice

from rules.loading.registry import game_named
from rules.rulesets import preset, sheet_named


def variant(slug, sheets=None, **settings):
    game = game_named(slug)
    rows = {
        name: sheet_named(game, name).from_records(records).rows
        for name, records in (sheets or {}).items()
    }
    return preset(game).changed(settings, rows)


# Feed the Beast

LOW, HIGH = [f"low{n}" for n in range(10)], [f"high{n}" for n in range(8)]
FOODS = [
    *({"name": name, "tier": 1, "copies": 100} for name in LOW),
    *({"name": name, "tier": 2 + n % 2, "copies": 100} for n, name in enumerate(HIGH)),
]


def ways_to_pay(victims=0, recipes=4):
    """A hand full of every wildcard, a bundle, and the longest recipes in every place."""
    costs = cycle("+".join(foods) for foods in islice(combinations(LOW, 4), 0, None, 13))

    def recipe():
        return " or ".join(islice(costs, 4))

    gains = [f"gain 9 {name}" for name in HIGH]
    beast = {
        "name": "glutton",
        "rule": f"bundle 2; on_start: {' and '.join(gains[:4])}; on_start: second_menu",
        "sun": f"on_start: {' and '.join(gains[4:])}",
        "recipe": recipe(),
        "reward": "feed_rewarded 20",
    }
    if victims:
        beast["rule"] += "; on_start: reset"
    sheets = {
        "foods": FOODS,
        "beasts": [beast],
        "menus": [
            {"name": f"M{n}", **{f"recipe_{place}": recipe() for place in range(1, recipes + 1)}}
            for n in range(12)
        ],
        "victims": [
            {"name": f"V{n}", "power": "on_freed: reset and second_menu", "recipe": recipe()}
            for n in range(victims or 1)
        ],
    }
    settings = {"beast": "glutton", "hand_size": 50, "market_size": 0, "victims": victims > 0}
    return variant("feed-the-beast", sheets, **settings)


def endless_skips():
    skips = " and ".join(["everyone skip 20"] * 5)
    beast = {
        "name": "sloth",
        "rule": f"on_start: flip; on_flip: {skips} and flip",
    }
    return variant("feed-the-beast", {"beasts": [beast]}, beast="sloth", turn_limit=10_000)


# Finger Food


def clashing_types(clashes):
    """Each of 60 common types excludes so many of the 60 rare ones."""
    rare = ",".join(map(str, range(60, 60 + clashes)))
    common = {"excludes": rare, "weight": 100}
    rows = [
        {"name": f"{n}", "kind": "ingredient", "effect": "per_held", "weight": 1}
        | (common if n < 60 else {})
        for n in range(120)
    ]
    return variant("finger-food", {"squares": rows}, columns=12, rows=10, ingredient_types=[20, 20])


def rare_boards():
    return variant("finger-food", money=True, money_share=4)


# Theme Parque

_LONG_GAME = {"hand_size": 10, "market_size": 1, "placements": 5, "pawns": 10}


def full_park(*kinds):
    """300 dominoes of these kinds, each (left, right) or (left, its open sides, right)."""
    items = [
        {
            "name": "Ride",
            "kind": "attraction",
            "value": 1,
            "effect": "decorated_queue",
            "amount": 1,
        },
        {"name": "Stall", "kind": "stall", "value": 1, "effect": "per_stall_on_path"},
        {
            "name": "Booth",
            "kind": "stall",
            "value": 1,
            "effect": "share_of_attraction",
            "amount": 1,
        },
        {"name": "Dozer", "kind": "decoration", "effect": "bulldozer"},
        {"name": "Office", "kind": "decoration", "effect": "keeps_clear"},
        {"name": "Lamp", "kind": "decoration", "effect": "multiplies_queue", "amount": 2},
    ]
    dominoes = [
        {"name": f"D{n}", "left": kind[0], "left_open": kind[1:-1], "right": kind[-1], "copies": 25}
        for n, kind in zip(range(12), cycle(kinds))
    ]
    sheets = {"items": items, "dominoes": dominoes}
    return variant("theme-parque", sheets, ending="all_pawns", **_LONG_GAME)


# Vines


def thicket(shapes=60, reach=1.0, **settings):
    """300 tiles of three long, thin stems, each of its own shape, that turn degree by degree."""

    def trident(n):
        wide, high = (1.2 - n / 200) * reach, 1.95 * reach
        side = [0, 0.4 * reach, 0.5 * wide, 0.7 * reach, wide, 1.3 * reach]
        mirrored = [number * (-1) ** (place % 2 == 0) for place, number in enumerate(side)]
        return [round(each, 4) for each in (*mirrored, 0, high / 3, 0, high / 1.5, 0, high, *side)]

    tiles = [
        {"name": f"T{n}", "group": "branch", "stems": trident(n), "objects": ["bud"] * 6}
        for n in range(shapes)
    ]
    odds = {f"{group}_chance": [0] for group in ("plain", "separator", "finisher", "special")}
    sizes = {"deal_size": 6, "deals": 50, "angle_step": 1, "stem_width": 0.1, "thresholds": []}
    bare = {"throw_a_bone": False, "reward_kinds": ["tiles"], "suns": 20, "sun_lifetime": 1}
    return variant("vines", {"tiles": tiles}, dealer="chance", **(odds | sizes | bare | settings))


# Shape Duel


def tall_stacks(count):
    numbers = {"edges": 3, "symmetry": 1.5, "age": 5, "reciprocal": 2.5, "bonus": ["attack"]}
    rows = [{"name": "Twin", "copies": 10, **numbers}] * count
    return variant("shape-duel", {"characters": rows}, stack_size=100)
