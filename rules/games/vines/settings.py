"""What a designer can change: the settings, the sheets and the presets."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.drawing.icons import Emoji
from rules.fields import FEW_DECIMALS, Name, Row, Settings
from rules.game import Preset
from rules.games.vines.suns import MAX_SUNS
from rules.games.vines.tracing import NUMBERS_A_STEM
from rules.sheets.sheet import Sheet
from rules.versions.setting_labels import choices

Group = Literal["plain", "separator", "branch", "finisher", "special"]
Effect = Literal["fruit", "tendril", "leaf", "bud", "aphid", "wasp", "bird"]
RewardKind = Literal["suns", "specials", "tiles"]


def _rising(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if any(after <= before for before, after in pairwise(numbers)):
        raise ValueError("must rise from each number to the next")
    return numbers


def _in_order(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if numbers[0] > numbers[1]:
        raise ValueError("must give the minimum first, and then the maximum")
    return numbers


Count = Annotated[int, Field(ge=0, le=100)]
Range = Annotated[tuple[Count, ...], Field(min_length=2, max_length=2), AfterValidator(_in_order)]
Curve = Annotated[tuple[Count, ...], Field(min_length=1, max_length=20)]
Thresholds = Annotated[
    tuple[Annotated[int, Field(ge=1, le=100_000)], ...],
    Field(max_length=30),
    AfterValidator(_rising),
]
Weight = Annotated[
    int, Field(ge=1, le=100, description="How often it is drawn, beside the others.")
]


def _in_batch(tiles: str) -> str:
    return f"The fewest and the most {tiles} in a batch."


def _by_chance(tile: str) -> str:
    return f"The chance dealer's weight for {tile}, at even steps over the curve deals."


class VinesSettings(Settings):
    headings = {
        "Growing": "deal_size",
        "Sun": "suns",
        "Levels": "thresholds",
        "The dealer": "finisher_min_ends",
    }

    deal_size: int = Field(3, ge=1, le=6, description="Tiles in a deal.")
    deals: int = Field(6, ge=1, le=50, description="Deals that the player starts with.")
    angle_step: int = Field(5, ge=1, le=90, description="A tile turns in steps of so many degrees.")
    max_turn: int = Field(90, ge=0, le=90, description="Degrees that a tile may turn either way.")
    stem_width: Annotated[float, Field(ge=0.1, le=0.2), FEW_DECIMALS] = Field(
        0.16, description="How thick a stem is. A tile is about 1 long."
    )
    use_obstacles: bool = Field(False, description="The garden holds the sheet of obstacles.")

    suns: int = Field(3, ge=0, le=MAX_SUNS, description="Sun spots at the start.")
    sun_radius: Annotated[float, Field(ge=0.1, le=3), FEW_DECIMALS] = Field(
        0.55, description="The radius of a sun spot."
    )
    sun_lifetime: int = Field(4, ge=1, le=100, description="Deals after which a spot moves.")
    sun_spacing: Annotated[float, Field(ge=0, le=10), FEW_DECIMALS] = Field(
        1.5, description="How far a new spot's center keeps from the others', where there is room."
    )
    sun_spawn: Literal["near_ends", "bounding_box"] = Field(
        "near_ends",
        description="New spots appear in reach of an end, or anywhere around the plant.",
        json_schema_extra=choices(
            near_ends="In reach of an end", bounding_box="Anywhere around the plant"
        ),
    )
    sun_reach: Annotated[float, Field(ge=0.5, le=10), FEW_DECIMALS] = Field(
        2.5, description="A spot is in reach when its center is this near to an end with room."
    )
    sun_margin: Annotated[float, Field(ge=0, le=10), FEW_DECIMALS] = Field(
        2.0, description="How far outside the plant a spot may appear, if it may anywhere."
    )

    thresholds: Thresholds = Field(
        (25, 55, 90, 130, 180, 240, 310, 390), description="The score that each level needs."
    )
    deals_per_level: int = Field(2, ge=0, le=20, description="Deals that each level grants.")
    offers: int = Field(3, ge=1, le=6, description="Rewards to choose among at each level.")
    reward_kinds: tuple[RewardKind, ...] = Field(
        ("suns", "specials", "tiles"),
        min_length=1,
        max_length=3,
        description="The kinds of reward that are offered.",
        json_schema_extra=choices(suns="Sun spots", specials="Special tiles"),
    )

    finisher_min_ends: int = Field(
        2, ge=2, le=20, description="No finisher is dealt with fewer open ends."
    )
    throw_a_bone: bool = Field(
        True, description="The last deal holds a tile that closes a segment."
    )
    dealer: Literal["batch", "chance"] = Field(
        "batch",
        description="Tiles come from mixed batches, or are each drawn alone.",
        json_schema_extra=choices(batch="Mixed batches", chance="Each tile by chance"),
    )
    batch_size: int = Field(20, ge=2, le=100, description="Tiles in a batch.")
    plain_per_batch: Range = Field((11, 14), description=_in_batch("plain tiles"))
    separator_per_batch: Range = Field((2, 4), description=_in_batch("separators"))
    branch_per_batch: Range = Field((2, 3), description=_in_batch("branches"))
    finisher_per_batch: Range = Field((1, 2), description=_in_batch("finishers"))
    special_per_batch: Range = Field((0, 1), description=_in_batch("special tiles"))
    curve_deals: int = Field(
        20, ge=2, le=100, description="Deals that the chance curves span; then they stay level."
    )
    plain_chance: Curve = Field((62,), description=_by_chance("a plain tile"))
    separator_chance: Curve = Field((15,), description=_by_chance("a separator"))
    branch_chance: Curve = Field((14, 11), description=_by_chance("a branch"))
    finisher_chance: Curve = Field((6, 9), description=_by_chance("a finisher"))
    special_chance: Curve = Field((3,), description=_by_chance("a special tile"))

    def per_batch(self, group: str) -> tuple[int, ...]:
        limits: tuple[int, ...] = getattr(self, f"{group}_per_batch")
        return limits

    def curve(self, group: str) -> tuple[int, ...]:
        points: tuple[int, ...] = getattr(self, f"{group}_chance")
        return points


class TileRow(Row):
    group: Group
    stems: tuple[Annotated[float, Field(ge=-2, le=2), FEW_DECIMALS], ...] = Field(
        min_length=1,
        max_length=3 * NUMBERS_A_STEM,
        description="For each stem, x and y of two control points and the tip. It starts at 0 0.",
    )
    objects: tuple[Name, ...] = Field(
        (), max_length=6, description="Names from the objects sheet, with _ for a space."
    )
    weight: Weight = 1

    @field_validator("stems")
    @classmethod
    def _suit_the_group(cls, stems: tuple[float, ...], info: ValidationInfo) -> tuple[float, ...]:
        count, odd = divmod(len(stems), NUMBERS_A_STEM)
        if odd:
            raise ValueError(f"has {len(stems)} numbers, and each stem needs {NUMBERS_A_STEM}")
        group = info.data.get("group")
        if group == "branch" and count == 1:
            raise ValueError("is one stem, and a branch needs two or three")
        if group not in (None, "branch") and count > 1:
            raise ValueError(f"is {count} stems, and only a branch has more than one")
        return stems


class ObjectRow(Row):
    effect: Effect
    points: int = Field(0, ge=0, le=1000, description="The nth leaf gives n times this.")
    flower_points: int = Field(0, ge=0, le=1000, description="What a bud gives once it blooms.")
    icon: Emoji = ""

    @field_validator("points")
    @classmethod
    def _not_for_creatures(cls, points: int, info: ValidationInfo) -> int:
        if points and info.data.get("effect") in ("aphid", "wasp", "bird"):
            raise ValueError("must be 0: bugs and birds give no points")
        return points

    @field_validator("flower_points")
    @classmethod
    def _only_for_buds(cls, points: int, info: ValidationInfo) -> int:
        if points and info.data.get("effect", "bud") != "bud":
            raise ValueError("must be 0: only a bud blooms")
        return points


class ObstacleRow(Row):
    shape: Literal["circle", "box"]
    x: Annotated[float, Field(ge=-50, le=50), FEW_DECIMALS] = Field(
        description="Its center, to the right of the root."
    )
    y: Annotated[float, Field(ge=0, le=50), FEW_DECIMALS] = Field(
        description="Its center, above the ground."
    )
    width: Annotated[float, Field(ge=0.1, le=20), FEW_DECIMALS]
    height: Annotated[float, Field(ge=0, le=20), FEW_DECIMALS] = Field(
        0, description="0 makes it as high as it is wide."
    )

    @field_validator("height")
    @classmethod
    def _round(cls, height: float, info: ValidationInfo) -> float:
        if info.data.get("shape") == "circle" and height not in (0, info.data.get("width", height)):
            raise ValueError("must be empty: a circle is as high as it is wide")
        return height


class RewardRow(Row):
    kind: RewardKind
    amount: int = Field(ge=1, le=20, description="How many sun spots, special tiles or tiles.")
    weight: Weight = 1


_HERE = Path(__file__).parent
TILES = Sheet("tiles", TileRow, _HERE / "tiles.csv")
OBJECTS = Sheet("objects", ObjectRow, _HERE / "objects.csv")
OBSTACLES = Sheet("obstacles", ObstacleRow, _HERE / "obstacles.csv")
REWARDS = Sheet("rewards", RewardRow, _HERE / "rewards.csv")

PRESETS = {
    "standard": Preset("With the changes that its designer wanted next: batches, and nearer sun."),
    "prototype": Preset(
        "As its designer first built it: each tile by chance, and sun anywhere around the plant.",
        {"dealer": "chance", "sun_spawn": "bounding_box"},
    ),
    "rocky": Preset("Boulders and planks stand in the plant's way.", {"use_obstacles": True}),
}
