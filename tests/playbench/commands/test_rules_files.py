"""A rules text on the command line."""

from pathlib import Path

from rules.loading.registry import games
from tests.written.game import STANDARD, WRITTEN


def test_rules_go_from_a_file_through_a_variant_and_back(playbench):
    Path("in.txt").write_bytes("# Turn\r\nZoë draws.".encode("utf-16"))
    for change in (["--rules", "in.txt"], ["--set", r"rules=# Turn\nZoë draws."]):
        assert playbench("export free-table --out mine.toml", *change).status == 0
        assert playbench("export mine.toml --format rules --out out.txt").status == 0
        assert Path("out.txt").read_bytes() == "# Turn\nZoë draws.\n".encode()


def test_a_refusal_names_the_file_and_the_line(playbench):
    Path("in.txt").write_text("Draw.\n\x07")
    done = playbench("export free-table --rules in.txt --out mine.toml")
    assert (done.status, "in.txt, text rules, line 2" in done.err) == (2, True)
    for line in ("simulate vines --rules in.txt", "export vines --format rules --out x"):
        done = playbench(line)
        assert (done.status, 'Vines has no text "rules"' in done.err) == (2, True)


def test_compare_plays_the_old_rules_against_the_new(playbench, monkeypatch):
    monkeypatch.setitem(games(), WRITTEN.slug, WRITTEN)
    Path("new.txt").write_text(STANDARD.replace("bonus 3", "bonus 9"))
    done = playbench("compare written --rules new.txt --games 4 --workers 1")
    assert "  bonus 3 → 9\n  rules, line 2: - setting bonus 3\n  rules, line 2: + set" in done.out


def test_an_empty_file_empties_the_rules_and_says_so(playbench):
    for content, said in (("", True), ("\ufeff\r\n", True), ("Draw.", False)):
        Path("in.txt").write_bytes(content.encode())
        done = playbench("export free-table --rules in.txt --out mine.toml")
        assert (done.status, "in.txt: It holds no text" in done.err) == (0, said)


def test_templates_go_from_a_file_through_a_variant_and_back(playbench):
    text = '# Mine.\n[fronts.Card]\nlook = "clean"\n'
    Path("in.toml").write_text(text)
    assert playbench("export free-table --templates in.toml --out mine.toml").status == 0
    assert playbench("export mine.toml --format templates --out out.toml").status == 0
    assert Path("out.toml").read_text() == text

    Path("in.toml").write_text(text.replace("clean", "claen"))
    done = playbench("export free-table --templates in.toml --out mine.toml")
    assert (done.status, "in.toml, text templates, line 3" in done.err) == (2, True)
