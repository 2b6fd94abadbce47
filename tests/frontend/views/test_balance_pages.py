"""The balance study's page, the sweeps that start from it, and the form's card finder."""

import re

import pytest
from django.urls import reverse

from frontend.reports import strength_charts
from simulations.jobs import queue
from simulations.models import Job
from tests.frontend.views.test_printing import body
from tests.simulations.jobs.worker import finish
from tests.simulations.studies.bazaar import CARDS, bazaar
from variants.versions import create_variant


@pytest.fixture
def version(owner):
    return create_variant(owner, "Bazaar", bazaar(CARDS.replace("Wolf", "<b>Wolf")))


@pytest.fixture
def study(owner, version):
    return finish(queue.submit(owner, [version], None, 40, ["greedy"], 1, "balance"))


@pytest.mark.slow
def test_a_teammate_sweeps_and_saves_and_a_stranger_cannot(client, study, co_designer, stranger):
    url = reverse("sweep-card", args=[study.pk])
    client.force_login(stranger)
    assert client.post(url, {"card": "Dragon"}).status_code == 404
    client.force_login(co_designer)
    page = client.get(study.get_absolute_url())
    first = page.context["balance"]["findings"][0]
    assert (first["component"], first["cost_sweep"].vary) == ("Dragon", "cards.Dragon.cost=2..7")
    assert client.get(first["url"]).status_code == 200
    file = body(client.get(reverse("job-file", args=[study.pk, "report.html"]))).decode()
    for text in (page.text, file):
        assert ("&lt;b&gt;Wolf" in text, "<b>Wolf" in text) == (True, False)
    assert "<form" not in file
    for wrong in ({"card": "Nobody"}, {"vary": "cards.Nobody.cost=1..2"}):
        assert client.post(url, wrong).url == study.get_absolute_url()
    assert client.post(url, {"card": "Dragon"}).url == client.post(url, {"card": "Dragon"}).url
    assert Job.objects.get(study="sweep").options == {"vary": ["cards.Dragon.cost=2..7"]}
    client.post(url, {"vary": "cards.Dragon.effect#1=2,6"})
    sweep = finish(Job.objects.latest("pk"))
    assert "Dragon becomes ordinary at effect#1 2" in client.get(sweep.get_absolute_url()).text
    best = body(client.get(reverse("job-file", args=[sweep.pk, "best.csv"]))).decode()
    assert "cards.Dragon.effect#1,Dragon,6,2" in best
    for key in sweep.replays:
        assert client.get(reverse("job-game", args=[sweep.pk, key]) + "?data").json()["result"]
    saved = client.post(reverse("save-job", args=[sweep.pk]), follow=True)
    assert "still says “Gain 6.”" in saved.text
    assert saved.context["version"].ruleset.sheets["cards"][-1].effect == "me.points += 2"


def test_the_form_finds_a_cards_cells_and_aims_at_it_with_learned(designer, version):
    url = reverse("simulate", args=[version.variant_id, 1]) + "?study=tune"
    assert "Did you mean &quot;Dr. Owl&quot;?" in designer.get(f"{url}&card=dr+owel").text
    cells = designer.get(f"{url}&card=dr.+owl").context["finder"]["cells"]
    assert [each.label for each in cells[:2]] == ["cost, now 3", "effect: me.points += [3]"]
    asked = {"base": version.pk, "vary": cells[0].vary, "trials": 5, "games": 9, "seed": 1}
    for target, bot in (("cards.Dr. Owl.strength=0..5%", "learned"), ("turns=8", "random")):
        designer.post(url, asked | {"targets": target})
        assert Job.objects.latest("pk").bots == [bot]


def test_the_api_aims_at_a_card_with_learned(designer, version):
    asked = {"variants": [version.pk], "study": "sweep", "vary": ["cards.Black Cat.cost=1..2"]}
    asked["targets"] = ["cards.Dragon.strength=0%..5%"]
    job = designer.post("/api/v1/simulations", asked, "application/json").json()
    assert Job.objects.get(pk=job["id"]).bots == ["learned"]


def test_a_cell_is_swept_by_learned_and_a_setting_at_random(designer, version):
    url = reverse("simulate", args=[version.variant_id, 1]) + "?study=sweep"
    for vary, bot in (("cards.Dr. Owl.cost=1..2", "learned"), ("turn_limit=8,9", "random")):
        designer.post(url, {"base": version.pk, "vary": vary, "games": 9, "seed": 1})
        asked = {"variants": [version.pk], "study": "sweep", "vary": [vary]}
        designer.post("/api/v1/simulations", asked, "application/json")
        assert [job.bots for job in Job.objects.filter(options__vary=[vary])] == [[bot]] * 2


def test_a_hundred_cards_each_have_a_place_of_their_own_inside_the_chart():
    cards = [
        {
            "row": row,
            "name": f"A card with a long name, number {row}",
            "cost": row % 7 or None,
            "verdict": "dominant" if row < 3 else "ordinary",
            "limit": 0.2,
            "strength": {
                "value": 0.5 - row / 150,
                "low": 0.45 - row / 150,
                "high": 0.55 - row / 150,
            },
        }
        for row in range(100)
    ]
    chart = strength_charts.against_cost(cards, share=True)
    assert len({point["x"] for point in chart["points"]}) == 100
    assert [band["name"] for band in chart["bands"]] == ["none", *"123456"]
    assert all(0 < float(place) < 100 for place in re.findall(r"'(-?\d+\.\d\d)%'", str(chart)))
