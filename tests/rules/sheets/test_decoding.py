import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.problems import Refused
from rules.sheets.grids import decode, read_file

MARKED = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Short texts that look like noise, like another encoding, or like the declaration of one.
PIECES = [*"aZ,;\t äßéÃ©€“…™ÿþï»¿中ж🍎\x81\x00", "+/v8", "\x1b$B", "# coding: koi8-r\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
ENCODINGS = st.sampled_from([*MARKED.values(), "cp1252", "mac-roman", "shift_jis", "gb18030"])


def by_the_documented_rule(content):
    """By byte-order mark, else UTF-8, else Windows-1252. None for what is not text."""
    marked = [name for mark, name in MARKED.items() if content.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        return None if "\x00" in text else text.lstrip("\ufeff")
    return None


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.sampled_from([b"", b"", *MARKED]), TEXTS, ENCODINGS, st.sampled_from([b"", b"\xe9"]))
def test_the_library_never_guesses(mark, text, encoding, damage):
    content = mark + text.encode(encoding, "ignore") + damage
    if (expected := by_the_documented_rule(content)) is None:
        with pytest.raises(Refused, match="not text"):
            decode(content)
    else:
        assert decode(content) == expected


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"", ""),
        (b"\xe9", "é"),
        (b"\xc3\xa9", "é"),
        (b"\x93Zo\xeb\x94,\x805", "“Zoë”,€5"),
        ("™™™©©¿¿".encode(), "™™™©©¿¿"),
        ("ï»¿name".encode(), "ï»¿name"),
        (b"\xef\xbb\xbf\xef\xbb\xbfname", "name"),
        (b"\xff\xfe", ""),
        (b"\xfe\xff\x00a\x4e\x2d", "a中"),
        (b"\xff\xfe\x00\x00\x4e\xf3\x01\x00", "🍎"),
        (b"a\r\nb\r\r\nc\rd\n\x1a", "a\nb\nc\nd\n"),
    ],
)
def test_what_reads(content, text):
    assert decode(content) == text


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(b"\xef\xbb\xbfZo\xeb", id="Windows-1252 after UTF-8's mark"),
        pytest.param(b"\xff\xfe\x2d\x4e\x2d", id="UTF-16 that is cut off"),
        pytest.param("name".encode("utf-16-le"), id="UTF-16 with no mark"),
        pytest.param("名前、枚数".encode("shift_jis"), id="Shift JIS"),
    ],
)
def test_what_is_refused(content):
    with pytest.raises(Refused, match="Save it as UTF-8"):
        decode(content)


def test_a_file_of_a_game_is_read_like_a_sheet_and_named_if_it_is_no_text(tmp_path):
    file = tmp_path / "rulebook.md"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        file.write_bytes("# Züge\r\nSay “pass”.".encode(encoding))
        assert read_file(file) == "# Züge\nSay “pass”."
    file.write_bytes(b"\x81")
    with pytest.raises(Refused, match=r"rulebook\.md: This is not text"):
        read_file(file)
