"""Parses and validates the commands that a client sends over a table's socket."""

import json
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import ErrorDetails

from rules.fields import plain_text

MAX_MESSAGE_LENGTH = 4096
MAX_WORDS_LENGTH = 500

Key = Annotated[str, Field(min_length=1, max_length=64), AfterValidator(plain_text)]
Words = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=MAX_WORDS_LENGTH),
    AfterValidator(plain_text),
]


class CommandError(Exception):
    """Refuses a command. The client gets the `code` and the message in an "error" message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class _Command(BaseModel):
    model_config = ConfigDict(strict=True)
    key: Key


class Move(_Command):
    type: Literal["move"]
    seq: int
    move: int
    # Only a person with several seats needs this. The default is the seat whose view they have.
    seat: int | None = None


class Probe(BaseModel):
    """Asks why a move is not allowed, and changes nothing."""

    model_config = ConfigDict(strict=True)
    type: Literal["probe"]
    move: int
    key: Key | None = None


class Chat(_Command):
    type: Literal["chat"]
    text: Annotated[Words, Field(min_length=1)]


class Remark(_Command):
    type: Literal["note"]
    seq: int
    kind: Literal["confused", "bored", "fun", "bug"]
    text: Words = ""


class Point(_Command):
    type: Literal["point"]
    piece: Annotated[str, Field(max_length=200), AfterValidator(plain_text)]


class AskUndo(_Command):
    type: Literal["undo"]
    seq: int


class AnswerUndo(_Command):
    type: Literal["undo_answer"]
    undoes: int
    agree: bool


Command = Move | Probe | Chat | Remark | Point | AskUndo | AnswerUndo
_COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
_TYPES = [get_args(each.model_fields["type"].annotation)[0] for each in get_args(Command)]


def parse(text: str | None) -> dict[str, Any]:
    if text is None or len(text) > MAX_MESSAGE_LENGTH:
        raise CommandError(
            "bad_message", f"Send JSON text of at most {MAX_MESSAGE_LENGTH} characters."
        )
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise CommandError("bad_message", "A message is a JSON object.")
    return data


def command_in(data: dict[str, Any]) -> Command:
    try:
        return _COMMAND.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        if len(first["loc"]) < 2:
            raise CommandError(
                "bad_message", f"The type must be one of {', '.join(_TYPES)}."
            ) from None
        raise CommandError("bad_message", _complaint(first)) from None


def _complaint(error: ErrorDetails) -> str:
    """Words a validation error: plainly for the text that a player typed, else for a programmer."""
    field, cause = error["loc"][1], error["msg"].removeprefix("Value error, ")
    about_text = {
        "too_short": "The text is empty. Type something first.",
        "string_too_long": f"The text is over the limit of {MAX_WORDS_LENGTH} characters.",
        "string_unicode": "The text holds half of a character. Type its end again.",
        "value_error": f"The text {cause}.",
    }
    return (field == "text" and about_text.get(error["type"])) or f"{field}: {cause}."
