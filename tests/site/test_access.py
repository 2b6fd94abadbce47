"""Every page and route, as its owner, another designer and a guest."""

import pytest
from django.urls import URLResolver, reverse

from cards import renderings
from config.api import api
from frontend.urls import urlpatterns
from simulations import jobs
from tables import seating
from tables.models import BlindTest
from variants.accounts import issue_token

SIGN_IN = "sign in"
OWNERS = (200, 404, SIGN_IN)
OWNERS_ACTION = (302, 404, SIGN_IN)
ANYONES = (200, 200, 200)

# The method, then what the owner, a stranger and a guest get.
PAGES = {
    "home": ("get", ANYONES),
    "find-table": ("get", (404, 404, 404)),
    "sign-in": ("get", ANYONES),
    "sign-out": ("post", (302, 302, 302)),
    "invitation": ("get", (404, 404, 404)),
    "variant": ("get", OWNERS),
    "version": ("get", OWNERS),
    "edit-version": ("get", OWNERS),
    "fork-version": ("get", OWNERS),
    "version-cards": ("get", OWNERS),
    "version-image": ("get", OWNERS),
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
    "job": ("get", OWNERS),
    "cancel-job": ("post", OWNERS_ACTION),
    "retry-job": ("post", OWNERS_ACTION),
}

ROUTES = {
    "post /tables": (200, 422, 401),
    "post /tables/{code}/join": (200, 200, 409),
    "post /tables/{code}/start": (200, 404, 401),
    "post /tables/{code}/host": (200, 404, 401),
    "get /tables/{code}/log": (200, 404, 401),
    "post /simulations": (200, 422, 401),
    "get /simulations/{job_id}": (200, 404, 401),
    "post /simulations/{job_id}/cancel": (200, 404, 401),
    "post /simulations/{job_id}/retry": (200, 404, 401),
}


@pytest.fixture
def values(owner, version):
    renderings.draw(version.rendering.pk)
    version.rendering.refresh_from_db()
    code = seating.open_table(owner, version, ["human"] * 2).code
    BlindTest.objects.create(code=code, host=owner, a=version, b=version, seats=["human"] * 2)
    return {
        "variant_id": version.variant_id,
        "number": 1,
        "code": code,
        "job_id": jobs.queue(owner, [version], 2, 10, ["random"], 1).pk,
        "fingerprint": version.rendering.faces[0]["fingerprint"],
        "extension": "webp",
        "token": "guess",
    }


def patterns(entries):
    for entry in entries:
        yield from patterns(entry.url_patterns) if isinstance(entry, URLResolver) else [entry]


@pytest.mark.parametrize("page", list(patterns(urlpatterns)), ids=lambda page: page.name)
def test_a_page(client, owner, stranger, values, page):
    method, expected = PAGES[page.name]
    url = reverse(page.name, kwargs={name: values[name] for name in page.pattern.converters})
    got = []
    for visitor in (owner, stranger, None):
        client.force_login(visitor) if visitor else client.logout()
        response = getattr(client, method)(url)
        asked = response.get("Location", "").startswith(reverse("sign-in"))
        got.append(SIGN_IN if asked else response.status_code)
    assert tuple(got) == expected


def test_every_route_is_listed_here():
    paths = api.get_openapi_schema(path_prefix="")["paths"]
    assert {f"{method} {path}" for path in paths for method in paths[path]} == ROUTES.keys()


@pytest.mark.parametrize("route", ROUTES)
def test_a_route(client, owner, stranger, version, values, route):
    method, path = route.split()
    body = {"variant": version.pk, "variants": [version.pk], "seats": ["human"] * 2, "name": "G"}
    body["action"] = "end"
    got = [
        getattr(client, method)(
            "/api/v1" + path.format(**values),
            body,
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"},
        ).status_code
        for token in (issue_token("owner"), issue_token("stranger"), "guess")
    ]
    assert tuple(got) == ROUTES[route]


@pytest.mark.parametrize(
    "model", ["variants_variant", "variants_version", "tables_table", "simulations_job"]
)
def test_the_admin_lists_only_a_designers_own_work(client, owner, stranger, values, model):
    url = reverse(f"admin:{model}_changelist")
    client.force_login(owner)
    [own] = client.get(url).context["cl"].result_list
    assert client.get(f"{url}{own.pk}/change/").status_code == 200
    assert client.post(f"{url}{own.pk}/change/").status_code == 403
    client.force_login(stranger)
    assert not client.get(url).context["cl"].result_list
    assert client.get(f"{url}{own.pk}/change/").status_code == 302


def test_a_designer_made_with_a_token_may_open_the_admin(client, django_user_model):
    issue_token("scripter", create=True)
    client.force_login(django_user_model.objects.get())
    assert client.get("/admin/simulations/job/").status_code == 200


@pytest.mark.parametrize("model", ["variants_designer", "variants_apitoken"])
def test_only_an_admin_manages_accounts(client, admin_client, owner, model):
    client.force_login(owner)
    url = reverse(f"admin:{model}_changelist")
    assert (client.get(url).status_code, admin_client.get(url).status_code) == (403, 200)
