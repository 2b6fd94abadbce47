import json
from itertools import count
from types import SimpleNamespace

import pytest
from django.test import Client

from rules.loading.registry import game_named, games
from rules.rulesets import preset
from tables.actions.transaction import append_entry, editing, position_at
from tables.log import frames
from tables.log.positions import undone
from tables.models import Replay, Table
from tables.review import replays
from tables.review.example_turn import example_turn
from tests.tables.played import play, table_of_two
from variants import turns


def replay(browser, table, seat):
    return browser.get(f"/t/{table.code}/replay/data/", {"seat": seat}).json()


def test_a_game_under_way_keeps_its_secrets(owner, high_card, designer):
    table, first, _ = table_of_two(owner, high_card)
    play(table, 3)
    assert [replay(first, table, seat)["viewer"] for seat in ("all", "1", "0")] == [0, 0, 0]
    for browser in (Client(), designer):
        assert "hand" not in json.dumps(replay(browser, table, "0")).replace("hand_sizes", "")
        entries = browser.get(f"/t/{table.code}/log.json").json()["entries"]
        assert [entry["move"] for entry in entries] == [None] * 4
    assert first.post(f"/t/{table.code}/play-on/", {"at": 2}).status_code == 404


def test_a_finished_game_replays_from_every_view_even_without_its_rules(
    owner, high_card, monkeypatch
):
    table, first, _ = table_of_two(owner, high_card)
    play(table)
    live = {seat: replay(first, table, seat) for seat in ("all", "spectator", "0", "1")}
    assert [frame["seq"] for frame in live["all"]["frames"]] == list(range(1, 14))
    assert live["all"]["frames"][0]["view"]["hands"][1] == live["1"]["frames"][0]["view"]["hand"]
    replays.keep_frames(table.replay.pk)
    monkeypatch.delitem(games(), "high-card")
    assert {seat: replay(first, table, seat) for seat in live} == live
    assert first.get(f"/t/{table.code}/replay/").status_code == 200


def in_parts(browser, table, seat):
    found = []
    while len(found) < table.seq:
        path = f"/t/{table.code}/replay/data/"
        part = browser.get(path, {"seat": seat, "from": len(found) + 1}).json()
        assert (len(part["frames"]) <= 4, part["last"]) == (True, table.seq)
        seqs = {event["seq"] for event in part["events"]}
        assert seqs <= set(range(len(found) - 1, part["frames"][-1]["seq"] + 1))
        found += part["frames"]
    return found


def test_a_long_game_comes_in_parts_that_make_the_whole(owner, high_card, monkeypatch):
    table, first, _ = table_of_two(owner, high_card)
    play(table, 5)
    with editing(table) as locked:
        setup, position = position_at(locked, locked.seq)
        append_entry(locked, *undone(setup, position, 4, "ab" * 16))
    table = play(table)
    whole = replay(first, table, "1")["frames"]
    limits = {"SENT_FRAMES": 4, "EARLIER_ENTRIES": 2, "STORED_BYTES": 1200}
    for name, limit in limits.items():
        monkeypatch.setattr(frames, name, limit)
    assert in_parts(first, table, "1") == whole

    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=count().__next__))
    replays.keep_frames(table.replay.pk, turn_seconds=1)
    assert (table.replay.parts.count(), Replay.objects.get().frames) == (4, None)
    assert in_parts(first, table, "1") == whole
    replays.keep_frames(table.replay.pk)
    monkeypatch.delitem(games(), "high-card")
    assert in_parts(first, table, "1") == whole


def test_a_downloaded_log_has_every_move_and_no_seed(owner, high_card):
    table, first, _ = table_of_two(owner, high_card)
    response = first.get(f"/t/{play(table).code}/log.json")
    log = response.json()
    assert (log["format"], log["result"]) == (1, table.result)
    assert sorted(entry["move"] for entry in log["entries"][1:]) == list(range(1, 13))
    for entry in table.entries.all():
        assert entry.digest not in response.text
    assert table.entries.first().seed not in response.text


def test_playing_on_starts_at_that_position_with_a_new_seed(owner, high_card):
    table, first, _ = table_of_two(owner, high_card)
    play(table)
    first.post(f"/t/{table.code}/play-on/", {"at": 5, "seat": "1", "others": "bots"})
    fork = Table.objects.latest("pk")
    assert [(seat.name, seat.bot) for seat in fork.seats.all()][1] == ("First", "")
    assert (
        replay(first, fork, "1")["frames"][0]["view"]
        == replay(first, table, "1")["frames"][4]["view"]
    )
    assert fork.entries.get().seed != table.entries.first().seed
    assert (play(fork).result["turns"], fork.trial) == (12, True)
    for at in ("13", "99", "x"):
        first.post(f"/t/{table.code}/play-on/", {"at": at})
    assert Table.objects.latest("pk") == fork


@pytest.mark.parametrize("slug", games())
def test_each_rulebook_has_an_example_turn(slug):
    ruleset = preset(game_named(slug))
    example = example_turn(ruleset, ruleset.usual_players())
    first, *_, last = example["frames"]
    assert last["turns"] == first["turns"] + 1
    assert last["caption"].endswith("That ends the turn.")
    assert example == example_turn(ruleset, ruleset.usual_players())
