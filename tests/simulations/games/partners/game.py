"""Four seats take points for their side. Only the setting `declared` tells Playbench of sides."""

import playbench
from playbench import Field, action


class Settings(playbench.Settings):
    sides: int = Field(2, ge=1, le=4, description="1 is co-operative, and 4 has no teams")
    declared: bool = Field(False, description="Whether the Game names the teams")
    pot: int = Field(12, ge=0, le=12, description="The points that there are to take")


class Partners(playbench.State):
    def setup(self):
        self.points = [0] * self.settings.sides

    def moves(self, seat):
        return [("take", 0), ("take", 1)]

    @action("Take {0}")
    def take(self, seat, count):
        self.points[seat % self.settings.sides] += count
        if self.turns < 11:
            self.end_turn()
        elif self.settings.sides == 1:
            self.finish(self.seats if self.points[0] >= 7 else [])
        else:
            self.finish()

    def score(self, seat):
        return self.points[seat % self.settings.sides]

    def metrics(self):
        return {"empty": sum(self.points) > self.settings.pot, "taken": sum(self.points) / 12}


GAME = playbench.Game(
    slug="partners",
    name="Partners",
    players=(4, 4),
    state=Partners,
    settings=Settings,
    teams=lambda settings, players: settings.sides if settings.declared else None,
    metrics={
        "empty": playbench.metric("Games that emptied the pot", shortage=True),
        "taken": playbench.metric("Points taken", share=True),
    },
)
