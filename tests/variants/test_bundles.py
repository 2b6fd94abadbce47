import io
import random
import struct
import zipfile
from contextlib import suppress

import pytest

from rules.drawing.file_names import Finder
from rules.problems import Refused
from tests.pictures import mutated, picture, zipped
from variants import bundles
from variants.bundles import Bundle
from variants.deliveries import chosen_lists


def bundle_of(content, name="deck.zip"):
    (bundle := Bundle()).add_upload(io.BytesIO(content), name)
    return bundle


def test_a_zips_files_are_sorted_by_kind_and_its_litter_is_dropped():
    litter = [
        "__MACOSX/a/._toad.png",
        "a/.DS_Store",
        "a/Thumbs.db",
        "~$cards.xlsx",
        "a/",
        ".git/x.png",
    ]
    wanted = ["a/Toad.PNG", "a\\pad.svg", "f/Pond.woff2", "cards.xlsx", "LICENSE"]
    bundle = bundle_of(zipped(dict.fromkeys([*litter, *wanted], b"words") | {"a/newt": picture()}))
    assert [*bundle.pictures] == ["a/Toad.PNG", "a\\pad.svg", "a/newt"]
    assert ([*bundle.fonts], [*bundle.lists], bundle.others) == tuple([each] for each in wanted[2:])
    assert bundle.pictures["a/newt"]() == picture()


def test_a_workbook_is_a_list_and_not_a_zip():
    bundle = bundle_of(zipped({"[Content_Types].xml": "", "xl/media/a.png": ""}), "download")
    assert ([name for name, _ in bundle.given], bundle.pictures) == (["download"], {})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Kröte", "utf-8"),
        ("Kro\u0308te", "utf-8"),
        ("Søen", "cp850"),
        ("Жаба", "cp866"),
        ("表紙", "cp932"),
    ],
)
def test_a_name_is_found_in_any_encoding(name, encoding):
    raw = name.encode(encoding)
    content = zipped({f"art/{'x' * len(raw)}.png": b""}).replace(b"x" * len(raw), raw)
    assert Finder(bundle_of(content).pictures).find(name.upper())


def test_a_name_in_the_field_for_unicode_comes_first():
    entry = zipfile.ZipInfo("__.png")
    entry.extra = struct.pack("<HHBI", 0x7075, 5 + len(name := "ไทย.png".encode()), 1, 0) + name
    assert [*bundle_of(zipped({entry: b""})).pictures] == ["ไทย.png"]


def test_a_zip_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(bundles, "MAX_ENTRIES", 3)
    monkeypatch.setattr(bundles, "MAX_UNPACKED_BYTES", 99)
    for content, words in [
        (zipped({f"{n}.png": b"" for n in range(4)}), "limit of 3 files"),
        (zipped({f"{n}.png": b"" for n in range(99)}), "limit of 3 files"),
        (zipped({"a.png": bytes(100)}), "limit of 99 bytes"),
        (zipped({"a.png": b""})[:-9], "damaged"),
        (b"Rar!", "not a zip"),
    ]:
        with pytest.raises(Refused, match=f"deck.zip: .*{words}"):
            bundle_of(content)


def test_a_file_that_cannot_be_unpacked_safely_is_refused_alone():
    locked = bytearray(zipped({"a.png": b""}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    for content, words in (
        (locked, "password"),
        (zipped({"a.png": b""}, zipfile.ZIP_BZIP2), "Deflate"),
    ):
        with pytest.raises(Refused, match=words):
            bundle_of(content).pictures["a.png"]()


def test_the_likeliest_lists_are_read_and_the_others_named():
    names = ["package.json", "old/a.csv", "b.csv", "a.csv"]
    chosen, [notice] = chosen_lists(names, "cards")
    assert (chosen, '"package.json"' in notice) == (["a.csv", "b.csv"], True)
    assert chosen_lists([*names, "data/Cards.tsv"], "cards")[0] == ["data/Cards.tsv"]


def test_a_damaged_zip_is_read_or_refused():
    rng, read = random.Random(3), 0
    content = zipped({"a/é.png": picture(size=(4, 4)), "cards.csv": "name\nToad", "b": b"GIF8"})
    for _ in range(1000):
        with suppress(Refused):
            bundle = bundle_of(mutated(content, rng))
            read += bool([each() for each in (bundle.pictures | bundle.lists).values()])
    assert 100 < read < 900
