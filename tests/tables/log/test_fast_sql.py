"""The plain SQL stores and finds what the ORM does, on either database."""

import pytest
from django.db.models import Model
from django.utils import timezone

from tables.log import fast_sql
from tables.models import Entry, Replay, Status, Table

TEXT = "'; -- %s ? \"é🎲"


def values(row: Model):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.fixture
def table(owner, version):
    fields = {"goal": TEXT, "questions": [TEXT], "pace": 1.5, "paused": True, "undo": {"a": None}}
    made = Table(host=owner, version=version, revision=1, size=2, created=timezone.now(), **fields)
    return fast_sql.insert(made)


def test_an_inserted_row_is_read_back_whole(table):
    stored = Table.objects.get(undo__isnull=False, result__isnull=True)
    assert (
        values(table) == values(stored) == values(fast_sql.get(Table, "goal = %s", TEXT, lock=True))
    )
    fast_sql.insert_many([Replay(table=table, last_frames=b"\0\xff")])
    assert bytes(Replay.objects.get(frames=None).last_frames) == b"\0\xff"


def test_a_new_row_is_as_its_constructor_makes_it():
    assert values(fast_sql.new(Entry, seq=3, events=[])) == values(Entry(seq=3, events=[]))


def test_only_the_named_fields_are_saved(table):
    table.status, table.undo, table.finished, table.goal = Status.ENDED, None, timezone.now(), ""
    fast_sql.save(table, "status", "undo", "finished")
    assert values(Table.objects.get(undo__isnull=True)) == values(table) | {"goal": TEXT}


def test_an_update_counts_the_rows_that_it_found(table):
    changes = [({"seq": 7}, [table.pk]), ({"seq": 8}, [table.pk + 1])]
    assert fast_sql.update(Table, "id = %s", changes) == 1
    assert fast_sql.get(Table, "seq = %s", 7) == table
    with pytest.raises(Table.DoesNotExist):
        fast_sql.get(Table, "seq = %s", 8)
