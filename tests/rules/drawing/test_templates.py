import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.drawing.faces import MARGIN, Icon, Turned
from rules.drawing.printed import undrawable
from rules.drawing.sizes import SIZES, size_named
from rules.drawing.templates.colors import painted
from rules.drawing.templates.conditions import holds
from rules.drawing.templates.dressing import Dresser, dressed, spelt_out
from rules.drawing.templates.guessing import guessed
from rules.drawing.templates.looks import LOOKS, boxes_of
from rules.drawing.templates.model import Template, Templates
from rules.drawing.templates.text import checked_templates, read_templates, write_templates
from rules.problems import Refused
from rules.versions.merging import merged
from tests.rules.drawing.decks import faces_of, one_template, with_list, written

LIST = """\
name,cost,type,text,icon,wit,grit,rare,flavor,back,notes
Otter,2,Folk,Dive {wit} deep.,🦦,5,1,x,Sleek.,,Secret
Fog,0,Sky,Hide.,,,,,,Clears up,
Reed,1,Sky,,🌾,,,,,Clears up,
Mud,3,Folk,,,,,,,,
"""


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("format = 2", 0, "format 1"),
        ('[fronts.A]\nlook = "clasic"', 2, 'Did you mean "classic"'),
        ("[fronts.A]\nlook = “clean”", 2, "plain quotation marks"),
        ('[fronts.A]\n[fronts.B]\nsize = "tarrot"', 3, '"tarot"'),
        ('[fronts.A]\nsize = "5x5"', 2, "10 and 1,000"),
        ('[fronts.A]\nwhen = "cost >"', 2, "no condition"),
        (one_template('kind = "shape"', 'kind = "text", colour = "red"'), 4, '"color"'),
        (
            one_template('kind = "shape"', 'kind = "shape", fill = "rde"', 'kind = "text"'),
            4,
            '"red"',
        ),
        (one_template('kind = "text", width = nan'), 3, "not a number"),
        (one_template(*['kind = "text", width = 1'] * 81), 2, "limit of 80"),
        (one_template(*['kind = "shape"'] * 21), 2, "20 times"),
        ("a" + ".a" * 20_000 + " = 1", 1, "too many dots"),
        ("a = " + "[" * 20_000, 0, "nested too deeply"),
    ],
    ids=range(13),
)
def test_a_mistake_is_refused_with_its_line(text, line, words):
    with pytest.raises(Refused) as refusal:
        read_templates(text)
    [problem] = refusal.value.problems
    assert (problem.text, problem.line, words in problem.message) == ("templates", line, True)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=20), st.text(max_size=40), st.integers(-9999, 9999))
def test_what_is_written_reads_back(name, words, hundredths):
    box = {"kind": "text", "shows": words, "x": hundredths / 100}
    templates = checked_templates({"icons": {name: words}, "backs": {name: {"boxes": [box]}}})
    assert read_templates(write_templates(templates)) == templates


def test_a_damaged_text_is_refused_or_drawn():
    deck, rng, drawn = with_list(LIST), random.Random(1), 0
    dresser, front = Dresser.of(deck), dressed(deck)["cards/Otter"]
    spelt = Templates(
        fronts={"A": Template(boxes=front.boxes()[:8])}, backs=dresser.templates.backs
    )
    text = write_templates(spelt)
    bits = ['"', "{", "}", "-", "9", "999", "=", " or ", "\n", ".", "no ", "%", "\\u0002", "#", ""]
    for _ in range(400):
        at = rng.randrange(len(text))
        with suppress(Refused):
            templates = read_templates(text[:at] + rng.choice(bits) + text[at + rng.randrange(3) :])
            card = replace(dresser, templates=templates).dress(dresser.cards[0])
            drawn += bool(card and card.face().shapes)
    assert 40 < drawn < 360


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("", True),
        ("cost", True),
        ("no cost", False),
        ("gap or cost>1 and type=bow AND arrow", False),
        ('type = "Bow and arrow"', True),
        ("type is not Spell", True),
        ("type has ARROW", True),
        ("cost == 2.0 and cost ≤ 2 and cost != 3", True),
        ("gap < 1", False),
        ("gap|cost = 2", True),
        ("no gap | cost", False),
        ("not gap < 1", True),
        ("{mana cost} >= -1", True),
    ],
)
def test_a_condition(condition, expected):
    cells = {"cost": "+2", "type": "Bow and arrow", "mana cost": "0,5"}
    assert holds(condition, lambda name: cells.get(name, "")) is expected


def test_a_paint():
    paints = ["#36c", "white 50%", "{type}", "{type} contrast", "black pale 0%"]
    found = [painted(paint, lambda column: "#000000") for paint in paints]
    assert found == ["#3366cc", "#ffffff7f", "#000000", "#ffffff", "#e1e1e300"]


@pytest.mark.parametrize(
    ("name", "pixels", "cut"),
    [
        ("Tarot", (825, 1425), ""),
        ("mini landscape", (750, 525), ""),
        ("63,5 × 88.9 mm", (750, 1050), ""),
        ("round 40", (472, 472), "round"),
        ("hex 60mm", (709, 818), "hex"),
        ("board 1000x1000", (3000, 3000), "square"),
    ],
)
def test_a_size(name, pixels, cut):
    assert (size_named(name).pixels, size_named(name).cut) == (pixels, cut)


@pytest.mark.parametrize("look", sorted(LOOKS.keys() - {"plain", "picture"}))
def test_every_look_shows_every_cell_within_every_size(look):
    deck = with_list(LIST)
    dresser = replace(Dresser.of(deck), templates=guessed(deck, look))
    plain = faces_of(deck.changed(texts={"templates": ""}))["Otter"]
    for size in [*SIZES, "10x10", "1000x10", "10x1000", "40x40"]:
        otter, *others = map(replace(dresser, card_size=size).dress, dresser.cards)
        face = otter.face(plain)
        texts = written(face)
        for words in ("Otter", "2", "Cost", "Folk", "Dive 5 deep.", "1", "Grit", "Rare", "Sleek."):
            assert sum(words in text for text in texts) == 1, (size, words)
        for box in texts.values():
            assert 0 <= box.x <= box.x + box.width <= face.size[0], size
            assert 0 <= box.y <= box.y + box.height <= face.size[1], size
        for other in others:
            assert sum(other.cells["type"] in text for text in written(other.face(plain))) == 1
        # The editor spells a look out at the first drag.
        spelt = Templates(
            colors=dresser.templates.colors, fronts={"A": Template(boxes=otter.boxes())}
        )
        again = replace(dresser, card_size=size, templates=read_templates(write_templates(spelt)))
        assert again.dress(dresser.cards[0]).face(plain) == face


def test_a_cell_chooses_the_template_and_the_boxes():
    text = one_template(
        'kind = "text", shows = "{name} · {wit}\\nGrit {grit}\\nHand {hand_size}"',
        'kind = "text", shows = "Dear", when = "cost > 2"',
        more='[fronts.Sky]\nwhen = "Type = sky"\nsize = "mini"\nlook = "clean"\ntitle = "name"',
    )
    faces = faces_of(with_list(LIST, templates=text))
    assert list(written(faces["Otter"])) == ["Otter · 5\nGrit 1\nHand 4"]
    assert list(written(faces["Mud"])) == ["Mud\nHand 4", "Dear"]
    sizes = [(faces[key].size, faces[faces[key].back].size) for key in ("Fog", "Mud")]
    assert sizes == [((525, 750),) * 2, ((750, 1050),) * 2]


def test_boxes_bleed_turn_and_repeat():
    text = one_template(
        'kind = "shape", fill = "red", height = 10',
        'kind = "text", shows = "Up", turn = 90',
        'kind = "number", shows = "{cost}", icon = "🐟", repeat = true',
        'kind = "number", shows = "{wit}", icon = "🐚"',
    )
    band, turned, fish, shell, _ = faces_of(with_list(LIST, templates=text))["Otter"].shapes
    assert (band.forms[0].x, band.forms[0].y + band.forms[0].height) == (-MARGIN, 105)
    assert (type(turned), fish.spans[0].text, type(shell)) == (Turned, "🐟🐟", Icon)


def test_backs_that_look_alike_are_one_face_whose_key_names_no_card():
    faces = faces_of(with_list(LIST))
    backs = [faces[name].back for name in ("Otter", "Mud", "Fog", "Reed")]
    assert backs[0] == backs[1] != backs[2] == backs[3]
    assert ("Fog" in backs[2], list(written(faces[backs[2]]))) == (False, ["Clears up"])
    assert (len(faces), "Clears up" in written(faces["Fog"])) == (6, False)


def test_a_private_note_cannot_be_printed_or_tested():
    text = one_template(
        'kind = "text", shows = "{name}\\n{Notes}"', 'kind = "text", shows = "!", when = "notes"'
    )
    deck = with_list("name,notes\nOtter,Secret\n", templates=text)
    assert list(written(faces_of(deck)["Otter"])) == ["Otter"]
    assert "private note" in undrawable(deck)[0]


def test_cells_that_name_each_other_end():
    deck = with_list(f"name,text,flavor\nEcho,{'{flavor}' * 100},{'{text}' * 80}\n")
    assert max(map(len, written(faces_of(deck)["Echo"]))) < 20_000


def test_what_cannot_be_drawn_is_named():
    text = one_template(
        'kind = "text", shows = "{name}", font = "Missing.ttf", when = "no cots"',
        'kind = "picture", shows = "gone.png"',
        more='[backs.Odd]\nwhen = "name = Nobody"',
    )
    said = "\n".join(undrawable(with_list("name,cost\nOtter,1\nMud,2\n", templates=text)))
    for words in ('"Odd"', '"cots"', '"Missing.ttf"', '"Otter" and 1 more', '"gone.png"', '"Cost"'):
        assert words in said


def test_two_peoples_boxes_merge_and_so_does_a_first_template():
    start = with_list(
        LIST,
        templates=one_template('kind = "text", x = 1', 'kind = "text"', 'kind = "shape", x = 2'),
    )
    theirs, mine = (
        start.changed(texts={"templates": start.texts["templates"].replace(old, "x = 9")})
        for old in ("x = 1", "x = 2")
    )
    data, clashes = merged(start.to_data(), theirs.to_data(), mine.to_data(), start.game)
    assert (data["texts"]["templates"].count("x = 9"), clashes) == (2, [])
    plain = start.changed(texts={"templates": ""}).to_data()
    assert merged(plain, start.to_data(), plain, start.game)[0]["texts"] == start.to_data()["texts"]


def test_a_look_is_spelt_out_as_only_the_boxes_that_its_cards_have():
    deck = with_list("name,text,icon,cost,wit\nOtter,Dive.,🦦,1,2\nReed,Bend.,🌾,3,4\n")
    cards = list(dressed(deck).values())
    boxes = spelt_out(cards[0].front, cards)
    assert sorted(box.shows for box in boxes if box.shows and not box.when) == [
        "{cost}", "{icon}", "{name}", "{text}", "{wit}"
    ]  # fmt: skip
    text = write_templates(Templates(fronts={"Card": Template(boxes=boxes)}))
    assert faces_of(deck.changed(texts={"templates": text}))["Reed"] == faces_of(deck)["Reed"]


@pytest.mark.parametrize("size", ["poker", "landscape", "board"])
def test_words_on_glass_leave_the_middle_of_the_picture_free(size):
    template = Template(look="showcase", title="name", picture=["art"], text=["text"])
    texts = [box for box in boxes_of(template, SIZES[size], []) if "{text}" in box.shows]
    assert max(box.y for box in texts) > 55


@pytest.mark.parametrize("look", ["classic", "showcase"])
def test_a_later_card_keeps_its_words_in_a_look_that_was_spelt_out(look):
    rows = "name,text,icon,cost,wit\nOtter,Dive.,🦦,1,2\nReed,Bend.,🌾,3,\nMud,,🐸,,\n"
    deck = with_list(rows)
    deck = deck.changed(texts={"templates": write_templates(guessed(deck, look))})
    cards = list(dressed(deck).values())
    boxes = spelt_out(cards[0].front, cards)
    text = write_templates(Templates(fronts={"Card": Template(boxes=boxes)}))
    spelt = faces_of(deck.changed(texts={"templates": text}))
    assert all(spelt[name] == faces_of(deck)[name] for name in ("Otter", "Reed", "Mud"))
    for wit in ("", "4"):
        fog = {"name": "Fog", "text": "Hide.", "wit": wit}
        shown = [box.shows for box in boxes if holds(box.when, lambda key, c=fog: c.get(key, ""))]
        assert (shown.count("{name}"), shown.count("{text}")) == (1, 1)
