# playbench: compile
"""The counters that one game keeps for its metrics."""

from typing import Any, final

from mypy_extensions import i64

from rules.engine.state import mean


@final
class Counts:
    def __init__(self) -> None:
        self.right: i64 = 0
        self.wrong: i64 = 0
        self.beast_recipes: i64 = 0
        self.upgrades: i64 = 0
        self.downgrades: i64 = 0
        self.resets: i64 = 0
        self.menu_changes: i64 = 0
        self.state_changes: i64 = 0
        self.skipped_turns: i64 = 0
        self.supply_ran_out = False
        self.failed = False

    def metrics(self) -> list[float]:
        return [
            mean(self.right, self.right + self.wrong),
            float(self.upgrades),
            float(self.downgrades),
            float(self.resets),
            float(self.menu_changes),
            float(self.state_changes),
            mean(self.beast_recipes, self.right),
            float(self.skipped_turns),
            1.0 if self.supply_ran_out else 0.0,
            1.0 if self.failed else 0.0,
        ]

    def snapshot(self) -> Any:
        return [
            [self.right, self.wrong, self.beast_recipes, self.upgrades, self.downgrades],
            [self.resets, self.menu_changes, self.state_changes, self.skipped_turns],
            [self.supply_ran_out, self.failed],
        ]

    def clone(self) -> "Counts":
        twin = Counts()
        twin.right = self.right
        twin.wrong = self.wrong
        twin.beast_recipes = self.beast_recipes
        twin.upgrades = self.upgrades
        twin.downgrades = self.downgrades
        twin.resets = self.resets
        twin.menu_changes = self.menu_changes
        twin.state_changes = self.state_changes
        twin.skipped_turns = self.skipped_turns
        twin.supply_ran_out = self.supply_ran_out
        twin.failed = self.failed
        return twin
