import re
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from cards import renderings
from playbench.cli import main
from rules.registry import games
from rules.rulesets import preset
from simulations import jobs, replays
from simulations.models import Job
from tests.simulations.worker import finish
from variants.versions import add_version, create_variant


def ask(client, version, study="", **fields):
    url = reverse("simulate", args=[version.variant_id, version.number])
    form = client.get(url, {"study": study}).context["form"]
    data = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(f"{url}?study={study}", data | fields)


def done(client, *question, **fields):
    assert ask(client, *question, **fields).status_code == 302
    job = finish(Job.objects.latest("pk"))
    assert job.status == "done", job.error
    return job, client.get(job.get_absolute_url()).text


def downloaded(client, job, name):
    async def whole(response):
        return b"".join([part async for part in response.streaming_content]).decode()

    return async_to_sync(whole)(client.get(reverse("job-file", args=[job.pk, name])))


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_the_linked_games_replay_as_they_were_played(designer, owner, slug, monkeypatch):
    version = create_variant(owner, "Mine", preset(games()[slug]))
    job, page = done(designer, version, games=3)
    monkeypatch.setattr(replays, "bot_named", None)
    for word, example in job.reports[0]["examples"].items():
        link = re.search(rf'href="([^"]+)">{word.title()}<', page)[1]
        assert designer.get(f"{link}?data").json()["result"]["turns"] == example["turns"]


def test_a_replay_of_rotating_bots_is_the_game_in_the_file(designer, version):
    job, _ = done(designer, version, games=20, bots="random, mcts:3")
    lines = [line.split(",") for line in downloaded(designer, job, "by_game.csv").splitlines()]
    turns = {(line[1], line[2]): line[lines[0].index("turns")] for line in lines[1:]}
    assert len(turns) == 20
    for key in job.replays:
        game = designer.get(reverse("job-game", args=[job.pk, key]), {"data": ""}).json()
        bots = " ".join(seat["bot"] for seat in game["seats"])
        assert turns[key.split("-")[1], bots] == str(game["result"]["turns"])


def test_the_best_of_a_search_replays_under_its_own_rules(designer, version):
    renderings.draw(version.rendering.pk)
    job, page = done(
        designer,
        version,
        "tune",
        vary="characters.age=40..49",
        targets="turns=9",
        trials=2,
        games=9,
    )
    cards = {f"characters/{row.name}" for row in version.ruleset.sheets["characters"]}
    for index, report in enumerate(job.reports):
        for example in report["examples"].values():
            link = reverse("job-game", args=[job.pk, replays.replay_key(index, example)])
            assert link in page
            assert designer.get(f"{link}?data").json()["result"]["turns"] == example["turns"]
        faces = designer.get(designer.get(link).context["client"]["faces"]).json()["faces"]
        # The drawn cards show the old ages.
        assert set(faces) == ({"back"} if index else {"back", *cards})


def test_the_replay_of_a_swept_setting_has_its_own_rulebook(designer, version):
    job, _ = done(
        designer, version, "sweep", vary="turn_limit=77,777", targets="cut_off=0", games=5
    )
    link = reverse("job-game", args=[job.pk, max(job.replays)])
    best = version.ruleset.changed(job.result["best"]["values"])
    assert designer.get(link).context["rulebook"] == best.game.rulebook(best)
    assert best.game.rulebook(best) != best.game.rulebook(version.ruleset)


def test_the_sites_files_are_the_command_lines(designer, owner, tmp_path):
    version = create_variant(owner, "Mine", preset(games()["shape-duel"]))
    for study, field, names in (
        ("", "games", ["by_game.csv", "summary.csv", "by_component.csv"]),
        ("matchups", "fights", ["stats.csv", "stats_per_character.csv", "stats_summary.csv"]),
    ):
        job, _ = done(designer, version, study, **{field: 7})
        with pytest.raises(SystemExit):
            main([study or "simulate", "shape-duel", f"--{field}=7", f"--csv={tmp_path}"])
        for name in names:
            local = Path(tmp_path, name).read_text().replace("shape-duel:standard", "Mine v1")
            assert downloaded(designer, job, name) == local


def test_a_version_is_compared_with_its_parent_and_saved_as_one_file(designer, owner, version):
    first, *others = version.ruleset.sheets["characters"]
    rows = [first.model_copy(update={"age": 40}), *others]
    ruleset = version.ruleset.changed(sheets={"characters": rows})
    newer = add_version(version.variant, ruleset, owner, parent=version)
    for each in (version, newer):
        renderings.draw(each.rendering.pk)
    job, page = done(designer, newer, games=30)
    assert "more games would tell" in page
    file = downloaded(designer, job, "report.html")
    assert "Dot: age 6 → 40" in file
    assert re.findall(r'(?:src=|href=|url\()"?(.{15})', file) == ["data:image/webp"] * 2


@pytest.mark.parametrize("games", [1, 25])
@pytest.mark.parametrize(
    ("study", "fields", "mark"),
    [
        ("players", {}, "3 players"),
        ("ladder", {"rungs": "random,mcts:2"}, 'class="even"'),
        ("sweep", {"vary": "stack_size = 1 .. 4"}, 'class="curve"'),
        ("sweep", {"vary": "stack_size=1..4\r\nties"}, 'class="heat"'),
        ("variations", {"sets": 2, "targets": "turns=5"}, "single-games"),
        ("tune", {"trials": 3, "targets": "cut_off=0..20 %"}, "on fresh seeds"),
    ],
)
def test_each_study_has_its_page(designer, owner, version, study, fields, mark, games):
    small = add_version(version.variant, version.ruleset.changed({"stack_size": 2}), owner)
    job, page = done(designer, small, study, games=games, **fields)
    assert mark in page
    for label in job.result.get("labels", [])[2:4]:
        shown = designer.get(job.get_absolute_url(), {"show": label["name"]})
        assert shown.context["label"] == label


def test_a_mistake_keeps_the_form_and_targets_are_remembered(designer, version):
    page = ask(designer, version, "tune", vary="<i>=1..2", targets="turns=9").text
    assert "&quot;&lt;i&gt;&quot; is nothing that can be varied" in page
    assert "turns=9</textarea>" in page
    done(designer, version, games=2, targets="turns=30..45")
    assert done(designer, version, games=2)[0].options == {"targets": ["turns=30..45"]}


def test_a_co_designers_saved_trial_is_one_new_version(client, stranger, version):
    version.variant.co_designers.add(stranger)
    client.force_login(stranger)
    job, _ = done(client, version, "sweep", vary="stack_size=1,2", games=2)
    for _ in range(2):
        client.post(reverse("save-job", args=[job.pk]), {"trial": 1})
    saved = version.variant.newest()
    assert (saved.number, saved.parent, saved.ruleset.settings.stack_size) == (2, version, 2)


def test_a_report_outlives_its_rules_though_its_games_do_not(designer, owner, version, monkeypatch):
    job = finish(jobs.queue(owner, [version], 2, 1, ["random"], 1))
    monkeypatch.setattr(games()["shape-duel"], "revision", 99)
    assert designer.get(job.get_absolute_url()).status_code == 200
    assert designer.get(reverse("job-game", args=[job.pk, "0-0-0"])).status_code == 404


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_the_sweep_that_the_form_suggests_starts_as_it_is(designer, owner, slug):
    version = create_variant(owner, "Mine", preset(games()[slug]))
    assert ask(designer, version, "sweep").status_code == 302


def test_the_list_has_only_a_designers_own_simulations(designer, owner, stranger, version):
    own = jobs.queue(owner, [version], 2, 10, ["random"], 1)
    assert f'href="{own.get_absolute_url()}"' in designer.get("/simulations/").text
    designer.force_login(stranger)
    assert "None yet." in designer.get("/simulations/").text
