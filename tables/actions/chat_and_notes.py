"""Saves what people write at a table: chat, notes pinned to a move, and the closing form."""

import secrets
from typing import Any

from django.db import transaction

from rules.problems import Refused
from tables.actions.transaction import locked
from tables.live.hub import hub
from tables.models import Feedback, Note, Player, Status, Table

MAX_CHAT_LINES = 5000
MAX_NOTES = 1000


@transaction.atomic
def say(table: Table, name: str, seat: int | None, text: str, key: str) -> None:
    """Adds a line of chat. A retry with the same key adds nothing."""
    table = locked(table)
    if table.chat.filter(key=key).exists():
        return
    if table.chat_lines >= MAX_CHAT_LINES:
        raise Refused(f"This table's chat is at its limit of {MAX_CHAT_LINES:,} lines.")
    table.chat_lines += 1
    table.chat.create(number=table.chat_lines, name=name, seat=seat, text=text, key=key)
    table.save(update_fields=["chat_lines"])
    transaction.on_commit(lambda: hub.changed(table.code, bots_too=False))


@transaction.atomic
def note(
    table: Table, name: str, seat: int | None, seq: int, kind: str, text: str, key: str
) -> None:
    """Pins a note to entry `seq` of the log. A retry with the same key adds nothing."""
    table = locked(table)
    if table.notes.filter(key=key).exists():
        return
    if table.notes.count() >= MAX_NOTES:
        raise Refused(f"This table is at its limit of {MAX_NOTES:,} notes.")
    seq = max(0, min(seq, table.seq))
    table.notes.create(
        version_id=table.version_id, seq=seq, name=name, seat=seat, kind=kind, text=text, key=key
    )


@transaction.atomic
def give_feedback(player: Player, answers: dict[str, Any]) -> None:
    """Saves or updates a player's closing form, and keeps each written answer as a note too."""
    table = locked(player.table)
    seat = player.seats.values_list("number", flat=True).first()
    early = seat is None or table.status != Status.FINISHED
    feedback, _ = Feedback.objects.update_or_create(
        player=player, version_id=table.version_id, defaults=answers | {"left_early": early}
    )
    lost = player.lost_seat()
    pin = {"seq": lost.until, "seat": lost.number} if lost else {"seq": table.seq, "seat": seat}
    # These notes' keys start with a tab, which no key from a socket can hold, so they never clash.
    own = f"\t{player.pk}."
    earlier = list(table.notes.filter(key__startswith=own).order_by("-pk"))
    for kind, question, text in _words_of(feedback):
        alike = [each for each in earlier if each.kind == kind and each.text.startswith(question)]
        # Prefer the note with the same text, and else the newest answer to this question.
        old = min(alike, key=lambda each: each.text != text, default=None)
        # A note that the designer has dealt with keeps its text, and the new text gets a new note.
        if old and (old.text == text or old.dealt_with_in_id is None):
            earlier.remove(old)
            table.notes.filter(pk=old.pk).update(text=text)
        else:
            table.notes.create(
                version_id=table.version_id,
                name=player.name,
                kind=kind,
                text=text,
                key=own + secrets.token_hex(8),
                tags=old.tags if old else ",",
                **pin,
            )
    withdrawn = table.notes.filter(pk__in=[each.pk for each in earlier])
    withdrawn.filter(tags=",", dealt_with_in=None).delete()


def _words_of(feedback: Feedback) -> list[tuple[str, str, str]]:
    """Returns the kind, the prefix and the whole text of the note for each written answer."""
    words = [
        (Note.Kind.BEST, "", feedback.best_moment),
        (Note.Kind.CHANGE, "", feedback.one_change),
    ]
    words += [(Note.Kind.ANSWER, f"{question}\n", answer) for question, answer in feedback.answers]
    return [(kind, start, start + text) for kind, start, text in words if text]
