from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cards.exports import MAX_STEM_BYTES, export_png, file_stems
from cards.painting import paint
from rules.faces import Box, Face, Text


def test_each_face_becomes_a_300_dpi_file_inside_the_folder(tmp_path):
    plain = Face("", "", 1, (90, 60))
    faces = [
        replace(
            plain, key=key, title=key, shapes=(Text(key[-1], Box(0, 0, 90, 60), 40, "#000000"),)
        )
        for key in ("cards/Ace", "cards/ACE", "../../up 🐉")
    ]
    ruleset = SimpleNamespace(game=SimpleNamespace(faces=lambda ruleset: faces))
    exported = export_png(ruleset, tmp_path / "new" / "folder")

    assert [file.name for file in exported.files] == ["cards-ace.png", "cards-ace-2.png", "up.png"]
    assert set(tmp_path.rglob("*.png")) == set(exported.files)
    assert exported.warnings == paint(faces[2]).warnings != []
    for face, file in zip(faces, exported.files, strict=True):
        with Image.open(file) as image:
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
            assert image.tobytes() == paint(face).image.tobytes()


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
