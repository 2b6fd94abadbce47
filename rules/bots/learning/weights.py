"""What the learned bot knows of one game, as plain numbers under names."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from rules.problems import Refused

FORMAT = 1


@dataclass(frozen=True)
class Weights:
    """The weights go by name, so they also fit another version, as far as its names are the same.

    `network.py` says what each number of a row does.
    """

    # A row for each trait of a move, such as its action or its card, and one for each of the table.
    moves: dict[str, list[float]] = field(default_factory=dict)
    sights: dict[str, list[float]] = field(default_factory=dict)
    # The mean and spread of each column of numbers in training, by which its cells are measured.
    columns: dict[str, list[float]] = field(default_factory=dict)
    # For each action whose card has a price: the sight that pays it, and its column.
    prices: dict[str, list[str]] = field(default_factory=dict)
    # The usual difference between the leads that two moves give, or 0 if it does not look ahead.
    look_scale: float = 0.0
    # The games of its training, which leaves out those of any weights that it began from.
    games: int = 0

    @property
    def looks(self) -> bool:
        """Whether it tries each move before it chooses, which is about ten times slower."""
        return self.look_scale > 0

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Weights":
        if data.get("format") != FORMAT:
            raise Refused("These weights are from a newer Playbench. Upgrade this one first.")
        return cls(**{name: value for name, value in data.items() if name != "format"})
