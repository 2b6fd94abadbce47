import pytest

from rules.drawing.faces import Figure
from rules.drawing.plain_faces import COLORS
from rules.drawing.printed import undrawable
from rules.drawing.templates.following import suited
from rules.drawing.templates.text import read_templates
from rules.loading.registry import game_named
from rules.rulesets import from_data, preset
from tests.rules.drawing.decks import faces_of, uploaded, with_list, written

STATS = "name,cost,wit,grit,pace\nOtter,2,5,1,3\nStoat,7,8,4,6\n"


def front_of(ruleset, name="Card"):
    return read_templates(ruleset.texts["templates"]).fronts[name]


def test_each_number_has_its_label_beside_it_in_the_sheets_order():
    worded = STATS.replace("name,", "name,text,").replace("er,", "er,Dive.,").replace("at,", "at,,")
    texts = written(faces_of(with_list(worded))["Otter"])
    for value, label in {"2": "Cost", "5": "Wit", "1": "Grit", "3": "Pace"}.items():
        assert abs(texts[value].x - texts[label].x) < 25
        assert abs(texts[label].y - texts[value].y - texts[value].height) < 15
    assert texts["2"].y < texts["5"].y
    assert texts["5"].x < texts["1"].x < texts["3"].x
    lines = written(faces_of(with_list(STATS))["Otter"])
    heights = [
        [lines[each].y for each in row] for row in (["5", "1", "3"], ["Wit", "Grit", "Pace"])
    ]
    assert heights[0] == heights[1] == sorted(set(heights[0]))


@pytest.mark.parametrize(
    "edited",
    [
        "name,cost,wit,grit,pace\nOtter,,5,1,3\nStoat,7,8,4,6\n",
        "name,pace,grit,wit,cost\nOtter,3,1,,2\nStoat,6,4,8,7\n",
        "name,cost,wit,grit,pace\nOtter,2,5,1,3\nStoat,7,8,4,6\nVole,,,,1000\n",
    ],
)
def test_an_edit_to_one_card_changes_no_other(edited):
    first = with_list(STATS)
    assert faces_of(with_list(edited, first))["Stoat"] == faces_of(first)["Stoat"]


def test_a_new_column_takes_the_place_of_one_that_has_gone():
    first = with_list(STATS)
    second = with_list(STATS.replace("grit", "luck"), first)
    assert front_of(second).numbers == ("wit", "luck", "pace")
    assert front_of(with_list(STATS, second)).numbers == ("wit", "grit", "pace")


def test_a_column_that_the_designer_took_off_stays_off_and_is_named():
    first = with_list(STATS)
    chosen = with_list(STATS, first, first.texts["templates"].replace('"grit", ', ""))
    later = with_list(STATS.replace("Otter,2", "Otter,3"), chosen)
    assert front_of(later).numbers == ("wit", "pace")
    assert undrawable(later) == ['No template shows the column "Grit".']


def test_another_games_list_is_guessed_anew():
    other = with_list("name,type,fuel\nTug,Ship,4\nPier,Place,9\n", with_list(STATS))
    front = front_of(other)
    assert (front.corners, front.numbers, front.subtitle) == (("fuel",), (), ("type",))


def test_notes_stay_off_and_a_number_in_the_text_is_not_repeated():
    deck = with_list("name,text,sting,notes\nWasp,Deal {sting}.,4,Nerf this\n")
    assert list(written(faces_of(deck)["Wasp"])) == ["Wasp", "Deal 4."]


def test_decks_with_other_numbers_get_templates_of_their_own():
    deck = with_list("name,deck,wit,grit,days\nOtter,Folk,1,2,\nFog,Sky,,,3\n")
    assert (front_of(deck, "Folk").corners, front_of(deck, "Sky").corners) == (("wit",), ("days",))
    assert "Days" in written(faces_of(deck)["Fog"])


def test_a_deck_that_is_named_after_a_colour_has_it_and_no_other_does():
    faces = faces_of(with_list("name,deck\nA,Moss\nB,Red\nC,Blue team\n"))
    grounds = {key: face.shapes[0].fill.colors[0] for key, face in faces.items()}
    assert (grounds["B"], grounds["C"]) == (COLORS["red"], COLORS["blue"])
    assert (grounds[faces["B"].back], len(set(grounds.values()))) == (COLORS["red"], 3)


def test_the_settings_of_the_plain_face_still_choose_places():
    deck = with_list(STATS, top_left="pace", top_right="none")
    assert (front_of(deck).corners, front_of(deck).numbers) == (("pace",), ("cost", "wit", "grit"))
    moved = suited(deck, deck.changed({"top_left": "wit"}))
    assert front_of(moved).corners == ("wit",)
    hidden = with_list(
        STATS,
        top_left="wit",
        top_right="none",
        bottom_left="none",
        bottom_right="none",
        subtitle="none",
        other_columns="hide",
    )
    assert set(written(faces_of(hidden)["Otter"])) == {"Otter", "5", "Wit"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,By day,By night\nOwl,Sleep.,Hunt.", "By day: Sleep.\nBy night: Hunt."),
        ("Name,Text,Explore,Snark\nOwl,Hunt.,Look.,Hoo.", "Hunt.\nExplore: Look.\nHoo."),
        ("Name,Text,Upkeep\nOwl,Hunt.,-\nBat,Flit.,Pay one moth.", "Hunt."),
        (
            "Name,Haunt,Type,Weakness type\nOwl,Barn,Bird,Sun",
            "Bird · Haunt: Barn · Weakness type: Sun",
        ),
        ("Name,Type,Color\nOwl,Bird,bird_rare\nBat,Beast,beast", "Bird"),
        ("Name,Text,manaCost\nOwl,Hunt.,2", "Mana cost"),
        ("Name,Description,Lucky effect\nOwl,Hunt,Hunt twice.", "Hunt\nLucky effect: Hunt twice."),
        ("Name,can_fly\nOwl,yes", "Can fly"),
        ("Owl,Hunt at night.,Sleep all day.\nBat,Flit.,Hang.", "Hunt at night.\nSleep all day."),
    ],
    ids=range(9),
)
def test_a_heading_is_printed_where_a_player_needs_it(text, words):
    assert words in written(faces_of(uploaded(text))["Owl"])


def test_long_labels_get_wider_places_and_a_frame_gets_none():
    headings = [f"Stored {thing} count" for thing in ("acorn", "berry", "clover", "dew", "egg")]
    deck = uploaded(f"Name,Text,Art,Frame,{','.join(headings)}\nOwl,Hunt.,o.png,f.png,1,2,3,4,5")
    assert min(written(faces_of(deck)["Owl"])[each].width for each in headings) > 160
    assert front_of(deck).picture == ("art",)


@pytest.mark.parametrize("count", [8, 9])
def test_among_many_numbers_a_zero_is_not_printed(count):
    headings, zeros = ",".join("abcdefghi"[:count]), ",0" * (count - 1)
    texts = written(faces_of(with_list(f"name,text,cost,{headings}\nOwl,Hunt.,1,7{zeros}"))["Owl"])
    assert ("7" in texts, "0" in texts) == (True, count == 8)


def test_an_emptied_column_keeps_its_place():
    first = uploaded(STATS)
    emptied = uploaded(STATS.replace("5,1", "5,").replace("8,4", "8,"), first)
    assert front_of(emptied) == front_of(uploaded(STATS, emptied)) == front_of(first)


def test_a_renamed_column_keeps_its_place_and_its_boxes():
    text = "Name,Type,Wit,Grit\nOtter,Folk,1,2\nFog,Sky,3,4"
    first = uploaded(text)
    own = 'boxes = [{ kind = "text", shows = "Is {wit}", when = "wit > 0" }]\nlook'
    first = first.changed(texts={"templates": first.texts["templates"].replace("look", own, 1)})
    second = uploaded(text.replace("Type,Wit", "Clan,Guile"), first)
    assert (front_of(second).corners, front_of(second).color) == (("guile",), "clan")
    assert "Is 1" in written(faces_of(second)["Otter"])


def test_a_new_deck_with_other_numbers_gets_a_template_that_outlasts_its_name():
    first = with_list("name,deck,wit,grit\nOtter,Folk,1,2\n")
    text = "name,deck,wit,grit,days\nOtter,Folk,1,2,\nFog,Sky,,,3\n"
    second = with_list(text, first)
    assert faces_of(second)["Otter"] == faces_of(first)["Otter"]
    assert front_of(second, "Sky").corners == ("days",)
    third = with_list(text.replace("Sky", "Weather"), second)
    assert (front_of(third, "Sky").when, undrawable(third)) == ("deck = Weather", [])
    assert front_of(third) == front_of(first)


def test_a_size_that_no_card_takes_is_named():
    old = preset(game_named("free-table"), "race")
    old = old.changed(texts={"templates": '[fronts.Card]\nlook = "plain"'})
    [remark] = undrawable(suited(old, old.changed({"card_size": "tarot"})))
    assert remark.startswith('The cards keep their own size, not "tarot"')


def plain_deck(*rows):
    return from_data({"game": "free-table", "sheets": {"cards": list(rows)}})


def edited(old, *rows):
    return suited(
        old, old.changed(sheets={"cards": old.game.sheets[0].from_records(list(rows)).rows})
    )


def test_a_plain_deck_stays_plain_and_its_corners_stay_when_a_cell_is_emptied():
    otter, stoat = {"name": "Otter", "a": "1", "b": "2"}, {"name": "Stoat", "a": "3", "b": "4"}
    old = plain_deck(otter, stoat)
    new = edited(old, {"name": "Otter", "b": "2"}, stoat)
    assert ("texts" in new.to_data(), new.texts["templates"]) == (True, "")
    assert faces_of(new)["Stoat"] == faces_of(old)["Stoat"]


def test_a_plain_deck_takes_a_template_for_a_code_that_it_could_not_draw():
    old = plain_deck({"name": "Otter", "text": "Dive.", "depth": "3"})
    new = edited(old, {"name": "Otter", "text": "Dive {depth}.", "depth": "3"})
    assert "Dive 3." in written(faces_of(new)["Otter"])


@pytest.mark.parametrize("reference", ["free-table:standard", "workshop:deck-builder"])
def test_a_size_alone_resizes_fronts_and_backs(reference):
    slug, _, name = reference.partition(":")
    old = preset(game_named(slug), name)
    for new in (changed := old.changed({"card_size": "tarot"}), suited(old, changed)):
        faces = faces_of(new)
        cards = [face for face in faces.values() if face.copies and not face.cut]
        assert {(face.size, faces[face.back].size) for face in cards} == {((825, 1425),) * 2}


def test_tiles_keep_their_sides_under_a_template_for_cards():
    old = preset(game_named("free-table"), "tiles")
    new = old.changed(texts={"templates": '[fronts.Card]\nlook = "night"'})
    assert faces_of(new) == faces_of(old)
    assert any(
        isinstance(shape, Figure) for face in faces_of(new).values() for shape in face.shapes
    )


def test_any_headings_and_deck_names_give_a_template_that_shows_them():
    deck = with_list(
        'name,deck,size_("),{g},or,a=b,no\nOtter,Folk,1,2,3,4,\nFog,"The ""Sky"" or so",,,,,5\n'
    )
    faces = faces_of(deck)
    assert {"1", "2", "3", "4"} <= written(faces["Otter"]).keys()
    assert ({"5", "No"} <= written(faces["Fog"]).keys(), undrawable(deck)) == (True, [])
