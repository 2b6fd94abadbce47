"""A report tells what matters in a written game, and raises no false alarm."""

import playbench
from rules.versions.variant_files import write_variant
from simulations.wording import figures
from tests.rules.games.workshop.written import written


def test_a_lone_player_has_a_win_rate():
    rules = "players = seats(1)\ndef play():\n    finish(players if roll(4) == 1 else [])"
    report = playbench.simulate("workshop:tic-tac-toe", rules=rules, games=2000)
    [wins] = [value for _, label, _, value in figures(report) if label == "The player wins"]
    assert wins["low"] < 0.25 < wins["high"]


def test_roles_are_not_cards_that_nobody_uses(tmp_path):
    rules = """
        players = seats(2)
        class Role(Card):
            pass
        class Action(Card):
            pass
        class Player:
            role = hand(roles)
            hand = hand(actions)
        def play():
            for player in turns(laps=1):
                choose(player, player.hand, "Play {}", where=lambda card: card.name != "Dud")
    """
    file = tmp_path / "roles.toml"
    ruleset = written(rules, roles="name\nSpy", actions="name\nHit\nDud")
    file.write_text(write_variant("Roles", ruleset))
    said = [each["message"] for each in playbench.simulate(file, games=2000)["findings"]]
    assert [each.partition(",")[0] for each in said if "ever used" in each] == [
        "No seat ever used the action Dud"
    ]
