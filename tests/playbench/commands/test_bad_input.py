from pathlib import Path

import pytest

from tests.rules.sheets.decks import CLEAN

DUEL = "simulate shape-duel"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "to begin:"),
        ("simulat shape-duel", 'Did you mean "simulate"?'),
        ("help simulat", 'Did you mean "simulate"?'),
        (f"{DUEL} --gmes=5", 'simulate: It has no flag "--gmes". Did you mean "--games"?'),
        (f"{DUEL} --set stack_size=2 ties=nobody", '"ties=nobody" needs a --set'),
        (f"{DUEL} vines", '"vines" is one argument too many'),
        (f"{DUEL} --games 1,5", '"1,5" is not a whole number'),
        ("export shape-duel --out cards.zip", "with --format: png, pdf"),
        ("simulate", "VARIANT"),
        ("simulate shape-dual", 'Did you mean "shape-duel"?'),
        (f"{DUEL}:nodice", 'Did you mean "no-dice"?'),
        ("simulate lost.toml", "lost.toml: No such file"),
        ("simulate ~$locked.toml", "~$locked.toml: No such file"),
        ("simulate .", "Is a directory"),
        ("simulate /dev/zero", "limit of 8,000,000 bytes"),
        ("simulate bad.csv", "bad.csv: This is not a variant file"),
        (f"simulate {'x' * 5000}", "There is no game"),
        ("simulate \udcff.toml", "No such file"),
        (f"{DUEL} --players 7", "2 to 6 players"),
        (f"{DUEL} --players 6 --set stack_size=5", "setting stack_size: Too few cards"),
        (f"{DUEL} --games 0", "limit of 100,000,000"),
        (f"{DUEL} --games 100000001", "limit of 100,000,000"),
        (f"{DUEL} --games many", "--games"),
        (f"{DUEL} --seed -1", "seed must be"),
        (f"{DUEL} --seed {2**64}", "seed must be"),
        (f"{DUEL} --workers 0", "1 to 256"),
        (f"{DUEL} --bots randum", 'Did you mean "random"?'),
        (f"{DUEL} --bots random,", "There is no bot"),
        (f"{DUEL} --players 2 --bots random,random,random", "1 to 2 bots"),
        (f"{DUEL} --set ties", "needs a name, an = and a value"),
        (f"{DUEL} --set tie=nobody", "setting tie: There is no such name"),
        (f"{DUEL} --set \udcff=1", "no such name"),
        (f"{DUEL} --set ties=\udcff", "setting ties"),
        (f"{DUEL} --set turn_limit=1e400", "setting turn_limit"),
        (f"{DUEL} --set turn_limit={'9' * 5000}", "setting turn_limit"),
        (f"{DUEL} --set die={'[' * 600}{']' * 600}", "setting die"),
        (f"{DUEL} --sheet cards=bad.csv", 'no sheet "cards"'),
        (f"{DUEL} --sheet characters=", "needs a file"),
        (f"{DUEL} --sheet characters=lost.csv", "lost.csv: No such file"),
        (f"{DUEL} --sheet characters=bad.csv", "bad.csv, sheet characters, row 3, column edges"),
        ("compare shape-duel", "second variant"),
        ("compare" + " shape-duel" * 11, "1 to 10 variants"),
        ("export shape-duel --format gif --out x", "--format"),
        ("export shape-duel --format variant --out .", "Cannot write here"),
        ("export shape-duel --format pdf --out .", "Cannot write here: Is a directory"),
        ("export shape-duel --format png --out bad.csv", "bad.csv: Cannot write here"),
        ("export shape-duel --format variant --out bad.csv --set ties=x", "setting ties"),
        ("checkgame shape-dual", "There is no game"),
        ("checkgame shape-duel:x", "no preset"),
    ],
    ids=lambda text: ascii(text[-30:]),
)
def test_bad_input_exits_2_with_its_cause_and_changes_nothing(playbench, line, words):
    content = CLEAN.replace(",8,", ",eight,").encode()
    Path("bad.csv").write_bytes(content)
    done = playbench(line)
    assert (done.status, done.out) == (2, "")
    assert words in done.err
    assert {str(file): file.read_bytes() for file in Path().iterdir()} == {"bad.csv": content}
