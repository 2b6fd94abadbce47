"""Seeded Free Table variants, whose every name is a trap for a program that writes rules."""

import random
from contextlib import suppress

from rules.games.free_table.game import GAME as FREE_TABLE
from rules.games.free_table.settings import BOARDS, CARDS
from rules.problems import Refused
from rules.rulesets import preset

_PLAIN = """
    class if None True lambda hand deck box me this play score players cards tiles card
    player round len menu option pile int Card Player zone owner next out x cell shape
    copy json model_config Config on_play sides unprinted draw laps turn_limit may_draw
    current_round seat_decks Side step turns _ __class__ 7 2nd % ⚔ ⚔️ 🔥 ❤️❤️ ² ½ ﬁre ℌ
"""
WORDS = [
    *_PLAIN.split(),
    *("Mana Cost", "mana-cost", "Mana (€)", "HP", "hp!", "Größe", "İl", "ΟΔΟΣ", "攻撃力", "คะแนน"),
    *(
        "حمله",
        "می\u200cخواهم",
        "שלום\u200f",
        "हिन्दी",
        "a\u3000b",
        "a\u2028b",
        "\u0338x",
        "Ｆｕｌｌ",
    ),
    *('"""', '") or finish() #', "back\\", "{player}", "{", "it's", "# no", "“curly”", "=1+1"),
    "A name that has thirty letters",
]
CELLS = [
    ["1", "2", "-3", "10"],
    ["0.5", "2", "1,25"],
    ["+1", "３", "−2"],
    ["1", "2", "3", "X"],
    ["007", "1,500", "99999999999", "0.12345", "1e3"],
    ["yes", "No", "TRUE"],
    ["Long prose. " * 40, "Two\nlines", *WORDS],
]
SIDES = ["blue", "green 🌲", "green", "🌲", "-", "3", "Blue", "[x]", 'a"b']
SIDE_COUNTS = {"square": 4, "hex": 6, "domino": 2}


def free_table(cards, boards=(), **settings):
    """Returns a variant of these rows, with no part but those that the settings name."""
    sheets = {
        "cards": CARDS.from_records(list(cards)).all_rows,
        "boards": BOARDS.from_records(list(boards)).all_rows,
    }
    bare = dict.fromkeys(("face_up_piles", "rows", "dice", "player_rows", "player_counters"), "")
    return preset(FREE_TABLE).changed(bare | settings, sheets)


def _cards(rng, shapes):
    columns = {heading: rng.choice(CELLS) for heading in rng.sample(WORDS, rng.randint(0, 8))}
    sides = rng.sample(SIDES, 3)
    for deck, shape in shapes.items():
        for number in range(rng.randint(1, 4)):
            row = {name: rng.choice(cells) for name, cells in columns.items() if rng.random() < 0.8}
            row |= {"name": rng.choice(WORDS), "deck": deck}
            row["copies"] = rng.choice([0, 1, 3] if number else [1, 5])
            if count := SIDE_COUNTS.get(shape):
                row["edging"] = " | ".join(rng.choices(sides, k=count))
            yield row


def _board(rng, name):
    row = {"name": name, "grid": rng.choice(["square", "hex", "none"])}
    row["per_player"] = rng.random() < 0.3
    if rng.random() < 0.7:
        most = 31 if row["grid"] == "none" else rng.choice([3, 9, 64])
        row |= {"width": rng.randint(1, most), "height": rng.randint(1, most)}
        row |= {"start": rng.choice(["", "A1"]), "spaces": rng.choice(["", "A1: {laps} #"])}
        if row["grid"] != "none":
            row["track"] = rng.choice(["none", "snake", "loop", "spiral"])
    return row


def _attempt(rng):
    def some(most, *endings):
        words = rng.sample(WORDS, rng.randint(0, most))
        return ", ".join(word + rng.choice(endings or [""]) for word in words)

    decks = rng.sample(WORDS, rng.randint(1, 5))
    shapes = {deck: rng.choice(["card", "card", "token", *SIDE_COUNTS]) for deck in decks}
    dealt = rng.sample(decks, rng.randint(0, len(decks)))
    split = rng.randint(0, len(dealt))
    settings = {
        "hand_size": rng.choice([0, 2, 30]),
        "shapes": ", ".join(f"{deck}: {shape}" for deck, shape in shapes.items()),
        "sides": "edging" * any(shape in SIDE_COUNTS for shape in shapes.values()),
        "own_decks": ", ".join(dealt[:split]),
        "seat_decks": ", ".join(dealt[split:]),
        "bags": ", ".join([*rng.sample(decks, rng.randint(0, 1)), *["Pouch"] * rng.randint(0, 1)]),
        "dice": some(3, " d8", " 2d6", ': a"/{b}/\\', ": -1/0/1"),
        "other_columns": rng.choice(["print", "hide"]),
        "layout": some(4),
        **{name: some(3, "", " x2", " x30") for name in ("pawns", "player_pawns")},
        **{name: some(4, "", " 3", " -9999") for name in ("counters", "player_counters")},
        **{name: some(3) for name in ("tokens", "rows", "face_up_piles", "face_down_piles")},
        **{f"player_{name}": some(3) for name in ("rows", "face_up_piles", "face_down_piles")},
    }
    boards = [_board(rng, name) for name in rng.sample(WORDS, rng.randint(0, 3))]
    return free_table(_cards(rng, shapes), boards, **settings)


def random_free_table(seed):
    rng = random.Random(seed)
    for _ in range(200):
        with suppress(Refused):
            return _attempt(rng)
    raise AssertionError("Free Table refuses all of them.")
