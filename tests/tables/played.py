"""Games played straight into the database, for tests of the pages that read them."""

from django.test import Client
from django.urls import reverse

from tables.actions import seating
from tables.live.replica import Replica
from tables.live.writer import commit
from tables.models import Entry


def guest_at(table, name="Guest"):
    browser = Client()
    browser.post(reverse("join-table", args=[table.code]), {"name": name})
    return browser


def play(table, moves=10_000, people=Entry.Actor.PERSON):
    """Plays the first legal move up to `moves` times. `people` is the actor in human seats."""
    replica = Replica(table.code)
    replica.refresh()
    for _ in range(moves):
        state = replica.position.state
        if state.outcome():
            break
        actor = Entry.Actor.BOT if replica.seats[state.seat].bot else people
        position, write = replica.played(state.seat, state.legal_moves(state.seat)[0], actor)
        commit([write])
        replica.advance(position, write)
    table.refresh_from_db()
    return table


def table_of_two(owner, version, **fields):
    table = seating.open_table(owner, version, ["human"] * 2, **fields)
    return table, guest_at(table, "First"), guest_at(table, "Second")
