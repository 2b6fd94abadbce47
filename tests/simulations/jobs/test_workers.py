"""Jobs through the API, a real broker and real workers."""

import json
import re

import httpx
import pytest

from playbench import cli
from tests.players import play
from tests.sites import wait_for
from tests.visitors import Visitor


def test_a_job_gives_the_command_lines_report(sites):
    variants = ["shape-duel", "shape-duel:as-described"]
    queued = sites[0].post("/simulations", variants=variants, players=3, games=5000, seed=7)
    job = sites[1].finished_job(queued["id"])
    flags = ["--players", "3", "--games", "5000", "--seed", "7", "--json"]
    local = json.loads(sites[0].run("compare", *variants, *flags).stdout)
    assert (job["status"], job["progress"]) == ("done", 1)
    assert job["differences"] == local["differences"]
    for ours, theirs in zip(job["reports"], local["variants"], strict=True):
        for key in ("games", "moves", "metrics", "seat_wins", "cut_off", "findings"):
            assert ours[key] == theirs[key]


@pytest.mark.slow
def test_a_sweep_gives_the_command_lines_result_and_its_best_is_saved(sites):
    asked = {"vary": ["stack_size=2,3,9"], "targets": ["turns=25..35"], "games": 200}
    queued = sites[0].post("/simulations", variants=["shape-duel"], study="sweep", **asked)
    result = sites[1].finished_job(queued["id"])["result"]
    line = "sweep shape-duel --vary stack_size=2,3,9 --target turns=25..35 --games 200 --json"
    local = json.loads(sites[0].run(*line.split()).stdout)
    assert result == {name: local[name] for name in result}
    assert result["best"]["values"] == {"stack_size": 2}
    assert "Too few cards" in result["trials"][2]["refused"]
    saved = [site.post(f"/simulations/{queued['id']}/save")["version"] for site in sites]
    assert saved[0] == saved[1]
    lines = sites[1].api.get(f"/simulations/{queued['id']}/files/trials.csv").text.splitlines()
    assert [line.split(",")[1] for line in lines] == ["stack_size", "2", "3", "9"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("simulate --all-players --games 20", {"study": "players", "games": 20}),
        (
            "simulate --ladder --bots random,greedy --games 8",
            {"study": "ladder", "rungs": ["random", "greedy"], "games": 8},
        ),
        ("variations --sets 2 --games 20", {"study": "variations", "sets": 2, "games": 20}),
        (
            "tune --vary characters.age=1..49 --target turns=15 --trials 14 --games 20",
            {"study": "tune", "vary": ["characters.age=1..49"], "targets": ["turns=15"]}
            | {"trials": 14, "games": 20},
        ),
        ("matchups --fights 5 --sets 1", {"study": "matchups", "fights": 5, "sets": 1}),
    ],
    ids=lambda each: each["study"] if isinstance(each, dict) else "",
)
def test_two_workers_give_each_study_the_command_lines_files(sites, line, asked, tmp_path, capsys):
    job_id = sites[0].post("/simulations", variants=["shape-duel"], **asked)["id"]
    command, *flags = line.split()
    with pytest.raises(SystemExit):
        cli.main([command, "shape-duel:standard", *flags, "--workers", "1", "--csv", str(tmp_path)])
    assert sites[1].finished_job(job_id)["status"] == "done"
    files = list(tmp_path.iterdir())
    assert files
    for file in files:
        ours = sites[1].api.get(f"/simulations/{job_id}/files/{file.name}").text
        assert (
            ours.replace("Shape Duel: standard", "shape-duel:standard")
            == file.read_bytes().decode()
        )


@pytest.mark.slow
def test_a_table_plays_during_a_job_which_can_be_cancelled_and_retried(sites):
    site = sites[0]
    job_id = site.post("/simulations", variants=["shape-duel"], games=50_000_000)["id"]
    wait_for(lambda: site.job(job_id)["progress"] > 0, "progress")
    code = site.open_table("high-card", ["human", "random"])
    assert play(sites[1].connect(code, site.join(code)))["status"] == "finished"
    small = site.finished_job(site.post("/simulations", variants=["shape-duel"], games=500)["id"])
    assert (small["status"], site.job(job_id)["status"]) == ("done", "running")

    cancelled = sites[1].post(f"/simulations/{job_id}/cancel")
    assert (cancelled["status"], cancelled["reports"]) == ("cancelled", [])
    site.post(f"/simulations/{job_id}/retry")
    wait_for(lambda: site.job(job_id)["progress"] > cancelled["progress"], "more progress")
    site.post(f"/simulations/{job_id}/cancel")


def test_a_game_that_raises_fails_its_job_with_the_seed(sites):
    queued = sites[0].post("/simulations", variants=["fragile:raises"], seed=5)
    job = sites[1].finished_job(queued["id"])
    assert job["status"] == "failed"
    assert "of seed 5" in job["error"]
    assert "a fault in the rules" in job["error"]


@pytest.mark.slow
def test_a_job_and_a_game_survive_kill_9_of_the_site(new_site):
    site = new_site("--workers", "2", test_games=True, warm=True)
    job_id = site.post("/simulations", variants=["fragile:slow"], games=200)["id"]
    wait_for(lambda: 0 < site.job(job_id)["progress"] < 1, "progress")
    code = site.open_table("high-card", ["human", "random"], pace=0.1)
    token = site.join(code)
    ack = site.connect(code, token).move(key="kept")
    site.kill()
    player = site.start().connect(code, token)
    assert player.move(0, seq=1, key="kept") == ack
    assert play(player)["status"] == "finished"
    job = site.finished_job(job_id)
    local = json.loads(site.run("simulate", "fragile", "--games", "200", "--json").stdout)
    assert job["reports"][0]["metrics"] == local["metrics"]


@pytest.mark.slow
def test_a_training_survives_kill_9_and_ends_as_on_the_command_line(new_site):
    site = new_site("--workers", "2", warm=True)
    variant, play = "workshop:tic-tac-toe", {"bots": "learned,random", "games": 200}
    job_id = site.post("/simulations", variants=[variant], **play)["id"]
    wait_for(lambda: site.job(job_id)["training"] is not None, "the training")
    site.kill()
    (ours,) = site.start().finished_job(job_id)["reports"]
    flags = [f"--{name}={value}" for name, value in play.items()]
    theirs = json.loads(site.run("simulate", variant, *flags, "--json").stdout)
    assert (ours["moves"], ours["bot_wins"]) == (theirs["moves"], theirs["bot_wins"])


def test_a_worker_draws_cards_that_any_web_process_serves(sites):
    code = sites[0].open_table()
    with httpx.Client(base_url=sites[1].url, trust_env=False) as guest:
        wait_for(lambda: not guest.get(f"/t/{code}/faces/").json()["pending"], "the cards")
        faces = guest.get(f"/t/{code}/faces/").json()["faces"]
        assert len(faces) == 28
        assert guest.get(faces["back"]).content[8:12] == b"WEBP"


def test_a_worker_draws_layouts_that_any_web_process_serves(sites, one_page_game):
    preset = sites[0].preset(one_page_game.game.slug)
    designer, page = Visitor(sites[0]), f"{preset['page']}layouts/?seed=999999999"

    def drawn():
        return re.search(
            r'src="([^"]*/layouts/\d+/images/[^"]*)"', designer.get(sites[0], page).text
        )

    assert designer.get(sites[1], wait_for(drawn, "the layout")[1]).content[8:12] == b"WEBP"
