"""A Python game with choices and teams, at a real table and in a report."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, log_lines, piece, press, prompt, sit
from tests.players import play
from tests.sites import Site

pytestmark = pytest.mark.slow

STILL = {"reduced_motion": "reduce"}
GAMES = {
    "raid": "game_of(Raid, (3, 3), teams=[[0, 2]])",
    "ends": "game_of(Ends, (2, 4), teams=lambda _, players: players // 2, draws=True)",
}
IMPORTS = """\
from tests.rules.own_games.course.base import game_of
from tests.rules.own_games.course.raid import Raid
from tests.rules.own_games.course.sides import Ends
"""


@pytest.fixture(scope="module")
def own_site(tmp_path_factory, pytestconfig):
    folder = tmp_path_factory.mktemp("course")
    for slug, game in GAMES.items():
        (folder / "mine" / slug).mkdir(parents=True)
        (folder / "mine" / slug / "game.py").write_text(f"{IMPORTS}GAME = {game}\n")
    env = {"PLAYBENCH_GAMES": str(folder / "mine"), "PYTHONPATH": str(pytestconfig.rootpath)}
    site = Site(folder, "--workers", "1", env=env, warm=True)
    yield site.start()
    site.stop()


def test_cards_that_an_effect_holds_are_tapped_on_a_phone(own_site, visitor):
    code = own_site.open_table("raid", ["human", "greedy", "mcts:20"])
    page = sit(visitor(own_site, PHONE, **STILL), code, "Ann")
    expect(prompt(page)).to_have_text("Take a new hand?")
    assert log_lines(page)[0].startswith("The teams: Ann and ")
    press(page, "No")
    press(page, "Scout")
    for zone, count in (("Hand", 3), ("Discard", 2), ("Deck", 1)):
        expect(prompt(page)).to_have_text(f"Which goes to the {zone}?")
        lit = page.locator(".felt [data-lit]")
        expect(lit).to_have_count(count)
        expect(lit.first).to_be_in_viewport()
        lit.first.click()
    expect(piece(page, "choice")).to_have_count(0)


def test_a_paused_game_is_undone_restarted_and_replayed(own_site):
    code = own_site.open_table("raid", ["human", "greedy", "mcts:20"])
    token = own_site.join(code)
    player = own_site.connect(code, token)
    for label in ("No", "Scout"):
        player.until(lambda state, label=label: label in [m["label"] for m in state["moves"]])
        [move] = [each["id"] for each in player.state["moves"] if each["label"] == label]
        player.reach(player.move(move)["seq"])
    paused = player.state
    seq = player.reach(player.move()["seq"])["seq"]
    assert player.ask("undo", seq=seq)["type"] == "ack"
    assert player.reach(seq + 1)["view"] == paused["view"]
    own_site.stop()
    own_site.start()
    player = own_site.connect(code, token)
    assert (player.state["view"], player.state["moves"]) == (paused["view"], paused["moves"])
    result = play(player)["result"]
    assert result["teams"] == [[0, 2], [1]]
    assert result["winners"] in ([0, 2], [1], [0, 1, 2])
    assert own_site.api.get(f"/tables/{code}/log").json()["result"] == result


@pytest.mark.parametrize(
    ("players", "move", "own", "replayed"),
    [
        (4, "win", "Your team wins after 1 turn: Ann and ", "win as a team"),
        (4, "draw", "A draw, after 1 turn.", "A draw"),
        (2, "win", "You win together", "The players win together"),
        (2, "nobody", "You lose together", "The players lose together"),
    ],
)
def test_an_ending_says_who_won_together(own_site, visitor, players, move, own, replayed):
    code = own_site.open_table("ends", ["human", *["random"] * (players - 1)])
    page = sit(visitor(own_site, PHONE, **STILL), code, "Ann")
    press(page, move)
    expect(page.locator("#result")).to_contain_text(own)
    page.goto(f"/t/{code}/replay/?at=2")
    expect(prompt(page)).to_contain_text(replayed)


@pytest.mark.parametrize(("players", "row"), [(4, "Seats 2 and 4 win"), (2, "The players win")])
def test_a_report_counts_wins_by_team(own_site, players, row):
    job = own_site.post("/simulations", variants=["ends"], players=players, games=200)
    assert own_site.finished_job(job["id"])["status"] == "done"
    page = own_site.api.get(f"/simulations/{job['id']}/files/report.html").raise_for_status().text
    assert [words for words in ("Wins by team", row, "Draws") if words not in page] == []
    assert "Seat 1" not in page
