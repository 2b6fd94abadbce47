"""Written rules in the API, in jobs, in reports and in backups."""

import json
import zipfile

import pytest
from django.urls import reverse

from config.backups import archives
from rules.problems import Refused
from rules.workshop.machine.limits import REVISION
from simulations.jobs import queue
from simulations.studies import Options
from simulations.wording import OTHER_RULES
from tests.frontend.views.test_printing import body
from tests.playbench.commands.test_workshop import OTHER
from tests.rules.games.workshop.written import CARDS, FAULTY_CARDS, SHOP, shop
from tests.simulations.jobs.worker import finish
from variants.versions import add_version, create_variant


def job_of(owner, *rulesets, **more):
    first = create_variant(owner, "Shop", rulesets[0])
    versions = [first, *(add_version(first.variant, each, owner) for each in rulesets[1:])]
    return finish(queue.submit(owner, versions, None, 40, ["random"], 5, **more))


def test_the_apis_changes_take_rules(designer, owner):
    url = f"/api/v1/variants/{create_variant(owner, 'Shop', shop(goal=9)).variant_id}/versions"

    def post(**changes):
        return designer.post(url, changes, "application/json")

    saved = post(rules=SHOP.replace("goal", "target")).json()
    assert (saved["data"]["settings"]["target"], saved["data"]["language"]) == (9, REVISION)
    assert saved["notices"] == ['The setting goal is now target, and keeps its value "9".']
    refused = post(rules=SHOP.replace("finish(player)", "finish(playr)"))
    assert (refused.status_code, "line 17" in refused.json()["detail"]) == (422, True)
    assert "given twice" in post(rules=SHOP, texts={"rules": OTHER}).json()["detail"]


def test_a_variant_of_a_written_game_is_compared_with_what_it_came_from(designer, owner):
    first = create_variant(owner, "Shop", shop())
    fork = create_variant(owner, "Short shop", shop(goal=7), parent=first)
    initial = designer.get(reverse("simulate", args=[fork.variant_id, 1])).context["form"].initial
    assert [initial["base"], *initial["others"]] == [first.pk, fork.pk]


def test_a_fault_fails_its_job_and_the_page_opens_its_game(designer, owner, client, stranger):
    cards = FAULTY_CARDS.replace("Penny,,", "\n".join(f"Penny {n},2," for n in range(8)))
    job = job_of(owner, shop(), shop(cards))
    assert (job.status, "of seed 5" in job.error, "line 15" in job.error) == ("failed", True, True)
    page = designer.get(job.get_absolute_url())
    fault = page.context["fault"]
    assert (["card", "Dud"] in fault["values"], "2 // card.cost" in page.text) == (True, True)
    assert fault["edit"].endswith("/v2/edit/#line=15")
    assert "This game stops at text rules, line 15" in designer.get(fault["url"]).text
    game = reverse("job-game", args=[job.pk, "fault"])
    frames = designer.get(f"{game}?data").json()["frames"]
    assert fault["url"] == f"{game}?at={len(frames)}"
    assert frames[-1]["caption"].endswith("chooses “Play Dud”, and the rules stop.")
    queue.retry(job)
    assert finish(job).result["fault"]["problem"]["line"] == 15
    client.force_login(stranger)
    assert client.get(game).status_code == 404


@pytest.mark.parametrize(
    ("was", "now", "line", "watchable"),
    [
        ("def play():", "def play():\n    assert goal < 0", 10, False),
        ("def score", "def estimate(player):\n    return 1 // (goal - 6)\ndef score", 19, True),
        ("return player.coins", "return 1 // (goal - 6)", 19, True),
    ],
)
def test_a_fault_outside_a_move_has_its_line_too(designer, owner, was, now, line, watchable):
    job = job_of(owner, shop(rules=SHOP.replace(was, now)))
    fault = designer.get(job.get_absolute_url()).context["fault"]
    assert (fault["problem"]["line"], "url" in fault) == (line, watchable)
    if watchable:
        assert designer.get(f"{fault['url']}&data").json()["result"] is None


@pytest.mark.parametrize("bot", ["random", "learned"])
def test_a_candidates_fault_is_listed_and_the_sweep_goes_on(designer, owner, trainings, bot):
    version = create_variant(owner, "Shop", shop(rules=SHOP.replace("2 //", "9 // (goal - 3) //")))
    options = Options(vary=["goal=3..5"], targets=["turns=1..9"])
    job = finish(queue.submit(owner, [version], None, 40, [bot], 5, "sweep", options))
    assert (job.status, job.result["best"]["verdict"]) == ("done", "met")
    assert ["figures" in each for each in job.result["trials"]] == [False, True, True]
    assert "with goal 3 stopped" in (why := job.result["trials"][0]["refused"])
    assert "line 15" in why
    assert "of which 1 cannot be played" in designer.get(job.get_absolute_url()).text


def test_a_fault_in_every_candidate_opens_the_first_that_shows_it(designer, owner):
    ruleset = shop(rules=SHOP.replace("2 // card.cost", "9 // (goal - goal)"))
    job = job_of(owner, ruleset, study="sweep", options=Options(vary=["goal=3..5"]))
    assert "with goal 3 stopped" in job.error
    url = designer.get(job.get_absolute_url()).context["fault"]["url"]
    assert "with goal 3" in designer.get(url).text


def test_a_report_shows_changed_lines_and_cells_beside_what_they_did(designer, owner):
    cards = CARDS.replace("me.coins += 1", '"if me.coins:\n    me.coins += 1"')
    job = job_of(owner, shop(), shop(cards, OTHER))
    page = designer.get(job.get_absolute_url()).text
    file = body(designer.get(reverse("job-file", args=[job.pk, "report.html"]))).decode()
    for words in ("teams_of", "Purse, effect", "column rare of cards is new", "Moves", OTHER_RULES):
        assert (words in page, words in file) == (True, True), words
    assert body(designer.get(reverse("job-file", args=[job.pk, "by_game.csv"]))).count(b"\n") == 81


def test_a_backup_of_a_newer_language_is_refused(transactional_db, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "media"
    archives.backup(tmp_path / "site.zip")
    manifest = json.loads(zipfile.ZipFile(tmp_path / "site.zip").read("manifest.json"))
    assert manifest["language"] == REVISION
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest | {"language": REVISION + 1}))
    with pytest.raises(Refused, match="newer Playbench"):
        archives.restore(tmp_path / "newer.zip")
