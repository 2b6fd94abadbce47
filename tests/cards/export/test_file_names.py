import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.export.file_names import MAX_STEM_BYTES, file_stems


@pytest.mark.parametrize(
    ("key", "stem"),
    [
        ("cards/Café & Bar", "cards-café-bar"),
        ("cards/勇者", "cards-勇者"),
        ('C:\\a\n"b"?*', "c-a-b"),
        ("NUL", "nul-face"),
        ("..", "face"),
        ("勇" * 80, "勇" * 33),
    ],
)
def test_file_names_are_readable(key, stem):
    assert file_stems([key]) == [stem]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text(max_size=120) | st.text("aA-2 ./", max_size=3), max_size=9))
def test_file_names_are_always_safe_and_distinct(keys):
    stems = file_stems(keys)
    assert len({stem.casefold() for stem in stems}) == len(keys)
    for stem in stems:
        assert 0 < len(stem.encode()) <= MAX_STEM_BYTES + 2
        assert not set(stem) & set('/\\:*?"<>|. \n\0')
        assert not stem.startswith("-")
