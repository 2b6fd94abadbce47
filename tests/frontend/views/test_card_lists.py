"""The form shows how a list would be read, and reads it again under the designer's choices."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from cards.jobs import previews
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.sheets.sheet import delimited
from tests.rules.sheets.test_workbooks import xlsx
from variants.versions import create_variant

BOOK = xlsx(
    Beasts=[["Title", "Power", "Effect"], ["Fox", 2, "Draw a card."], ["Owl", 3, "Look twice."]],
    Trees=[["Title", "Power", "Effect"], ["Elm", 1, "Gain a seed."]],
)


def reader(designer, owner, game):
    variant = create_variant(owner, "Lists", preset(game_named(game)), "").variant_id

    def read(content=None, earlier=None, **choices):
        """With no content, the rows of an `earlier` answer are read again."""
        fields = {name: json.dumps(choice) for name, choice in choices.items()}
        if earlier:
            fields["rows"] = delimited(earlier["lines"], ",")
            fields["text-columns"] = earlier["texts"]["columns"]
        fields |= {"file": SimpleUploadedFile("list", content)} if content else {"again": "true"}
        return designer.post(reverse("read-sheet", args=[variant, 1, "cards"]), fields).json()

    read.headings = reverse("headings", args=[variant, 1])
    return read


@pytest.fixture
def read(designer, owner):
    return reader(designer, owner, "free-table")


def roles(answer):
    return {column["heading"]: column["role"] for column in answer["columns"]}


def test_choices_overrule_the_guesses_and_last_for_the_next_upload(read, designer):
    guessed = read(BOOK)
    assert roles(guessed) == {"Title": "name", "Power": "number", "Effect": "text", "Tab": "deck"}
    assert [(tab["name"], tab["rows"]) for tab in guessed["tabs"]] == [("Beasts", 2), ("Trees", 1)]
    assert guessed["columns"][-1]["roles"] == ["deck"]
    chosen = read(BOOK, roles={"Power": "note"}, tabs={"Trees": False})
    later = read(BOOK, chosen)
    assert (roles(later)["Power"], len(later["lines"]), later["changes"]) == ("note", 3, [])
    sheets = designer.post(read.headings, {"text": later["texts"]["columns"]}).json()["sheets"]
    assert [each["heading"] for each in sheets["cards"]] == ["Title", "Power", "Effect"]


def test_a_role_is_changed_with_no_file(read):
    again = read(earlier=read(BOOK), roles={"Power": "copies"})
    assert (roles(again)["Power"], roles(again)["Title"]) == ("copies", "name")
    header, *lines = again["lines"]
    assert [line[header.index("copies")] for line in lines] == ["2", "3", "1"]


def test_a_sheet_that_declares_its_columns_keeps_its_headings_and_choices(designer, owner):
    read = reader(designer, owner, "workshop")
    first = read(b"Title,Rank,Suit,Effect\nFox,2,clubs,Draw now.\n", roles={"Effect": "note"})
    assert (roles(first)["Title"], roles(first)["Effect"]) == ("name", "note")
    assert roles(read(earlier=first)).items() >= roles(first).items()


def test_a_refusal_keeps_the_choices_in_sight(read):
    answer = read(BOOK, tabs={"Beasts": False, "Trees": False})
    assert answer["problems"][0]["message"] == "The sheet has no rows."
    assert [tab["read"] for tab in answer["tabs"]] == [False, False]
    assert "not readable" in read(BOOK, roles=["name"])["problems"][0]["message"]


def test_the_first_cards_include_one_of_each_deck(read, designer, owner, monkeypatch):
    monkeypatch.setattr(previews, "FIRST_CARDS", 2)
    read(BOOK)
    address = read(BOOK)["preview"]
    previews.draw(owner.previews.get().pk)
    assert sorted(designer.get(address).json()["faces"]) == ["0 Fox", "1 Elm"]
