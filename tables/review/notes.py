"""Finds, tags and exports players' notes, for a designer."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from rules.fields import plain_text
from rules.problems import Refused, quoted
from rules.sheets.cells import write_cell
from tables.models import Note

MAX_TAGS = 10
MAX_TAG_LENGTH = 30
BATCH = 500


def tags_in(text: str) -> list[str]:
    tags = list(dict.fromkeys(" ".join(tag.lower().split()) for tag in text.split(",")))
    for tag in tags:
        try:
            plain_text(tag)
        except ValueError as error:
            raise Refused(f"A tag {error}.") from None
        if len(tag) > MAX_TAG_LENGTH:
            raise Refused(f"The tag {quoted(tag)} is over {MAX_TAG_LENGTH} characters.")
    return [tag for tag in tags if tag]


def retag(notes: QuerySet[Note], add: list[str], remove: list[str]) -> None:
    changed = list(notes)
    for note in changed:
        tags = [tag for tag in dict.fromkeys(note.tag_list + add) if tag not in remove]
        if len(tags) > MAX_TAGS:
            raise Refused(f"A note has at most {MAX_TAGS} tags.")
        note.tags = ",".join(["", *tags, ""])
    Note.objects.bulk_update(changed, ["tags"])


def all_tags(notes: QuerySet[Note]) -> list[str]:
    joined = notes.order_by().values_list("tags", flat=True).distinct()
    return sorted({tag for tags in joined for tag in tags.split(",") if tag})


def listed(ids: Iterable[int]) -> QuerySet[Note]:
    """Returns the notes with these ids, newest first, with the related rows that a list shows.

    Callers pick the ids first, because sorting many whole rows with their tables is slow.
    """
    related = Note.objects.filter(pk__in=ids).select_related("table", "version", "dealt_with_in")
    return related.defer("version__data", "dealt_with_in__data").order_by("-pk")


def _newest_first(notes: QuerySet[Note]) -> Iterator[Note]:
    """Yields the notes in batches, so that no cursor stays open during a slow download."""
    ids = list(notes.order_by("-pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        yield from listed(ids[start : start + BATCH])


def csv_lines(notes: QuerySet[Note], site: str) -> Iterator[str]:
    def line(*cells: object) -> str:
        output = io.StringIO()
        # A spreadsheet also runs a formula that comes after a tab or a return.
        texts = (re.sub(r"^\s+", "", cell) if isinstance(cell, str) else cell for cell in cells)
        csv.writer(output).writerow(map(write_cell, texts))
        return output.getvalue()

    header = "time version table entry name kind text tags dealt_with_in replay"
    # Without the byte order mark, Excel reads the file in a local code page.
    yield "\ufeff" + line(*header.split())
    for note in _newest_first(notes):
        yield line(
            note.created.isoformat(timespec="seconds"),
            note.version.number,
            str(note.table),
            note.seq,
            note.name,
            note.kind,
            note.text,
            ", ".join(note.tag_list),
            note.dealt_with_in.number if note.dealt_with_in else "",
            site + note.get_absolute_url(),
        )
