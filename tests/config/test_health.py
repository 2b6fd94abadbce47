import multiprocessing
import threading
import time
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from config import engine, health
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


@pytest.mark.parametrize("web", ["compiled", "interpreted"])
def test_the_engine_is_compiled_once_every_live_worker_has_it(client, monkeypatch, web):
    def engines():
        answer = client.get("/healthz").json()
        return answer["engine"], answer["web_engine"]

    monkeypatch.setattr(health, "ENGINE", web)
    WorkerPulse.objects.create(name="new", processes=2, compiled=True, seen=timezone.now())
    assert engines() == ("interpreted", web)
    WorkerPulse.objects.filter(name="worker").update(seen=timezone.now() - health.MISSED_AFTER)
    assert engines() == ("compiled", web)
    WorkerPulse.objects.filter(name="new").delete()
    assert engines() == (web, web)


def test_designers_are_told_of_the_engine_and_guests_are_not(designer, monkeypatch):
    assert "run on the interpreted engine, which is" in designer.get("/simulations/").text
    assert 'id="engine"' not in designer.get("/").text
    monkeypatch.setattr(engine, "under_way", threading.Event())
    engine.under_way.set()
    assert "being compiled" in designer.get("/").text
    assert designer.get("/simulations/").text.count('id="engine"') == 1
    designer.logout()
    assert 'id="engine"' not in designer.get("/").text


@pytest.mark.django_db(transaction=True)
def test_a_process_that_is_forked_during_a_pulse_can_write(monkeypatch):
    writing, save = threading.Event(), WorkerPulse.save

    def slow_save(*arguments, **options):
        save(*arguments, **options)
        writing.set()
        time.sleep(0.5)

    monkeypatch.setattr(WorkerPulse, "save", slow_save)
    connection.close()
    pulse = threading.Thread(target=health._pulse, args=[1, 0])
    pulse.start()
    assert writing.wait(60)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: WorkerPulse.objects.update(stuck=7)
    )
    child.start()
    child.join()
    pulse.join()
    assert [*WorkerPulse.objects.values_list("stuck", flat=True)] == [7, 7]
