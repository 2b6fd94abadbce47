"""From the invitation to what the designer reads."""

import csv
import io
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from rules.loading.registry import games
from rules.rulesets import preset
from simulations.jobs import queue
from tables.actions import chat_and_notes, seating, undo
from tables.actions.host import End
from tables.models import BlindTest, Feedback, Note, Table
from tests.tables.played import guest_at, play, table_of_two
from variants.versions import add_version, create_variant


@pytest.fixture
def second_version(high_card, owner):
    changed = high_card.ruleset.changed({"hand_size": 3})
    return add_version(high_card.variant, changed, owner, "Secret note", high_card)


def opened(designer, version, **fields):
    form = {"players": 2, "bots": 0, "pace": 0} | fields
    return designer.post(reverse("open-table", args=[version.variant_id, version.number]), form)


def test_the_waiting_room_briefs_a_guest(designer, second_version):
    page = Client().get(opened(designer, second_version, goal="Is <it> fair?")["Location"]).text
    assert "Hand size 2 → 3" in page
    assert "Is &lt;it&gt; fair?" in page


def test_a_guest_finds_a_table_by_its_code_and_again_from_home(owner, high_card):
    table = seating.open_table(owner, high_card, ["human"] * 2)
    assert Client().get("/join/", {"code": str(table).lower()})["Location"] == f"/t/{table.code}/"
    assert table.code in guest_at(table).get("/").text
    assert table.code not in Client().get("/").text


def test_a_personal_link_moves_a_seat_only_when_confirmed(owner, high_card):
    table, first, _ = table_of_two(owner, high_card)
    link, phone = first.get(table.get_absolute_url()).context["personal_link"], Client()
    phone.get(link)
    assert not phone.get(table.get_absolute_url()).context["has_seat"]
    assert phone.post(link, follow=True).context["personal_link"] == link
    seating.hand_over(table, 0, "random")
    assert phone.get(link).status_code == 404


def test_one_who_leaves_early_is_asked_too(owner, high_card):
    table, first, _ = table_of_two(owner, high_card, questions=["Why?"])
    form = first.post(f"/t/{table.code}/leave/", follow=True)
    assert "You have left the table" in form.text
    assert table.seats.first().bot == "greedy"
    answers = {"fun": 2, "first_time": "True", "one_change": "Shorter", "answer-0": "Dinner"}
    for _ in range(2):
        first.post(f"/t/{table.code}/feedback/", answers)
    given = Feedback.objects.get()
    assert (given.fun, given.first_time, given.left_early) == (2, True, True)
    assert given.answers == [["Why?", "Dinner"]]
    assert sorted(note.text for note in Note.objects.all()) == ["Shorter", "Why?\nDinner"]


def test_a_rematch_is_one_click_each(owner, high_card, second_version, designer):
    table, first, second = table_of_two(owner, high_card, goal="Kept")
    url = f"/t/{play(table).code}/rematch/"
    places = {browser.post(url, {"newest": ""})["Location"] for browser in (second, first)}
    again = Table.objects.latest("pk")
    assert places == {again.get_absolute_url()}
    assert [str(seat) for seat in again.seats.all()] == ["Second", "First"]
    # Only the host may bring guests to a version that they were not invited to.
    assert (again.version, again.status, again.goal) == (high_card, "playing", "Kept")
    designer.post(f"/t/{play(again).code}/rematch/", {"newest": ""})
    assert Table.objects.latest("pk").version == second_version


def test_a_blind_test_deals_both_versions_and_names_neither(designer, high_card, second_version):
    link = opened(designer, second_version, other=high_card.pk, goal="Fun?")["Location"]
    for number in range(12):
        guest = Client()
        pages = [guest.get(link), guest.post(link, {"name": "G", "key": number}, follow=True)]
        table = pages[1].context["table"]
        pages += [guest.get(each) for each in ("/", f"/t/{table.code}/replay/")]
        pages.append(guest.get(f"/t/{table.code}/log.json"))
        assert not any(
            word in page.text for page in pages for word in ("Secret", "→ 3", "version 2")
        )
        if number % 2:
            fun = (1 if table.version == high_card else 4) + number // 2 % 2
            chat_and_notes.give_feedback(table.players.last(), {"fun": fun})
    assert (high_card.tables.count(), second_version.tables.count()) == (3, 3)
    assert [side["games"] for side in designer.get(link).context["ratings"][0]["sides"]] == [3, 3]
    designer.post(f"{link}close/")
    assert "closed" in Client().post(link, {"name": "Late"}).text
    assert (BlindTest.objects.count(), Table.objects.count()) == (1, 6)


def test_the_board_filters_tags_settles_and_exports_notes(
    owner, high_card, second_version, designer, monkeypatch
):
    table, _, _ = table_of_two(owner, high_card)
    play(table, 4)
    chat_and_notes.note(table, "=First", 0, 3, "confused", '=HYPERLINK("x")', "a")
    chat_and_notes.note(table, "Second", 1, 99, "fun", "Nice roll", "b")
    confused, fun = Note.objects.order_by("pk")
    url = reverse("notes", args=[high_card.variant_id])
    designer.post(url, {"note": [confused.pk], "action": "tag", "tags": "Card text, dice"})
    designer.post(url, {"note": [confused.pk, fun.pk], "action": "untag", "tags": "dice"})
    designer.post(url, {"note": [fun.pk], "action": "dealt", "in": 2})
    for query, found in [
        ({}, [fun, confused]),
        ({"tag": "card text"}, [confused]),
        ({"state": "dealt"}, [fun]),
        ({"state": "open", "version": 1}, [confused]),
        ({"kind": "fun", "words": "ROLL"}, [fun]),
        ({"words": "%"}, []),
    ]:
        assert list(designer.get(url, query).context["notes"]) == found

    async def whole(response):
        return b"".join([part async for part in response]).decode("utf-8-sig")

    monkeypatch.setattr("tables.review.notes.BATCH", 1)
    newer, older = csv.DictReader(io.StringIO(async_to_sync(whole)(designer.get(f"{url}?csv"))))
    assert (newer["entry"], newer["dealt_with_in"]) == ("5", "2")
    assert (older["name"], older["text"], older["tags"]) == (
        "'=First",
        '\'=HYPERLINK("x")',
        "card text",
    )
    assert older["replay"].endswith(f"/t/{table.code}/replay/?at=3&seat=0")


def test_a_stranger_cannot_change_notes_on_a_shared_preset(owner, stranger, high_card, client):
    table, _, _ = table_of_two(owner, high_card)
    high_card.variant.owner = None
    high_card.variant.save()
    chat_and_notes.note(table, "First", 0, 1, "bug", "Private", "a")
    client.force_login(stranger)
    url = reverse("notes", args=[high_card.variant_id])
    page = client.post(
        url, {"note": Note.objects.get().pk, "action": "tag", "tags": "x"}, follow=True
    )
    assert ("Private" in page.text, Note.objects.get().tags) == (False, ",")


def test_statistics_tell_games_apart_and_stand_beside_the_bots(owner, high_card, designer):
    finished = [play(table_of_two(owner, high_card)[0]) for _ in range(3)]
    with_bot = seating.open_table(owner, high_card, ["human", "random"])
    guest_at(with_bot)
    undone, ended, idle, running = (play(table_of_two(owner, high_card)[0], 4) for _ in range(4))
    undo.rewind(undone, 5)
    End(action="end").apply(ended)
    Table.objects.filter(pk=idle.pk).update(last_move=timezone.now() - timedelta(days=2))
    solo = seating.open_table(owner, high_card, ["human"] * 2)
    seating.join(solo, "Solo", wanted=[0, 1])
    for table in (with_bot, undone, solo):
        play(table)
    job = queue.submit(owner, [high_card], 2, 4, ["random"], 1)
    while chunk := job.chunks.first():
        queue.work_on(chunk.pk)

    url = reverse("playtests", args=[high_card.variant_id, 1])
    page = designer.get(url).context
    counts = {"games": 8, "to_the_end": 5, "abandoned": 2, "with_bots": 1, "with_undos": 1}
    assert page["counts"] == counts | {"stopped": 0}
    assert page["abandoned"] == [(idle, 5, 5), (ended, 5, 6)]
    assert (page["usual_stop"], running.status) == (5, "playing")
    assert (page["few"], page["thinking"][0]["games"]) == (True, 8)

    pure = designer.get(url, {"bots": "without", "undos": "without"}).context
    rows = {row["label"]: row for row in pure["rows"]}
    wins = sum(1 / len(t.result["winners"]) for t in finished if 0 in t.result["winners"])
    assert rows["Seat 1 wins"]["people"]["figure"][0] == f"{wins / 3:.0%}"
    assert (rows["Turns"]["games"], rows["Turns"]["bots"]["figure"][0][:2]) == (3, "12")
    assert rows["Cut off"]["people"]["figure"] == ("0%", "0 to 71")

    Table.objects.filter(pk=finished[0].pk).update(revision=2)
    assert designer.get(url).context["counts"]["games"] == 1


def test_the_statistics_of_a_game_for_one_speak_of_no_seats(designer, owner):
    solo = next(game for game in games().values() if game.players == (1, 1))
    version = create_variant(owner, "Alone", preset(solo))
    url = reverse("playtests", args=[version.variant_id, 1])
    assert "seat" not in designer.get(url).text
    guest_at(table := seating.open_table(owner, version, ["human"]))
    play(table, 1)
    page = designer.get(url).text
    assert "People began 1 game" in page
    assert "seat" not in page


@pytest.mark.parametrize("url", ["call.example", "javascript:alert(1)", "https://a.example/\x07"])
def test_a_bad_voice_link_is_refused_in_the_same_words_everywhere(owner, high_card, designer, url):
    table, words = table_of_two(owner, high_card)[0], "is not a link to a voice call."
    assert words in opened(designer, high_card, voice_url=url).text
    for path, body in [
        (f"/{table.code}/host", {"action": "voice", "url": url}),
        ("", {"variant": "finger-food", "seats": ["human"] * 2, "voice_url": url}),
    ]:
        answer = designer.post(f"/api/v1/tables{path}", body, "application/json")
        assert answer.status_code == 422
        assert answer.json()["detail"].endswith(f"{words} Paste the whole link, from https:// on.")
    assert Table.objects.get().voice_url == ""
