"""Every page and route, as its owner, a co-designer, another designer and a guest."""

from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, reverse

from cards.export.choices import Choices
from cards.jobs import exports, layouts, previews, renderings
from config.api import api
from frontend.urls import urlpatterns
from simulations.jobs import queue
from tables.actions import seating
from tables.models import BlindTest
from tests.pictures import picture
from tests.simulations.jobs.worker import finish
from variants import strategies
from variants.accounts import issue_token
from variants.models import Variant
from variants.presets import preset_version
from variants.versions import add_version

SIGN_IN = "sign in"
OWNERS = (200, 404, SIGN_IN)
OWNERS_ACTION = (302, 404, SIGN_IN)
ANYONES = (200, 200, 200)
DESIGNERS = (200, 200, SIGN_IN)
NOBODYS = (404, 404, 404)

# The method, then what the owner, a stranger and a guest get.
PAGES = {
    "home": ("get", ANYONES),
    "find-table": ("get", (404, 404, 404)),
    "hide-steps": ("post", (302, 302, SIGN_IN)),
    "game": ("get", ANYONES),
    "play": ("post", (302, 302, 302)),
    "sign-in": ("get", ANYONES),
    "sign-out": ("post", (302, 302, 302)),
    "invitation": ("get", (404, 404, 404)),
    "variant": ("get", OWNERS),
    "version": ("get", OWNERS),
    "edit-version": ("get", OWNERS),
    "fork-version": ("get", OWNERS),
    "sign-up": ("get", NOBODYS),
    "reset-password": ("get", ANYONES),
    "account": ("get", DESIGNERS),
    "people": ("get", (404, 404, SIGN_IN)),
    "import-variant": ("get", DESIGNERS),
    "check-form": ("post", OWNERS),
    "read-sheet": ("post", OWNERS),
    **dict.fromkeys(["upload", "choose-list", "place-uploads"], ("post", DESIGNERS)),
    # Its version has no picture. views/test_uploads.py tries this with one that has.
    "thumbnail": ("get", (404, 404, SIGN_IN)),
    "headings": ("post", OWNERS),
    "preview": ("get", DESIGNERS),
    "preview-image": ("get", OWNERS),
    # Its cards take no templates. views/test_designing.py tries these with cards that do.
    **dict.fromkeys(["design", "design-draft"], ("post", (404, 404, SIGN_IN))),
    "design-words": ("get", DESIGNERS),
    # Its game has no layout. views/test_draft_tables.py tries these two with one that has.
    "draft-table": ("post", (404, 404, SIGN_IN)),
    "draft-image": ("get", (404, 404, SIGN_IN)),
    # Its game has no rules text. views/test_drafts.py tries these with one that has.
    **dict.fromkeys(
        ["check-draft", "dress-draft", "try-draft", "paint-draft", "play-draft", "probe-draft"],
        ("post", (404, 404, SIGN_IN)),
    ),
    # views/test_workshop.py tries these two.
    **dict.fromkeys(["read-rules", "draft-changes"], ("post", (404, 404, SIGN_IN))),
    # views/test_new_game.py tries it with a Free Table variant.
    "convert-version": ("get", (404, 404, SIGN_IN)),
    "new-game": ("get", DESIGNERS),
    "manual": ("get", ANYONES),
    "history": ("get", OWNERS),
    "diff": ("get", OWNERS),
    "go-back": ("post", OWNERS_ACTION),
    "freeze": ("post", OWNERS_ACTION),
    "quick-simulation": ("post", OWNERS_ACTION),
    "sharing": ("get", OWNERS),
    **dict.fromkeys(["strategies", "new-strategy", "strategy", "strategy-file"], ("get", OWNERS)),
    "ask-strategy": ("post", OWNERS),
    "delete-strategy": ("post", OWNERS_ACTION),
    "linked-variant": ("get", NOBODYS),
    "linked-image": ("get", NOBODYS),
    # Its rulebook has no picture. views/test_rulebooks.py tries these with one that has.
    **dict.fromkeys(["game-picture", "table-picture", "linked-picture"], ("get", NOBODYS)),
    "version-picture": ("get", (404, 404, SIGN_IN)),
    "print": ("get", OWNERS),
    "variant-file": ("get", OWNERS),
    "sheet-file": ("get", OWNERS),
    "export": ("get", OWNERS),
    "export-file": ("get", OWNERS),
    "tabletop-image": ("get", NOBODYS),
    "version-cards": ("get", OWNERS),
    "version-image": ("get", OWNERS),
    "layouts": ("get", OWNERS),
    "print-layouts": ("get", OWNERS),
    "download-layouts": ("get", OWNERS),
    "pin-layout": ("post", OWNERS_ACTION),
    "layout-image": ("get", OWNERS),
    "open-table": ("post", OWNERS),
    "version-faces": ("get", OWNERS),
    "version-example": ("get", OWNERS),
    "playtests": ("get", OWNERS),
    "notes": ("get", OWNERS),
    "blind-test": ("get", ANYONES),
    "blind-test-qr": ("get", ANYONES),
    "close-blind-test": ("post", OWNERS_ACTION),
    "table-qr": ("get", ANYONES),
    "take-seat": ("get", (404, 404, 404)),
    "leave-table": ("post", (404, 404, 404)),
    "rematch": ("post", (302, 404, 404)),
    "table-example": ("get", ANYONES),
    "replay": ("get", ANYONES),
    "replay-data": ("get", ANYONES),
    "table-log": ("get", ANYONES),
    "play-on": ("post", (404, 404, 404)),
    "table": ("get", ANYONES),
    "join-table": ("post", ANYONES),
    "start-table": ("post", (302, 404, 404)),
    "table-feedback": ("post", (404, 404, 404)),
    "table-faces": ("get", ANYONES),
    "table-image": ("get", ANYONES),
    "simulate": ("get", OWNERS),
    "job-game": ("get", OWNERS),
    "job-file": ("get", OWNERS),
    "save-job": ("post", OWNERS_ACTION),
    # This job is no balance study. tests/frontend/views/test_balance_pages.py has one.
    "sweep-card": ("post", (404, 404, SIGN_IN)),
    "jobs": ("get", DESIGNERS),
    "job": ("get", OWNERS),
    "cancel-job": ("post", OWNERS_ACTION),
    "retry-job": ("post", OWNERS_ACTION),
}

OWN = (200, 404, 401)
ANY_TOKEN = (200, 200, 401)
ROUTES = {
    "get /games": ANY_TOKEN,
    "get /variants": ANY_TOKEN,
    "post /variants": (200, 422, 401),
    "post /variants/import": ANY_TOKEN,
    "get /variants/{variant_id}": OWN,
    "patch /variants/{variant_id}": OWN,
    "delete /variants/{variant_id}": (422, 404, 401),
    "get /variants/{variant_id}/versions": OWN,
    "post /variants/{variant_id}/versions": OWN,
    "get /versions/{version_id}": OWN,
    "post /versions/{version_id}/restore": OWN,
    "get /versions/{version_id}/diff": OWN,
    "get /versions/{version_id}/file": OWN,
    "get /versions/{version_id}/sheets/{sheet}": OWN,
    "post /versions/{version_id}/sheets/{sheet}": OWN,
    "get /variants/{variant_id}/strategies": OWN,
    "get /variants/{variant_id}/strategies/{name}": OWN,
    "put /variants/{variant_id}/strategies/{name}": OWN,
    "delete /variants/{variant_id}/strategies/{name}": (204, 404, 401),
    "get /versions/{version_id}/moves": OWN,
    "post /versions/{version_id}/files": OWN,
    "post /art": ANY_TOKEN,
    "post /exports": (200, 422, 401),
    "get /exports/{export_id}": OWN,
    "get /exports/{export_id}/file": OWN,
    "delete /exports/{export_id}": (204, 404, 401),
    "get /tokens": ANY_TOKEN,
    "post /tokens": ANY_TOKEN,
    "delete /tokens/{token_id}": (204, 404, 401),
    "get /tables": ANY_TOKEN,
    "get /tables/{code}": OWN,
    "get /feedback": ANY_TOKEN,
    "get /notes": ANY_TOKEN,
    "patch /notes/{note_id}": OWN,
    "get /simulations": ANY_TOKEN,
    "post /tables": (200, 422, 401),
    "post /tables/{code}/join": (200, 200, 200),
    "post /tables/{code}/start": (200, 404, 401),
    "post /tables/{code}/host": (200, 404, 401),
    "get /tables/{code}/log": (200, 404, 401),
    "post /simulations": (200, 422, 401),
    "get /simulations/{job_id}/files/{name}": (200, 404, 401),
    "post /simulations/{job_id}/save": (422, 404, 401),
    "get /simulations/{job_id}": (200, 404, 401),
    "post /simulations/{job_id}/cancel": (200, 404, 401),
    "post /simulations/{job_id}/retry": (200, 404, 401),
}

OF_A_JOB = {"key": "0-0-0", "name": "summary.csv"}

# A co-designer gets what the owner gets, except here.
CO_DESIGNER = {
    **dict.fromkeys(["sharing", "export", "export-file", "preview-image", "close-blind-test"], 404),
    "patch /variants/{variant_id}": 403,
    "delete /variants/{variant_id}": 403,
    "get /exports/{export_id}": 404,
    "get /exports/{export_id}/file": 404,
    "delete /exports/{export_id}": 404,
    "delete /tokens/{token_id}": 404,
}


@contextmanager
def undone():
    """So that each visitor finds the same site."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def finished_export(owner, version):
    export = exports.queue(owner, version, Choices(format="png"), None, "")
    exports.make(export.pk)
    return export.pk


def finished_preview(owner, version):
    preview = previews.queue(owner, version.data, "characters", 0)
    previews.draw(preview.pk)
    return preview.pk


class Values(dict):
    """A value that takes time is a function, and is made only for the addresses that hold it."""

    def __getitem__(self, name):
        value = super().__getitem__(name)
        return value() if callable(value) else value


@pytest.fixture
def values(owner, version):
    def fingerprint():
        renderings.draw(second.rendering.pk)
        second.rendering.refresh_from_db()
        return second.rendering.faces[0]["fingerprint"]

    second = add_version(version.variant, version.ruleset, owner, parent=version)
    table = seating.open_table(owner, second, ["human"] * 2)
    code = table.code
    BlindTest.objects.create(code=code, host=owner, a=version, b=version, seats=["human"] * 2)
    strategies.save(version.variant, owner, "back", "Attack {any}")
    return Values(
        {
            "variant_id": version.variant_id,
            "number": 2,
            "code": code,
            "job_id": lambda: finish(queue.submit(owner, [version], 2, 1, ["random"], 1)).pk,
            "fingerprint": fingerprint,
            "picture": "0" * 32,
            "extension": "webp",
            "slug": lambda: preset_version(version.ruleset.game, "standard").variant.game,
            "token": "guess",
            "uidb64": "MQ",
            "key": version.variant.link_key,
            "name": "back",
            "page": "rules-reference",
            "sheet": "characters",
            "kind": "csv",
            "version_id": version.pk,
            "export_id": lambda: finished_export(owner, version),
            "preview_id": lambda: finished_preview(owner, version),
            "token_id": lambda: owner.api_tokens.create(token_hash="old").pk,
            "note_id": lambda: table.notes.create(version=version, seq=0, kind="fun").pk,
        }
    )


@pytest.fixture
def layout_values(layout_version, co_designer):
    layout_version.variant.co_designers.add(co_designer)
    [drawing] = layouts.drawings(layout_version, [7], whole=True)
    layouts.draw(drawing.pk)
    drawing.refresh_from_db()
    found = {"variant_id": layout_version.variant_id, "number": 1, "extension": "webp"}
    return found | {"seed": 7, "seeds": 7, "fingerprint": drawing.faces[0]["fingerprint"]}


def patterns(entries):
    for entry in entries:
        yield from patterns(entry.url_patterns) if isinstance(entry, URLResolver) else [entry]


@pytest.mark.parametrize("page", list(patterns(urlpatterns)), ids=lambda page: page.name)
def test_a_page(client, owner, co_designer, stranger, page, request):
    method, expected = PAGES[page.name]
    values = request.getfixturevalue("layout_values" if "layout" in page.name else "values")
    values |= OF_A_JOB if "job" in page.name else {}
    fields = {name: values[name] for name in ("seed", "seeds") if name in values}
    url = reverse(page.name, kwargs={name: values[name] for name in page.pattern.converters})
    got = []
    for visitor in (owner, stranger, None, co_designer):
        client.force_login(visitor) if visitor else client.logout()
        with undone():
            response = getattr(client, method)(url, fields)
        asked = response.get("Location", "").startswith(reverse("sign-in"))
        got.append(SIGN_IN if asked else response.status_code)
    assert tuple(got) == (*expected, CO_DESIGNER.get(page.name, expected[0]))


def test_every_route_is_listed_here():
    paths = api.get_openapi_schema(path_prefix="")["paths"]
    assert {f"{method} {path}" for path in paths for method in paths[path]} == ROUTES.keys()


def request_for(route, version):
    sheet = version.ruleset.game.sheets[0].write(version.ruleset.sheets["characters"])
    files = {
        "post /art": picture(),
        "post /versions/{version_id}/files": picture(),
        "post /variants/import": b'game = "shape-duel"',
        "post /versions/{version_id}/sheets/{sheet}": sheet.encode(),
    }
    if route in files:
        return {"data": {"file": SimpleUploadedFile("file", files[route])}}
    if route.startswith("get"):
        return {"data": {"since": version.pk}}
    body = {"variant": version.pk, "variants": [version.pk], "seats": ["human"] * 2, "name": "G"}
    body |= {"action": "end", "text": "Attack {any}"}
    bodies = {
        "post /variants": {"name": "Fork", "base": version.pk},
        "post /variants/{variant_id}/versions": {"note": "Again"},
    }
    return {"data": bodies.get(route, body), "content_type": "application/json"}


def status(client, route, path, version, token):
    send, headers = getattr(client, route.split()[0]), {"Authorization": f"Bearer {token}"}
    with undone():
        return send(f"/api/v1{path}", headers=headers, **request_for(route, version)).status_code


@pytest.mark.parametrize("route", ROUTES)
def test_a_route(client, owner, co_designer, stranger, version, values, route):
    values |= {} if "strategies" in route else OF_A_JOB
    path = route.split()[1].format_map(values)
    tokens = (issue_token("owner"), issue_token("stranger"), "guess", issue_token("co-designer"))
    got = tuple(status(client, route, path, version, token) for token in tokens)
    assert got == (*ROUTES[route], CO_DESIGNER.get(route, ROUTES[route][0]))


def test_a_reader_of_a_listed_variant_changes_nothing_in_it(client, stranger, version, values):
    Variant.objects.update(visibility="listed")
    token = issue_token("stranger")
    for route in ROUTES:
        # A reader has strategies of their own, which tests/variants/test_strategies.py tries.
        if ("{variant_id}" in route or "{version_id}" in route) and "strategies/" not in route:
            got = status(client, route, route.split()[1].format_map(values), version, token)
            assert got == (200 if route.startswith("get") else 403), route
    client.force_login(stranger)
    for name in ("edit-version", "go-back"):
        assert client.post(reverse(name, args=[version.variant_id, 1])).status_code == 404
    assert client.post(reverse("sharing", args=[version.variant_id])).status_code == 404


def test_no_page_hides_another_at_the_same_address():
    addresses = [str(page.pattern) for page in patterns(urlpatterns)]
    assert len(set(addresses)) == len(addresses)
