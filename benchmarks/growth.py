"""Costs that must not grow: a move late in a long game, and pages over 100,000 logged games.

python -m benchmarks.growth
"""

import os
import statistics
import tempfile
import time
from typing import TYPE_CHECKING

from config.startup import load_django, prepare_database

if TYPE_CHECKING:
    from tables.models import Table
    from variants.models import Designer, Version

MOVES = 5000
GAMES = (100, 100_000)


def played(host: "Designer", version: "Version") -> tuple["Table", list[float]]:
    """Plays one game. Returns its table, and each move's CPU time from its check to its states."""
    from tables.actions import seating
    from tables.live.replica import Replica
    from tables.live.viewers import Viewer, states
    from tables.live.writer import commit
    from tables.models import Entry

    async def nothing(*_: object) -> None:
        pass

    table = seating.open_table(host, version, ["human"] * 4)
    viewers = [Viewer(nothing, nothing, seating.join(table, "Script")[0].player_id) for _ in "1234"]
    replica, costs = Replica(table.code), []
    replica.refresh()
    while replica.position and not (state := replica.position.state).outcome():
        move, started = state.legal_moves(state.seat)[0], time.process_time()
        replica.check(state.seat, replica.seq, move)
        position, write = replica.played(state.seat, move, Entry.Actor.PERSON, str(replica.seq))
        commit([write])
        replica.advance(position, write)
        states(replica, viewers)
        costs.append(time.process_time() - started)
    table.refresh_from_db()
    return table, costs


def copy_game(table: "Table", count: int) -> None:
    """Copies a finished table, with a player, a seat, a closing form and a note for each copy.

    The copies get no log, since pages read only the newest tables' logs.
    """
    from tables.models import Feedback, Note, Player, Seat, Table

    kept = ("version", "revision", "host", "size", "status", "seq", "turns", "result", "metrics")
    fields = {name: getattr(table, name) for name in (*kept, "started", "finished", "last_move")}
    version = table.version
    tables = Table.objects.bulk_create(Table(**fields) for _ in range(count))
    players = Player.objects.bulk_create(Player(table=each, name="Script") for each in tables)
    Seat.objects.bulk_create(Seat(table=p.table, number=0, name=p.name, player=p) for p in players)
    Feedback.objects.bulk_create(Feedback(player=p, version=version, fun=3) for p in players)
    Note.objects.bulk_create(Note(table=t, version=version, seq=1, kind="fun") for t in tables)


def main() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from rules.loading.registry import game_named
    from rules.rulesets import preset
    from variants.models import Designer
    from variants.versions import create_variant

    host, duel = Designer.objects.create(username="script"), game_named("shape-duel")
    endless = preset(duel, "no-dice").changed({"turn_limit": MOVES})
    version = create_variant(host, "Long", endless)
    while len((game := played(host, version))[1]) < MOVES:
        pass
    early, late = (statistics.median(part) for part in (game[1][:500], game[1][-500:]))
    print(
        f"A move: {early * 1e6:.0f} µs early, {late / early:.2f} x that after {MOVES - 500:,} moves"
    )

    client, there = Client(HTTP_HOST="localhost"), 0
    client.force_login(host)
    pages = {
        "home": "/",
        "version": version.get_absolute_url(),
        "statistics": reverse("playtests", args=[version.variant_id, 1]),
        "notes": reverse("notes", args=[version.variant_id]),
    }
    for count in GAMES:
        for start in range(there, count, 10_000):
            copy_game(game[0], min(10_000, count - start))
        there = count
        for name, url in pages.items():
            client.get(url)
            started = time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            took = (time.process_time() - started) * 1000
            print(f"{count:,} games, {name} page: {took:.0f} ms, {len(queries)} queries")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLAYBENCH_DATA"] = folder
        load_django()
        prepare_database()
        main()
