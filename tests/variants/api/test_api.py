import re

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile

from tables.actions import chat_and_notes
from tests.sites import wait_for
from tests.tables.played import play, table_of_two
from variants.versions import add_version


@pytest.fixture
def api(designer):
    def call(method, path, status=200, **body):
        sent = {"data": body} | ({} if method == "get" else {"content_type": "application/json"})
        response = getattr(designer, method)(f"/api/v1{path}", **sent)
        assert response.status_code == status, response.text
        return response.json() if status != 204 else None

    return call


def test_a_variant_from_fork_to_deletion(api, stranger):
    first = api("post", "/variants", name="Mine", base="shape-duel", settings={"stack_size": 2})
    path = f"/variants/{first['variant_id']}"
    second = api("post", f"{path}/versions", settings={"ties": "nobody"}, note="Fewer wins")
    assert api("get", f"/versions/{second['id']}/diff", since=first["id"]) == {
        "settings": [{"name": "ties", "old": "defender", "new": "nobody"}],
        "rows": [],
    }
    assert api("post", f"/versions/{first['id']}/restore")["data"] == first["data"]
    changed = api("patch", path, visibility="listed", co_designers=["stranger"])
    assert (changed["newest"], changed["owner"], changed["co_designers"]) == (
        3,
        "owner",
        ["stranger"],
    )
    api("patch", path, 422, name="Lost", co_designers=["nobody"])
    assert api("get", "/variants", mine=True)["items"] == [changed]
    api("delete", path, 204)
    api("get", path, 404)


def test_a_variant_with_a_table_is_not_deleted(api, owner, high_card):
    table_of_two(owner, high_card)
    assert "Archive it" in api("delete", f"/variants/{high_card.variant_id}", 422)["detail"]


def test_lists_come_in_pages_of_a_limited_size(api, version, owner):
    for _ in range(4):
        add_version(version.variant, version.ruleset, owner)
    path = f"/variants/{version.variant_id}/versions"
    page = api("get", path, limit=2, offset=1)
    assert (page["count"], [each["number"] for each in page["items"]]) == (5, [4, 3])
    api("get", path, 422, limit=201)
    api("get", path, 422, offset=10**30)
    api("get", f"/variants/{10**30}", 404)


def test_a_sheet_goes_out_and_is_previewed_before_it_comes_in(designer, version):
    url = f"/api/v1/versions/{version.pk}/sheets/characters"
    edited = designer.get(url).content.replace(b"Boxer,4", b"Boxer,9")
    for query, count in (("?preview=true", 1), ("", 2)):
        answer = designer.post(url + query, {"file": SimpleUploadedFile("a.csv", edited)}).json()
        assert answer["rows"][0]["cells"] == [{"name": "edges", "old": "4", "new": "9"}]
        assert version.variant.versions.count() == count


def test_tables_feedback_and_notes_can_be_read_and_a_note_dealt_with(api, owner, high_card):
    table = play(table_of_two(owner, high_card)[0])
    chat_and_notes.give_feedback(table.players.first(), {"fun": 3, "one_change": "More"})
    assert api("get", "/tables", status=200, version=high_card.pk + 1)["count"] == 0
    [listed] = api("get", "/tables", variant=high_card.variant_id)["items"]
    assert (listed, listed["result"]) == (api("get", f"/tables/{table.code}"), table.result)
    [form], [note] = (api("get", path)["items"] for path in ("/feedback", "/notes"))
    assert (form["fun"], form["table"], note["text"]) == (3, table.code, "More")
    note = api("patch", f"/notes/{note['id']}", tags=["Pace"], dealt_with_in_id=high_card.pk)
    assert (note["tags"], note["dealt_with_in_id"]) == (["pace"], high_card.pk)


def test_the_apis_page_needs_only_this_sites_own_files(client, db):
    files = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/v1/docs").text)
    assert len(files) > 2
    assert all(finders.find(file.removeprefix("/static/")) for file in files)


def test_a_worker_makes_a_file_that_any_web_process_serves(sites):
    row = {"name": "Orb", "edges": 0, "symmetry": 1, "age": 1, "reciprocal": 1, "copies": 40}
    version = sites[0].post(
        "/variants", name="One", base="shape-duel", sheets={"characters": [row]}
    )
    path = f"/exports/{sites[0].post('/exports', variant=version['id'], rulebook=False)['id']}"
    wait_for(lambda: sites[1].api.get(path).json()["status"] in ("done", "failed"), "the file")
    export, file = sites[1].api.get(path).json(), sites[1].api.get(f"{path}/file").content
    assert (export["pieces"], export["pages"], export["size"], file[:4]) == (
        40,
        12,
        len(file),
        b"%PDF",
    )
