"""What a client may send over a table's socket, and how it is refused."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from rules.fields import plain_text

MAX_MESSAGE_LENGTH = 4096

Key = Annotated[str, Field(min_length=1, max_length=64), AfterValidator(plain_text)]


class Refusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Move(BaseModel):
    model_config = ConfigDict(strict=True)
    type: Literal["move"]
    seq: int
    move: int
    key: Key


class Probe(BaseModel):
    """Asks why a move is not allowed, and changes nothing."""

    model_config = ConfigDict(strict=True)
    type: Literal["probe"]
    move: int
    key: Key | None = None


_COMMAND: TypeAdapter[Move | Probe] = TypeAdapter(
    Annotated[Move | Probe, Field(discriminator="type")]
)


def parse(text: str | None) -> dict[str, Any]:
    if text is None or len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal("bad_message", f"Send JSON text of at most {MAX_MESSAGE_LENGTH} characters.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise Refusal("bad_message", "A message is a JSON object.")
    return data


def command_in(data: dict[str, Any]) -> Move | Probe:
    try:
        return _COMMAND.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        if len(first["loc"]) < 2:
            raise Refusal("bad_message", 'The type must be "move" or "probe".') from None
        raise Refusal("bad_message", f"{first['loc'][1]}: {first['msg']}.") from None
