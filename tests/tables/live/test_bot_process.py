from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tables.live import bot_process
from tables.log.lines import Step, built


def test_a_bot_finds_its_position_after_further_moves_and_after_an_undo(monkeypatch):
    setup, replays = preset(GAME, "tic-tac-toe").prepare(2), []

    def longer(line, place):
        state = built(setup, line)
        return (*line, Step(len(line), "", state.seat, state.legal_moves(state.seat)[place]))

    def counted(*arguments, **named):
        replays.append(len(arguments[1]))
        return built(*arguments, **named)

    monkeypatch.setattr(bot_process, "built", counted)
    one = longer((Step(0, "ab" * 16),), 0)
    for line in (one, longer(longer(one, 0), 0), longer(longer(one, 1), 0), one):
        assert bot_process._position(setup, line).digest() == built(setup, line).digest()
    assert replays == [2, 4, 2]
