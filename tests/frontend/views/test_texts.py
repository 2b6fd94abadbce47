"""Free Table's rules on the site, beside versions that hold them as a setting (format 1)."""

import copy

import pytest
import tomli_w
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import strip_tags

from frontend.reports.report_files import painted_report
from frontend.reports.text_changes import MAX_LINES
from rules.loading.registry import game_named, games
from rules.rulesets import preset
from rules.versions.formats import downgraded
from simulations import local
from simulations.play.plans import make_plan
from simulations.studies import Options, make_study
from tables.actions import seating
from tests.frontend.views.test_history import page
from tests.rules.versions.test_texts import OLD_DATA, STANDARD
from tests.tables.played import guest_at, play, table_of_two
from tests.variants.test_versions import submit
from tests.written.game import WRITTEN
from variants.models import Variant
from variants.presets import preset_version

RULES = OLD_DATA["settings"]["rules"]
EDITED = RULES.replace("1. Draw.", "1. Draw <two>.")


@pytest.fixture
def old(owner):
    variant = Variant.objects.create(owner=owner, name="Kept", game="free-table")
    return variant.versions.create(number=1, data=copy.deepcopy(OLD_DATA), author=owner)


@pytest.fixture
def save(designer, old):
    def post(**body):
        url = f"/api/v1/variants/{old.variant_id}/versions"
        response = designer.post(url, body, "application/json")
        assert response.status_code == 200, response.text
        return response.json()

    return post


def test_a_preset_of_format_1_gets_no_new_version(db):
    variant = Variant.objects.create(name="standard", game="free-table")
    stored = variant.versions.create(number=1, data=downgraded(STANDARD.to_data()))
    assert "rules" in stored.data["settings"]
    assert preset_version(game_named("free-table"), "standard") == stored


def test_saving_the_same_rules_makes_no_version(designer, old):
    submit(designer, page("edit-version", old), **{"set-rules": RULES.replace("\n", "\r\n")})
    designer.post(page("go-back", old))
    assert old.variant.newest() == old


def test_a_fork_and_a_restore_keep_the_rules_and_show_no_difference(designer, old, save):
    submit(designer, page("fork-version", old), name="Fork")
    fork = Variant.objects.get(name="Fork").newest()
    assert (fork.data["format"], fork.data["texts"]) == (2, {"rules": RULES})
    assert "No setting and no card differs" in designer.get(page("diff", fork)).text
    save(texts={"rules": "Other"})
    designer.post(page("go-back", old))
    assert old.variant.newest().data == fork.data


def test_a_table_of_format_1_plays_on_and_shows_its_own_rules(owner, old, save):
    table, browser, _ = table_of_two(owner, old)
    before = play(table, 2).seq
    save(texts={"rules": "Other"})
    assert (play(table, 2).seq, table.status) == (before + 2, "playing")
    assert "Zoë wins ties." in browser.get(table.get_absolute_url()).text


def test_the_api_gives_all_of_format_1_and_the_texts(designer, old, save):
    same = save(note="Saved again")
    for version in (designer.get(f"/api/v1/versions/{old.pk}").json(), same):
        assert (version["data"], version["texts"]) == (OLD_DATA, {"rules": RULES})
    diff = designer.get(f"/api/v1/versions/{same['id']}/diff", {"since": old.pk}).json()
    assert diff == {"settings": [], "rows": [], "texts": []}


@pytest.mark.parametrize("sent", [["settings"], ["settings", "texts"], ["texts", "settings"]])
def test_a_program_changes_the_rules_that_it_read_and_sends_them_back(designer, old, save, sent):
    version = designer.get(f"/api/v1/versions/{old.pk}").json()
    data = version["data"] | {"texts": version["texts"]}
    data[sent[0]]["rules"] = EDITED
    new = save(**{part: data[part] for part in sent}, sheets=data["sheets"])
    assert new["data"]["settings"]["rules"] == new["texts"]["rules"] == EDITED
    diff = designer.get(f"/api/v1/versions/{new['id']}/diff", {"since": old.pk}).json()
    assert diff["settings"] == [{"name": "rules", "old": RULES, "new": EDITED}]
    lines = [
        {"kind": "removed", "number": 5, "text": "1. Draw.  "},
        {"kind": "added", "number": 5, "text": "1. Draw <two>.  "},
    ]
    assert diff["texts"] == [{"name": "rules", "lines": lines}]


def test_a_program_changes_the_rules_in_the_data_and_imports_it(designer, save):
    data = save(note="Stored in format 2")["data"]
    data["settings"]["rules"] = EDITED
    file = SimpleUploadedFile("mine.toml", tomli_w.dumps(data).encode())
    response = designer.post("/api/v1/variants/import", {"file": file})
    assert response.json().get("texts") == {"rules": EDITED}, response.text


def test_the_games_list_the_rules_as_a_text_and_as_a_setting(designer):
    listed = {each["slug"]: each for each in designer.get("/api/v1/games").json()}
    schema = listed["free-table"]["texts"]["rules"]
    assert (schema["default"], schema["maxLength"]) == (STANDARD.texts["rules"], 20_000)
    assert listed["free-table"]["settings"]["properties"]["rules"] == schema | {"printed": True}
    assert listed["vines"]["texts"] == {}


def test_two_edits_that_are_too_long_together_are_kept_apart(old, save):
    save(texts={"rules": "a" * 15_000 + "\n" + RULES})
    mine = RULES + "\n" + "z" * 15_000
    saved = save(base=old.pk, texts={"rules": mine})
    assert saved["texts"] == {"rules": mine}
    assert "over the limit of 20000" in saved["notices"][0]


def test_the_pages_show_the_changed_lines_as_text(designer, owner, old, save):
    save(texts={"rules": EDITED})
    new = old.variant.newest()
    for url in (page("diff", new), reverse("history", args=[old.variant_id])):
        shown = strip_tags(designer.get(url).text)
        assert "Rules: 1 line added, 1 removed" in shown
        assert ("5+1. Draw &lt;two&gt;." in shown, "Zoë wins" in shown) == (True, False)
    table = seating.open_table(owner, new, ["human"] * 2)
    assert "Rules # Setup" in guest_at(table).get(table.get_absolute_url()).text


def test_a_page_counts_the_changed_lines_that_it_leaves_out(designer, old, save):
    save(texts={"rules": "x\n" * 10_000})
    shown = designer.get(page("diff", old.variant.newest())).text
    assert shown.count('<tr class="added"') + shown.count('<tr class="removed"') == MAX_LINES
    assert "And 9,009 more changed lines." in shown


def test_a_report_file_shows_the_changed_lines(monkeypatch):
    monkeypatch.setitem(games(), WRITTEN.slug, WRITTEN)
    first = preset(WRITTEN)
    variants = [("A", first), ("B", first.changed(texts={"rules": "players 2 2"}))]
    study = make_study("simulation", make_plan(variants, games=4), Options())
    shown = strip_tags(painted_report(study, local.carry_out(study), variants))
    assert "Rules: 1 line added, 3 removed" in shown
