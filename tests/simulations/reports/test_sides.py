"""Draws, teams, factions and shortages, in designers' own games."""

import shutil
from pathlib import Path

import pytest

import playbench
from simulations import local, wording
from simulations.play.plans import make_plan
from simulations.reports import build, verdicts
from simulations.reports.component_tables import component_tables
from simulations.reports.stored import brought_up_to_date
from tests.rules.own_games.folders import forget_games
from tests.rules.workshop.secrets.test_hidden_roles import ROLES
from tests.rules.workshop.showing.games import ruleset_of
from tests.simulations.market import market

TESTS = Path(__file__).parents[2]
STALLS = """
players = seats(2)
bare = metric("Games that emptied a stall", shortage=True)
apples = pile(cards.where(name="Apple"), face_up=True)
pears = pile(cards.where(name="Pear"), face_up=True)

class Player:
    basket = pile()

def play():
    for player in turns(laps=1):
        if %s:
            apples.deal(player.basket)
    bare = len(apples) == 0
    if bare:
        choose(players[0], [pears.top], "Keep {}")
    finish(players[0] if bare else players[1])
"""
FRUIT = [{"name": "Apple", "copies": 2}, {"name": "Pear", "copies": 2}]


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    shutil.copytree(TESTS / "simulations" / "games", tmp_path / "games")
    monkeypatch.setenv("PLAYBENCH_GAMES", str(tmp_path / "games"))
    forget_games()
    # One game too few for a check of the bots, which has its own tests.
    yield lambda game, **settings: playbench.simulate(game, games=99, settings=settings)
    forget_games()


def report_of(ruleset, games=300):
    plan = make_plan([("v", ruleset)], games=games)
    return build.reports(plan, local.play(plan))[0]


def rows(report):
    return {label: estimate["value"] for _, label, _, estimate in wording.figures(report)}


def cards(report):
    return {each["name"]: each for each in report["components"]}


@pytest.mark.parametrize("sides", [1, 2, 3])
def test_undeclared_teams_are_reported_as_declared_ones_are(simulate, sides):
    declared = simulate("partners", sides=sides, declared=True)
    noticed = simulate("partners", sides=sides)
    assert noticed["teams"] == declared["teams"]
    assert rows(noticed) == rows(declared)
    assert rows(noticed).get("Shared wins", 0) < 0.5
    assert "noticed" in " ".join(wording.notes([noticed]))
    assert "noticed" not in " ".join(wording.notes([declared]))


def test_seats_that_often_tie_are_no_team(simulate):
    report = simulate("partners", sides=4)
    assert report.keys().isdisjoint({"teams", "shifting_sides"})
    assert "A shared win is split among its winners." in wording.notes([report])


def test_the_ways_to_end_add_up(simulate):
    together, apart = rows(simulate("partners", sides=1)), rows(simulate("clans"))
    assert 0.3 < together["Shared losses"] == pytest.approx(1 - together["The players win"])
    wins = apart["Seat 1 wins"] + apart["Seat 2 wins"]
    assert 0.03 < apart["Draws or shared losses"] == pytest.approx(1 - wins)


def test_a_target_for_draws_in_a_co_operative_game_points_to_its_losses(simulate):
    target = {"metric": "draws", "value": None, "verdict": "unclear"}
    [(_, text)] = wording.other_targets([simulate("partners", sides=1) | {"targets": [target]}])
    assert text.endswith("Games that nobody wins count here as shared_losses.")


def test_a_draw_is_told_from_a_shared_loss():
    ends = "finish(draw=True)", "finish([])", "finish(players[0])"
    options = "".join(f"    if end == {n}:\n        {each}\n" for n, each in enumerate(ends))
    rules = 'players = seats(2)\ndef play():\n    end = choose(players[0], [0, 1, 2], "{}")\n'
    report = report_of(ruleset_of(rules + options))
    shares = [rows(report)[label] for label in ("Draws", "Shared losses", "Seat 1 wins")]
    assert shares == pytest.approx([1 / 3] * 3, abs=0.09)
    assert sum(shares) == pytest.approx(1)
    assert report["draws"]["value"] == pytest.approx(shares[0] + shares[1])
    older = {key: report[key] for key in report.keys() - {"draws", "shared_losses"}}
    assert rows(brought_up_to_date(older)) == pytest.approx(rows(report), abs=1e-4)


@pytest.mark.parametrize("how", ["dealt", "chosen", "named"])
def test_a_faction_has_its_holders_wins(simulate, how):
    report = simulate("clans", clans=how)
    elves, sword = cards(report)["Elves"], cards(report)["Sword"]
    # A die plus 3 beats a plain die 30 times in 36.
    assert elves["wins"]["low"] < 30 / 36 < elves["wins"]["high"]
    assert elves["uses"]["value"] == elves["used"]["value"] > 0.5
    assert (elves["held"], sword["held"]) == (True, False)
    assert sword["used"]["value"] > 0.8
    assert component_tables(report)[0]["titles"] == ["Is in the game", "Its holder wins"]


def test_hidden_roles_win_as_sides():
    report = report_of(
        ruleset_of((TESTS / "rules/workshop/secrets/village.rules").read_text(), ROLES)
    )
    wolf, seer, baker = (each["wins"] for each in report["components"])
    # Random votes accuse one of the three villagers.
    assert wolf["low"] < 3 / 5 < wolf["high"]
    assert seer["value"] == baker["value"] == pytest.approx(1 - wolf["value"])
    assert rows(report)["Shared wins"] == 0
    assert "; the side of Seer and Baker wins" in verdicts.headline(report)


def test_leads_are_shown_only_where_there_is_something_to_lead_by(simulate):
    assert "Lead changes" in rows(simulate("partners"))
    assert (
        rows(simulate("clans")).keys().isdisjoint({"Lead changes", "Won from behind at half time"})
    )


def test_a_python_games_supply_runs_out(simulate):
    [finding] = simulate("partners", pot=6)["findings"]
    assert finding["message"].startswith("A supply runs out. Games that emptied the pot: ")
    assert not simulate("partners")["findings"]


@pytest.mark.parametrize(
    "choice",
    [
        'choose(player, [apples, pears], "Buy from {}") == apples',
        'choose(player, ["Apple", "Pear"], "Buy {}") == "Apple"',
    ],
)
def test_written_rules_buy_by_pile_or_name_until_a_supply_runs_out(choice):
    report = report_of(ruleset_of(STALLS % choice, FRUIT))
    assert cards(report)["Apple"]["used"]["value"] == pytest.approx(3 / 4, abs=0.08)
    assert rows(report)["Games that emptied a stall"] == pytest.approx(1 / 4, abs=0.08)
    assert "supply_runs_out" in [each["code"] for each in report["findings"]]


def test_a_stored_finding_is_shown_in_todays_words():
    today = report_of(market(apple=500), 600)
    [finding] = today["findings"]
    figures = finding["message"].split(". ")[1] + "."
    stored = {key: value for key, value in today.items() if key != "draws"}
    stored["findings"] = [finding | {"code": "dominant_component", "message": figures}]
    assert brought_up_to_date(stored)["findings"] == [finding]
