"""A game that its rules text defines goes through the editor, the API, a table and a job."""

import pytest
from django.urls import reverse

from rules.game import Preset
from rules.loading.registry import games
from rules.problems import Refused
from rules.rulesets import preset
from simulations.jobs import queue
from tables.actions import seating
from tables.live.replica import Replica
from tables.models import Status, Table
from tests.frontend.views.test_history import page
from tests.simulations.jobs.worker import finish
from tests.tables.played import guest_at, play
from tests.variants.test_versions import submit
from tests.written.game import CROWD, STANDARD, WRITTEN
from variants.presets import preset_version, store_presets
from variants.versions import add_version, create_variant


@pytest.fixture
def first(owner, monkeypatch):
    monkeypatch.setitem(games(), WRITTEN.slug, WRITTEN)
    return create_variant(owner, "Mine", preset(WRITTEN))


def then(first, rules):
    ruleset = first.ruleset.changed(texts={"rules": rules})
    return add_version(first.variant, ruleset, first.author, parent=first)


def test_the_editor_saves_new_rules_and_then_shows_their_fields(designer, first):
    typed = {"text-rules": CROWD.replace("\n", "\r\n"), "set-cards": "20"}
    assert submit(designer, page("edit-version", first), **typed).status_code == 302
    second = first.variant.newest()
    assert (second.ruleset.settings.cards, second.game.players) == (20, (4, 5))
    fields = designer.get(page("edit-version", second)).context["form"].fields
    assert [name in fields for name in ("set-gift", "rows-prizes", "set-bonus")] == [1, 1, 0]
    submit(designer, page("edit-version", second), **{"text-rules": STANDARD})
    assert first.variant.newest().data == first.ruleset.changed({"cards": 20}).to_data()
    shown = designer.get(page("diff", second)).text
    assert "1 text, 3 settings and 2 rows differ" in shown


def test_the_editor_names_the_line_of_a_mistake(designer, first):
    typed = {"text-rules": "players 2 3\nplay well"}
    form = submit(designer, page("edit-version", first), **typed).context["form"]
    assert form.errors == {"text-rules": ["Line 2: This is no rule."]}
    [problem] = designer.post(page("check-form", first), form.data.dict()).json()["problems"]
    assert (problem["text"], problem["line"]) == ("rules", 2)


def test_the_api_reads_settings_and_sheets_by_the_new_rules(designer, first):
    body = {
        "texts": {"rules": CROWD},
        "settings": {"gift": 2},
        "sheets": {"prizes": [{"name": "Vase", "points": 9}]},
    }
    url = f"/api/v1/variants/{first.variant_id}/versions"
    data = designer.post(url, body, "application/json").json()["data"]
    assert (data["format"], data["texts"]) == (2, {"rules": CROWD, "story": "Once."})
    assert (data["settings"]["gift"], data["sheets"]) == (2, body["sheets"])
    assert "rules" not in data["settings"]


def test_each_table_keeps_the_game_of_its_version(owner, first):
    old = seating.open_table(owner, first, ["human", "random"])
    browser = guest_at(old)
    second = then(first, CROWD)
    with pytest.raises(Refused, match="for 4 to 5 players, not 2"):
        seating.open_table(owner, second, ["human", "random"])
    new = seating.open_table(owner, second, ["random"] * 4)
    for table, points in ((old, [3] * 2), (new, [7] * 4)):
        replica = Replica(table.code)
        replica.refresh()
        assert replica.position.state.points == points
        assert play(table).status == Status.FINISHED
    assert "boards/plain.js" in browser.get(old.get_absolute_url()).text
    assert "boards/free-table.js" in browser.get(new.get_absolute_url()).text


def test_rules_without_bots_seat_none(designer, owner, first):
    alone = then(first, f"{STANDARD}\nno bots")
    assert designer.get("/").context["steps"].current == "invite"
    with pytest.raises(Refused, match="has no bots"):
        seating.open_table(owner, alone, ["human", "random"])
    tables = [seating.open_table(owner, each, ["human"] * 2) for each in (first, alone)]
    assert list(map(seating.stand_in, tables)) == [seating.USUAL_BOT, "human"]


def test_a_preset_plays_with_its_own_number_of_players(designer, first):
    store_presets()
    designer.post(reverse("play", args=["written"]), {"preset": "crowd", "players": 5})
    table = Table.objects.get()
    assert (table.size, table.version) == (5, preset_version(WRITTEN, "crowd"))


def test_a_games_page_follows_the_rules_of_its_presets(designer, first, monkeypatch):
    standard = Preset("For people.", texts={"rules": "players 6 7\nno bots"})
    monkeypatch.setitem(WRITTEN.presets, "standard", standard)
    store_presets()
    text = designer.get(reverse("game", args=["written"])).text
    assert ("6 to 7 players" in text, "Open a table" in text) == (True, True)
    designer.post(reverse("play", args=["written"]), {"preset": "crowd", "level": "random"})
    assert Table.objects.get().seats.filter(bot="random").count() == 3


def test_a_job_compares_two_rules_texts(designer, owner, first):
    second = then(first, "players 2 2\nsetting gift 70\nmetric used")
    job = finish(queue.submit(owner, [first, second], None, 20, ["random"], 1))
    assert job.status == "done", job.error
    assert ["spent" in job.reports[0]["metrics"], "used" in job.reports[1]["metrics"]] == [1, 1]
    assert "3 lines added, 3 removed" in designer.get(job.get_absolute_url()).text
