"""Every address of the admin, as each role."""

import re

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from simulations.jobs import queue
from tables.actions import seating
from tests.frontend.test_access import patterns
from variants import strategies
from variants.accounts import issue_token
from variants.models import Variant

OWN_WORK = ["variants_variant", "variants_version", "tables_table", "simulations_job"]
ACCOUNTS = ["variants_designer", "variants_apitoken"]
MODELS = {f"{m._meta.app_label}_{m._meta.model_name}": m for m in admin.site._registry}
ROLES = ["owner", "co_designer", "reader", "stranger", "guest", "admin_user"]
GONE = "not found"

# What each of ROLES gets. The reader has opened the variant's link.
STAFF = (200, 200, 200, 200, 302, 200)
ADMINS = (403, 403, 403, 403, 302, 200)
NOBODYS = (403, 403, 403, 403, 302, 403)
READERS = (200, 200, 200, GONE, 302, 200)
TEAM = (200, 200, GONE, GONE, 302, 200)
EXPECTED = {
    **dict.fromkeys(["index", "jsi18n", "app_list", "simulations_job_add"], STAFF),
    **dict.fromkeys(["password_change", "password_change_done"], STAFF),
    "login": (302, 302, 302, 302, 200, 302),
    "logout": (405, 405, 405, 405, 302, 405),
    "auth_user_password_change": ADMINS,
    "simulations_job_progress": TEAM,
    **{f"{model}_changelist": STAFF for model in OWN_WORK},
    **{f"{model}_add": NOBODYS for model in [*OWN_WORK[:3], "variants_apitoken"]},
    **{f"{model}_delete": NOBODYS for model in OWN_WORK},
    **{f"{model}_{page}": READERS for model in OWN_WORK[:2] for page in ("change", "history")},
    **{f"{model}_{page}": TEAM for model in OWN_WORK[2:] for page in ("change", "history")},
    **{f"{model}_{page}": ADMINS for model in ACCOUNTS for page in ("changelist", "change")},
    **{f"{model}_delete": ADMINS for model in ACCOUNTS},
    **{f"{model}_history": ADMINS for model in ACCOUNTS},
    "variants_designer_add": ADMINS,
    "variants_strategy_changelist": STAFF,
    **dict.fromkeys(["variants_strategy_add", "variants_strategy_delete"], NOBODYS),
    **dict.fromkeys(["variants_strategy_change", "variants_strategy_history"], TEAM),
}


@pytest.fixture
def guest():
    return None


@pytest.fixture
def reader(django_user_model, version):
    Variant.objects.update(visibility="link")
    return version.variant.readers.create(username="secret-reader")


@pytest.fixture
def table(owner, version):
    issue_token("owner")
    strategies.save(version.variant, owner, "rush", "Attack {any}")
    queue.submit(owner, [version], 2, 1, ["random"], 1)
    table = seating.open_table(owner, version, ["random"] * 2)
    table.refresh_from_db()
    return table


def address(page):
    model = MODELS.get(page.name.rpartition("_")[0], MODELS["variants_designer"])
    values = {"app_label": "tables"}
    first = model.objects.order_by("pk").first().pk
    names = page.pattern.regex.groupindex
    return reverse(f"admin:{page.name}", kwargs={name: values.get(name, first) for name in names})


def test_every_address(client, version, table, request):
    pages = [page for page in patterns(admin.site.urls[0]) if page.name]
    got = {page.name: [] for page in pages}
    visitors = [request.getfixturevalue(role) for role in ROLES]
    for role, visitor in zip(ROLES, visitors, strict=True):
        client.force_login(visitor) if visitor else client.logout()
        secrets = [version.variant.link_key, table.entries.first().seed]
        secrets += [] if role in ("reader", "admin_user") else ["secret-reader"]
        secrets += [table.code] if role in ("reader", "stranger", "guest") else []
        for page in pages:
            response = client.get(address(page))
            everything = response.text + response.get("Location", "")
            assert [each for each in secrets if each in everything] == [], (role, page.name)
            sent_home = response.get("Location") == "/admin/" and page.name != "login" and visitor
            gone = sent_home or response.status_code == 404
            got[page.name].append(GONE if gone else response.status_code)
    assert {name: tuple(each) for name, each in got.items()} == EXPECTED


def test_no_id_leads_to_a_tables_code(client, owner, stranger, table):
    client.force_login(stranger)
    kind = ContentType.objects.get_for_model(table).pk
    assert client.get(f"/admin/r/{kind}/{table.pk}/").status_code == 404
    client.force_login(owner)
    page = client.get(reverse("admin:tables_table_change", args=[table.pk]))
    assert f'href="{table.get_absolute_url()}" class="viewsitelink"' in page.text


@pytest.mark.slow
@pytest.mark.parametrize("model", OWN_WORK)
def test_a_list_has_only_the_filters_that_it_offers(client, owner, table, model):
    client.force_login(owner)
    url = reverse(f"admin:{model}_changelist")
    offered = {*re.findall(r'<a href="\?(\w+=[\w-]+)"', client.get(url).text)}
    assert offered
    assert {client.get(f"{url}?{query}").status_code for query in offered} == {200}
    for field in MODELS[model]._meta.get_fields():
        for lookup in ("__startswith", "__isnull", "__pk", "__link_key"):
            assert client.get(url, {field.name + lookup: "1"}).status_code == 400


@pytest.mark.parametrize("query", ["game=a%00", "q=a%00"])
def test_a_nul_in_a_filter_is_refused(admin_client, query):
    response = admin_client.get(f"/admin/variants/variant/?{query}")
    assert (response.status_code, "NUL" in response.text) == (400, True)


@pytest.mark.parametrize("model", OWN_WORK)
def test_a_list_holds_only_a_designers_own_work(client, owner, stranger, table, model):
    url = reverse(f"admin:{model}_changelist")
    client.force_login(owner)
    own, *_ = client.get(url).context["cl"].result_list
    assert client.post(f"{url}{own.pk}/change/").status_code == 403
    client.force_login(stranger)
    assert not client.get(url).context["cl"].result_list


def test_a_designer_made_with_a_token_may_open_the_admin(client, db, django_user_model):
    issue_token("scripter", create=True)
    client.force_login(django_user_model.objects.get())
    assert client.get("/admin/simulations/job/").status_code == 200
