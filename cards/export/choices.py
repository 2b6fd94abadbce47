"""What a designer chooses for an export."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Choices(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal["pdf", "png", "tts"] = "pdf"
    paper: Literal["a4", "letter"] = "a4"
    bleed: bool = Field(False, description="An eighth of an inch around each piece; not for tts")
    low_ink: bool = Field(False, description="Not for tts")
    backs: bool = Field(True, description="For a pdf that is printed on both sides")
    rulebook: bool = Field(True, description="For a pdf")

    def __str__(self) -> str:
        if self.format == "tts":
            return "Tabletop Simulator"
        pdf = self.format == "pdf"
        words = [
            f"PDF, {self.paper.capitalize()}" if pdf else "PNG images",
            self.bleed and "with bleed",
            self.low_ink and "low ink",
            pdf and not self.backs and "no backs",
            pdf and not self.rulebook and "no rulebook",
        ]
        return ", ".join(word for word in words if word)
