"""Failed writes, and clients that ask too much."""

import json
import socket
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
from websockets.exceptions import ConnectionClosedOK

from tests.players import ask_without_reading, play, seated


def sql(site, statement):
    with closing(sqlite3.connect(site.folder / "data/playbench.sqlite3", timeout=30)) as database:
        database.executescript(statement)


@pytest.mark.parametrize(("table", "kind"), [("entry", "move"), ("note", "note")])
def test_a_failed_write_is_not_acknowledged_and_harms_no_other_table(site, table, kind):
    code, _, (first, second) = seated([site, site])
    command = {"key": "again", "seq": 1, "move": first.state["moves"][0]["id"], "kind": "bug"}
    sql(
        site,
        f"""CREATE TRIGGER full_disk BEFORE INSERT ON tables_{table}
        WHEN NEW.table_id = (SELECT id FROM tables_table WHERE code = '{code}')
        BEGIN SELECT RAISE(ABORT, 'The disk is full'); END""",
    )
    try:
        assert first.ask(kind, **command)["code"] == "not_saved"
        assert play(*seated([site, site])[2])["status"] == "finished"
        assert second.next("heartbeat")["seq"] == 1
    finally:
        sql(site, "DROP TRIGGER full_disk")
    first.reach(first.ask(kind, **command)["seq"])
    assert play(first, second)["result"]["turns"] == 12


def test_a_client_that_stops_reading_is_cut_off_and_the_game_goes_on(site):
    code, _, players = seated([site, site])
    ask_without_reading(site, code)
    assert play(*players)["status"] == "finished"


def test_talk_is_limited_and_moves_are_not_affected(site):
    _, _, (first, second) = seated([site, site])
    # Twice the limit, since a new count may begin in between.
    answers = [first.ask("point", piece="deck") for _ in range(61)]
    assert (
        "30 in 10 seconds" in next(each for each in answers if each["type"] == "error")["message"]
    )
    assert second.ask("chat", text="Stop that")["type"] == first.move()["type"] == "ack"


def test_one_person_cannot_open_a_table_without_end(site):
    code, tokens, (first, _) = seated([site, site])
    tabs = [site.connect(code, tokens[0]) for _ in range(19)]
    with pytest.raises(ConnectionClosedOK):
        site.connect(code, tokens[0])
    assert first.move()["seq"] == tabs[-1].reach(2)["seq"]


def test_a_huge_request_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as client:
        client.sendall(b"POST /api/v1/tables HTTP/1.1\r\nHost: localhost\r\n")
        client.sendall(b"Content-Length: 9000000000\r\n\r\n")
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert answer.endswith(b'at most 32 MB."}')
    assert httpx.get(f"{site.url}/healthz", trust_env=False).status_code == 200


@pytest.mark.parametrize("body", [b"x" * 10**8, [b"x" * 10**6] * 100], ids=["whole", "chunked"])
def test_a_client_that_sends_all_before_it_reads_gets_the_refusal(site, body):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as client:
        client.request("POST", "/api/v1/art", body)
        answer = client.getresponse()
        assert answer.status == 413
        assert json.load(answer) == {"detail": "A request holds at most 32 MB."}


def test_a_form_is_not_parsed_before_its_page_is_found(site):
    """Twisted answers a broken form with 400, if it parses it."""
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    answer = httpx.post(f"{site.url}/missing/", content=b"x", headers=broken, trust_env=False)
    assert answer.status_code == 404
