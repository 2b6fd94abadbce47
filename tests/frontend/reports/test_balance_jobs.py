import pytest
from django.urls import reverse

from simulations.models import Job
from tests.frontend.asking import ask, done, table
from tests.simulations.jobs.worker import finish
from tests.simulations.studies.bazaar import CARDS, bazaar
from variants.accounts import issue_token
from variants.versions import create_variant


@pytest.mark.slow
def test_each_finding_has_a_game_that_is_played_under_its_rule(designer, owner):
    version = create_variant(owner, "Bazaar", bazaar(CARDS + "Dud,4,beast,Nothing.,\n"))
    job, _ = done(designer, version, "balance", games=60, bots="greedy")
    assert [row["component"] for row in table(designer, job, "findings.csv")] == ["Dragon", "Dud"]
    bought = {}
    for finding in job.result["findings"]:
        link = reverse("job-game", args=[job.pk, finding["replay"]])
        assert finding["example"]["caption"] in designer.get(link).text
        events = designer.get(link, {"data": ""}).json()["events"]
        seat = f"Seat {finding['example']['seats'][0] + 1}"
        texts = [each["text"] for each in events if finding["component"] in each["text"]]
        bought[finding["component"]] = {seat in text for text in texts}
    assert bought == {"Dragon": {False}, "Dud": {True}}


@pytest.mark.slow
def test_the_api_trains_the_learned_bot_and_keeps_its_games(client, owner, trainings):
    version = create_variant(owner, "Bazaar", bazaar())
    asked = {"variants": [version.pk], "study": "balance", "games": 60, "by": "kind"}
    url, token = "/api/v1/simulations", {"Authorization": f"Bearer {issue_token(owner)}"}
    queued = client.post(url, asked, "application/json", headers=token).json()
    job = finish(Job.objects.get(pk=queued["id"]))
    result = client.get(f"{url}/{job.pk}", headers=token).json()["result"]
    assert (result["played"]["bots"], result["guessed"], len(trainings)) == (
        ["learned"],
        ["cost"],
        1,
    )
    assert result["findings"][0]["component"] == "Dragon"
    assert job.replays[result["findings"][0]["replay"]]


def test_the_form_has_the_learned_bot_and_refuses_a_column_that_is_not_there(designer, owner):
    version = create_variant(owner, "Bazaar", bazaar())
    page = ask(designer, version, "balance", cost="prize").text
    assert "There is no column" in page
    assert "Empty for the guess: cost." in page
    ask(designer, version, "balance")
    assert (Job.objects.get().bots, Job.objects.get().options) == (["learned"], {})
