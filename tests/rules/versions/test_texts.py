"""A version's texts: reading, comparing and merging them, and their trip through a file."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.export.build import Edition
from rules.engine.rng import seeded
from rules.loading.registry import game_named
from rules.problems import Refused
from rules.rulesets import from_data, preset
from rules.texts import clean_text
from rules.versions.changes import setting_changes, settings_and_texts
from rules.versions.formats import downgraded, upgraded
from rules.versions.merging import merged
from rules.versions.text_diff import TextDiff
from rules.versions.text_merge import Clash, merged_text
from rules.versions.variant_files import read_variant, write_variant
from tests.rules.sheets.decks import quick

STANDARD = preset(game_named("free-table"))
FREE = STANDARD.changed(sheets={"cards": STANDARD.sheets["cards"][:1]})
# Commit 58a2cdc wrote this file.
OLD_FILE = Path(__file__).with_name("free-table-1.toml").read_text(encoding="utf-8")
OLD_DATA = {key: value for key, value in tomllib.loads(OLD_FILE).items() if key != "name"}


def holding(text):
    return FREE.changed(texts={"rules": text})


def test_format_1_opens_whole_with_the_same_digest_and_label():
    _, ruleset = read_variant(OLD_FILE.encode(), "old.toml")
    assert ruleset.to_data()["texts"] == {"rules": OLD_DATA["settings"]["rules"]}
    assert ruleset.prepare(2).start(seeded(1), None).digest() == "099130c93624e515198448ab"
    assert Edition.unnumbered("Kept", ruleset).label == "Kept 3209b3"
    new = ruleset.to_data()
    assert (new["format"], upgraded(OLD_DATA), downgraded(new)) == (2, new, OLD_DATA)
    assert (settings_and_texts(OLD_DATA, new), setting_changes(OLD_DATA, new)) == (([], []), [])


def test_a_game_without_texts_keeps_format_1():
    data = preset(game_named("shape-duel")).to_data()
    assert (list(data), data["format"]) == (["format", "game", "settings", "sheets"], 1)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffTurn:\r\n    Draw 2.\r\n",
        "Turn:\r    Draw 2.",
        "Turn:\n\tDraw\t2.\n\n \n",
        "Turn:\n  \tDraw 2.",
    ],
)
def test_a_text_reads_the_same_however_it_was_saved(saved):
    assert holding(saved).to_data()["texts"] == {"rules": "Turn:\n    Draw 2."}


def test_a_typed_backslash_n_is_a_line_break_only_in_the_setting():
    assert FREE.changed({"rules": r" a\nb"}).texts["rules"] == "a\nb"
    kept = holding(r" a\nb")
    assert kept.texts["rules"] == r" a\nb"
    assert kept.changed({"rules": r" a\nb"}) == kept


@pytest.mark.parametrize(
    ("setting", "text", "result"),
    [("old", "new", "new"), ("new", "old", "new"), ("new", "new", "new"), ("old", "old", "old")],
)
def test_of_the_setting_and_the_text_the_changed_one_counts(setting, text, result):
    assert holding("old").changed({"rules": setting}, texts={"rules": text}) == holding(result)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"texts": {"rules": "x" * 20_001}}, "text rules: .* 20001 characters, over .* 20000"),
        ({"texts": {"rules": "a\nb\x00"}}, r"text rules, line 2: .* character U\+0000"),
        ({"texts": {"rules": 5}}, "is not text"),
        ({"settings": {"rules": None}}, "is not text"),
        ({"texts": {"rule": "a"}}, 'no text "rule". Did you mean "rules"'),
        ({"texts": "a"}, "must each be a table"),
        ({"texts": {"rules": "a"}, "settings": {"rules": "b"}}, "given twice"),
        ({"game": "shape-duel", "texts": {"rules": "a"}}, 'Shape Duel has no text "rules".$'),
    ],
    ids=range(8),
)
def test_a_bad_text_is_refused_with_the_cause(given, complaint):
    with pytest.raises(Refused, match=complaint):
        from_data({"game": "free-table", **given})


def test_a_file_shows_the_text_as_it_was_typed():
    text = '# Turn\nSay "go" \\ draw.'
    assert f"\nrules = '''\n{text}'''\n" in write_variant("Mine", holding(text))


@pytest.mark.parametrize(
    ("text", "format", "table"), [("Draw.\nPlay.", 1, "settings"), (r"See C:\notes", 2, "texts")]
)
def test_a_file_has_the_oldest_format_that_holds_its_text(text, format, table):
    written = tomllib.loads(write_variant("Mine", holding(text)))
    assert (written["format"], written[table]["rules"]) == (format, text)


_awkward = ["\n", "\r\n", "\t", " ", "'", "'''", '"""', "\\", "n", "#", "e\u0301", "\u2028", "🐉"]
_like_a_file = ["\n[art]\n", f"\n{'a' * 32} = 'AAAA'\n", f'\n{"b" * 32} = ""\n', "\ufeff"]


@quick(150)
@given(st.lists(st.sampled_from(_awkward + _like_a_file), max_size=10).map("".join))
def test_any_text_survives_a_variant_file(text):
    ruleset = holding(text)
    assert clean_text(ruleset.texts["rules"]) == ruleset.texts["rules"]
    written = write_variant("Mine", ruleset)
    for saved in (written, "\ufeff" + written.replace("\n", "\r\n").rstrip()):
        assert read_variant(saved.encode(), "mine.toml") == ("Mine", ruleset)


def test_a_diff_numbers_lines_marks_words_and_leaves_out_the_rest():
    old = [f"Rule {number}" for number in range(1, 21)]
    new = ["Title", *old[:9], "Rule ten", *old[10:]]
    diff = TextDiff("\n".join(old), "\n".join(new))
    first, second = diff.passages()
    assert [line[:3] for line in first] == [("added", None, 1), ("same", 1, 2), ("same", 2, 3)]
    assert [line.old_number for line in second] == [8, 9, 10, None, 11, 12]
    assert second[3] == ("added", None, 11, [("Rule ", False), ("ten", True)])
    assert (diff.added, diff.removed) == (2, 1)


_texts = st.lists(st.sampled_from(["", "a", "a b", *"cdefgh"]), max_size=16).map("\n".join)


@quick(300)
@given(_texts, _texts)
def test_a_diff_turns_the_old_text_into_the_new(old, new):
    was, now = (text.split("\n") if text else [] for text in (old, new))
    diff = TextDiff(old, new)
    shown = [line for passage in diff.passages() for line in passage]
    for lines, numbered in (
        (was, [(each.old_number, each.text) for each in shown if each.kind != "added"]),
        (now, [(each.new_number, each.text) for each in shown if each.kind != "removed"]),
    ):
        assert numbered == [(n, lines[n - 1]) for n in sorted({n for n, _ in numbered})]
    removed = {line.old_number for line in shown if line.kind == "removed"}
    added = [line for line in shown if line.kind == "added"]
    result = [line for number, line in enumerate(was, 1) if number not in removed]
    for line in added:
        result.insert(line.new_number - 1, line.text)
    assert (result, diff.added, diff.removed) == (now, len(added), len(removed))
    assert bool(shown) == (old != new)


@quick(300)
@given(_texts, _texts)
def test_a_merge_with_no_other_change_is_that_change(start, edited):
    assert merged_text(start, start, edited) == (edited, [])
    assert merged_text(start, edited, start) == (edited, [])
    assert merged_text(start, edited, edited) == (edited, [])


@quick(200)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), min_size=1, max_size=8))
def test_edits_of_separate_lines_merge_without_a_clash(changes):
    def text(*sides):
        lines = []
        for place, (side, count) in enumerate(changes):
            new = [f"new {place}.{each}" for each in range(count)]
            lines += [f"kept {place}", *(new if side in sides else [f"old {place}"])]
        return "\n".join(lines)

    assert merged_text(text(), text(True), text(False)) == (text(True, False), [])


def test_a_repeated_line_between_two_of_their_edits_is_no_clash():
    start = "# Day\nDraw.\n\n# Night\nDraw.\n\nEnd."
    theirs = "# Day\nDraw.\n\n# Dusk\nRest.\nDraw.\n\nThe end."
    mine = "# Day\nDraw.\n\n# Night\nDraw two.\n\nEnd."
    both = "# Day\nDraw.\n\n# Dusk\nRest.\nDraw two.\n\nThe end."
    assert merged_text(start, theirs, mine) == merged_text(start, mine, theirs) == (both, [])


def test_a_clash_has_its_line_in_the_merged_text():
    both = merged_text("A\nB\nC", "New\nA\nB\nC?", "A\nB\nC!")
    assert both == ("New\nA\nB\nC!", [Clash(4, "C?", "C!")])


def test_a_text_merges_with_a_version_of_format_1():
    start, theirs = (downgraded(holding(text).to_data()) for text in ("A\nB\nC", "A!\nB\nC?"))
    both, clashes = merged(start, theirs, holding("A\nB\nC!").to_data(), FREE.game)
    assert both == holding("A!\nB\nC!").to_data()
    assert clashes == ["Line 3 of Rules is your C!, not their C?"]


def test_a_setting_of_several_lines_is_compared_as_a_text():
    old, new = ({"settings": {"story": f"A\n{n}", "size": n}} for n in (1, 2))
    [setting], [text] = settings_and_texts(old, new)
    assert (str(setting), text.name, text.diff) == ("size 1 → 2", "story", TextDiff("A\n1", "A\n2"))
