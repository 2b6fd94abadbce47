"""Turns a list's text into the rows of the editor, and back. Row n is line n."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from rules.bots.strategies.lists import (
    FORMAT,
    MAX_CHARACTERS,
    MAX_LINES,
    SIGNS,
    USUAL_OTHERWISE,
    ListStrategy,
    condition_parts,
    keyword_of,
    line_parts,
    lines_of,
    plain,
)
from rules.problems import Refused


class Row(BaseModel):
    kind: Literal["prefer", "never", "note"]
    # A move, or a note's words.
    words: str
    # Each a left side, a sign and a right side.
    conditions: list[tuple[str, str, str]] = []

    def line(self) -> str:
        if self.kind == "note":
            return plain(f"# {self.words}")
        conditions = " and ".join(
            f"{left} {sign} {right if sign in SIGNS else ''}"
            for left, sign, right in self.conditions
        )
        never = "never" if self.kind == "never" else ""
        return plain(f"{never} {self.words} {'if' if conditions else ''} {conditions}")


class Rows(BaseModel):
    rows: list[Row]
    otherwise: str = USUAL_OTHERWISE

    @classmethod
    def of(cls, strategy: ListStrategy) -> "Rows":
        rows = []
        for keyword, rest in map(keyword_of, filter(None, lines_of(strategy.text))):
            if keyword == "#":
                rows.append(Row(kind="note", words=rest))
            elif not keyword:
                never, move, conditions = line_parts(rest)
                parts = [(a, b, c) for a, b, c in map(condition_parts, conditions)]
                rows.append(Row(kind="never" if never else "prefer", words=move, conditions=parts))
        return cls(rows=rows, otherwise=strategy.otherwise)

    @classmethod
    def posted(cls, text: str) -> "Rows":
        try:
            return cls.model_validate_json(text)
        except ValidationError:
            raise Refused("These are not the editor's rows. Load its page again.") from None

    def text(self) -> str:
        lines = [*(row.line() for row in self.rows), plain(f"otherwise {self.otherwise}")]
        lines.append(f"format {FORMAT}")
        # A list at its limits has no room for the lines that go without saying.
        if len(lines) > MAX_LINES or sum(len(line) + 1 for line in lines) > MAX_CHARACTERS:
            del lines[-2 if self.otherwise == USUAL_OTHERWISE else -1 :]
        return "\n".join([*lines, ""])
