"""The engine, which keeps its park up to date, against the model, which rescans it."""

import math
import random
import re
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.theme_parque import moves
from rules.games.theme_parque.game import GAME
from rules.rulesets import preset
from tests.rules.games.theme_parque.model import is_ride, is_scorable
from tests.rules.games.theme_parque.positions import place_of
from tests.rules.games.theme_parque.referee import Referee
from tests.tiers import presets_of

CHOICES = {
    "pawns": [1, 2, 3],
    "hand_size": [1, 2, 4],
    "market_size": [1, 3],
    "placements": [1, 2, 3],
    "crowd_from": [3, 5],
    "crowd_placements": [1, 2],
    "pawnless_placements": [1, 2],
    "claims": [1, 1, 2],
    "grow_after_claim": [True, False],
    "tunnels": ["any", "in_line"],
    "out_of_pawns": ["play_on", "eliminated"],
    "ending": ["last_pawn_holder", "all_pawns"],
    "nearby": [4, 8],
    "stall_needs": ["regular_path", "any_path"],
    "open_track_percent": [0, 50],
    "expansions": [[], ["thrills"], ["fairground", "thrills"], ["coasters"]],
    "shape_mix": [[7, 35, 35, 12, 11], [40, 20, 20, 15, 5]],
    "path_mix": [[2.25, 1.5, 1], [1, 3, 1]],
    "layout_seed": range(1000),
}
# These are rare in a real deck.
COPIES = {"Bulldozer": 8, "Bin": 5, "Fountain": 3, "Bench": 2, "Lantern": 3, "Photo booth": 3}


def random_ruleset(chance):
    items = [
        row.model_copy(update={"copies": COPIES.get(row.name, min(row.copies, 6))})
        for row in preset(GAME).sheets["items"]
    ]
    values = {name: chance.choice(options) for name, options in CHOICES.items()}
    return preset(GAME).changed(values, {"items": items})


def answer_of(step, move):
    """A move in the referee's terms."""
    piece, cell = moves.piece_of(move), place_of(move)
    answers = {"build": (piece, cell, moves.turn_of(move)), "evict": (cell, piece), "draw": piece}
    return answers.get(step, cell) if move else None


def unpacked(details):
    """The spots of a family of moves."""
    left, top = details["corner"]
    for y, line in enumerate(details["fits"].split("/"), top):
        cells = re.sub(r"\d+", lambda run: "`" * int(run[0]), line)
        for x, letter in enumerate(cells, left):
            yield from (((x, y), turn) for turn in range(4) if ord(letter) - 96 >> turn & 1)


def compare_placements(state, referee, allowed, answers, chance):
    """Rescanning is slow, so it takes one domino of the hand, unless none is said to fit."""
    assert {answer[0] for answer in answers if answer} <= set(allowed)
    effects = {each: [half.effect for half in referee.dominoes[each]] for each in allowed}
    likely = [each for each in allowed if "bulldozer" in effects[each]] or allowed
    details = [state.move_details(state.seat, move) for move in state.listed_moves(state.seat)]
    for number in allowed if answers == [None] else [chance.choice(likely)]:
        spots = referee.park.spots(referee.dominoes[number])
        assert {answer[1:] for answer in answers if answer and answer[0] == number} == spots
        family = [each for each in details if each.get("domino") == number]
        assert {spot for each in family for spot in unpacked(each)} == spots


def compare_park(view, referee):
    park = referee.park
    assert park.legal()
    assert [[shown[0] for shown in hand] for hand in view["hands"]] == referee.hands
    assert view["supply"] == [referee.pawns(seat) for seat in referee.seats]
    assert view["points"] == referee.scores()
    shown = {
        (x, y): (points, set(zip(queue[::2], queue[1::2], strict=True)))
        for x, y, points, _, queue in view["worth"]
    }
    scorables = [cell for cell, half in park.cells.items() if is_scorable(half)]
    assert shown == {cell: (park.worth(cell), park.queue_of(cell)) for cell in scorables}


def mean(values):
    return sum(values) / len(values) if values else math.nan


def compare_metrics(state, referee):
    park, claimed = referee.park, [cell for cell, _ in referee.park.pawns]
    expected = {
        "queue_at_claim": mean(referee.queues_at_claim),
        "queue_at_end": mean([len(park.queue_of(c)) for c in claimed if is_ride(park.cells[c])]),
        "short_claims": mean([length <= 2 for length in referee.queues_at_claim]),
        "zero_claims": mean([park.worth(cell) == 0 for cell in claimed]),
    }
    for metric in GAME.metrics:
        item = metric.name.removeprefix("points_").replace("_", " ")
        points = [park.worth(cell) for cell in claimed if park.cells[cell].name.lower() == item]
        by_item = metric.name.startswith("points_")
        expected.setdefault(metric.name, mean(points) if by_item else referee.counts[metric.name])
    found = dict(zip((metric.name for metric in GAME.metrics), state.metrics(), strict=True))
    assert found == pytest.approx(expected, nan_ok=True)


def pick(step, legal, referee, chance):
    """Random play would leave a loose park with few queues. This crowds it, and claims late."""
    if step == "claim" and moves.PASS in legal and chance.random() < 0.4:
        return moves.PASS
    if step != "build":
        return chance.choice(legal)
    covers = [move for move in legal if move and place_of(move) in referee.park.cells]
    sample = chance.sample(covers or legal, min(len(covers or legal), 8))
    return min(sample, key=lambda move: sum(map(abs, place_of(move))))


def compare_game(ruleset, players, seed):
    chance = random.Random(seed)
    state = ruleset.prepare(players).start(seeded(seed), [])
    referee = Referee(ruleset, state.view(REFEREE))
    script, answer = referee.game(), None
    while True:
        try:
            step, options = script.send(answer)
        except StopIteration:
            break
        view, legal = state.view(REFEREE), state.legal_moves(state.seat)
        answers = [answer_of(step, move) for move in legal]
        assert (state.seat, state.turns, view["step"]) == (referee.seat, referee.turns, step)
        if step != "build":
            assert Counter(answers) == Counter(options)
        elif answers == [None] or chance.random() < 4 / (8 + len(view["park"])):
            compare_park(view, referee)
            compare_placements(state, referee, options, answers, chance)
        move = pick(step, legal, referee, chance)
        answer = answer_of(step, move)
        state.apply(state.seat, move)

    compare_park(state.view(REFEREE), referee)
    compare_metrics(state, referee)
    scores = referee.scores()
    assert state.turns == referee.turns
    assert state.outcome().winners == [
        seat for seat in referee.seats if scores[seat] == max(scores)
    ]
    return referee.counts


def test_random_variants_play_as_the_model_does():
    seen = Counter()
    for seed in range(24):
        chance = random.Random(seed)
        seen += compare_game(random_ruleset(chance), chance.choice([2, 2, 3, 4]), seed)
    for happening in ("bulldozed", "tunnels_linked", "evicted", "turns_sat_out"):
        assert seen[happening], f"No game had the case {happening}."


def test_six_players_run_out_of_deck_as_the_model_does():
    assert compare_game(preset(GAME), 6, 1)["ended_by_deck"]


@pytest.mark.parametrize("name", presets_of(GAME))
def test_presets_play_as_the_model_does(name):
    assert compare_game(preset(GAME, name), 2, 1)["ended_by_pawns"]
