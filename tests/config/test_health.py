from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from config import health
from config.models import WorkerPulse


@pytest.fixture(autouse=True)
def worker(db):
    WorkerPulse.objects.create(name="worker", processes=2, seen=timezone.now())
    health._database_writes.cache_clear()


def test_a_disk_that_fills_up_is_told_of_in_time(client, monkeypatch):
    assert client.get("/healthz").json().items() >= {"status": "ok", "disk": True}.items()
    monkeypatch.setattr(health.shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    assert client.get("/healthz").json().items() >= {"status": "degraded", "disk": False}.items()


def test_a_database_that_only_reads_is_down(client):
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON" if sqlite else "SET TRANSACTION READ ONLY")
        answer = client.get("/healthz")
        if sqlite:
            cursor.execute("PRAGMA query_only = OFF")
    assert (answer.status_code, answer.json()["database"]) == (503, False)
