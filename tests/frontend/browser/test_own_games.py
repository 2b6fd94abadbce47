"""Games from a games folder, and Free Table, as people play them."""

import re
import time

import pytest
from playwright.sync_api import expect

from benchmarks.tutorial import tutorial_files, write_tutorial
from tests.frontend.browser.designers import create_the_first_designer
from tests.frontend.browser.pages import (
    PHONE,
    assert_usable,
    log_lines,
    piece,
    press,
    prompt,
    ready,
    shelf,
    sit,
)
from tests.rules.own_games.folders import write_plots
from tests.sites import PATIENCE, Site

STILL = {"reduced_motion": "reduce"}
CARDS = """\
Name;Text;Qty;Icon;Cost;Tribe
Imp;Bites <b>twice</b>.;6;👿;1;Demon
Ogre;Sits on things.;6;👹;4;Brute
"""


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    games = folder / "my-games"
    write_tutorial(games)
    write_plots(games)
    (static := write_plots(games, "buttons") / "static").mkdir()
    (static / "board.js").write_text(tutorial_files()["static/board.js"])
    (write_plots(games, "broken") / "game.py").write_text("1 / 0")
    site = Site(folder, "--workers", "1", env={"PLAYBENCH_GAMES": str(games)}, warm=True)
    assert site.run("startgame", "loot").returncode == 0
    yield site.start()
    site.stop()


@pytest.mark.slow
def test_the_tutorials_game_is_played_to_its_end_by_tapping(own_site, visitor):
    assert "The game broken is left out. game.py, line 1: ZeroDivisionError" in own_site.output
    code = own_site.open_table("crazy-eights", ["human", "mcts:20", "greedy", "greedy"])
    page = sit(visitor(own_site, PHONE, **STILL), code, "Ann")
    expect(prompt(page)).to_contain_text("Match ")
    expect(page.locator(".felt-hands .felt-card")).to_have_count(5)
    assert_usable(page)
    if (unlit := page.locator(".felt-hands .felt-card:not([data-lit])")).count():
        unlit.first.click(position={"x": 8, "y": 30})
        expect(page.locator("#told")).to_contain_text("matches neither")
    deadline = time.monotonic() + 2 * PATIENCE
    while not page.locator("#ending").is_visible():
        assert time.monotonic() < deadline, prompt(page).text_content()
        if page.locator("#prompt[data-tone=turn]").count():
            page.locator(".felt-tray .primary, .felt [data-lit]").first.press("Enter")
        else:
            page.wait_for_timeout(20)
    assert any(line.startswith("Ann plays the") for line in log_lines(page))
    assert re.search("wins? after", prompt(page).text_content())


def test_a_worker_simulates_a_game_from_the_folder(own_site):
    job = own_site.post("/simulations", variants=["crazy-eights"], games=20)
    assert own_site.finished_job(job["id"])["reports"][0]["games"] == 20


@pytest.mark.slow
def test_a_sealed_choice_is_made_by_both_at_once(own_site, visitor):
    code = own_site.open_table("loot")
    ann, ben = (sit(visitor(own_site, **STILL), code, name) for name in ("Ann", "Ben"))
    ben.locator(".felt [data-lit]").first.click()
    expect(ben.locator(".felt-tray")).to_contain_text("Your choice: Keep ")
    expect(piece(ann, "seat-1")).to_contain_text("has chosen")
    assert log_lines(ann) == ["Ben has chosen."]
    ann.locator(".felt [data-lit]").first.click()
    expect(ben.locator(".felt-is-row .felt-card")).to_have_count(2)
    expect(ben.locator(".felt [data-lit]")).to_have_count(4)


@pytest.mark.slow
def test_a_move_of_two_taps_and_a_board_of_ones_own(own_site, visitor):
    page = sit(visitor(own_site, **STILL), own_site.open_table("plots", ["human", "random"]), "Ann")
    page.locator(".felt-hands .felt-card").first.click()
    expect(page.locator(".felt [data-lit]")).to_have_count(6)
    # The game draws its own faces, which the plain one must not cover.
    expect(page.locator('.felt-hands .felt-label[data-shows="own"]')).to_have_count(2)
    assert_usable(page)
    page.get_by_label("Column 2, row 1: empty").click()
    expect(
        page.get_by_label(re.compile("Column 2, row 1: (Carrot|Tulip|Potato|Rose)"))
    ).to_be_visible()

    sit(page, own_site.open_table("buttons", ["human", "random"]), "Ann")
    press(page, "Fence 0, 0")
    expect(page.locator("#events")).to_contain_text("Ann scores")
    assert page.request.get("/static/games/buttons/game.py").status == 404


def upload_a_card_list(page):
    shelf(page, "Free Table").get_by_role("link", name="Make a variant").click()
    page.get_by_label("Name", exact=True).fill("Monsters")
    page.get_by_label("Rules", exact=True).fill("# Goal\nScare everyone.")
    page.get_by_label("Hand size").fill("2")
    page.get_by_label("Player counters").fill("Fear 10")
    file = {"name": "monsters.csv", "mimeType": "text/csv", "buffer": CARDS.encode()}
    ready(page.get_by_label("Upload cards")).set_input_files(file)
    press(page, "Use these rows")
    press(page, "Save version 1")
    expect(page.get_by_text("Scare everyone.", exact=True).last).to_be_visible()
    press(page, "Open a table")
    page.wait_for_url("**/t/*/")
    return page.url.split("/")[-2]


def test_a_card_list_becomes_a_table(own_site, visitor):
    dana = visitor(own_site, **STILL)
    create_the_first_designer(dana, own_site)
    ben = sit(visitor(own_site, PHONE, **STILL), upload_a_card_list(dana), "Ben")

    def does(page, taps, buttons, line):
        for tap in taps:
            page.locator(tap).first.click()
        for name in buttons:
            press(page, name)
        for each in (dana, ben):
            expect(each.locator("#events")).to_contain_text(re.compile(line))

    deck, held = '[data-piece="zone-0"]', ".felt-hands .felt-card"
    expect(prompt(ben)).to_contain_text("dana's turn. You can act too.")
    # Ben's choice outlasts Dana's move.
    ben.locator(held).first.click()
    does(dana, [deck], ["Draw"], r"dana draws \w+( card)? from Deck")
    assert "dana draws a card from Deck." in log_lines(ben)
    assert_usable(ben)
    does(ben, [], ["More…", "Play to Table"], "Ben plays (Imp|Ogre) to Table")
    does(dana, [".felt-middle .felt-card"], ["Turn over"], r"dana turns \w+ face down")
    does(dana, [held, '[data-piece="zone-1"]'], [], r"dana discards \w+ to Discard")
    does(dana, [held], ["Pass to Ben"], r"dana passes \w+ to Ben")
    does(ben, [deck], ["More…", "Search…", "Search"], "Ben searches Deck")
    ben.locator(".free-gallery button").first.click()
    does(ben, [], ["Done"], "Ben ends the search")
    does(dana, [deck], ["Deal…", "1"], "dana deals 2 cards")
    does(dana, [deck], ["Shuffle"], "dana shuffles Deck")
    does(ben, [".felt-die"], [], r"Ben rolls \d")
    does(ben, ['[data-piece="counter-1"]'], ["+5", "−1", "Close"], "lowers their Fear by 1, to 14")
    does(dana, [], ["End my turn"], "dana ends their turn")
    expect(prompt(ben)).to_contain_text("Your turn.")
    expect(ben.locator(held)).to_have_count(4)
    press(ben, "Result…")
    press(ben, "Ben")
    does(ben, [], ["End the game"], "Ben declares that Ben wins")
    expect(prompt(ben)).to_have_text("You win after 2 turns!")

    dana.goto(f"{dana.url}replay/?at=99&seat=all")
    expect(dana.locator(".felt-is-hand .felt-card")).to_have_count(6)
