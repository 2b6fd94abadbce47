"""A variant's strategies, through the API and the pages, for its team and for strangers."""

import json

import pytest

from rules.rulesets import preset, split_reference
from simulations.models import Job
from tests.simulations.jobs.worker import finish
from tests.variants.api.test_api import api  # noqa: F401 (a fixture)
from variants import strategies
from variants.models import Strategy
from variants.versions import create_variant


@pytest.fixture
def version(owner):
    return create_variant(owner, "Noughts", preset(*split_reference("workshop:tic-tac-toe")))


@pytest.fixture
def centre(owner, version):
    return strategies.save(version.variant, owner, "The centre", "# <b>Hold</b> it\nMark b2")


def test_a_strategy_from_saving_to_deletion(api, version):  # noqa: F811
    path = f"/variants/{version.variant_id}/strategies"
    saved = api("put", f"{path}/Big money", text="Mark b2")
    assert (saved["bot"], saved["private"]) == ("strategy:big-money", False)
    assert "line 2: " in api("put", f"{path}/big-money", 422, text="Mark a1\nMark {")["detail"]
    assert api("get", path)["items"] == [api("get", f"{path}/big-money")] == [saved]
    api("put", f"{path}/!", 422, text="Mark b2")
    api("delete", f"{path}/big-money", 204)
    api("get", f"{path}/big-money", 404)


def test_a_variant_has_only_so_many(centre, owner, monkeypatch):
    monkeypatch.setattr(strategies, "MAX_STRATEGIES", 1)
    strategies.save(centre.variant, owner, centre.name, "Mark a1")
    with pytest.raises(ValueError, match="at most 1"):
        strategies.save(centre.variant, owner, "another", "Mark a1")


def test_the_team_shares_them_and_a_stranger_has_their_own(
    api,  # noqa: F811
    client,
    centre,
    co_designer,
    stranger,
):
    variant, page = centre.variant, centre.get_absolute_url()
    path, pages = f"/variants/{variant.pk}/strategies", [page, f"{page}file/"]
    admin = "/admin/variants/strategy/"
    client.force_login(co_designer)
    assert {client.get(each).status_code for each in pages} == {200}
    assert "&lt;b&gt;Hold" in client.get(f"{path}/").text
    assert "&lt;b&gt;Hold" in client.get(f"{admin}{centre.pk}/change/").text
    client.force_login(stranger)
    api("put", f"{path}/the-centre", 404, text="Mark a1")
    variant.visibility = "listed"
    variant.save()
    assert {client.get(each).status_code for each in pages} == {404}
    assert client.post(f"{page}delete/").status_code == 404
    assert "the-centre" not in client.get(admin).text + client.get(f"{path}/").text
    assert api("put", f"{path}/the-centre", text="Mark a1")["private"]
    assert strategies.texts_for([variant], co_designer) == {"the-centre": centre.text}


def test_the_editor_replaces_nothing_that_its_designer_has_not_seen(designer, centre):
    def save(seen):
        rows = {"rows": [{"kind": "never", "words": "Mark a1", "conditions": [["turn", "<", "3"]]}]}
        sent = {"action": "save", "name": centre.name, "seen": seen, "rows": json.dumps(rows)}
        return designer.post(f"/variants/{centre.variant_id}/ask-strategy/", sent).json()

    refused = save("")
    assert "save again to replace it" in refused["problems"][0]["message"]
    assert Strategy.objects.get().text == centre.text
    assert save(refused["seen"].replace("\n", "\r\n"))["problems"] == []
    assert Strategy.objects.get().text == "never Mark a1 if turn < 3\notherwise random\nformat 1\n"


def test_a_job_keeps_its_own_copy(api, designer, centre, version, owner):  # noqa: F811
    strategies.save(version.variant, owner, "unused", "Mark a1")
    asked = {"study": "tournament", "bots": [centre.bot, "random"], "games": 60}
    job = Job.objects.get(pk=api("post", "/simulations", variants=[version.pk], **asked)["id"])
    assert job.strategies == {"the-centre": centre.text}
    designer.post(f"{centre.get_absolute_url()}delete/")
    assert finish(job).result["standings"][0]["bot"] == centre.bot
    page = job.get_absolute_url()
    assert "early it favours b2" in designer.get(page).text
    assert designer.get(f"{page}games/{next(iter(job.replays))}/?data").json()["frames"]
    assert designer.get(f"{page}files/by_game.csv").status_code == 200
    assert (
        "no strategy" in api("post", "/simulations", 422, variants=[version.pk], **asked)["detail"]
    )
