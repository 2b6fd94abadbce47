"""Reads from older tables' logs what newer tables record as it happens."""

import re
from itertools import pairwise
from typing import Any

from django.db import migrations

LEFT = re.compile(r"(.*) has left(?:, and Bot \d+ takes over)?\.")
GIVEN = re.compile(r"The host gives the seat of (.*) to (?:Bot \d+|the next to join)\.")


def former_seats(apps: Any, schema_editor: Any) -> None:
    entries, players, former = (
        apps.get_model("tables", name).objects for name in ("Entry", "Player", "FormerSeat")
    )
    marks = entries.filter(kind="mark").order_by("table", "seq")
    for table, seq, [event] in list(marks.values_list("table", "seq", "events")):
        if event["kind"] != "table:seat":
            continue
        number, given = event["details"]["seat"], GIVEN.fullmatch(event["text"])
        # Any other such mark says that a person took a free seat.
        found = given or LEFT.fullmatch(event["text"])
        name = found[1] if found and found[1] != f"Seat {number + 1}" else ""
        unseated = players.filter(table=table, seats=None).order_by("pk")
        alike = unseated.filter(name__in=[name, name.removesuffix(f" ({number + 1})")])
        former.create(
            table_id=table,
            number=number,
            name=name,
            player=alike.filter(former_seats=None).first() or alike.first(),
            until=seq - 1,
            by_host=bool(given),
        )


def closing_words(apps: Any, schema_editor: Any) -> None:
    """Those of a person who had left were pinned to a later move, and to no seat."""
    notes, former = (apps.get_model("tables", name).objects for name in ("Note", "FormerSeat"))
    for lost in former.exclude(player=None).order_by("-pk"):
        own = notes.filter(table=lost.table_id, key__startswith=f"\t{lost.player_id}.", seat=None)
        own.update(seq=lost.until, seat=lost.number)


def timeouts(apps: Any, schema_editor: Any) -> None:
    entries, tables = (apps.get_model("tables", name).objects for name in ("Entry", "Table"))
    timed = entries.filter(actor="timer").order_by().values("table")
    for table in tables.filter(pk__in=timed).only("turn_seconds"):
        log = entries.filter(table=table).exclude(kind="mark").order_by("seq")
        count = 0
        for (_, before), (actor, made) in pairwise(log.values_list("actor", "created")):
            if actor not in ("bot", "timer"):
                count = 0
            elif actor == "timer":
                # The timer's further moves in one turn come without its wait.
                count += (made - before).total_seconds() > table.turn_seconds / 2
        tables.filter(pk=table.pk).update(timeouts=count)


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_former_seats_and_timeouts")]

    operations = [
        migrations.RunPython(former_seats, migrations.RunPython.noop),
        migrations.RunPython(closing_words, migrations.RunPython.noop),
        migrations.RunPython(timeouts, migrations.RunPython.noop),
    ]
