"""Neither a player's answers nor the designer's work on them is lost."""

import pytest

from tables.models import Feedback, Note, Table
from tests.tables.played import play, table_of_two

WORDS = {"best_moment": "The end", "one_change": "Shorter", "answer-1": "Dice"}


@pytest.fixture
def send(owner, high_card):
    table, first, _ = table_of_two(owner, high_card, questions=["Who?", "What?"])
    play(table)
    return lambda form, to="feedback": first.post(f"/t/{table.code}/{to}/", form, follow=True)


def board():
    return list(Note.objects.order_by("pk").values_list("text", "tags", "dealt_with_in"))


def test_the_same_form_again_changes_no_note(send, high_card):
    send(WORDS)
    Note.objects.update(tags=",pace,", dealt_with_in=high_card)
    before = list(Note.objects.values())
    for more in ({}, {"edits": "", "fun": 4}):
        send(WORDS | more)
        assert list(Note.objects.values()) == before


def test_changed_words_keep_the_designers_work(send, high_card):
    send(WORDS)
    Note.objects.exclude(kind="best").update(tags=",pace,")
    Note.objects.filter(kind="change").update(dealt_with_in=high_card)
    changed = {"edits": "", "one_change": "Fewer cards", "answer-0": "Ann", "answer-1": "Two dice"}
    after = [
        ("Shorter", ",pace,", high_card.pk),
        ("What?\nTwo dice", ",pace,", None),
        ("Fewer cards", ",pace,", None),
        ("Who?\nAnn", ",", None),
    ]
    for _ in range(2):
        send(changed)
        assert board() == after
    send({"edits": "", "fun": 3})
    assert board() == after[:3]


def test_a_blank_in_a_tab_that_never_showed_the_answer_erases_nothing(send):
    assert 'name="edits"' not in send({}).text
    send(WORDS | {"fun": 2, "play_again": "False"})
    send({"fun": 4, "one_change": ""})
    given = Feedback.objects.get()
    assert (given.fun, given.play_again, given.one_change) == (4, False, "Shorter")
    assert (given.answers, len(board())) == ([["What?", "Dice"]], 3)


def test_a_rematch_sends_no_empty_form(send):
    send({"one_change": " "}, "rematch")
    assert (Feedback.objects.count(), Table.objects.count()) == (0, 2)


def test_a_rematch_sends_a_filled_form(send):
    assert "The designer has your feedback." in send(WORDS, "rematch").text
    assert (Feedback.objects.get().one_change, Table.objects.count()) == ("Shorter", 2)


def test_a_rematch_with_a_faulty_form_shows_it_again(send):
    page = send(WORDS | {"best_moment": "x" * 2001}, "rematch").text
    assert "at most 2000 characters" in page
    assert ("Shorter" in page, Table.objects.count()) == (True, 1)
