"""What players are told of templated cards, in all three kinds of game."""

import json
import pickle
import re

import pytest
from PIL import Image

from rules.bots import bot_named
from rules.bots.lessons import Lesson
from rules.carrying import carrying_notices
from rules.checks import check_game
from rules.drawing.art import PICTURE_FILES, each_shape
from rules.drawing.faces import Picture
from rules.drawing.printed import illustrated_faces, undrawable
from rules.drawing.templates.renaming import renamed_templates
from rules.drawing.templates.showing import sides_of
from rules.drawing.templates.text import read_templates
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import REFEREE, SPECTATOR
from rules.games.free_table.game import GAME as FREE_TABLE
from rules.games.workshop.game import GAME as WORKSHOP
from rules.loading.registry import failures, game_named, games
from rules.rulesets import from_data, preset
from rules.sheets.columns import Column, read_columns, write_columns
from rules.viewing import bot_move, events_for, position_for
from tests.rules.games.workshop.written import written
from tests.rules.own_games.conftest import command, folder, starter  # noqa: F401 (fixtures)
from tests.rules.own_games.folders import rewrite

NAMES = ["Ann", "Ben"]
ROWS = [
    {"name": name, "points": points, "kind": kind, "text": "Gain <b>{points}</b>.", "copies": 3}
    | {"memo": f"SECRET {name}", "deck": deck}
    for name, points, kind, deck in [
        ("Otter", 1, "Beast", "River"),
        ("Willow", 2, "Tree", "River"),
        ("Badger", 3, "Beast", "River"),
        ("Gorse", 4, "Tree", "Heath"),
        ("Adder", 5, "Beast", "Heath"),
    ]
]
COLUMNS = write_columns(
    {
        "cards": [
            Column("name", "Title", "name"),
            Column("points", "Fame", "number"),
            Column("text", "Rule", "text"),
            Column("kind", "Kind", "label"),
            Column("memo", "Memo", "note"),
        ]
    }
)
FRONT = """
[fronts.Card]
look = "classic"
title = "name"
corners = ["points"]
subtitle = ["kind"]
text = ["text", "memo"]
"""
BY_KIND = FRONT + '[backs.Back]\nboxes = [{ kind = "text", shows = "A {kind}" }]'
ALL_ALIKE = FRONT + '[backs.Back]\nboxes = [{ kind = "shape", fill = "navy" }]'
RULES = """
    players = seats(2)
    class Card:
        points: int
        kind: str
        memo: str
    deck = pile(cards)
    class Player:
        hand = hand()
        kept = row()
        fame = shown(0)
    def play():
        deck.shuffle()
        for player in players:
            deck.deal(player.hand, 4)
        for player in turns():
            card = choose(player, player.hand, "Keep {}")
            card.move_to(player.kept)
            player.fame += card.points
            if len(deck) == 0:
                finish()
            deck.deal(player.hand, 1)
    def score(player):
        return player.fame
"""


def with_rows(ruleset, rows=ROWS):
    [sheet] = [each for each in ruleset.game.sheets if each.name == "cards"]
    return ruleset.changed(sheets={"cards": sheet.from_records(rows).rows})


@pytest.fixture(params=["free table", "workshop", "python"])
def plain(request):
    if request.param == "free table":
        return with_rows(preset(FREE_TABLE))
    if request.param == "workshop":
        return with_rows(written(RULES, cards="name,points\nA,1"))
    game = request.getfixturevalue("starter") / "game.py"
    rewrite(game, "    kind: str", '    memo: str = ""\n    kind: str')
    return with_rows(preset(game_named("sea-loot")))


def dress(ruleset, templates, **settings):
    return ruleset.changed(settings, texts={"templates": templates, "columns": COLUMNS})


def dealt(ruleset, seed=1):
    return ruleset.prepare(2).start(seeded(seed), [])


def cards_in(state, viewer):
    return [card for part in state.view(viewer)["tabletop"] for card in part.get("cards", ())]


def played(ruleset, seed=1, moves=8):
    """Yields the states of a game of bots, which deal the hidden cards anew for each move."""
    state, rng = dealt(ruleset, seed), seeded(seed, 0, BOT_STREAM)
    for _ in range(moves):
        yield state
        if not state.to_move():
            return
        seat = state.to_move()[0]
        if ruleset.game.has_bots:
            state.apply(seat, bot_move(bot_named("mcts:5"), state, seat, rng))
        else:
            state.apply(seat, state.random_move(seat, rng))


def test_a_card_has_its_size_and_the_words_that_it_prints(plain):
    state = dealt(dress(plain, FRONT, card_size="tarot"))
    card = next(each for each in cards_in(state, 0) if "face" in each)
    row = next(each for each in ROWS if each["name"] == card["name"])
    points = str(row["points"])
    assert card["lines"] == [f"Fame: {points}", f"Gain {points}.", f"Kind: {row['kind']}"]
    assert card["figures"] == [{"label": "Fame", "value": points}]
    assert {tuple(each["size"]) for each in cards_in(state, 0)} == {(69.8, 120.6)}


@pytest.mark.parametrize("templates", ["", FRONT], ids=["plain", "templated"])
def test_private_notes_reach_no_player(plain, templates):
    assert "SECRET" in json.dumps(dealt(plain).view(REFEREE))
    ruleset = dress(plain, templates)
    told = [list(illustrated_faces(ruleset)), ruleset.game.rulebook(ruleset)]
    for state in played(ruleset):
        told += [position_for(state, viewer, NAMES) for viewer in (0, 1, REFEREE)]
    assert not re.search("(?i)secret |memo", repr([told, events_for(state.events, REFEREE, NAMES)]))


@pytest.mark.parametrize("deck", ["River", "Pond"], ids=["among others", "alone"])
def test_only_a_back_that_is_worth_reading_is_read_out(deck):
    rule = "Bog Toad: hop to any free pad on your turn."
    rows = [*ROWS, {"name": "Tadpole", "deck": deck, "memo": "", "back": rule}]
    backs = """
[backs.Own]
when = "back"
look = "classic"
text = ["back"]
[backs.Usual]
boxes = [{ kind = "text", shows = "Pond Life: {deck}" }]
"""
    ruleset = with_rows(preset(FREE_TABLE), rows).changed(texts={"templates": FRONT + backs})
    read = {key: each.down.get("reverse") for key, each in sides_of(ruleset).items()}
    assert {key: words for key, words in read.items() if words} == {"cards/Tadpole": [rule]}
    fronts = [each.front({"lines": []}) for each in sides_of(ruleset).values()]
    assert [each["reverse"] for each in fronts if "reverse" in each] == [[rule]]


def test_a_back_tells_what_its_picture_does_and_no_more(plain):
    by_kind = dress(plain, BY_KIND)
    state, faces = dealt(by_kind), {face.key: face for face in illustrated_faces(by_kind)}
    kinds = {row["name"]: row["kind"] for row in ROWS}
    hands = [[p for p in state.view(v)["tabletop"] if p["kind"] == "hand"][1] for v in (1, 0)]
    held, hidden = (hand["cards"] for hand in hands)
    assert sorted(c["reverse"] for c in hidden) == sorted([f"A {kinds[c['name']]}"] for c in held)
    assert {card["back"] for card in hidden} == {faces[card["face"]].back for card in held}
    backs = {face.back for face in faces.values() if face.key.startswith("cards/")}
    assert len(backs) == 2
    assert not re.search("River|Heath|Beast|Tree", repr(backs))
    unseen = cards_in(dealt(dress(plain, ALL_ALIKE)), SPECTATOR)
    assert len({json.dumps(card) for card in unseen}) == 1


@pytest.mark.parametrize("templates", [BY_KIND, ALL_ALIKE], ids=["own backs", "one back"])
def test_a_redeal_keeps_the_backs_and_nothing_else(plain, templates):
    ruleset, decks = dress(plain, templates), {row["name"]: row["deck"] for row in ROWS}
    for state in played(ruleset):
        assert all(state.redeal(0, seeded(n)).view(0) == state.view(0) for n in range(3))
    state, found = dealt(ruleset), set()
    for seed in range(12):
        [*_, hand] = [
            p for p in state.redeal(0, seeded(seed)).view(1)["tabletop"] if p["kind"] == "hand"
        ]
        found.add(tuple(sorted(decks[card["name"]] for card in hand["cards"])))
    # Free Table deals from one deck. In the others the decks are mixed, and no back tells them.
    assert (len(found) > 1) == plain.game.has_bots


def test_templates_change_no_game_and_no_training(plain):
    dressed = dress(plain, FRONT, card_size="hex")
    if plain.game.has_bots:
        games_of = [[state.digest() for state in played(each)] for each in (plain, dressed)]
        assert games_of[0] == games_of[1]
    assert dealt(plain).digest() == dealt(dress(plain, BY_KIND)).digest()
    keys = [Lesson(each, 2).key for each in (plain, dressed, dress(plain, BY_KIND))]
    assert keys[0] == keys[1] != keys[2]
    assert pickle.loads(pickle.dumps(dressed)).to_data() == dressed.to_data()


@pytest.mark.slow
@pytest.mark.parametrize("plain", ["workshop", "python"], indirect=True)
@pytest.mark.parametrize("templates", [BY_KIND, ALL_ALIKE], ids=["own backs", "one back"])
def test_checkgame_finds_no_fault(plain, templates):
    rulesets = {"standard": dress(plain, templates)}
    checks = ["redeal", "views", "log", "print", "settings"]
    results = check_game(plain.game, rulesets=rulesets, checks=checks, effort=0.05)
    assert [each for each in results if each.failure] == []
    assert plain.game.excesses(rulesets["standard"]) == []


def looks(ruleset):
    faces = (face for face in illustrated_faces(ruleset) if not face.key.startswith("tokens"))
    return [(face.size, face.shapes) for face in faces]


def test_written_rules_keep_a_free_tables_cards():
    rows = [row | {"class": row["kind"], "reverse": f"Hint {row['points']}"} for row in ROWS]
    rows[0] = rows[0] | {"text": "Any {class}."}
    more = [Column("class", "Guild", "label"), Column("reverse", "Reverse", "back")]
    columns = write_columns({"cards": [*read_columns(COLUMNS)["cards"], *more]})
    templates = FRONT + (
        'boxes = [{ kind = "text", shows = "{class}", when = "class = Beast and points > 1" }]\n'
        '[backs.Back]\nlook = "classic"\ntext = ["reverse"]'
    )
    texts = {"templates": templates, "columns": columns, "files": f"format = 1\na.png#{'a' * 32}"}
    free = with_rows(preset(FREE_TABLE), rows).changed({"card_size": "mini"}, texts=texts)
    ruleset = WORKSHOP.convert(free, "Mine", "").ruleset
    assert looks(ruleset) == looks(free)
    assert "{card_class}" in ruleset.texts["templates"]
    assert 'unprinted = ["memo"]' in ruleset.texts["rules"]
    assert ruleset.texts["files"] == texts["files"]


def test_templates_follow_a_renamed_column_and_tell_of_a_dropped_one():
    old = dress(with_rows(written(RULES, cards="name,points\nA,1")), BY_KIND)
    rules = old.texts["rules"]
    for was, now in (("points", "worth"), ("kind", "genus")):
        new = old.changed(texts={"rules": rules.replace(was, now)})
        assert not re.search(rf'{was}["}}]', repr([new.texts, new.sheets]))
        assert looks(new)[0] == looks(old)[0] or was == "kind"
        assert len(carrying_notices(old, new)) == 1
    assert read_columns(new.texts["columns"])["cards"][3] == Column("genus", "Genus", "label")
    new = old.changed(texts={"rules": rules.replace("    kind: str\n", "")})
    assert "kind" not in new.texts["columns"]
    assert "templates still name the column kind" in carrying_notices(old, new)[-1]


def test_renaming_leaves_other_words_and_comments_alone():
    text = '# Mine\n[fronts.A]\nwhen = \'no "Hit Points" or kind = "and so"\'\ntitle = "kind"'
    assert renamed_templates(text, {"cost": "price", "kind": "kind"}) == text
    front = read_templates(renamed_templates(text, {"hit_points": "hp"})).fronts["A"]
    assert (front.when, front.title) == ('no hp or kind = "and so"', "kind")


def test_a_label_that_spells_a_renamed_column_follows_it():
    box = '{{ kind = "number", shows = "{{max_wit}}", label = "{}" }}'.format
    text = f"# Mine\n[fronts.A]\nboxes = [{box('Max Wit')}, {box('Brains')}]"
    renamed = renamed_templates(text, {"max_wit": "guile"})
    assert [each.label for each in read_templates(renamed).fronts["A"].boxes] == ["Guile", "Brains"]
    assert renamed.startswith("# Mine\n")
    assert "Max Wit" in renamed_templates(text, {"max_wit": "guile"}, relabels=False)


def test_a_python_game_ships_templates_and_pictures(starter):  # noqa: F811
    (starter / "art").mkdir()
    Image.new("RGB", (4, 4), "teal").save(starter / "art" / "frame.png")
    boxes = 'boxes = [{ kind = "picture", shows = "frame.png" }]'
    (starter / "templates.toml").write_text(f'[fronts.Card]\nsize = "square"\n{boxes}')
    ruleset = preset(game_named("sea-loot"))
    face = next(illustrated_faces(ruleset))
    [picture] = [shape for shape in each_shape(face.shapes) if isinstance(shape, Picture)]
    assert (face.size, PICTURE_FILES[picture.art[1:]].name) == ((750, 750), "frame.png")
    emptied = from_data(ruleset.changed(texts={"templates": ""}).to_data())
    assert next(illustrated_faces(emptied)).size == (750, 1050)


def test_a_mistake_in_a_python_games_templates_is_named(starter):  # noqa: F811
    (starter / "templates.toml").write_text('[fronts.Card]\nlook = "clasic"')
    assert "sea-loot" not in games()
    assert re.search("templates.toml.*line 2.*classic", failures["sea-loot"])


def test_cards_that_share_a_cell_keep_their_own_numbers_and_faults():
    rows = [row | {"text": "Gain {points}.", "kind": "{nothing}"} for row in ROWS]
    ruleset = dress(with_rows(preset(FREE_TABLE), rows), FRONT)
    faces = {face.title: repr(face.shapes) for face in illustrated_faces(ruleset)}
    assert all(f"Gain {row['points']}." in faces[row["name"]] for row in ROWS)
    assert any('On "Otter" and 4 more, "{nothing}"' in each for each in undrawable(ruleset))
