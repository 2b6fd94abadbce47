"""What a designer can change: the settings, the sheets and the presets."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from rules.drawing.icons import Emoji
from rules.fields import FEW_DECIMALS, Copies, Name, Row, Settings
from rules.game import Preset
from rules.games.theme_parque.pieces import PATH_NAMES
from rules.games.theme_parque.vocabulary import EFFECTS, MAX_AMOUNT
from rules.layout_seeds import LayoutSeed
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choices

Expansion = Literal["fairground", "thrills", "coasters"]
Side = Literal["north", "east", "south", "west"]
SIDES: tuple[Side, ...] = get_args(Side)
EXPANSIONS: tuple[Expansion, ...] = get_args(Expansion)
Weights = tuple[Annotated[float, Field(ge=0, le=1000), FEW_DECIMALS], ...]


class ParqueSettings(Settings):
    headings = {
        "A turn": "pawns",
        "The end": "out_of_pawns",
        "Scoring": "nearby",
        "Generated dominoes": "expansions",
    }

    pawns: int = Field(3, ge=1, le=10, description="Pawns for each player.")
    hand_size: int = Field(4, ge=1, le=10, description="Dominoes in a full hand.")
    market_size: int = Field(4, ge=1, le=10, description="Dominoes that lie open to be drawn.")
    placements: int = Field(2, ge=1, le=5, description="Dominoes built in a turn.")
    crowd_from: int = Field(
        5, ge=2, le=7, description="From this many players up, the crowd placements apply instead."
    )
    crowd_placements: int = Field(
        1, ge=1, le=5, description="Dominoes built in a turn at a crowded table."
    )
    claims: int = Field(1, ge=1, le=5, description="Claims allowed in a turn.")
    grow_after_claim: bool = Field(True, description="A claimed attraction's queue may grow.")
    tunnels: Literal["any", "in_line"] = Field(
        "any",
        description="A tunnel leads anywhere, or only nearby and along its row or column.",
        json_schema_extra=choices(any="Lead anywhere", in_line="Lead nearby, in a line"),
    )
    out_of_pawns: Literal["play_on", "eliminated"] = Field(
        "play_on",
        description="Whether a player with no pawns builds on, or takes no turns.",
        json_schema_extra=choices(play_on="Builds on", eliminated="Takes no turns"),
    )
    pawnless_placements: int = Field(
        1, ge=1, le=5, description="Dominoes built in a turn by a player who plays on."
    )
    ending: Literal["last_pawn_holder", "all_pawns"] = Field(
        "last_pawn_holder",
        description="The last player with pawns gets one more turn, or as many as they need.",
        json_schema_extra=choices(
            last_pawn_holder="One more turn", all_pawns="When all pawns are placed"
        ),
    )
    nearby: int = Field(
        8, ge=4, le=8, description="8 for all the cells around, or 4 to leave out the corners."
    )
    stall_needs: Literal["regular_path", "any_path"] = Field(
        "regular_path",
        description="What must be nearby for a stall to score.",
        json_schema_extra=choices(regular_path="A regular path"),
    )
    open_track_percent: int = Field(
        50, ge=0, le=100, description="How much of a track counts until it is a loop; 0 for none."
    )
    expansions: tuple[Expansion, ...] = Field(
        (), max_length=10, description="The sets that are added to the base set."
    )
    layout_seed: LayoutSeed = 1
    paths_per_item: Annotated[float, FEW_DECIMALS] = Field(
        1.5, ge=0, le=5, description="Path halves that a set has for each item but track."
    )
    track_paths: int = Field(19, ge=0, le=100, description="Path halves of a set that has track.")
    path_mix: Weights = Field(
        (2.25, 1.5, 1),
        min_length=3,
        max_length=3,
        description="Regular path : common queue : rare queue.",
    )
    shape_mix: Weights = Field(
        (7, 35, 35, 12, 11),
        min_length=5,
        max_length=5,
        description="Dead ends : corners : straights : T-junctions : crossings.",
    )
    min_dead_ends: int = Field(
        2, ge=0, le=20, description="The base set has at least so many of each kind of path."
    )
    double_scorable: Annotated[float, FEW_DECIMALS] = Field(
        0.1, ge=0, le=1, description="At least this share of dominoes has two scorable halves."
    )

    @field_validator("nearby")
    @classmethod
    def _four_or_eight(cls, nearby: int) -> int:
        if nearby not in (4, 8):
            raise ValueError("is neither 4 nor 8")
        return nearby

    @field_validator("path_mix", "shape_mix")
    @classmethod
    def _some_weight(cls, weights: tuple[float, ...]) -> tuple[float, ...]:
        if not any(weights):
            raise ValueError("needs a number above 0")
        return weights

    @field_validator("expansions")
    @classmethod
    def _each_once(cls, names: tuple[Expansion, ...]) -> tuple[Expansion, ...]:
        return tuple(name for name in EXPANSIONS if name in names)


class ItemRow(Row):
    kind: Literal["attraction", "stall", "decoration", "track"]
    value: int = Field(
        0, ge=0, le=99, validate_default=True, description="Points, or points a queue cell."
    )
    copies: Copies = 1
    set: Literal["base", "fairground", "thrills", "coasters"] = "base"
    effect: Literal[tuple(EFFECTS)] = Field("none", validate_default=True)  # type: ignore[valid-type]
    amount: int = Field(
        0, ge=-MAX_AMOUNT, le=MAX_AMOUNT, validate_default=True, description="The effect's number."
    )
    icon: Emoji = ""

    @field_validator("name")
    @classmethod
    def _not_a_path(cls, name: str) -> str:
        if name.casefold() in PATH_NAMES:
            raise ValueError("is the name of a kind of path")
        return name

    @field_validator("value")
    @classmethod
    def _scores(cls, value: int, info: ValidationInfo) -> int:
        if value and info.data.get("kind") == "decoration":
            raise ValueError("must be 0: a decoration scores nothing itself, so use amount")
        if not value and info.data.get("kind") in ("attraction", "stall"):
            raise ValueError("is too low: an attraction or a stall needs a value of 1 or more")
        return value

    @field_validator("effect")
    @classmethod
    def _suits_kind(cls, effect: str, info: ValidationInfo) -> str:
        kind = info.data.get("kind")
        if kind and kind not in EFFECTS[effect].kinds:
            fitting = ", ".join(name for name, each in EFFECTS.items() if kind in each.kinds)
            raise ValueError(f"is not for the kind {kind}, which takes: {fitting}")
        if effect == "station" and info.data.get("value") == 0:
            raise ValueError("needs a value of 1 or more")
        return effect

    @field_validator("amount")
    @classmethod
    def _suits_effect(cls, amount: int, info: ValidationInfo) -> int:
        if effect := info.data.get("effect"):
            least = EFFECTS[effect].least
            if least is None and amount:
                raise ValueError(f"must be 0 or empty: the effect {effect} takes no amount")
            if least is not None and amount < least:
                raise ValueError(f"is below the minimum of {least} for the effect {effect}")
        return amount

    def rule(self, settings: ParqueSettings) -> str:
        return EFFECTS[self.effect].text(self.value, self.amount, settings.open_track_percent)

    def badge(self) -> str:
        """Returns the text of the number badge in the item's corner, or "" if it has none."""
        if self.kind == "attraction" or self.effect == "station":
            return f"×{self.value}"
        if self.effect in ("adds_nearby", "adds_to_queue"):
            return f"{self.amount:+}".replace("-", "−")
        return str(self.value) if self.kind == "stall" else ""


class DominoRow(Row):
    """A half is an item's name, or a kind of path."""

    left: Name
    left_open: tuple[Side, ...] = ()
    right: Name
    right_open: tuple[Side, ...] = ()
    copies: Copies = 1

    @field_validator("left_open", "right_open")
    @classmethod
    def _each_once(cls, sides: tuple[Side, ...]) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if side in sides)


ITEMS = Sheet("items", ItemRow, Path(__file__).with_name("items.csv"))
DOMINOES = Sheet("dominoes", DominoRow, Path(__file__).with_name("dominoes.csv"), may_be_empty=True)

PRESETS = {
    "standard": Preset("The base set, with the rules that playtests led to."),
    "all-expansions": Preset(
        "The base set with Fairground, Thrills and Coasters.", {"expansions": EXPANSIONS}
    ),
    "before-playtest": Preset(
        "The rules before people tried them: larger hands, elimination, and no last turn.",
        {
            "hand_size": 5,
            "market_size": 5,
            "tunnels": "in_line",
            "ending": "all_pawns",
            "out_of_pawns": "eliminated",
            "nearby": 4,
            "stall_needs": "any_path",
        },
    ),
}
