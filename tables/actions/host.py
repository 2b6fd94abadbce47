"""What a host can do at a table. The page and the API both parse a HostAction and apply it."""

import logging
from contextlib import suppress
from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import Error
from django.utils import timezone
from pydantic import AfterValidator, BaseModel, Field

from rules.fields import plain_text
from rules.problems import Refused, quoted
from tables.actions import seating, undo
from tables.actions.transaction import drop_undo, editing, mark, position_at
from tables.log import commits, frames
from tables.log.lookups import seats_at, table_with
from tables.log.positions import Position
from tables.models import OPEN, OVER, Status, Table

logger = logging.getLogger(__name__)

MAX_PACE = 30
MAX_GOAL = 1000
MAX_QUESTIONS = 5
MAX_QUESTION = 200
MAX_TURN_SECONDS = 7 * 24 * 3600


def voice_link(url: str) -> str:
    """Returns the URL if it is valid or empty, or refuses it in words that a page can show."""
    try:
        if url:
            URLValidator(["http", "https"])(plain_text(url))
    except (ValidationError, ValueError):
        raise Refused(
            f"{quoted(url)} is not a link to a voice call. Paste the whole link, from https:// on."
        ) from None
    return url


VoiceUrl = Annotated[str, Field(max_length=500)]
Question = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION), AfterValidator(plain_text)]
TurnSeconds = Annotated[int, Field(ge=0, le=MAX_TURN_SECONDS, description="0 for no timer")]


class GiveSeat(BaseModel):
    action: Literal["seat"]
    seat: int
    to: str = Field(max_length=40, description='A bot, or "human" to free it for a newcomer')

    def apply(self, table: Table) -> None:
        seating.hand_over(table, self.seat, self.to)


class Pause(BaseModel):
    action: Literal["pause", "resume"]

    def apply(self, table: Table) -> None:
        with editing(table) as table:
            if (table.status, self.action) == (Status.BROKEN, "resume") and table.seq:
                # The move that failed was never logged, so its seat chooses again. The table
                # goes on as it would from a pause.
                table.status, table.problem, table.paused = Status.PLAYING, "", True
                table.seconds_left = commits.full_timer(table, seats_at(table))
            if table.status != Status.PLAYING:
                raise Refused("The game is not being played.")
            if table.paused != (self.action == "pause"):
                table.paused = not table.paused
                mark(table, self.action, f"The host {self.action}s the game.")
                drop_undo(table, "the game is paused")


def _shown(table: Table) -> Position | None:
    """Returns the table's current position, if its views can be stored as the replay's end.

    Returns None if the game never began, no longer replays, or raises an error in a view.
    """
    try:
        _, position = position_at(table, table.seq)
        frames.pack(position)
    except Refused:
        return None
    except Error:
        raise
    except Exception:
        logger.exception("The game at table %s raised an error.", table.pk)
        return None
    return position


class End(BaseModel):
    action: Literal["end"]

    def apply(self, table: Table) -> None:
        if (table := table_with(table.code)).status in OVER:
            return
        known, began = _shown(table), table.seq > 0
        with editing(table) as table:
            if table.status in OVER:
                return
            mark(table, "end", "The host ends the game.")
            if known or not began:
                with suppress(Refused):
                    commits.last_frames(table, position_at(table, table.seq, known)[1]).save()
            table.status, table.finished, table.problem = Status.ENDED, timezone.now(), ""
            table.paused, table.undo = False, None
            table.bot_lease_until = table.seconds_left = None


class Rewind(BaseModel):
    action: Literal["rewind"]
    undoes: int = Field(description="The entry of the first move to take back")

    def apply(self, table: Table) -> None:
        undo.rewind(table, self.undoes)


class OpenHands(BaseModel):
    action: Literal["open_hands"]
    on: bool

    def apply(self, table: Table) -> None:
        with editing(table) as table:
            if table.open_hands != self.on:
                table.open_hands = self.on
                can = "can" if self.on else "can no longer"
                mark(table, "open_hands", f"A designer who is watching {can} see every hand.")


class SetTimer(BaseModel):
    action: Literal["timer"]
    seconds: TurnSeconds

    def apply(self, table: Table) -> None:
        if self.seconds:
            table.version.ruleset.game.require_bots()
        with editing(table) as table:
            if table.status in OPEN and table.turn_seconds != self.seconds:
                table.turn_seconds = self.seconds
                table.seconds_left = (
                    commits.full_timer(table, seats_at(table)) if table.seq else None
                )
                what = f"{self.seconds:,} seconds a turn" if self.seconds else "off"
                mark(table, "timer_set", f"The host sets the timer to {what}.")


class SetVoice(BaseModel):
    action: Literal["voice"]
    url: VoiceUrl

    def apply(self, table: Table) -> None:
        with editing(table) as table:
            table.voice_url = voice_link(self.url)


HostAction = Annotated[
    GiveSeat | Pause | End | Rewind | OpenHands | SetTimer | SetVoice, Field(discriminator="action")
]
