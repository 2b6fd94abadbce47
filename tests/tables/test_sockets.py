import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus


@pytest.fixture
def table(site):
    code = site.open_table("high-card")
    return code, [site.join(code), site.join(code)]


@pytest.fixture
def player(site, table):
    return site.connect(table[0], table[1][0])


def test_an_oversized_frame_closes_the_socket(player):
    player.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        player.next("error")


def test_a_browser_is_known_by_its_cookie_and_only_from_this_site(site, table):
    code, tokens = table
    cookie = {"Cookie": f"playbench_seat={tokens[1]}"}
    assert site.connect(code, headers=cookie | {"Origin": site.url}).state["seat"] == 1
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null", "http://["):
        with pytest.raises(InvalidStatus, match=r"400|403"):
            site.connect(code, headers=cookie | {"Origin": origin})


@pytest.mark.parametrize("code", ["NOSUCHCODE", "A" * 99, "a/b", "%C3%A9"])
def test_an_unknown_table_is_refused(site, code):
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(code)


def test_the_heartbeat_repairs_a_change_that_nobody_announced(site, table, player):
    path = site.folder / "data" / "playbench.sqlite3"
    with closing(sqlite3.connect(path, timeout=30)) as database, database:
        [(pk,)] = database.execute(
            "UPDATE tables_table SET changes = changes + 1 WHERE code = ? RETURNING id", [table[0]]
        )
        database.execute("UPDATE tables_seat SET name = 'Renamed' WHERE table_id = ?", [pk])
    player.until(lambda state: state["seats"][0]["name"] == "Renamed")
    assert player.next("heartbeat") == {"type": "heartbeat", "seq": 1}
