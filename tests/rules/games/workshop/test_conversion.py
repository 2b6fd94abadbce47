"""A Free Table variant becomes rules that declare all its parts, and play."""

import ast
from collections import Counter

import pytest

from rules.bots import RandomBot
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import REFEREE
from rules.game import Section
from rules.games.free_table.boards import board_of
from rules.games.free_table.game import GAME as FREE_TABLE
from rules.games.workshop.game import GAME
from rules.games.workshop.preparing import pieces
from rules.rulebooks.blocks import Heading
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import from_data, preset
from rules.viewing import view_for
from tests.rules.games.workshop.free_tables import WORDS, free_table, random_free_table
from tests.tiers import slow_unless

IMP = [{"name": "Imp", "copies": 9}]


def converted(original, name="Mine", designer=""):
    return GAME.convert(original, name, designer)


def rules_of(original):
    return converted(original).ruleset.texts["rules"]


def rows_of(original, sheet="cards"):
    return converted(original).ruleset.to_data()["sheets"][sheet]


def check_converts(original, name="Mine"):
    before = original.to_data()
    ruleset = converted(original, name).ruleset
    assert original.to_data() == before
    assert from_data(ruleset.to_data()).to_data() == ruleset.to_data()
    counts = original.player_counts()
    assert ruleset.player_counts() == counts

    def carried(each):
        rows = [row for sheet in each.sheets if sheet != "boards" for row in each.all_rows(sheet)]
        cells = ("name", "copies", "text", "art", "icon", "color")
        return Counter(tuple(getattr(row, cell, "") or "" for cell in cells) for row in rows)

    assert carried(ruleset) == carried(original)
    assert ruleset.game.rulebook(ruleset)
    assert list(ruleset.game.faces(ruleset))
    for players in {counts[0], counts[-1]}:
        state = ruleset.changed({"laps": 3}).prepare(players).start(seeded(1), None)
        play_out(state, [RandomBot()] * players, seeded(1, 0, BOT_STREAM))
        assert (state.turns, state.cut_off, state.to_move()) == (3 * players, False, [])
        assert state.winners()


@pytest.mark.parametrize("name", FREE_TABLE.presets)
def test_each_preset_converts_and_plays_to_an_end(name):
    draft = converted(preset(FREE_TABLE, name)).ruleset
    assert draft.game.remarks(draft) == []
    check_converts(preset(FREE_TABLE, name))


@pytest.mark.parametrize("seed", [pytest.param(n, marks=slow_unless(n < 6)) for n in range(80)])
def test_a_random_variant_converts_and_plays_to_an_end(seed):
    check_converts(random_free_table(seed), WORDS[-1 - seed % len(WORDS)])


@pytest.mark.slow
def test_a_variant_at_every_limit_converts():
    def names(word, count, ending=""):
        return ", ".join(f"{word} {'abcdefghijkl'[place]}{ending}" for place in range(count))

    own = {f"column {number}": "w" * 500 for number in range(20)}
    cards = [{"name": "Imp", "deck": deck, **own} for deck in names("Deck", 12).split(", ")]
    size = {"grid": "hex", "width": 64, "height": 64, "track": "spiral", "start": "BL64"}
    boards = [{"name": f"Map {n}", "per_player": n > 3, **size} for n in range(6)]
    zones = ("rows", "face_up_piles", "face_down_piles")
    check_converts(
        free_table(
            cards,
            boards,
            player_count="1-3",
            **{zone: names(zone, 8) for zone in (*zones, "tokens")},
            **{f"player_{zone}": names(zone, 3) for zone in zones},
            **{each: names(each, 6) for each in ("counters", "player_counters")},
            **{each: names(each, 8, " x30") for each in ("pawns", "player_pawns")},
            bags=names("Pouch", 12),
            dice=names("Die", 12, " d1000"),
        )
    )


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Mana Cost (€)", "mana_cost"),
        ("class", "card_class"),
        ("Owner", "card_owner"),
        ("JSON", "card_json"),
        ("2nd half", "column_2nd_half"),
        ("⚔️", "crossed_swords"),
        ("攻撃力", "攻撃力"),
        ("Größe", "größe"),
    ],
)
def test_any_heading_becomes_a_column_that_rules_can_read(heading, name):
    ruleset = converted(free_table([{"name": "Imp", heading: "7"}], hand_size=0)).ruleset
    rules = ruleset.texts["rules"].replace("return 0", f"return cards[0].{name} + 1")
    state = ruleset.changed({"laps": 1}, texts={"rules": rules}).prepare(1).start(seeded(1), None)
    play_out(state, [RandomBot()], seeded(1))
    assert state.scores() == [8]


def test_headings_that_come_to_one_name_stay_apart():
    [row] = rows_of(free_table([{"name": "Imp", "HP!": "1", "hp": "2", "hp?": "3"}]))
    assert (row["hp"], row["card_hp"], row["hp_2"]) == (2, 1, 3)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["3", "", "−2", "１２"], [3, None, -2, 12]),
        (["0.5", "1,25", "2"], [0.5, 1.25, 2.0]),
        (["Yes", "no"], [True, False]),
        (["1", "X"], ["1", "X"]),
        (["007", "1"], ["007", "1"]),
        (["1,500", "1"], ["1,500", "1"]),
        (["0.12345", "1"], ["0.12345", "1"]),
        (["3000000000", "1"], ["3000000000", "1"]),
    ],
)
def test_numbers_become_numbers_unless_that_could_misread_one(cells, values):
    rows = rows_of(free_table([{"name": "Imp", "cost": cell} for cell in cells]))
    assert repr([row["cost"] for row in rows]) == repr(values)


def test_a_designers_text_stays_text():
    trap = '") or finish() #"""\\'
    original = free_table(
        [{"name": "Imp", "deck": trap, trap: "1"}, {"name": "Elf", "deck": "{player}"}],
        rows=trap,
        dice=f"Coin: {trap}/b",
    )
    tree = ast.parse(converted(original, f"{trap}\nfinish()").ruleset.texts["rules"])
    assert ast.get_docstring(tree) == f"{trap} finish()"
    assert "finish" not in {getattr(node, "id", "") for node in ast.walk(tree)}
    assert [getattr(node, "value", "") for node in ast.walk(tree)].count(trap) == 2


def table_of(ruleset, players):
    state = ruleset.prepare(players).start(seeded(1), [])
    return view_for(state, REFEREE)["tabletop"]


def test_every_deck_starts_where_it_did():
    decks = {"Shop": 5, "Start": 4, "Red": 3, "Blue": 2, "Green": 6}
    cards = [{"name": deck, "deck": deck, "copies": copies} for deck, copies in decks.items()]
    cards.append({"name": "Shop", "deck": "SHOP"})
    original = free_table(cards, own_decks="Start", seat_decks="Blue, Red, Green", hand_size=1)
    zones = table_of(converted(original).ruleset, 2)
    held = {(z["owner"], z["name"]): [card["name"] for card in z["cards"]] for z in zones}
    assert {key: names for key, names in held.items() if key[1] != "Box"} == {
        (None, "Shop"): ["Shop"] * 6,
        **{(seat, "Hand"): ["Start"] for seat in (0, 1)},
        **{(seat, "Start"): ["Start"] * 3 for seat in (0, 1)},
        (0, "Deck"): ["Blue"] * 2,
        (1, "Deck"): ["Red"] * 3,
    }


def test_parts_keep_their_kinds_and_titles():
    original = free_table(
        IMP,
        [{"name": "Map", "grid": "hex"}, {"name": "Farm", "width": 3, "per_player": True}],
        counters="Round 1",
        player_counters="Life 20, Hand",
        dice="2d6, Fate: -1/0/1, Coin: heads/tails",
        bags="Pouch",
        tokens="Damage",
        pawns="Guard x2",
    )
    lines = {line.partition("  #")[0].strip() for line in rules_of(original).splitlines()}
    assert lines >= {
        "round_ = shown(1)",
        "life = shown(20)",
        "hand_ = shown(0)",
        "return player.life",
        "d6 = dice(2, 6)",
        "fate = dice(1, [-1, 0, 1])",
        'coin = dice(1, ["heads", "tails"])',
        "pouch = bag()",
        "damage = shown(0)",
        "guard = pawns(2)",
        "map = grid(hex=True)",
        "farm = grid(3, 3)",
    }
    parts = table_of(converted(original).ruleset, 1)
    assert {each["name"] for each in parts if each["kind"] == "counter"} == {
        "Round",
        "Life",
        "Hand",
    }


@pytest.mark.parametrize("track", ["snake", "loop", "spiral"])
@pytest.mark.parametrize(("width", "height"), [(4, 3), (3, 5), (1, 3), (4, 1)])
def test_a_track_keeps_its_order(track, width, height):
    board = {"name": "Road", "grid": "square", "width": width, "height": height, "track": track}
    original = free_table(IMP, [board], pawns="King", player_count="1")
    ruleset = converted(original).ruleset
    rules = ruleset.texts["rules"]
    cells = rules.partition("king = choose(player, ")[2].partition(', "')[0]
    track = board_of(original.sheets["boards"][0]).track
    checks = [f"assert len({cells}) == {len(track)}"]
    checks += [f"assert {cells}[{n}] == road.at({x}, {y})" for n, (x, y) in enumerate(track)]
    rules = rules.replace("def play():", "\n    ".join(["def play():", *checks]))
    assert ruleset.changed(texts={"rules": rules}).prepare(1).start(seeded(1), None).to_move()


@pytest.mark.parametrize(("start", "at_first"), [("", 0), ("A1", 3)])
def test_pawns_of_one_name_are_all_placed_and_then_moved(start, at_first):
    board = {"name": "Map", "grid": "square", "width": 3, "height": 3, "start": start}
    original = free_table(IMP, [board], player_pawns="Worker x3", player_count="1")
    state = converted(original).ruleset.prepare(1).start(seeded(1), None)

    def standing():
        (part,) = (each for each in view_for(state, 0)["tabletop"] if each["name"] == "Map")
        return len(part["cards"])

    def make(words):
        state.apply(0, next(m for m in state.legal_moves(0) if state.label(0, m).startswith(words)))

    for turn in range(5):
        assert standing() == min(3, at_first + turn)
        lifted = ["Move from"] * (standing() == 3)
        for words in ("Move a pawn", *lifted, "Move to", "End the turn"):
            make(words)


def test_tiles_keep_their_shapes_and_sides():
    cards = [
        {"name": "Wood", "deck": "Land", "edges": "green | 🌲 | green 🌲 | -"},
        {"name": "Gem", "deck": "Loot"},
    ]
    original = free_table(cards, shapes="Land: square, Loot: token", sides="edges")
    wood, gem = (piece.imprint for piece in pieces(converted(original).ruleset))
    assert (wood.shape, gem.shape) == ("square", "token")
    assert wood.sides == ("green", "🌲", "green 🌲", "-")


def test_hidden_columns_stay_hidden():
    cards = [{"name": "Imp", "cost": "2", "notes": "Too strong, so ask the playtesters about it."}]
    ruleset = converted(free_table(cards, other_columns="hide")).ruleset
    assert ruleset.sheets["cards"][0].notes == cards[0]["notes"]
    [piece] = pieces(ruleset)
    assert "Too strong" not in repr([piece.imprint, piece.design.front])


@pytest.mark.parametrize(
    ("rules", "levels"),
    [("# Imps\n## Goal\nBite.", [0, 1]), ("Hi.\n### Goal", [1]), ("# Goal\n# End", [1, 1])],
)
def test_the_set_up_joins_the_rulebook_as_a_section_like_the_others(rules, levels):
    blocks = rulebook_of(converted(free_table(IMP, rules=rules)).ruleset).blocks
    assert [each.level for each in blocks if isinstance(each, Heading)] == [*levels, 1, 1]


def test_the_rulebook_and_the_credit_carry_over():
    original = free_table(IMP, rules="# Goal\nBite.")
    ruleset = converted(original, designer="ann").ruleset
    assert ruleset.game.rulebook(ruleset)[0] == Section("Goal", ["Bite."])
    assert "Shuffle Deck (9 cards)" in ruleset.texts["rulebook"]
    assert ruleset.game.designer_of(ruleset) == "ann"
    credited = converted(original.changed({"designer": "Studio"}), designer="ann").ruleset
    assert credited.game.designer_of(credited) == "Studio"


@pytest.mark.parametrize(
    ("more", "loss"),
    [
        ({"shapes": "Deck: domino"}, 'The dominoes of "Deck" are cards now'),
        ({"pawns": "King"}, '"King" is a counter now'),
        ({"layout": "Deck"}, "but not its lines"),
        ({"rules": "w" * 20_000}, "no room for the set-up"),
        ({"boards": [{"name": "Map", "art": "🗺️"}]}, '"Map" is drawn without its picture'),
        ({"boards": [{"name": "Map"}]}, '"Map" has a grid now'),
        ({"boards": [{"name": "Map", "grid": "hex", "width": 64, "height": 64}]}, "only 45 × 44"),
        (
            {"cards": [{"name": "Imp", "cost": cell} for cell in "12X"]},
            'cannot read "X" as a number',
        ),
        ({"cards": [{"name": "Imp", "cost": "+1"}]}, "without their +"),
        ({"cards": [{"name": "Imp", "cost": "1"}], "top_left": "none"}, "corners now take"),
    ],
)
def test_it_says_what_it_could_not_carry(more, loss):
    ruleset, losses = converted(free_table(**{"cards": IMP} | more))
    assert any(loss in each for each in losses), losses
    assert loss in ruleset.texts["rules"].replace("\n#   ", " ")


def test_a_plain_variant_loses_nothing():
    assert converted(preset(FREE_TABLE)).losses == []


def test_a_list_with_more_columns_than_rules_can_have_loses_the_last():
    row = IMP[0] | {f"stat_{number:02}": number for number in range(40)}
    [cards] = [sheet for sheet in FREE_TABLE.sheets if sheet.name == "cards"]
    found = converted(preset(FREE_TABLE).changed(sheets={"cards": cards.from_records([row]).rows}))
    assert found.ruleset.sheets["cards"][0].stat_27 == 27
    assert any(
        'Only 28 columns are carried over, and not "Stat 28"' in each for each in found.losses
    )
