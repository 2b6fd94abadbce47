from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from variants.models import Designer, Invitation

PASSWORD = "seven green meeples"
NEW = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


def link(admin_client, **fields):
    return admin_client.post("/people/", fields).context["link"]


def test_an_admins_link_makes_one_plain_account(admin_client):
    url = link(admin_client, action="invite")
    assert Client().post(url, NEW).status_code == 302
    assert not Designer.objects.get(username="newcomer").is_superuser
    assert Client().post(url, NEW | {"username": "second"}).status_code == 404


def test_an_old_or_withdrawn_link_is_dead(admin_client):
    old = link(admin_client, action="invite")
    Invitation.objects.update(created=timezone.now() - timedelta(days=7))
    withdrawn = link(admin_client, action="invite")
    admin_client.post("/people/", {"action": "withdraw"})
    assert [Client().get(url).status_code for url in (old, withdrawn)] == [404, 404]


def test_sign_up_works_only_while_it_is_open(admin_client):
    got = []
    for action in ("close", "open", "close"):
        admin_client.post("/people/", {"action": action})
        got.append(Client().post("/sign-up/", NEW).status_code)
    assert got == [404, 302, 404]


def test_a_reset_link_sets_the_password_once_and_signs_others_out(admin_client, owner, designer):
    url, browser = link(admin_client, action="reset", designer=owner.pk), Client()
    form = browser.get(url)["Location"]
    browser.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert Client().login(username="owner", password=PASSWORD)
    assert (browser.get("/account/").status_code, designer.get("/account/").status_code) == (
        200,
        302,
    )
    assert "no longer works" in Client().get(url, follow=True).text


def test_the_command_prints_a_link_that_the_running_site_accepts(site):
    assert site.token
    path = "/reset/" + site.run("reset-password", "scripter").stdout.strip().split("/reset/")[1]
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        assert "A new password for scripter" in browser.get(site.url + path).text


def test_a_token_works_until_its_own_designer_revokes_it(owner, stranger, designer):
    token = designer.post("/account/", {"action": "token", "name": "CI"}).context["new_token"]
    script, other = Client(headers={"Authorization": f"Bearer {token}"}), Client()
    other.force_login(stranger)
    assert token not in designer.get("/account/").text
    for who, status in ((other, 200), (designer, 401)):
        who.post("/account/", {"action": "revoke", "token": owner.api_tokens.get().pk})
        assert script.get("/api/v1/variants").status_code == status


@pytest.mark.parametrize(("old", "changed"), [("wrong", False), ("the old one", True)])
def test_changing_a_password_needs_the_old_one(client, owner, old, changed):
    owner.set_password("the old one")
    owner.save()
    client.force_login(owner)
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    client.post("/account/", {"action": "password", "old_password": old, **new})
    assert Client().login(username="owner", password=PASSWORD) is changed
