"""The plain SQL stores what the ORM does, on either database."""

import pytest
from django.db.models import Model
from django.utils import timezone

from tables.log import fast_sql
from tables.models import Replay, Status, Table

TEXT = "'; -- %s ? \"é🎲"


def values(row: Model):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.fixture
def table(owner, version):
    fields = {"goal": TEXT, "questions": [TEXT], "pace": 1.5, "paused": True, "undo": {"a": None}}
    made = Table(host=owner, version=version, revision=1, size=2, created=timezone.now(), **fields)
    fast_sql.insert_many([made])
    made.pk = Table.objects.get(code=made.code).pk
    return made


def test_an_inserted_row_is_read_back_whole(table):
    assert values(table) == values(Table.objects.get(undo__isnull=False, result__isnull=True))
    fast_sql.insert_many([Replay(table=table, last_frames=b"\0\xff")])
    assert bytes(Replay.objects.get(frames=None).last_frames) == b"\0\xff"


def test_only_the_named_fields_are_saved(table):
    changes = {"status": Status.ENDED, "undo": None, "finished": timezone.now()}
    fast_sql.update(Table, "id = %s", [(changes, [table.pk])])
    assert values(Table.objects.get(undo__isnull=True)) == values(table) | changes


def test_an_update_counts_the_rows_that_it_found(table):
    changes = [({"seq": 7}, [table.pk]), ({"seq": 8}, [table.pk + 1])]
    assert fast_sql.update(Table, "id = %s", changes) == 1
    assert Table.objects.get(seq=7) == table
    assert not Table.objects.filter(seq=8).exists()
