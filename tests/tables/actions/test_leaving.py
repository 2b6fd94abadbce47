"""People leave, are replaced and change devices, and the records say so."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F
from django.test import Client
from django.urls import reverse

from tables.actions import chat_and_notes, rematches, seating, undo
from tables.actions.host import Pause, SetTimer
from tables.models import Entry, FormerSeat, Table
from tests.tables.played import guest_at, play, table_of_two

TIMER = Entry.Actor.TIMER
MIGRATION = import_module("tables.migrations.0004_former_seats_and_timeouts_from_logs")


def lines(table):
    return [event["text"] for entry in table.entries.all() for event in entry.events]


def statistics(designer, version):
    return designer.get(reverse("playtests", args=[version.variant_id, 1])).context


@pytest.mark.parametrize(("moves", "finished"), [(0, 0), (4, 0), (10, 0), (11, 1)])
def test_a_game_that_the_timer_played_out_is_abandoned(owner, high_card, designer, moves, finished):
    table = play(table_of_two(owner, high_card, turn_seconds=30)[0], moves)
    assert play(table, people=TIMER).status == "finished"
    page = statistics(designer, high_card)
    assert (page["counts"]["to_the_end"], page["counts"]["abandoned"]) == (finished, 1 - finished)
    assert page["abandoned"] == ([] if finished else [(table, moves + 1, moves + 1)])
    assert bool(page["rows"]) == finished
    listed = designer.get(high_card.get_absolute_url()).text
    assert f"{finished} of 1 played to the end" in listed
    assert ("everyone left" in listed) != finished


def test_people_who_come_back_to_a_timed_game_finish_it(owner, high_card, designer):
    table = play(table_of_two(owner, high_card, turn_seconds=30)[0], 6, people=TIMER)
    assert statistics(designer, high_card)["counts"]["abandoned"] == 1
    play(table)
    assert statistics(designer, high_card)["counts"]["to_the_end"] == 1


def test_a_game_whose_seats_all_went_to_bots_is_abandoned(owner, high_card, designer):
    table = play(table_of_two(owner, high_card)[0], 3)
    for seat in (0, 1):
        seating.hand_over(table, seat, "random")
    play(table)
    assert statistics(designer, high_card)["abandoned"] == [(table, 4, 4)]


def test_the_timer_stands_still_while_nobody_has_a_seat(owner, high_card):
    table = table_of_two(owner, high_card, turn_seconds=30)[0]
    for player in table.players.all():
        seating.leave(player)
    assert Table.objects.get().seconds_left is None
    SetTimer(action="timer", seconds=60).apply(table)
    assert play(table, 1).seconds_left is None
    guest_at(table)
    assert Table.objects.get().seconds_left == 60


def test_a_trials_ratings_enter_no_average(owner, high_card, designer):
    table = play(table_of_two(owner, high_card)[0])
    chat_and_notes.give_feedback(table.players.first(), {"fun": 2})
    fork = rematches.play_on(table, 3, ["human", "random"])
    solo = seating.open_table(owner, high_card, ["human"] * 2)
    for trial in (fork, solo):
        seat, _ = seating.join(trial, "Trying", wanted=[0, 1])
        chat_and_notes.give_feedback(seat.player, {"fun": 5})
    page = designer.get(high_card.get_absolute_url())
    assert (page.context["summary"]["fun_mean"], page.context["summary"]["fun_count"]) == (2, 1)
    assert page.text.count("not in the averages") == 2
    assert statistics(designer, high_card)["ratings"][0]["people"]["figure"][0] == "2.0"


def change_hands(owner, version):
    """Seat 1 is First's, a bot's, free and then Third's. Seat 2 is Second's and then a bot's."""
    table, first, _ = table_of_two(owner, version)
    play(table, 2)
    first.post(f"/t/{table.code}/leave/")
    play(table, 2)
    seating.hand_over(table, 0, "human")
    guest_at(table, "Third")
    seating.hand_over(table, 1, "random")
    return play(table), first


def test_a_list_of_games_names_all_who_played(owner, high_card, designer):
    change_hands(owner, high_card)
    page = designer.get(high_card.get_absolute_url()).text
    assert "First → Bot 1 → Third, Second → Bot 2" in page


def test_a_replay_and_a_log_say_who_had_a_seat_when(owner, high_card):
    table, first = change_hands(owner, high_card)
    earlier = [(0, "First", 3), (0, "Bot 1", 6), (0, None, 7), (1, "Second", 8)]
    for path in ("replay/data/", "log.json"):
        found = first.get(f"/t/{table.code}/{path}").json()["earlier_names"]
        assert [(each["seat"], each["name"], each["until"]) for each in found] == earlier
    assert "First → Bot 1 → Third" in first.get(f"/t/{table.code}/replay/").text
    first.post(f"/t/{table.code}/feedback/", {"one_change": "Shorter"})
    assert table.notes.get().get_absolute_url().endswith("?at=3&seat=0")


def test_a_replaced_guest_is_told_and_asked_only_about_a_game_they_were_in(owner, high_card):
    table = seating.open_table(owner, high_card, ["human"] * 2)
    early = guest_at(table, "Early")
    seating.hand_over(table, 0, "human")
    late, _ = guest_at(table, "Late"), guest_at(table)
    seating.hand_over(table, 0, "random")
    for browser, asked in ((early, False), (late, True)):
        page = browser.get(table.get_absolute_url()).text
        assert "The host has given your seat away." in page
        assert ("Tell the designer" in page) == asked
        assert table.code not in browser.get("/").text
        browser.post(f"/t/{table.code}/feedback/", {"fun": 1})
    assert [str(each.player) for each in high_card.feedback.all()] == ["Late"]


def test_a_rematch_starts_without_one_who_has_gone_and_takes_them_back(owner, high_card):
    table, first, second = table_of_two(owner, high_card)
    url = f"/t/{play(table).code}/rematch/"
    page = first.post(url, follow=True)
    again = page.context["table"]
    assert 'id="start"' in page.text
    assert Client().post(f"/t/{again.code}/start/").status_code == 404
    first.post(f"/t/{again.code}/start/")
    assert play(again, 3).players_by_seat() == ["First", "Bot 2"]
    assert second.post(url, follow=True).context["has_seat"]
    assert again.players_by_seat() == ["First", "Bot 2 → Second"]
    assert (again.seats.last().bot, play(again).status) == ("", "finished")


def test_a_late_friend_takes_no_seat_that_the_host_gave_to_a_bot(owner, high_card):
    table, first, second = table_of_two(owner, high_card)
    url = f"/t/{play(table).code}/rematch/"
    again = first.post(url, follow=True).context["table"]
    guest_at(again, "Other")
    seating.hand_over(again, 1, "random")
    assert "This table is full." in second.post(url, follow=True).text


def test_a_guest_starts_a_game_played_on_but_not_the_hosts_own_table(owner, high_card):
    table, first, _ = table_of_two(owner, high_card)
    fork = first.post(f"/t/{play(table).code}/play-on/", {"at": 3, "others": "people"})["Location"]
    assert first.post(f"{fork}start/", follow=True).context["table"].status == "playing"
    own = seating.open_table(owner, high_card, ["human"] * 2)
    assert guest_at(own).post(f"/t/{own.code}/start/").status_code == 404


def test_older_logs_give_what_newer_tables_record(owner, high_card):
    change_hands(owner, high_card)
    timed = play(play(table_of_two(owner, high_card, turn_seconds=30)[0], 7), people=TIMER)
    for seq in range(9, 14):
        timed.entries.filter(seq=seq).update(created=F("created") + timedelta(seconds=30 * seq))

    def recorded():
        seats = FormerSeat.objects.values_list("number", "name", "player", "until", "by_host")
        return list(seats), list(Table.objects.order_by("pk").values_list("timeouts", flat=True))

    before = recorded()
    assert (len(before[0]), before[1]) == (4, [0, 5])
    FormerSeat.objects.all().delete()
    Table.objects.update(timeouts=0)
    MIGRATION.former_seats(apps, None)
    MIGRATION.timeouts(apps, None)
    assert recorded() == before


def test_older_closing_words_are_pinned_to_where_their_writer_left(owner, high_card):
    table, first = change_hands(owner, high_card)
    first.post(f"/t/{table.code}/feedback/", {"one_change": "Shorter"})
    chat_and_notes.note(table, "A watcher", None, 9, "fun", "", "key")
    table.notes.update(seq=9, seat=None)
    MIGRATION.closing_words(apps, None)
    assert list(table.notes.order_by("pk").values_list("seq", "seat")) == [(3, 0), (9, None)]


@pytest.mark.parametrize(
    ("happens", "reason"),
    [
        (lambda table: play(table, 1), "a move has been made since"),
        (Pause(action="pause").apply, "the game is paused"),
        (lambda table: seating.hand_over(table, 1, "random"), "a seat has changed hands"),
        (lambda table: seating.leave(table.players.last()), "a seat has changed hands"),
    ],
)
def test_the_log_says_why_a_request_for_an_undo_ended(owner, high_card, happens, reason):
    table = play(table_of_two(owner, high_card)[0], 1)
    undo.ask(table, table.players.first().pk, 2)
    happens(table)
    assert lines(table)[-1] == f"The request to take back a move is dropped: {reason}."
    assert Table.objects.get().undo is None


def test_a_seat_opened_on_another_device_is_logged_once(owner, high_card):
    table, first, _ = table_of_two(owner, high_card)
    link, before = first.get(table.get_absolute_url()).context["personal_link"], lines(table)
    first.post(link)
    assert lines(table) == before
    for _ in range(2):
        Client().post(link)
    assert lines(table) == [*before, "The seat of First is opened on another device."]
