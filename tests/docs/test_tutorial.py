"""Follows docs/rules-tutorial.md step by step, as drafts that the editor would send."""

import csv
import io
import re

import pytest

from rules.bots import bot_named
from rules.bots.playouts import play_out
from rules.drafts import checking
from rules.engine.rng import BOT_STREAM, seeded
from rules.workshop.faults import RulesFault
from tests.docs.pages import PAGES, examples
from tests.rules.drafts.texts import draft

PAGE = "docs/rules-tutorial.md"
SECTIONS = dict(enumerate(re.split(r"(?m)^## \d\. ", PAGES[PAGE])))


def blocks(step, kind):
    return [each.text for each in examples(PAGE, SECTIONS[step]) if each.kind == kind]


def typed_rows(step):
    lines = re.findall(r"(?m)^\|(?!-)(.*)\|$", SECTIONS[step])
    cells = [[cell.strip(" `") for cell in line.split("|")] for line in lines]
    return [dict(zip(cells[0], row, strict=True)) for row in cells[1:]]


def typed_until(last):
    """Returns the rules and the sheet that the reader has after this step."""
    rules, rows = "", {}
    for step in range(1, last + 1):
        [rules] = blocks(step, "rules") or [rules]
        for change in blocks(step, "diff"):
            old, new = ("".join(re.findall(rf"(?m)^\{sign}(.*\n)", change)) for sign in "-+")
            assert rules.count(old) == 1
            rules = rules.replace(old, new)
        for row in typed_rows(step):
            rows.setdefault(row["name"], {}).update(row)
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list({name: 0 for row in rows.values() for name in row}))
    writer.writeheader()
    writer.writerows(rows.values())
    return rules, sheet.getvalue()


def games(step, count, players=3, bot="random"):
    setup = draft(*typed_until(step)).ruleset().prepare(players)
    for index in range(count):
        state = setup.start(seeded(1, index), None)
        play_out(state, [bot_named(bot)] * players, seeded(1, index, BOT_STREAM))
        yield state


@pytest.mark.parametrize(("step", "cards"), [(1, 19), (2, 19), (5, 24), (7, 24)])
def test_a_step_has_no_mistake_and_plays_until_every_card_is_taken(step, cards):
    answer = checking.check(draft(*typed_until(step)))
    assert (answer["problems"], answer["remarks"], answer["counts"]) == ([], [], [2, 3, 4])
    for players in answer["counts"]:
        assert {state.turns for state in games(step, 20, players)} == {cards}


@pytest.mark.parametrize(("before", "step"), [(1, 2), (2, 4)])
def test_the_lines_that_changed_are_those_that_are_marked(before, step):
    old = {line.partition("  #")[0] for line in typed_until(before)[0].split("\n")}
    for line in typed_until(step)[0].split("\n"):
        assert (line.partition("  #")[0] not in old) == ("  # " in line), line


def test_the_mistake_reads_as_shown():
    rules, cards = typed_until(3)
    [problem] = checking.check(draft(rules.replace("card.worth", "card.wroth"), cards))["problems"]
    assert blocks(3, "message") == [problem["message"] + "\n"]


def test_the_fault_reads_as_shown():
    with pytest.raises(RulesFault) as caught:
        list(games(4, 50))
    problem = caught.value.problem
    assert blocks(5, "message") == [problem.message + "\n"]
    assert (problem.row, problem.column) == (5, "effect")


def test_the_first_seat_wins_as_often_as_the_page_says():
    said = [int(each) / 100 for each in re.findall(r"about (\d+)%", SECTIONS[7])]
    for step, share in zip((6, 7), said, strict=True):
        winners = [state.winners() for state in games(step, 300, bot="greedy")]
        # The margin is three standard errors.
        found = sum((0 in each) / len(each) for each in winners) / 300
        assert found == pytest.approx(share, abs=0.085)
