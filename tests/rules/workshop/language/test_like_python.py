import pytest

from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.workshop.machine.relisting import relist
from tests.rules.workshop.language.programs import Maker, TooLong, python_trace
from tests.rules.workshop.language.texts import Played


def agrees(seed):
    """Returns how many choices a random program made, once both languages have made the same."""
    text, python = Maker(seed).texts()
    try:
        expected = python_trace(python, most=300)
    except TooLong:
        return 0
    game, picks = Played(text, players=3), []
    while (seat := game.state.seat) != NOBODY:
        real, game.state = game.state, game.state.clone()
        if len(picks) % 3 == 0:
            assert relist(game.state, real, seat, seeded(0)), text
            game.state = game.state if len(real.to_move()) == 1 and not real.sealed else real
        picks.append(len(game.options()))
        game.take((game["trace"] + seat) % picks[-1])
    assert (game["trace"], picks) == expected, text
    return len(picks)


@pytest.mark.parametrize("first", [0, pytest.param(40, marks=pytest.mark.slow)])
def test_random_programs_do_what_python_does(first):
    assert sum(agrees(seed) for seed in range(first, 40 + 6 * first)) > 300
