"""A game, made up for the tests, whose rules text says what kind of High Card it is.

players 2 4        the least and the most
setting bonus 3    a whole number with its default. Each seat starts with the sum of them
prizes points      a sheet of prizes, with these columns of numbers
metric spent       the name of the count of played cards
no bots
board PATH
"""

from pathlib import Path

from pydantic import create_model

from rules.fields import Row
from rules.game import Metric, Preset, Section
from rules.problems import Problem, Refused
from rules.sheets.sheet import Sheet
from rules.texts import RULES, TextSlot
from rules.written_game import WrittenGame
from tests.toy_games import HighCardSettings, HighCardState, ToySetup

STANDARD = "players 2 3\nsetting bonus 3\nmetric spent"
CROWD = "players 4 5\nsetting gift 7\nprizes points\nmetric used\nboard boards/free-table.js"


class HeadStart(HighCardState):
    def deal(self):
        own = type(self.settings).model_fields.keys() - HighCardSettings.model_fields.keys()
        self.points = [sum(getattr(self.settings, name) for name in own)] * self.players
        super().deal()


class Written(WrittenGame):
    slug = "written"
    name = "Written"
    designer = "Playbench"
    summary = "High Card, as its text has it."
    revision = 1
    has_secrets = True
    texts = (TextSlot(RULES, "Rules", 500, STANDARD), TextSlot("story", "Story", 100, "Once."))
    presets = {"standard": Preset("For few."), "crowd": Preset("For many.", texts={RULES: CROWD})}

    def read_rules(self):
        fields, self.players, self.metrics = {}, (2, 2), [Metric("played", "Played")]
        for number, line in enumerate(self.rules.split("\n"), 1):
            match line.split():
                case ["players", low, high]:
                    self.players = int(low), int(high)
                case ["setting", name, default]:
                    fields[name] = int, int(default)
                case ["prizes", *columns]:
                    row = create_model("Prize", __base__=Row, **dict.fromkeys(columns, (int, 0)))
                    self.sheets = [Sheet("prizes", row, Path(__file__).with_name("prizes.csv"))]
                case ["metric", name]:
                    self.metrics = [Metric(name, name.capitalize())]
                case ["no", "bots"]:
                    self.has_bots = False
                case ["board", path]:
                    self.board = path
                case [_, *_]:
                    raise Refused(Problem("This is no rule.", text=RULES, line=number))
        self.usual_players = self.players[0]
        self.settings = create_model("WrittenSettings", __base__=HighCardSettings, **fields)

    def prepare(self, ruleset, players):
        return ToySetup(HeadStart, ruleset.settings, players)

    def rulebook(self, ruleset):
        return [Section("Story", [ruleset.texts["story"]])]


WRITTEN = Written(STANDARD)
