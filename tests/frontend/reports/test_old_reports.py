"""A report is of the game as it was, whatever has become of its code."""

import math
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from rules.game import Metric
from rules.loading.registry import games
from rules.rulesets import preset
from simulations.jobs import queue
from simulations.models import Job
from simulations.studies import Options
from tests.frontend.asking import done, downloaded, table
from tests.simulations.jobs.worker import finish
from tests.simulations.lottery import Lottery, LotteryState
from variants.versions import create_variant

NEW = Metric("new", "Gained since")


@pytest.fixture
def lottery(owner, monkeypatch):
    monkeypatch.setitem(games(), "lottery", Lottery())
    return create_variant(owner, "Mine", preset(games()["lottery"]))


@pytest.mark.parametrize("named", [True, False], ids=["today's rows", "the first release's"])
def test_by_game_keeps_its_headings_when_the_metrics_change(designer, lottery, monkeypatch, named):
    # The one that no game has is not in the report, and stands between two that are.
    rare, third, never = Lottery.metrics
    monkeypatch.setattr(Lottery, "metrics", (rare, never, third))
    monkeypatch.setattr(LotteryState, "metrics", lambda state: [1.0, math.nan, 0.25])
    job, _ = done(designer, lottery, games=510)
    before = table(designer, job, "by_game.csv")
    assert [before[0][name] for name in ("rare", "never", "third", "forced_share")] == [
        "1",
        "",
        "0.25",
        "0",
    ]
    if not named:
        job.kept_rows.update(columns="")
        before = [{name: row[name] for name in row if name != "never"} for row in before]
    for metrics in ((NEW, rare, never, third), (third, never, rare), ()):
        monkeypatch.setattr(Lottery, "metrics", metrics)
        assert table(designer, job, "by_game.csv") == before


def test_a_metric_gained_during_a_job_has_its_own_column(designer, owner, lottery, monkeypatch):
    job = queue.submit(owner, [lottery], 2, 30, ["random"], 1)
    queue.work_on(job.chunks.first().pk)
    monkeypatch.setattr(Lottery, "metrics", (NEW, *Lottery.metrics))
    monkeypatch.setattr(LotteryState, "metrics", lambda state: [7.0, 0.0, 0.5, math.nan])
    rows = table(designer, finish(job), "by_game.csv")
    assert [row["new"] for row in rows] == [""] * 2 + ["7"] * 28
    assert {row["rare"] for row in rows} <= {"0", "1"}


def test_a_games_own_score_is_the_one_in_the_file(designer, lottery, monkeypatch):
    monkeypatch.setattr(Lottery, "metrics", (Metric("score", "Team score"),))
    monkeypatch.setattr(LotteryState, "metrics", lambda state: [7.0])
    job, _ = done(designer, lottery, games=2)
    assert job.reports[0]["metrics"]["score"]["value"] == 7
    assert table(designer, job, "by_game.csv")[0]["score"] == "7"


@pytest.mark.parametrize(
    ("study", "fields"),
    [
        ("", {"games": 4, "bots": "greedy,random"}),
        ("ladder", {"games": 4, "rungs": "greedy,random"}),
        ("variations", {"games": 20, "sets": 2, "targets": "turns=5"}),
        ("matchups", {"fights": 1, "sets": 1}),
    ],
)
def test_a_report_outlives_its_rules_though_its_replays_do_not(
    designer, version, monkeypatch, study, fields
):
    job, _ = done(designer, version, study, **fields)
    names = [n for n in designer.get(job.get_absolute_url()).context["files"] if n != "stats.csv"]
    before = [downloaded(designer, job, name) for name in names]
    monkeypatch.setattr(games()["shape-duel"], "revision", 99)
    for why in ("have a new revision", "There is no game"):
        page = designer.get(job.get_absolute_url())
        assert (why in page.text, "/games/" in page.text.partition('id="job"')[2]) == (True, False)
        assert page.context["files"] == names
        assert [downloaded(designer, job, name) for name in names] == before
        for key in job.replays:
            watched = designer.get(reverse("job-game", args=[job.pk, key]))
            assert (watched.status_code, why in watched.text) == (404, True)
        monkeypatch.delitem(games(), "shape-duel", raising=False)


@pytest.mark.parametrize(
    ("method", "changed"),
    [
        ("legal_moves", lambda state, seat: [5]),
        ("apply", lambda state, seat, move: 1 / 0),
        ("apply", lambda state, seat, move: None),
        ("deal", lambda state: state.rng.word()),
    ],
)
def test_code_changed_without_a_revision_shows_no_other_game(
    designer, lottery, monkeypatch, method, changed
):
    job, _ = done(designer, lottery, games=50)
    longest = job.reports[0]["examples"]["longest"]
    link = reverse("job-game", args=[job.pk, f"0-{longest['game']}-0"])
    assert "The longest game" in designer.get(link).text
    monkeypatch.setattr(LotteryState, method, changed)
    for address in (link, f"{link}?data"):
        assert "code has changed since this report" in designer.get(address).text


def test_a_sweep_begun_by_the_first_release_ends(designer, owner, lottery):
    """Its runs do not say how many seeds had each figure."""
    options = Options(vary=["extra_turns=0,50"])
    job = queue.submit(owner, [lottery], 2, 100, ["random"], 1, "sweep", options)
    while chunk := job.chunks.exclude(run=None).first():
        queue.work_on(chunk.pk)
    for run in job.runs.all():
        del run.result["counts"]
        run.save()
    assert finish(job).result["changed"][0] == "turns"


def test_an_old_all_against_all_forgets_what_it_ignored(owner, version):
    vary = {"vary": ["characters.age=1..49"]}
    for options in (vary, vary | {"sets": 0}, vary | {"sets": 2}):
        Job.objects.create(
            owner=owner,
            study="matchups",
            options=options,
            players=2,
            games=1,
            bots=[],
            seed=1,
            seeds=1,
        )
    import_module("simulations.migrations.0005_kept_columns").forget_what_was_not_varied(apps, None)
    kept = Job.objects.order_by("pk").values_list("options", flat=True)
    assert list(kept) == [{}, {"sets": 0}, vary | {"sets": 2}]
