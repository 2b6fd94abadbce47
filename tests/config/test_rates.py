from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from config import health
from config.models import WorkerPulse
from rules.problems import Refused
from tables import rates
from tables.actions import seating


@pytest.fixture(autouse=True)
def _one_window(monkeypatch):
    monkeypatch.setattr(rates, "time", type("Stopped", (), {"monotonic": lambda: 1.0}))


@pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
def test_guessing_a_password_is_stopped_and_others_sign_in(client, owner, stranger, page):
    for user in (owner, stranger):
        user.set_password("right")
        user.save()
    guesses = [client.post(page, {"username": "owner", "password": "no"}) for _ in range(11)]
    assert [each.status_code for each in guesses] == [200] * 10 + [429]
    for name in ("Owner", "ｏｗｎｅｒ", " " * 300 + "owner"):
        assert client.post(page, {"username": name, "password": "right"}).status_code == 429
    assert client.post(page, {"username": "stranger", "password": "right"}).status_code == 302


@pytest.mark.parametrize("path", ["/t/{}/", "/join/?code={}", "/t/{}/log.json"])
def test_trying_codes_stops_telling_right_from_wrong(client, owner, version, monkeypatch, path):
    monkeypatch.setattr(rates.WRONG_CODES, "most", 3)
    right = path.format(seating.open_table(owner, version, ["human"] * 2).code)
    assert [client.get(path.format("GUESS")).status_code for _ in range(4)] == [404] * 3 + [429]
    assert client.get(right).status_code == 429
    assert client.get(right, REMOTE_ADDR="203.0.113.9").status_code in (200, 302)


def test_a_room_of_forty_joins_from_one_address_and_a_flood_does_not(owner, version, monkeypatch):
    def join(table):
        return Client().post(f"/api/v1/tables/{table.code}/join", {"name": "G"}, "application/json")

    tables = [seating.open_table(owner, version, ["human"] * 2) for _ in range(20)]
    assert {join(table).status_code for table in tables * 2} == {200}
    monkeypatch.setattr(rates.JOINS, "most", 3)
    assert [join(tables[0]).status_code for _ in range(2)] == [409, 429]


@pytest.mark.parametrize(
    ("public", "peer", "forwarded", "address"),
    [
        ("", "127.0.0.1", "9.9.9.9", "127.0.0.1"),
        ("https://a.example", "127.0.0.1", "1.1.1.1, 9.9.9.9", "9.9.9.9"),
        ("https://a.example", "8.8.8.8", "9.9.9.9", "8.8.8.8"),
        ("https://a.example", "100.64.3.4", "9.9.9.9", "9.9.9.9"),
        ("https://a.example", "::ffff:100.64.3.4", "9.9.9.9", "9.9.9.9"),
        ("https://a.example", "::ffff:8.8.8.8", "9.9.9.9", "8.8.8.8"),
        ("https://a.example", "10.0.0.2", "nonsense", "10.0.0.2"),
        ("", "2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_only_a_proxy_is_believed(settings, public, peer, forwarded, address):
    settings.PUBLIC_URL = public
    assert rates.address_of(peer, forwarded) == address


def test_open_tables_are_limited(owner, version, monkeypatch):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 1)
    seating.open_table(owner, version, ["human"] * 2)
    with pytest.raises(Refused, match="End some first"):
        seating.open_table(owner, version, ["human"] * 2)


def test_the_site_says_when_no_worker_runs(designer, monkeypatch):
    monkeypatch.setattr(health, "_started", timezone.now() - timedelta(minutes=1))
    WorkerPulse.objects.create(name="old", processes=2, seen=health._started)
    assert "No worker is running" in designer.get("/").text
    WorkerPulse.objects.update(seen=timezone.now())
    assert "No worker is running" not in designer.get("/").text
