"""However a transaction ends, the next thread gets the write lock."""

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.db.utils import ConnectionHandler


@pytest.fixture
def pair(tmp_path, django_db_blocker, monkeypatch):
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0.01}
    database = {"ENGINE": "config.sqlite", "NAME": tmp_path / "db", "OPTIONS": options}
    connections = ConnectionHandler({"default": database, "other": dict(database)})
    monkeypatch.setattr(transaction, "connections", connections)
    with django_db_blocker.unblock():
        connections["default"].cursor().execute(
            "CREATE TABLE t (id INTEGER PRIMARY KEY, up REFERENCES t DEFERRABLE INITIALLY DEFERRED)"
        )
        yield connections["default"], connections["other"]
        connections.close_all()


def write(connection, up=None):
    with transaction.atomic(connection.alias):
        connection.cursor().execute("INSERT INTO t (up) VALUES (%s)", [up])


def test_the_lock_is_held_for_just_a_transaction(pair):
    first, second = pair
    with transaction.atomic():
        write(first)
        with pytest.raises(OperationalError, match="locked"):
            write(second)
        transaction.on_commit(lambda: write(second))
    with pytest.raises(IntegrityError):
        write(first, up=99)
    write(second)
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        _ = 1 / 0
    write(second)
    with transaction.atomic():
        first.close()
    write(second)
    assert second.cursor().execute("SELECT COUNT(*) FROM t").fetchone() == (5,)
