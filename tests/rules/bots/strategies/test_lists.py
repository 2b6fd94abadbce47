"""The text of a list of preferences: what it may say, and how its mistakes are told."""

import random

import pytest

from rules.bots.strategies.lists import Filter, Gap, read_list
from rules.bots.strategies.rows import Rows
from rules.problems import Refused

MOVES = ["Buy Gold", "Buy {any}", "Take {cost <= 4, highest coins} ...", '"Pass if you dare"']
CONDITIONS = [
    "turn <= 6",
    "times < 2",
    "times Buy {cost > 3} + 1 >= my miles - their miles",
    '"bread and butter" != -2.5',
    "Play {kind = animal or guide} is not offered",
    "Buy Gold is offered",
]


def a_list(rng):
    def line():
        conditions = " and ".join(rng.sample(CONDITIONS, rng.randrange(4)))
        return f"{rng.choice(['', 'never '])}{rng.choice(MOVES)}{conditions and ' if '}{conditions}"

    return "\n".join([line() for _ in range(rng.randint(1, 6))] + ["# A note", "otherwise greedy"])


def meaning(strategy):
    said = [(each.never, each.pattern.pieces, each.conditions) for each in strategy.preferences]
    return said, strategy.otherwise


def test_a_gap_has_filters_and_orders():
    (preference,) = read_list("Buy {Kind = Money or points, cost<=4, dearest, Gold}").preferences
    filters = [("kind", "=", ("money", "points")), ("cost", "<=", ("4",)), ("name", "=", ("gold",))]
    gap = Gap(tuple(Filter(*each) for each in filters), (("cost", 1),))
    assert preference.pattern.pieces == ("buy ", gap)


@pytest.mark.parametrize("seed", range(20))
def test_rows_and_a_word_processor_keep_what_a_list_says(seed):
    text = a_list(random.Random(seed))
    strategy = read_list(text)
    assert meaning(read_list(Rows.of(strategy).text())) == meaning(strategy)
    typed = text.replace("<=", "≤").replace("...", "…").replace(" ", "\u00a0 ").replace('"', "”")
    typed = "\ufeffFormat: 1\r\n\r\n" + typed.replace("\n", " \r\n\t").replace("never", "NEVER")
    assert meaning(read_list(typed)) == meaning(strategy)


def test_any_slip_is_read_or_refused_with_its_line():
    rng, refused = random.Random(1), 0
    for _ in range(500):
        text = list(a_list(rng))
        for _ in range(3):
            text[rng.randrange(len(text))] = rng.choice([*'{}"<=,-#\n\0', "", " if ", " and "])
        try:
            strategy = read_list("".join(text))
        except Refused as error:
            problems, refused = error.problems, refused + 1
        else:
            problems = []
            assert meaning(read_list(Rows.of(strategy).text())) == meaning(strategy)
        assert all(each.line or "at least one" in each.message for each in problems)
    assert 50 < refused < 480


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Buy {cost", "needs its }"),
        ("Buy {cost < dear}", "one number"),
        ("Buy Gold if rich", "no condition"),
        ("Buy Gold if turn < 3 or turn > 9", "two lines"),
        ("Buy Gold if turn <", "each side"),
        ("Buy Gold if turn < 1,5", "plain number"),
        ("Buy Gold if", "no condition"),
        ("Buy Gold # the best", "own line"),
        ("never", "Name a move"),
        ("format 2", "reads format 1"),
        ("otherwise random", "Line 1 says"),
        ("x" * 501, "limit of 500"),
        ("{}" * 9, "limit of 8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_line(line, words):
    with pytest.raises(Refused, match=f"^line 3: .*{words}"):
        read_list(f"otherwise greedy\nPass\n{line}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# Nothing", "at least one"),
        ("a\n" * 201, "limit of 200"),
        ("a" * 20_001, "20,000"),
        ("…" * 7000, "21,001"),
    ],
    ids=["empty", "lines", "characters", "stored"],
)
def test_a_list_has_limits(text, words):
    with pytest.raises(Refused, match=words):
        read_list(text)


@pytest.mark.parametrize(
    "text",
    ["Pass\n" * 200, "Pass\n" * 199 + "otherwise greedy\n", ("x" * 399 + "\n") * 50],
    ids=["lines", "otherwise", "characters"],
)
def test_the_largest_list_can_be_saved_from_its_rows(text):
    assert read_list(Rows.of(read_list(text)).text()).text == text
