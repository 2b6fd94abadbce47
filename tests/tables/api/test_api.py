import pytest
from django.test import Client

from tables.models import Player, Seat
from variants.accounts import issue_token
from variants.models import ApiToken


@pytest.fixture
def post(client, owner):
    headers = {"Authorization": f"Bearer {issue_token('owner')}"}
    return lambda path, body: client.post(
        f"/api/v1{path}", body, content_type="application/json", headers=headers
    )


@pytest.fixture
def code(post):
    return post("/tables", {"variant": "shape-duel", "seats": ["human"] * 2}).json()["code"]


TABLE = {"variant": "shape-duel", "seats": ["human", "random"]}
JOB = {"variants": ["shape-duel"]}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/tables", TABLE | {"variant": "shape-dual"}, "shape-duel"),
        ("/tables", TABLE | {"variant": "shape-duel:none"}, "no preset"),
        ("/tables", TABLE | {"variant": 10**30}, "no version"),
        ("/tables", TABLE | {"variant": "\x00"}, "no game"),
        ("/tables", TABLE | {"seats": ["human"]}, "2 to 6 players"),
        ("/tables", TABLE | {"seats": ["human", "rondom"]}, "random"),
        ("/tables", TABLE | {"start": "soon"}, "start: "),
        ("/tables", TABLE | {"pace": 31}, "pace: "),
        ("/tables", {}, "variant: "),
        ("/simulations", JOB | {"games": 10**9}, "100,000,000"),
        ("/simulations", JOB | {"players": 7}, "2 to 6 players"),
        ("/simulations", JOB | {"seed": -1}, "seed"),
        ("/simulations", JOB | {"bots": ["clever"]}, "no bot"),
        ("/simulations", {"variants": []}, "variants: "),
    ],
)
def test_a_bad_request_names_its_cause(post, path, body, cause):
    response = post(path, body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("body", ["{", "[]", "null", "[" * 100_000, b"\xff"], ids=range(5))
def test_a_body_that_is_no_json_object_is_refused(post, body):
    assert post("/tables", body).status_code in (400, 422)


def test_a_retry_with_the_same_key_gets_the_same_seat(post, code):
    first = post(f"/tables/{code}/join", {"name": "Guest", "key": "secret"}).json()
    second = post(f"/tables/{code}/join", {"name": "guest"}).json()
    assert (first["seat"], second["seat"]) == (0, 1)
    assert post(f"/tables/{code}/join", {"name": "Guest", "key": "secret"}).json() == first
    assert post(f"/tables/{code}/join", {"name": "Guest", "key": "other"}).status_code == 409
    assert [seat.name for seat in Seat.objects.all()] == ["Guest", "guest (2)"]
    assert not Player.objects.filter(token_hash=first["token"])


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\x00b", "\x020\x03", "\ud800"], ids=ascii)
def test_a_bad_name_takes_no_seat(post, code, name):
    assert post(f"/tables/{code}/join", {"name": name}).status_code == 422
    assert not Seat.objects.exclude(name="")


def test_a_deleted_token_stops_working(post):
    ApiToken.objects.all().delete()
    assert post("/tables", TABLE).status_code == 401


def test_a_session_needs_its_csrf_token(owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    assert browser.post("/api/v1/tables", TABLE, content_type="application/json").status_code == 403
    browser.get("/")
    headers = {"X-CSRFToken": browser.cookies["playbench_csrf"].value}
    sent = browser.post("/api/v1/tables", TABLE, content_type="application/json", headers=headers)
    assert sent.status_code == 200


def test_the_openapi_description_is_served(client):
    assert "/api/v1/tables" in client.get("/api/v1/openapi.json").json()["paths"]


def test_a_link_made_on_the_hosts_machine_works_on_the_lan(client, owner, settings):
    settings.LAN_URL = "http://192.168.1.5:8000"
    client.force_login(owner)
    opened = client.post("/api/v1/tables", TABLE, "application/json", headers={"Host": "localhost"})
    assert opened.json()["url"].startswith("http://192.168.1.5:8000/t/")
