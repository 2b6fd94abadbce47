"""What the engine does for an author: sealed choices, redeals, copies, faces and scripts."""

import pickle
import runpy
import weakref
from collections import Counter

import pytest

import playbench
from cards.paint.painting import paint
from rules.checks import CHECKS, check_game
from rules.engine.rng import seeded
from rules.loading.registry import game_named
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import preset
from tests.pictures import picture
from tests.rules.own_games.folders import forget_games, rewrite, write_plots
from variants.pictures import picture_size


def dealt(slug, players=3):
    return preset(game_named(slug)).prepare(players).start(seeded(5), None)


@pytest.mark.slow
def test_a_started_game_passes_its_own_tests(starter):
    tests = [f for name, f in runpy.run_path(starter / "test_game.py").items() if "test_" in name]
    assert len(tests) == 3
    for test in tests:
        test()


def test_a_game_with_grids_spots_and_two_decks_has_no_fault(folder):
    write_plots(folder)
    checks = [code for code in CHECKS if code != "processes"]
    results = check_game(game_named("plots"), checks=checks, effort=0.1)
    assert [result.failure for result in results if result.failure] == []


def test_a_sealed_choice_shows_only_that_it_was_made(starter):
    match = playbench.Match("sea-loot", players=3)
    choice, others = match.moves(2)[0], match.moves(0)
    match.play(choice["id"], 2)
    assert (match.to_move, match.moves(0), match.moves(2)) == ([0, 1], others, [])
    assert match.view(0)["sealed"] == match.view()["sealed"] == [{"seat": 2}]
    assert match.view(2)["sealed"][0]["label"] == choice["label"]
    assert match.log(0) == ["Seat 2 has chosen."]
    match.play_bot(seat=1)
    match.play_bot(seat=0)
    assert [line[:12] for line in match.log()[3:]] == [f"Seat {n} keeps" for n in range(3)]
    assert match.to_move == [0, 1, 2]


def test_a_redeal_draws_a_sealed_choice_anew_from_the_new_hand(starter):
    state, rng = dealt("sea-loot"), seeded(1)
    state.apply(1, state.legal_moves(1)[0])
    twins = [state.redeal(0, rng) for _ in range(30)]
    assert all(twin.sealed[1] in twin.legal_moves(1) for twin in twins)
    assert len({twin.sealed[1] for twin in twins}) > 10
    assert state.redeal(1, rng).sealed == state.sealed


def test_a_redeal_keeps_the_backs_and_deals_the_unseen_cards_evenly(folder):
    write_plots(folder)
    state, rng = dealt("plots"), seeded(1)
    first = state.rules.shed[0]
    unseen = {c for c in state.kit.cards if c.deck == first.deck and c not in state.rules.hands[0]}
    counts = Counter(state.redeal(0, rng).rules.shed[0] for _ in range(200 * len(unseen)))
    assert counts.keys() == unseen
    assert all(150 < count < 250 for count in counts.values())


def test_a_move_has_one_number_in_every_set_up(folder):
    write_plots(folder)
    first, second = dealt("plots"), dealt("plots")
    move = first.legal_moves(0)[0]
    for state in (first, second):
        state.apply(0, move)
    assert first.digest() == second.digest() != dealt("plots").digest()


def test_a_ruleset_can_be_sent_to_another_process(folder):
    write_plots(folder)
    ruleset = preset(game_named("plots"))
    copy = pickle.loads(pickle.dumps(ruleset))
    assert copy.to_data() == ruleset.to_data()
    assert copy.prepare(3).start(seeded(5), None).digest() == dealt("plots").digest()


def test_cards_get_a_face_of_the_engines_or_the_authors(folder, starter):
    write_plots(folder)
    for slug, magenta in (("sea-loot", False), ("plots", True)):
        first, *_, back = game_named(slug).faces(preset(game_named(slug)))
        painted = paint(first)
        assert (painted.warnings, paint(back).warnings, back.copies) == ([], [], 0)
        assert (painted.image.getpixel((375, 930))[:3] == (255, 0, 255)) == magenta


def test_a_report_counts_the_cards_and_shows_that_skill_pays(starter):
    report = playbench.simulate("sea-loot", players=2, games=40, bots=["greedy", "random"])
    assert report["bot_wins"]["greedy"]["low"] > 0.5
    assert sum(card["uses"]["value"] for card in report["components"]) == pytest.approx(10)
    assert report["metrics"]["pairs"]["value"] > 0


def test_the_rulebook_shows_the_variants_numbers(starter):
    ruleset = preset(game_named("sea-loot")).changed({"hand_size": 9})
    first = ruleset.game.rulebook(ruleset)[0]
    assert first.title == "Setting up"
    assert first.paragraphs == ["Shuffle the cards, and deal 9 to each player."]
    assert ruleset.player_counts() == [2, 3]


def test_the_rulebooks_pictures_are_those_in_the_games_folder(starter):
    (starter / "pics").mkdir()
    (starter / "pics/map.png").write_bytes(picture(size=(30, 20)))
    (starter.parent / "private.png").write_bytes(picture())
    (starter / "rulebook.md").write_text("![](pics/map.png) ![](../private.png) ![](game.py)")
    book = rulebook_of(preset(game_named("sea-loot")), picture_size)
    assert [each.size for each in book.blocks[0].pictures] == [(30, 20)]
    assert ["is missing" in each for each in book.notices] == [True, True]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: playbench.Match("shape-duel").play("Fly"), 'no move "Fly". Its moves: '),
        (lambda: playbench.Match("shape-duel").play(2**70), "do not allow"),
        (lambda: playbench.Match("shape-duel").play_bot(seat=1), "Seat 1 is not to move"),
        (lambda: playbench.Match("shape-duel").view(-2), "There is no seat -2"),
        (lambda: playbench.Match("shape-duel", seed=-1), "The seed must be"),
        (lambda: playbench.Match("shape-duel", settings={"tie": 1}), 'Did you mean "ties"'),
        (lambda: playbench.simulate("shape-duel", workers=0), "workers must be"),
        (lambda: playbench.simulate("free-table"), "has no bots or simulations"),
    ],
)
def test_a_script_is_told_what_is_wrong(call, words):
    with pytest.raises(playbench.Refused, match=words):
        call()


def test_a_game_may_use_the_names_of_newer_parts_for_its_own(folder):
    home = write_plots(folder)
    expected = playbench.simulate("plots", games=4, bots=["greedy"])["metrics"]
    names = {"garden": "board", "deck": "bag", "free": "layout", "owners": "token", "shed": "show"}
    for old, new in names.items():
        rewrite(home / "game.py", f"self.{old}", f"self.{new}")
    rewrite(home / "game.py", "def free", "def layout")
    columns = ("shape", "turn", "tokens", "sides", "owner", "known", "on")
    fields = "".join(f"\n    {name}: str = 'hex'" for name in columns)
    rewrite(home / "game.py", "worth: int", f"worth: int{fields}")
    forget_games()
    assert playbench.simulate("plots", games=4, bots=["greedy"])["metrics"] == expected
    card = playbench.Match("plots").view(0)["tabletop"][4]["cards"][0]
    assert ("shape hex" in card["lines"], card.keys() & set(columns)) == (True, set())


def test_a_bots_copy_is_freed_without_the_garbage_collector(starter):
    state = dealt("sea-loot")
    twin = state.redeal(0, seeded(1))
    for seat in range(3):
        twin.apply(seat, twin.legal_moves(seat)[0])
    alive = weakref.ref(twin)
    del twin
    assert alive() is None


def test_a_seed_gives_random_bots_the_games_that_it_gave_in_the_first_release(starter):
    totals = []
    for seed in range(5):
        match = playbench.Match("sea-loot", players=3, seed=seed)
        while match.to_move:
            match.play_bot("random")
        totals.append(sum(match.result["scores"]))
    assert totals == [45, 47, 40, 43, 41]
