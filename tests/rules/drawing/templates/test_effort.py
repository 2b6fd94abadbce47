import pytest

from rules.drawing.printed import undrawable
from rules.drawing.templates import effort
from rules.problems import Refused
from rules.rulesets import from_data, from_new_data
from tests.rules.drawing.decks import faces_of, one_template, with_list, written

SMALL = "width = 9, height = 9"
LONG_TEST = " or ".join(["cost = 9"] * 100)
BADGE = f'{{ kind = "number", shows = "{{cost}}", {SMALL} }},'


def cards(count, text="Hop."):
    return "name,cost,text\n" + "".join(f"C{n},{n},{text}\n" for n in range(count))


@pytest.mark.parametrize(
    ("text", "templates"),
    [
        ("Hop.", one_template(*[f'kind = "shape", {SMALL}'] * 40)),
        ("Hop.", one_template(f'kind = "shape", when = "{LONG_TEST}"')),
        ("Hop.", f'[fronts.Rare]\nwhen = "{LONG_TEST}"'),
        ("Hop.", one_template(f'kind = "text", shows = "{"*a* " * 60}"')),
        ("{text}" * 12, one_template('kind = "text", shows = "{text}"')),
        ("*a* " * 60, None),
        ("Hop.", f"[backs.Own]\nboxes = [{BADGE * 3}]"),
    ],
    ids=["boxes", "conditions", "choices", "markup", "cells", "a guess", "backs"],
)
def test_what_one_card_may_take_is_refused_for_many(text, templates, monkeypatch):
    monkeypatch.setattr(effort, "MAX_STEPS", 2000)
    assert with_list(cards(1, text), templates=templates)
    with pytest.raises(Refused, match="20 cards takes over the limit of 2,000 steps"):
        with_list(cards(20, text), templates=templates)


def test_a_stored_version_opens_past_the_limit_and_a_new_one_does_not(monkeypatch):
    data = with_list(cards(2)).to_data()
    monkeypatch.setattr(effort, "MAX_STEPS", 1)
    assert faces_of(from_data(data))
    with pytest.raises(Refused, match="steps"):
        from_new_data(data)


def test_turned_boxes_count_for_more_on_a_large_face():
    lines = one_template(*['kind = "shape", height = 1, turn = 45'] * 3)
    assert with_list(cards(1), templates=lines)
    assert with_list(cards(1), templates=lines.replace("45", "0"), card_size="1000x1000")
    with pytest.raises(Refused, match='"Card" cover over the limit of 90,000,000 pixels'):
        with_list(cards(1), templates=lines, card_size="1000x1000")


@pytest.mark.parametrize("kind", ["characters", "icons"])
def test_texts_past_a_faces_limit_leave_a_mark(kind):
    icons = "".join(f"<img src='{number}.png#{number:032}'>" for number in range(51))
    shows = ["a" * 4000] * 5 + ["b"] if kind == "characters" else [icons]
    boxes = (f'kind = "text", shows = "{each}", {SMALL}' for each in shows)
    deck = with_list(cards(1), templates=one_template(*boxes))
    assert list(written(faces_of(deck)["C0"]))[-1] == "…"
    assert any("20,000 characters or 50 different" in each for each in undrawable(deck))
