import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.versions.merging import merged
from tests.rules.sheets.decks import quick


def data(settings, **rows):
    return {"settings": settings, "sheets": {"s": [{"name": n, **r} for n, r in rows.items()]}}


def test_changes_to_different_cells_are_all_kept():
    start = data({"a": 1, "b": 1}, A={"x": 1, "y": 1}, B={"x": 1}, C={"x": 1})
    theirs = data({"a": 2, "b": 1}, A={"x": 2, "y": 1, "art": "🐉"}, C={"x": 1}, D={"x": 4})
    mine = data({"a": 1, "b": 3}, A={"x": 1, "y": 3}, B={"x": 1}, E={"x": 5})
    both = data({"a": 2, "b": 3}, A={"x": 2, "y": 3, "art": "🐉"}, D={"x": 4}, E={"x": 5})
    assert merged(start, theirs, mine) == (both, [])


def test_a_clash_is_named_and_a_changed_row_is_never_dropped():
    start = data({"a": 1}, A={"x": 1}, B={"x": 1})
    theirs, mine = data({"a": 2}, B={"x": 2}), data({"a": 3}, A={"x": 3})
    result, clashes = merged(start, theirs, mine)
    assert result == data({"a": 3}, B={"x": 2}, A={"x": 3})
    assert (clashes[0], len(clashes)) == ("A is your 3, not their 2", 3)


_values = st.fixed_dictionaries({"x": st.integers(0, 2), "y": st.integers(0, 2)})


def _unalike(settings, rows):
    """No two names share a cell, so that no row passes for another one renamed."""
    own = {name: {column: f"{name}{n}" for column, n in row.items()} for name, row in rows.items()}
    return data(settings, **own)


_data = st.builds(_unalike, _values, st.dictionaries(st.sampled_from("ABCD"), _values))


@quick(100)
@given(_data, _data, _data)
def test_nothing_is_lost_in_silence(start, theirs, mine):
    def cells(each):
        rows = [*each["sheets"]["s"], {"name": "", **each["settings"]}]
        return {(row["name"], *cell) for row in rows for cell in row.items()}

    result, clashes = merged(start, theirs, mine)
    assert cells(mine) - cells(start) <= cells(result)
    for row, column, _ in cells(theirs) - cells(start) - cells(result):
        assert any(
            clash.startswith(f"{row}: {column} " if row else f"{column.upper()} ")
            for clash in clashes
        )
    assert merged(start, start, mine) == (mine, [])
    assert merged(start, theirs, start) == (theirs, [])


def test_a_setting_of_none_is_a_value_like_any_other():
    start = data({"a": None, "b": 1, "c": 1})
    theirs, mine = data({"a": None, "b": None, "c": 1}), data({"a": None, "b": 1, "c": 2})
    assert merged(start, theirs, mine) == (data({"a": None, "b": None, "c": 2}), [])


def rules(text):
    return data({"rules": text})


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("A!\n\nB\nC", "A\n\nB\nC!", "A!\n\nB\nC!"),
        ("A\n\nB!\nC", "A\n\nB\nC!", "A\n\nB!\nC!"),
        ("A!\n\nB\nC!", "A\n\nB!\nC", "A!\n\nB!\nC!"),
        ("B\nC", "A\n\nB\nC\n\nD", "B\nC\n\nD"),
        ("A\n\nB\nC\nD", "A\n\nB\nC\nE", "A\n\nB\nC\nD\nE"),
        ("A!\n\nB\nC\nD", "A\n\nB\nC\nD", "A!\n\nB\nC\nD"),
    ],
)
def test_edits_to_different_lines_are_all_kept(theirs, mine, both):
    assert merged(rules("A\n\nB\nC"), rules(theirs), rules(mine)) == (rules(both), [])


def test_only_the_line_that_both_edited_clashes():
    result = merged(rules("A\nB\nC"), rules("A!\nB?\nC"), rules("A\nB!\nC!"))
    assert result == (rules("A!\nB!\nC!"), ["Rules is your B!, not their B?"])


_lines = st.lists(st.sampled_from(["", *"abcdefg"]), max_size=8)


@quick(200)
@given(_lines, _lines, _lines)
def test_no_new_line_is_lost_in_silence(start, theirs, mine):
    texts = ["\n".join(["Title", *each]) for each in (start, theirs, mine)]
    result, clashes = merged(*map(rules, texts))
    kept = {*result["settings"]["rules"].split("\n")}
    named = {line for clash in clashes for line in clash.partition("not their ")[2].split("\n")}
    assert {*mine} - {*start} <= kept
    assert {*theirs} - {*start} - {""} <= kept | named


COLUMNS = ("name", "x", "y", "z")


def cards(*rows):
    return {"settings": {}, "sheets": {"s": [dict(zip(COLUMNS, r, strict=True)) for r in rows]}}


@pytest.mark.parametrize(
    ("renamed", "both"),
    [
        ([("N", 1, 2, 3), ("B", 4, 5, 6)], [("N", 9, 2, 3), ("B", 4, 5, 6)]),
        ([("B", 4, 5, 6), ("N", 1, 2, 3)], [("B", 4, 5, 6), ("N", 9, 2, 3)]),
        ([("N", 1, 2, 7), ("B", 4, 5, 6)], [("N", 9, 2, 7), ("B", 4, 5, 6)]),
        ([("M", 8, 8, 8), ("N", 1, 2, 7)], [("M", 8, 8, 8), ("N", 9, 2, 7)]),
    ],
)
def test_a_card_that_one_renames_and_the_other_edits_stays_one_card(renamed, both):
    start, edited = cards(("A", 1, 2, 3), ("B", 4, 5, 6)), cards(("A", 9, 2, 3), ("B", 4, 5, 6))
    assert merged(start, cards(*renamed), edited) == (cards(*both), [])
    assert merged(start, edited, cards(*renamed)) == (cards(*both), [])


def test_an_edit_follows_its_card_where_names_repeat():
    start = cards(("A", 1, 2, 3), ("A", 4, 5, 6))
    theirs, mine = cards(("A", 4, 5, 6)), cards(("A", 1, 2, 3), ("A", 9, 5, 6))
    assert merged(start, theirs, mine) == (cards(("A", 9, 5, 6)), [])


def test_another_card_in_the_same_place_is_no_renaming():
    result, clashes = merged(cards(("A", 1, 2, 3)), cards(("N", 7, 8, 3)), cards(("A", 9, 2, 3)))
    assert (result, len(clashes)) == (cards(("N", 7, 8, 3), ("A", 9, 2, 3)), 1)


def test_two_new_names_for_one_card_clash():
    result = merged(cards(("A", 1, 2, 3)), cards(("T", 1, 2, 3)), cards(("M", 1, 2, 3)))
    assert result == (cards(("M", 1, 2, 3)), ["M: name is your M, not their T"])
