"""What a designer can change: the settings, the sheet and the presets."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from rules.fields import FEW_DECIMALS, Copies, Row, Settings
from rules.game import Preset
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choices

Bonus = Literal["attack", "defense", "escape"]
DieFaces = Annotated[tuple[Annotated[int, Field(ge=0, le=100)], ...], Field(max_length=100)]
Amount = Annotated[float, Field(ge=0, le=999), FEW_DECIMALS]


class DuelSettings(Settings):
    headings = {"The deal": "stack_size", "Fights": "defense_formula", "Dice and bonuses": "die"}

    stack_size: int = Field(3, ge=1, le=100, description="Cards dealt to each player.")
    siblings: int = Field(1, ge=1, le=20, description="How many times the deck holds the sheet.")
    defense_formula: Literal["sum", "product"] = Field(
        "sum",
        description="Defense is age + reciprocal, or age × reciprocal.",
        json_schema_extra=choices(sum="Age + reciprocal", product="Age × reciprocal"),
    )
    ties: Literal["defender", "attacker", "nobody"] = Field(
        "defender",
        description="Who wins when attack and defense are equal.",
        json_schema_extra=choices(defender="The defender", attacker="The attacker"),
    )
    die: DieFaces = Field((1, 2, 3, 4, 5, 6), min_length=1, description="The faces of each die.")
    escape_on: DieFaces = Field((3,), description="Faces on which a defender with escape flees.")
    escape_needs_activation: bool = Field(
        True, description="An escape first needs a roll that would set off an attack bonus."
    )
    attack_on: DieFaces = Field((1, 6), description="Faces that set off an attack bonus.")
    defense_on: DieFaces = Field(
        (1, 2, 3, 4, 5, 6), description="Faces that set off a defense bonus."
    )
    defense_bonus: Literal["add", "multiply"] = Field(
        "add",
        description="What the higher of two dice does to the defense.",
        json_schema_extra=choices(add="Adds to it", multiply="Multiplies it"),
    )


class Character(Row):
    edges: int = Field(ge=0, le=999)
    symmetry: Amount
    age: int = Field(ge=0, le=999)
    reciprocal: Amount
    bonus: tuple[Bonus, ...] = ()
    copies: Copies = 1

    @field_validator("bonus")
    @classmethod
    def _each_once(cls, bonus: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        return tuple(sorted(set(bonus)))

    def attack(self) -> Decimal:
        return (1 + self.edges) * (1 + Decimal(repr(self.symmetry)))

    def defense(self, settings: DuelSettings) -> Decimal:
        reciprocal = Decimal(repr(self.reciprocal))
        return self.age + reciprocal if settings.defense_formula == "sum" else self.age * reciprocal


_ATTRIBUTES = {
    "attribute_1": "edges",
    "attribute_2": "age",
    "attribute_3": "symmetry",
    "attribute_4": "reciprocal",
}


def _from_designers_json(data: Any) -> Any:
    """Converts the designer's own JSON format to records, and returns other data unchanged."""
    if not isinstance(data, dict) or not all(
        isinstance(entry, dict) and isinstance(entry.get("attributes"), dict)
        for entry in data.values()
    ):
        return data
    return [
        {
            "name": key.replace("_", " ").capitalize(),
            **{name: value for name, value in entry.items() if name != "attributes"},
            **{_ATTRIBUTES.get(name, name): value for name, value in entry["attributes"].items()},
        }
        for key, entry in data.items()
    ]


CHARACTERS = Sheet(
    "characters", Character, Path(__file__).with_name("characters.csv"), _from_designers_json
)

PRESETS = {
    "standard": Preset("The rules as their designer simulated them."),
    "as-described": Preset(
        "The rules as their designer described them: far stronger defense, and easier escapes.",
        {
            "defense_formula": "product",
            "defense_bonus": "multiply",
            "escape_needs_activation": False,
        },
    ),
    "no-dice": Preset(
        "No bonus ever applies, and many games never end.",
        {"escape_on": (), "attack_on": (), "defense_on": ()},
    ),
}
