"""The editor's requests about a draft, and the vetting at every other door, with real children."""

import ast
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from cards.jobs import previews
from frontend.views import drafts
from rules.bots.learning.training import train
from rules.bots.lessons import Lesson
from rules.drafts.lanes import CHECKS, TABLES, TRIALS, Lane
from rules.versions.variant_files import write_variant
from simulations.models import Job
from tables.models import Table
from tests.players import play, seated
from tests.rules.drafts.texts import CARDS, RULES, after, draft, form
from tests.visitors import Visitor
from variants.accounts import issue_token
from variants.models import Version
from variants.trained_bots import keep
from variants.versions import create_variant

ROUTES = {
    "check-draft": ({}, "counts"),
    "try-draft": ({"table": "{}"}, "position"),
    "paint-draft": ({"key": "cards/Copper"}, "preview"),
    "play-draft": ({"players": 2}, "figures"),
    "probe-draft": ({"done": 999}, "checks"),
}


@pytest.fixture(scope="module", autouse=True)
def _end_children():
    yield
    for lane in (CHECKS, TABLES, TRIALS):
        lane.close()


@pytest.fixture
def version(owner):
    return create_variant(owner, "Coins", draft().ruleset())


@pytest.fixture
def parsed(monkeypatch):
    """Every text that this process parses."""
    texts, parse = [], ast.parse
    monkeypatch.setattr(
        ast, "parse", lambda text, *a, **k: texts.append(text) or parse(text, *a, **k)
    )
    return texts


def address(name, version):
    return reverse(name, args=[version.variant_id, version.number])


@pytest.mark.parametrize("route", ROUTES)
def test_a_draft_is_served_to_those_who_may_see_its_version_and_is_not_kept(
    client, version, owner, co_designer, stranger, route, parsed
):
    fields, expected = ROUTES[route]
    posted = form(RULES + "# Unseen") | fields
    assert client.post(address(route, version), posted).url.startswith(reverse("sign-in"))
    client.force_login(stranger)
    assert client.post(address(route, version), posted).status_code == 404
    for designer in (owner, co_designer):
        client.force_login(designer)
        answer = client.post(address(route, version), posted).json()
        assert answer["problems"] == []
        assert expected in answer
    broken = client.post(address(route, version), posted | {"text-rules": "# Unseen\nif"}).json()
    assert broken["problems"][0]["line"] == 2
    assert not any("Unseen" in text for text in parsed)
    assert (Version.objects.count(), Table.objects.count()) == (1, 0)


def test_a_worker_paints_the_faces_of_the_try_out_table(designer, owner, version):
    position = designer.post(address("try-draft", version), form()).json()["position"]
    keys = {*re.findall(r'"face": "(.+?)"', json.dumps(position["view"]))}
    answer = designer.post(address("paint-draft", version), form() | {"key": [*keys]}).json()
    previews.draw(owner.previews.get().pk)
    faces = designer.get(answer["preview"]).json()["faces"]
    assert faces.keys() == keys != set()
    assert designer.get(faces[min(keys)])["Content-Type"] == "image/webp"


def doors(client, owner, version):
    """Each way to send rules, as a function of the rules and the sheet."""
    api = {"headers": {"Authorization": f"Bearer {issue_token(owner)}"}}
    as_json = {"content_type": "application/json", **api}
    scripted = {"headers": {"Accept": "application/json"}}

    whole = {"name": "Mine", "set-goal": 6, "set-turn_limit": 1000}

    def changes(rules, cards):
        columns, *lines = (line.split(",") for line in cards.splitlines())
        rows = [dict(zip(columns, line, strict=True)) for line in lines]
        return {"texts": {"rules": rules}, "sheets": {"cards": rows}}

    def file(rules, cards):
        text = write_variant("Mine", version.ruleset).replace(RULES.rstrip(), rules)
        text = text.replace("me.next.coins -= 1", cards.split(",")[-2])
        return {"file": SimpleUploadedFile("mine.toml", text.encode())}

    return {
        "save": lambda *sent: client.post(
            address("edit-version", version), form(*sent) | whole, **scripted
        ),
        "fork": lambda *sent: client.post(
            address("fork-version", version), form(*sent) | whole, **scripted
        ),
        "import": lambda *sent: client.post(reverse("import-variant"), file(*sent)),
        "api import": lambda *sent: client.post("/api/v1/variants/import", file(*sent), **api),
        "api variant": lambda *sent: client.post(
            "/api/v1/variants", changes(*sent) | {"name": "Mine", "base": version.pk}, **as_json
        ),
        "api version": lambda *sent: client.post(
            f"/api/v1/variants/{version.variant_id}/versions", changes(*sent), **as_json
        ),
        "api sheet": lambda rules, cards: client.post(
            f"/api/v1/versions/{version.pk}/sheets/cards",
            {"file": SimpleUploadedFile("cards.csv", cards.encode())},
            **api,
        ),
    }


def test_no_door_lets_this_process_parse_rules_that_a_child_refuses(
    designer, owner, version, parsed
):
    bad_text = (RULES + "unheard = (\n", CARDS)
    bad_cell = (RULES, CARDS.replace("me.next.coins", "me.unheard"))
    for name, send in doors(designer, owner, version).items():
        assert "unheard" in send(*bad_cell).content.decode(), name
        if name != "api sheet":
            assert "never closed" in send(*bad_text).content.decode(), name
    assert not any("unheard" in text for text in parsed)
    assert Version.objects.count() == 1
    # The same doors let sound rules in, which this process then does parse.
    for number, (name, send) in enumerate(doors(designer, owner, version).items(), 2):
        send(RULES, CARDS.replace("-= 1", f"-= {number}000"))
        assert Version.objects.count() == number, name
    assert any("-= 8000" in text for text in parsed)


def test_no_preview_lets_this_process_parse_rules_that_a_child_refuses(designer, version, parsed):
    bad_text = form(RULES + "unheard = (\n", CARDS)
    bad_cell = form(RULES, CARDS.replace("me.next.coins", "me.unheard"))
    pages = ("check-form", "draft-table", "draft-changes", "edit-version", *ROUTES)
    urls = [address(page, version) for page in pages]
    urls.append(reverse("read-sheet", args=[version.variant_id, 1, "cards"]))
    for url in urls:
        for sent in (bad_text, bad_cell):
            more = {"file": SimpleUploadedFile("cards.csv", sent["rows-cards"].encode())}
            more |= {name: value for own, _ in ROUTES.values() for name, value in own.items()}
            assert designer.post(url, sent | more).status_code < 500
    sent = {"rules": bad_text["text-rules"], "name": "Mine", "base": version.pk}
    assert designer.post("/api/v1/variants", sent, "application/json").status_code == 422
    assert not any("unheard" in text for text in parsed)


def test_two_changes_are_joined_in_a_child_before_the_database_is_locked(
    designer, owner, version, monkeypatch
):
    depths, run = [], Lane.run

    def noting(*arguments):
        depths.append(len(connection.atomic_blocks))
        return run(*arguments)

    monkeypatch.setattr(Lane, "run", noting)
    url = f"/api/v1/variants/{version.variant_id}/versions"
    api = {"headers": {"Authorization": f"Bearer {issue_token(owner)}"}}
    for rules in (after("deck.shuffle()", "say('One')"), after("plays += 1", "say('Two')")):
        body = {"base": version.pk, "texts": {"rules": rules}}
        saved = designer.post(url, body, content_type="application/json", **api).json()
    assert all(word in saved["texts"]["rules"] for word in ("One", "Two"))
    # The text and the whole of each change, and then the two joined.
    assert depths == [len(connection.atomic_blocks)] * 5


@pytest.mark.slow
def test_live_tables_and_checks_go_on_while_a_drafts_games_stand_still(sites):
    site = sites[0]
    page, visitor = site.preset("workshop", "whist")["page"], Visitor(site)
    _, _, players = seated(sites, "workshop:crazy-eights")

    def ask(route, **fields):
        return visitor._ask("POST", site, f"{page}draft/{route}/", data=form() | fields).json()

    assert ask("games", players=2)["games"]
    lowest = min(19, site.processes()[0].nice() + TRIALS.niceness)
    (child,) = [each for each in site.processes()[0].children() if each.nice() == lowest]
    child.suspend()
    with ThreadPoolExecutor(1) as threads:
        try:
            games = threads.submit(ask, "games", players=3)
            assert play(*players, moves=8)["seq"] >= 9
            assert ask("check")["counts"] == [2, 3]
            assert ask("table")["position"]["moves"]
            assert not games.done()
        finally:
            child.resume()
        assert games.result()["players"] == 3


@pytest.mark.slow
def test_the_hard_bot_of_a_draft_gets_the_saved_weights_while_the_rules_are_the_same(
    designer, version, monkeypatch
):
    given, in_child = [], drafts.in_child
    monkeypatch.setattr(drafts, "in_child", lambda *a: given.append(a[-1]) or in_child(*a))

    def moved(rules=RULES):
        wanted = json.dumps({"players": 2, "seat": 1, "bot": "guided:20"})
        url = reverse("try-draft", args=[version.variant_id, 1])
        assert len(designer.post(url, form(rules) | {"table": wanted}).json()["moves"]) == 1
        return given[-1]

    assert moved() is None
    assert Job.objects.get().players == 2
    kept = keep(Lesson(version.ruleset, 2), train(version.ruleset, 2, effort=0.005))
    assert moved(RULES.replace("\n", "\r\n")) == (kept.key, kept.weights)
    assert moved(RULES + "unused = 0\n") is None
