"""SQLite has one writer, so a table's slow work is done before its transaction."""

import pytest
from django.db import connection

from tables.actions import rematches, seating, undo
from tables.actions.host import End
from tables.models import Replay, Status
from tests.tables.played import play, table_of_two
from tests.toy_games import HighCardState, ToyState
from variants.versions import add_version


def test_no_deal_or_replay_holds_up_other_tables(transactional_db, owner, high_card, monkeypatch):
    held = []

    def watched(name, real):
        def call(*arguments):
            held.extend([name] * connection.in_atomic_block)
            return real(*arguments)

        return call

    monkeypatch.setattr(HighCardState, "deal", watched("deal", HighCardState.deal))
    monkeypatch.setattr(ToyState, "clone", watched("clone", ToyState.clone))
    End(action="end").apply(bots := seating.open_table(owner, high_card, ["random"] * 2))
    held.clear()
    rematches.rematch(bots)
    other = add_version(high_card.variant, high_card.ruleset, owner)
    blind = rematches.open_blind_test(owner, high_card, other, ["human", "random"])
    rematches.join_blind_test(blind, "Ann", "key")
    seating.open_table(owner, high_card, ["random"] * 2)
    seating.start(seating.open_table(owner, high_card, ["human"] * 2))
    seating.hand_over(seating.open_table(owner, high_card, ["human", "random"]), 0, "random")
    table = play(table_of_two(owner, high_card)[0], 5)
    assert (held, {*owner.tables.exclude(pk=bots.pk).values_list("status", flat=True)}) == (
        [],
        {Status.PLAYING},
    )

    first, second = (seat.player_id for seat in table.seats.all())
    undo.ask(table, first, table.seq)
    undo.answer(table, second, table.seq, agrees=True)
    undo.rewind(table, 3)
    End(action="end").apply(table)
    assert table.entries.exclude(undoes=None).count() == 2
    assert "clone" not in held
    assert Replay.objects.filter(table=table).exists()


@pytest.mark.parametrize("moves", [1, 2])
def test_moves_made_while_an_undo_is_worked_out_count(owner, high_card, monkeypatch, moves):
    table = play(table_of_two(owner, high_card)[0], 1)
    looked_at = []

    def shows_secrets(setup, line, seq, *_):
        looked_at.append(seq)
        if seq == 2:
            play(table, moves)
        return seq > 2

    monkeypatch.setattr(undo, "shows_secrets", shows_secrets)
    undo.rewind(table, 2)
    entry = table.entries.last()
    assert (entry.seq, entry.events[0]["details"]["reveals"], looked_at) == (
        3 + moves,
        True,
        [2, 3],
    )


def test_a_game_whose_view_fails_can_be_ended(owner, high_card, monkeypatch):
    table = table_of_two(owner, high_card)[0]
    monkeypatch.setattr(HighCardState, "view", lambda *_: 1 / 0)
    End(action="end").apply(table)
    table.refresh_from_db()
    assert table.status == Status.ENDED
