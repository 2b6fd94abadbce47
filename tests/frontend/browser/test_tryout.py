"""The try-out table and the quick results, beside the rules editor."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.designers import sign_in, store
from tests.frontend.browser.pages import PHONE, assert_usable, log_lines, press, prompt
from tests.rules.drafts.texts import CARDS, RULES, after, draft, line_of


def editing(visitor, site, ruleset, **options):
    page = visitor(site, reduced_motion="reduce", **options)
    sign_in(page, f"{store(site, ruleset)[1]}edit/")
    return page


def write(page, rules):
    file = {"name": "game.rules", "mimeType": "text/plain", "buffer": rules.encode()}
    page.locator("#rules-file").set_input_files(file)


def at_move(page, number):
    expect(page.locator(f'#board[data-seq="{number}"][aria-busy=false]')).to_be_visible()


def play_a_card(page, reaching):
    page.locator("#board [data-lit]").last.click()
    at_move(page, reaching)


def test_a_designer_plays_a_draft_meets_a_fault_and_mends_it(visitor, site):
    page = editing(visitor, site, draft(goal="60").ruleset())
    at_move(page, 0)
    # The bot answers each move.
    play_a_card(page, reaching=2)
    play_a_card(page, reaching=4)
    lines = log_lines(page)
    assert any(line.startswith("Seat 2") for line in lines)

    write(page, after("card.effect(player)", "while plays == 2:", "    pass"))
    line = line_of("card.effect(player)") + 1
    expect(page.locator("#fault")).to_contain_text(f"A fault at line {line}")
    expect(page.locator("#fault")).to_contain_text("It comes with move 3, Seat 1's “Play ")
    at_move(page, 2)
    assert 0 < len(log_lines(page)) < len(lines)
    assert log_lines(page) == lines[: len(log_lines(page))]
    expect(page.locator("#values tr", has_text="plays").locator("td")).to_have_text("2")
    expect(page.locator("#calls code")).to_have_text(["use", "play"])
    expect(page.locator("#problems")).to_contain_text(f"Line {line}")

    write(page, RULES)
    expect(page.locator("#try-news")).to_contain_text(
        "same 4 moves again with your change, and the fault is gone"
    )
    at_move(page, 4)
    assert log_lines(page) == lines
    press(page, "Step back")
    at_move(page, 2)
    press(page, "Step on")
    at_move(page, 4)

    write(page, after("plays += 1", "if plays == 3:", "    finish()"))
    expect(page.locator("#try-news")).to_contain_text("Played 3 of the 4 moves again")
    expect(prompt(page)).to_contain_text("after")


@pytest.mark.slow
def test_quick_games_open_the_game_in_which_a_cell_faults(visitor, site):
    cards = CARDS.replace("me.next.coins -= 1", "me.coins += 6 // (me.coins - 5)")
    page = editing(visitor, site, draft(RULES, cards).ruleset())
    expect(page.locator("#fault")).to_contain_text("cards, row 4, effect")
    expect(page.get_by_label("See")).to_have_value("all")
    expect(page.locator("#try-seed")).to_contain_text("Seed 1")
    page.locator("#fault").get_by_role("button", name="row 4").click()
    expect(page.get_by_role("tab", name="Cards")).to_have_attribute("aria-selected", "true")
    assert_usable(page)
    press(page, "New deal")
    expect(page.locator("#fault")).to_be_hidden()
    expect(page.get_by_label("See")).to_have_value("0")


@pytest.mark.slow
def test_a_game_that_never_ends_is_opened_at_its_line(visitor, site):
    endless = RULES.replace("deck.deal(player.hand, 1)", "card.move_to(player.hand)")
    page = editing(
        visitor, site, draft(endless.replace(">= goal", ">= 999"), turn_limit="20").ruleset()
    )
    expect(page.locator("#fault")).to_contain_text(f"A jam at line {line_of('choose(')}")
    expect(page.locator("#values tr", has_text="plays").locator("td")).to_have_text("20")
    expect(page.locator("#pane-rules .message", has_text="After 20 turns")).to_have_count(1)
    write(page, RULES.replace('"Play {}"', '"Lay {}"'))
    expect(page.locator("#fault")).to_be_hidden()
    expect(page.get_by_label("See")).to_have_value("0")


@pytest.mark.slow
def test_on_a_phone_one_designer_plays_every_seat_and_reads_the_results(visitor, site):
    page = editing(visitor, site, draft(goal="60").ruleset(), viewport=PHONE)
    page.get_by_role("tab", name="Try it").click()
    expect(page.locator("#quick-state")).to_have_text(re.compile(r"No fault in \d+ quick games"))
    page.get_by_label("Players").select_option("3")
    page.locator("#try-bot").select_option(label="Every seat")
    expect(page.locator("#board .felt-seat")).to_have_count(3)
    for number in (1, 2):
        expect(prompt(page)).to_contain_text(f"As Seat {number}")
        play_a_card(page, reaching=number)
    assert_usable(page)
    page.locator("#quick summary").click()
    figures = page.locator("#quick-figures")
    expect(figures.get_by_role("columnheader")).to_contain_text(["2 players", "3 players"])
    rows = ["Turns", "Seat 2 wins", "Seat 3 wins", "Score", "Cards played"]
    expect(figures.get_by_role("rowheader")).to_contain_text(rows)
    third = figures.get_by_role("row", name="Seat 3 wins").get_by_role("cell")
    expect(third).to_have_text(["", re.compile("%")])
    assert_usable(page)


@pytest.mark.slow
def test_a_fault_is_listed_first_and_once_and_the_caret_stays_in_sight(visitor, site):
    page = editing(visitor, site, draft().ruleset())
    idle = [f"idle_{number} = setting(1)" for number in range(6)]
    write(page, after("goal = ", *idle) + "def boom():\n    pass")
    expect(page.locator("#tally")).to_have_text("7 remarks.")
    write(page, after("deck.shuffle()", "boom()", rules=after("goal = ", *idle)) + "def boom():")
    expect(page.locator("#verdict")).to_contain_text("1 problem")
    expect(page.locator("#rules-news")).to_contain_text("now the rules of game.rules")
    page.locator("#pane-rules .ace_scroller").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nassert 1 > 2")
    expect(page.locator("#tally")).to_have_text("But play meets 1 fault. 6 remarks.")
    expect(page.locator("#problems li").first).to_contain_text("Fault. Line")
    expect(page.locator("#problems li", has_text="is not true")).to_have_count(1)
    expect(page.get_by_text("More below")).to_be_visible()
    expect(page.locator("#rules-news")).to_be_empty()
    expect(page.locator("#pane-rules .message:not(.remark)")).to_be_in_viewport(ratio=0.9)
    press(page, "See the values of that moment")
    expect(page.locator("#values")).to_be_in_viewport()
