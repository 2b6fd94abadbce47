"""A toy game that goes wrong on request."""

import os
import time
from typing import Literal

from pydantic import Field

from rules.game import Preset
from tests.toy_games import HighCard, HighCardSettings, HighCardState


class FragileSettings(HighCardSettings):
    fails_on_turn: int = Field(0, ge=0, le=9, description="The turn that raises; 0 for none.")
    pause: float = Field(0, ge=0, le=1, description="Seconds that each move takes.")
    fault: Literal["none", "loop", "view", "exit"] = Field(
        "none", description="On the second turn."
    )


class FragileState(HighCardState):
    def apply(self, seat, move):
        if self.turns + 1 == self.settings.fails_on_turn:
            raise ZeroDivisionError("a fault in the rules")
        if self.turns == 1:
            while self.settings.fault == "loop":
                pass
            # Kills any process but a web process, which the tests start as a session's leader.
            if self.settings.fault == "exit" and os.getsid(0) != os.getpid():
                os._exit(1)
        time.sleep(self.settings.pause)
        super().apply(seat, move)

    def view(self, viewer):
        while self.settings.fault == "view":
            pass
        return super().view(viewer)

    def roll(self):
        return super().roll() + ("FRAGILE_RULES_CHANGED" in os.environ)


class Fragile(HighCard):
    slug = "fragile"
    name = "Fragile"
    settings = FragileSettings
    state_class = FragileState
    presets = {
        "standard": Preset("It works."),
        "raises": Preset("It raises on the second turn.", {"fails_on_turn": 2}),
        "slow": Preset("It dawdles.", {"pause": 0.002}),
    }


FRAGILE = Fragile()
