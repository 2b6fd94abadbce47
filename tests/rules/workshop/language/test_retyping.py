"""Rules and sheets as editors, word processors and web pages save them."""

import ast
import re
from random import Random

import pytest

from rules.engine.rng import seeded
from rules.sheets.grids import decode
from rules.texts import clean_text
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.parsing import parse
from rules.workshop.language.retyping import as_typed
from tests.rules.games.workshop.written import declaring, shop

RULES = '''"""A game
of two lines."""
def play():  # It’s “fine” here.
    if a - 1 <= b * 2 != c:
        say("Ann’s – turn", 'red')
'''


def tree(text):
    return [ast.dump(node) for node in parse(text)]


def quoted(start, end):
    return lambda text: re.sub(r'"([^"\n]*)"', rf"{start}\1{end}", text)


SAVED = {
    "curly": quoted("“", "”"),
    "german": quoted("„", "“"),
    "french": quoted("«", "»"),
    "curly at the start": lambda text: text.replace('"Ann', "“Ann"),
    "curly at the end": lambda text: text.replace('turn"', "turn”"),
    "single": lambda text: text.replace("'red'", "‘red’"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide spaces": lambda text: text.replace("  ", "\u3000"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "signs": lambda text: text.replace("- 1 <= b * 2 !=", "— 1 ≤ b × 2 ≠"),
    "full width": lambda text: text.replace("():", "（）："),
    "invisible": lambda text: text.replace("def play", "\ufeffdef pl\xaday").replace(
        "2", "2\u200b"
    ),
}


@pytest.mark.parametrize("change", SAVED)
def test_rules_mean_the_same_however_they_are_saved(change):
    assert (text := SAVED[change](RULES)) != RULES
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert tree(clean_text(decode(text.encode(encoding)))) == tree(RULES)


def test_a_text_keeps_its_own_marks_after_a_curly_one():
    text = 'a = “x”\nb = "Say “it’s – ×”"\nc = ‘it’s’'
    assert [node.value.value for node in parse(text)] == ["x", "Say “it’s – ×”", "it’s"]


def test_sound_rules_stay_as_they_are_and_all_keep_their_lines():
    rng, sound = Random(1), 0
    signs = [*"\"'“”„«‘’–×\\#\n a", '"""', "'''"]
    for _ in range(3000):
        mark = rng.choice(['"', "'", '"""', ""])
        text = mark + "".join(rng.choices(signs, k=rng.randrange(7))).replace("\\", "\\\\") + mark
        assert as_typed(text).count("\n") == text.count("\n")
        try:
            ast.parse(text)
        except SyntaxError:
            continue
        sound += 1
        assert as_typed(text) == text
    assert sound > 500


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n```python\na = 1\n```", 2, "lines of ```"),
        ("{\\rtf1\\ansi a = 1}", 1, "plain text"),
        ("a = 1\nb = “open", 2, "no closing quotation mark"),
    ],
)
def test_other_files_are_refused_with_the_cause(text, line, cause):
    with pytest.raises(Mistake) as caught:
        parse(text)
    assert (caught.value.line, cause in caught.value.message) == (line, True)


def test_a_no_break_space_is_a_space_wherever_rules_can_compare_it():
    lines = 'wild = setting("x")\nclass Card:\n    kind: str\ndeck = pile(cards)'
    cards = "name,kind,text\nFire\xa0ball,big\xa0spell,Stop\xa0!"
    ruleset = declaring(lines, {"wild": "big\xa0spell"}, cards=cards)
    (row,) = ruleset.sheets["cards"]
    assert (row.name, row.kind, row.text) == ("Fire ball", "big spell", "Stop\xa0!")
    assert ruleset.settings.wild == "big spell"


def test_a_cards_rules_may_be_typed_in_a_spreadsheet():
    cards = "name;effect\nPurse;me.coins\xa0–= –5 × 1 if this.name == “Purse” else 0"
    state = shop(cards).prepare(2).start(seeded(1), None)
    state.apply(0, state.legal_moves(0)[0])
    assert list(state.outcome().scores) == [7, 0]
