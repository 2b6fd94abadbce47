from hypothesis import given
from hypothesis import strategies as st

from rules.merging import merged
from tests.sheets.decks import quick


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
    assert (clashes[0], len(clashes)) == ("a is your 3, not their 2", 3)


_values = st.fixed_dictionaries({"x": st.integers(0, 2), "y": st.integers(0, 2)})
_data = st.builds(
    lambda s, rows: data(s, **rows), _values, st.dictionaries(st.sampled_from("ABCD"), _values)
)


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
            clash.startswith(f"{row}: {column} " if row else f"{column} ") for clash in clashes
        )
    assert merged(start, start, mine) == (mine, [])
    assert merged(start, theirs, start) == (theirs, [])
