import re
from pathlib import Path

import pytest
from django.urls import reverse

from cards.jobs import renderings
from frontend.rulebook_html import rulebook_html
from playbench.cli import main
from rules.loading.registry import games
from rules.rulebooks.reading import rulebook_of
from rules.rulesets import preset
from simulations.downloads import replays
from simulations.jobs import queue
from simulations.play.plans import Plan
from tests.frontend.asking import ask, done, downloaded, table
from variants.versions import add_version, create_variant


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_the_linked_games_replay_as_they_were_played(designer, owner, slug, monkeypatch):
    version = create_variant(owner, "Mine", preset(games()[slug]))
    job, page = done(designer, version, games=3)
    monkeypatch.setattr(Plan, "bot", None)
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
        targets="upset_share=0..7%",
        trials=2,
        games=200,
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
        designer, version, "sweep", vary="turn_limit=10,11", targets="cut_off=10..60%", games=60
    )
    link = reverse("job-game", args=[job.pk, max(job.replays)])
    best = version.ruleset.changed(job.result["best"]["values"])
    assert designer.get(link).context["rulebook"] == rulebook_html(rulebook_of(best).blocks, "")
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


@pytest.mark.parametrize("slug", [slug for slug, game in games().items() if game.has_bots])
def test_the_sweep_that_the_form_suggests_starts_as_it_is(designer, owner, slug):
    version = create_variant(owner, "Mine", preset(games()[slug]))
    assert ask(designer, version, "sweep").status_code == 302


def test_the_list_has_only_a_designers_own_simulations(designer, owner, stranger, version):
    own = queue.submit(owner, [version], 2, 10, ["random"], 1)
    assert f'href="{own.get_absolute_url()}"' in designer.get("/simulations/").text
    designer.force_login(stranger)
    assert "None yet." in designer.get("/simulations/").text


def test_a_searchs_page_and_files_hold_the_best_and_every_set(designer, version):
    job, page = done(
        designer,
        version,
        "variations",
        vary="characters.age=40..49",
        targets="upset_share=0..7%",
        games=200,
    )
    cards, best = version.ruleset.sheets["characters"], job.result["best"]["values"]
    file = downloaded(designer, job, "report.html")
    for card, age in zip(cards, best["characters.age"], strict=True):
        assert all(f"{card.name}: age {card.age} → {age}<" in each for each in (page, file))
    assert [int(e["best"]) for e in table(designer, job, "best.csv")] == best["characters.age"]
    first = [trial["values"]["characters.age"][0] for trial in job.result["trials"][1:]]
    row = table(designer, job, "values.csv")[0]
    assert list(row.values()) == ["characters.age", "Dot", "6", "6", *map(str, first)]
    shown = "Dot: age</th><td>6</td>" + "".join(f"<td>{age}</td>" for age in first)
    assert all(shown in each for each in (page, file))
    assert table(designer, job, "trials.csv")[0]["characters.age"].startswith("6 ")


def test_a_version_that_meets_its_target_has_nothing_to_save(designer, version):
    job, page = done(designer, version, "tune", targets="turns=2..500", games=100)
    assert "No change is needed" in page
    assert ("Save as a new version" in page, "Difference" in page) == (False, False)
    assert all(row["best"] == row["unchanged"] for row in table(designer, job, "best.csv"))


def test_all_against_all_varies_what_it_is_told_and_speaks_of_the_set_shown(designer, version):
    asked = {"vary": "characters.age=1..49", "fights": 3}
    assert "needs at least 1 random set" in ask(designer, version, "matchups", sets=0, **asked).text
    job, _ = done(designer, version, "matchups", **asked)
    assert len(job.result["sets"]) == 11
    for number in (0, 1, 10):
        page = designer.get(job.get_absolute_url(), {"show": number}).text
        best = max(job.result["sets"][number]["fighters"], key=lambda each: each["wins"])
        assert re.search(f'"headline">In set {number}, [a-z, ]*{best["name"]} won most', page)
    assert table(designer, job, "stats_per_character.csv")[0]["characters.age"] == "6"


def test_a_watched_game_names_its_version_and_finding(designer, owner, version):
    short = add_version(version.variant, version.ruleset.changed({"turn_limit": 10}), owner)
    job, page = done(
        designer, short, others=[version.pk], base=short.pk, games=40, targets="turns=2"
    )
    links = re.findall(r'href="([^"]+)">Watch game \d+ of ([^<]+)<', page)
    findings = [(r["variant"], each["message"]) for r in job.reports for each in r["findings"]]
    assert {name for _, name in links} == {str(short), str(version)}
    for (link, _), (name, message) in zip(links, findings, strict=True):
        watched = designer.get(link).context
        assert watched["title"].startswith(f"{name}: game ")
        assert watched["reason"].endswith(message)


@pytest.mark.parametrize(
    ("study", "fields", "cells"),
    [
        ("", {"games": 3}, ["2", "3", "random"]),
        ("players", {"games": 3}, ["all", "3 each", "random"]),
        (
            "ladder",
            {"games": 3, "rungs": "greedy,random"},
            ["2", "4 a meeting", "greedy, random"],
        ),
        ("matchups", {"fights": 2}, ["-", "2 fights a pair", "-"]),
        (
            "tune",
            {"games": 20, "targets": "turns=1..999"},
            ["2", "20 to confirm", "random"],
        ),
    ],
)
def test_the_admin_says_what_a_finished_job_played(designer, version, study, fields, cells):
    job, _ = done(designer, version, study, **fields)
    page = designer.get(reverse("admin:simulations_job_change", args=[job.pk])).text
    assert re.findall(r'field-\w+_played.*?readonly">([^<]*)', page, re.DOTALL) == cells
    assert 'value="1000" max="1000"' in page


def test_a_report_offers_a_better_bot_and_the_balance_study(designer, owner):
    version = create_variant(owner, "Mine", preset(games()["finger-food"]))
    _, page = done(designer, version, games=5)
    links = {text: url for url, text in re.findall(r'href="([^"]+)#ask">([^<]+)<', page)}
    better, balance = (
        designer.get(links[text].replace("&amp;", "&")).context["form"]
        for text in ("Ask a bot that learns this game", "Measure each card’s strength")
    )
    assert (better.study.kind, better.initial["bots"]) == ("simulation", "learned")
    assert balance.study.kind == "balance"
