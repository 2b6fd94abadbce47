"""The game of docs/writing-a-game.md. tests/docs runs that page's commands and script."""

import re
import subprocess
import sys

import pytest

import playbench
from benchmarks.tutorial import PAGE
from rules.checks import check_game
from rules.loading.registry import game_named
from tests.rules.own_games.folders import rewrite


def test_the_game_is_short_and_imports_only_playbench(eights):
    code = (eights / "game.py").read_text("utf-8")
    assert len(code.splitlines()) <= 150
    assert set(re.findall(r"(?m)^(?:from|import) (\S+)", code)) == {"typing", "playbench"}


def test_only_matching_cards_are_played_and_an_empty_hand_wins(eights):
    for seed in range(20):
        match = playbench.Match("crazy-eights", players=3, seed=seed)
        while match.to_move:
            state, [seat] = match.state, match.to_move
            ranks = ("8", state.discard.top.rank)
            fit = {
                c.name for c in state.hands[seat] if c.rank in ranks or c.suit == state.suit.value
            }
            labels = " ".join(move["label"] for move in match.moves())
            assert set(re.findall(r"Play the (\w+ of \w+)", labels)) == fit
            match.play_bot()
        assert [seat for seat in range(3) if not state.hands[seat]] == match.result["winners"]


def test_a_hand_and_a_drawn_card_are_seen_by_their_owner_alone(eights):
    match = playbench.Match("crazy-eights", players=2, seed=3)
    while "draws a card" not in match.log()[-1]:
        [seat] = match.to_move
        match.play_bot()
    for card in match.state.hands[seat]:
        seen = [f"'{card}'" in str(match.view(viewer)) for viewer in (seat, 1 - seat, None)]
        assert seen == [True, False, False]
    assert match.log(seat)[-1].startswith("It is the ")
    assert match.log(1 - seat)[-1] == f"Seat {seat} draws a card."


MISTAKES = {
    "log": (", to=seat)", ")", "the log tells a secret"),
    "views": ("If you cannot, draw.", "Next is {list(self.stock)[-1:]}.", "view.prompt"),
    "pieces": ("stock.deal(self.hands[seat])", "[stock.take()]", "Gone: {"),
    "replay": ("self.stock.shuffle()", "self.draws = __import__('os').urandom(1)[0]", "same seed"),
    "settings": ("self.settings.max_draws", "3", "Changing max_draws changed no move"),
    "endings": ("self.hands[seat].take(card)", "self.stock.take(card)", "in lay (game.py, line"),
    "clones": ("self.reshuffles = 0", "self.reshuffles = object()", "cannot hold a"),
    "json": ('[("skip",)]', '["skip"]', 'A move is a tuple such as ("play", card)'),
}


@pytest.mark.slow
@pytest.mark.parametrize("check", MISTAKES)
def test_a_usual_mistake_is_explained(eights, check):
    old, new, words = MISTAKES[check]
    rewrite(eights / "game.py", old, new)
    effort = 0.1 if check == "settings" else 1
    [result] = check_game(game_named("crazy-eights"), checks=[check], effort=effort)
    assert words in result.failure


def test_checkgame_gives_a_hint_and_a_game_that_a_script_can_follow(eights, command, monkeypatch):
    from rules.checks import CHECKS

    monkeypatch.setattr("rules.checks.running.CHECKS", {"endings": CHECKS["endings"]})
    rewrite(eights / "game.py", "self.draws += 1", "self.draws += 1 // 0")
    done = command("checkgame crazy-eights")
    assert (done.status, "Hint: " in done.out) == (1, True)
    players, seed = re.search(r"Preset standard; players (\d); seed (\d+)\n", done.out).groups()
    *before, (seat, last) = re.findall(r"seat (\d): ([^;\n]+)", done.out)
    match = playbench.Match("crazy-eights", players=int(players), seed=int(seed))
    for mover, label in before:
        match.play(label, int(mover))
    with pytest.raises(ZeroDivisionError):
        match.play(last, int(seat))


def test_the_page_describes_every_public_name():
    page = PAGE.read_text("utf-8").partition("## When a check fails")[2]
    members = [name for kind in (playbench.State, playbench.Match) for name in dir(kind)]
    names = [*playbench.__all__, *(name for name in members if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"`[^` ]*(: )?\b{name}\b", page)] == []
    assert all(getattr(playbench, name) for name in playbench.__all__)


def test_importing_playbench_loads_nothing_heavy():
    code = (
        "import sys, playbench; early = 'pydantic' in sys.modules; playbench.Game;"
        "print(early, {'django', 'numpy', 'PIL'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "False set()\n", done.stderr
