"""What a designer chooses for an export."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules.drawing.sizes import PIXELS_PER_MM

# In millimetres. It is within the paper's margin, so no back is moved off the page.
MAX_OFFSET = 6

Layout = Literal["sheets", "fold-over", "single"]
Offset = Annotated[float, Field(ge=-MAX_OFFSET, le=MAX_OFFSET, allow_inf_nan=False)]


class Choices(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal["pdf", "png", "tts"] = "pdf"
    paper: Literal["a4", "letter"] = "a4"
    bleed: bool = Field(False, description="An eighth of an inch around each piece; not for tts")
    low_ink: bool = Field(False, description="Not for tts")
    backs: bool = Field(True, description="For a pdf")
    rulebook: bool = Field(True, description="For a pdf, unless its layout is single")
    layout: Layout = Field(
        "sheets",
        description="For a pdf. fold-over puts each back beside its front. single has one face a "
        "page, with bleed, and nothing else.",
    )
    back_offset_x: Offset = Field(0, description="Moves the backs of sheets right, in millimetres")
    back_offset_y: Offset = Field(0, description="Moves the backs of sheets down, in millimetres")
    small_print: bool = Field(True, description="The version's name on each front of a pdf")

    @property
    def for_a_shop(self) -> bool:
        return self.format == "pdf" and self.layout == "single"

    @property
    def folds(self) -> bool:
        return self.layout == "fold-over" and self.backs

    @property
    def back_offset(self) -> tuple[float, float]:
        """In pixels. Only the backs that are printed on the paper's other side are moved."""
        scale = PIXELS_PER_MM * (self.layout == "sheets" and self.backs)
        return self.back_offset_x * scale, self.back_offset_y * scale

    def __str__(self) -> str:
        if self.format == "tts":
            return "Tabletop Simulator"
        pdf, on_paper = self.format == "pdf", self.format == "pdf" and not self.for_a_shop
        moved = f"backs moved {self.back_offset_x:g} mm right and {self.back_offset_y:g} mm down"
        words = [
            "PDF" if pdf else "PNG images",
            on_paper and self.paper.capitalize(),
            self.for_a_shop and "one face a page",
            pdf and self.folds and "fold-over",
            (self.bleed or self.for_a_shop) and "with bleed",
            self.low_ink and "low ink",
            pdf and not self.backs and "no backs",
            pdf and any(self.back_offset) and moved,
            on_paper and not self.rulebook and "no rulebook",
            on_paper and not self.small_print and "no small print",
        ]
        return ", ".join(word for word in words if word)
