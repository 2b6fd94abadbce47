"""Has a release make the data that the tests keep. README.md says how to run it."""

import io
import json
import re
import socket
import sys
import tarfile
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from tests.players import Player
from tests.releases.answers import STORED, Browser, job_answers, routes
from tests.releases.playing import play_on
from tests.releases.programs import environment, play_on_own_board, run_script
from tests.sites import Site, wait_for

PASSWORD = "only-for-the-tests"
RULES = "# Aim\nScore the most.\n\n# Your turn\nDraw a card.\nThen play one, or say “pass”."

# Python runs this as each of the release's processes starts.
SITECUSTOMIZE = """
import os, socket, sys
from importlib.machinery import PathFinder

# The queue's messages and the workers' reports carry the host's name.
socket.gethostname = lambda: "example"

class NoteWhoseCodeRuns:
    def find_spec(name, path=None, target=None):
        if name == "rules" and (spec := PathFinder.find_spec(name)):
            with open(os.path.join(os.path.dirname(__file__), "imported"), "a") as notes:
                print(os.getpid(), spec.origin, file=notes)
            return spec

sys.meta_path.insert(0, NoteWhoseCodeRuns)
"""

# A site deletes an export some days after this date, whichever release it runs.
KEEP_EXPORTS = """
from cards.models import Export
Export.objects.update(created="2999-01-01T00:00Z")
"""


@contextmanager
def running(site, checkout, workers):
    site.arguments = ("--workers", str(workers))
    site.start()
    try:
        yield
        lines = (site.folder.parent / "imported").read_text().splitlines()
        imported = dict(line.split(" ", 1) for line in lines)
        assert set(imported.values()) == {str(checkout / "rules" / "__init__.py")}, imported
        web_and_worker = site.processes()[: 2 if workers else 1]
        assert all(str(each.pid) in imported for each in web_and_worker), imported
    finally:
        for player in Player.everyone:
            player.close()
        site.stop()


def command(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def make_designers(site):
    site.token = command(site, "token", "tester1", "--create")
    command(site, "token", "tester2", "--create")
    link = re.search(r"/reset/\S+", command(site, "reset-password", "tester1"))[0]
    Browser(site).submit(link, new_password1=PASSWORD, new_password2=PASSWORD)


def upload_art(site, color):
    picture = io.BytesIO()
    Image.new("RGB", (64, 48), color).save(picture, "PNG")
    file = {"file": (f"{color}.png", picture.getvalue())}
    return site.api.post("/art", files=file).raise_for_status().json()["art"]


def add_version(site, version, **changes):
    return site.post(f"/variants/{version['variant_id']}/versions", **changes)


def make_first_variants(site):
    """They are small, because the worker draws their cards."""
    cards = [
        {"name": "Imp", "text": "Bites twice.", "copies": 6, "art": upload_art(site, "red")},
        {"name": "Käfer", "copies": 6, "icon": "🐞"},
    ]
    cards = [card | {"cost": str(cost), "tribe": "Pest"} for cost, card in enumerate(cards)]
    pests = site.post(
        "/variants",
        name="Pests",
        base="free-table",
        settings={"rules": RULES, "hand_size": 2},
        sheets={"cards": cards},
    )
    changes = {"visibility": "private", "co_designers": ["tester2"]}
    site.api.patch(f"/variants/{pests['variant_id']}", json=changes).raise_for_status()
    pests = add_version(
        site, pests, settings={"rules": RULES.replace("a card", "two cards")}, note="Faster"
    )
    orchard = site.post("/variants", name="Big orchard", base="orchard", settings={"size": "large"})
    return pests, orchard


def make_later_variants(site, pests, orchard):
    """No worker runs, so these cards are left for a later release to draw."""
    cards = pests["data"]["sheets"]["cards"]
    cards = [cards[0], cards[1] | {"art": upload_art(site, "blue")}]
    pests = add_version(site, pests, sheets={"cards": cards}, note="A picture for each")
    seeds = orchard["data"]["sheets"]["seeds"]
    seeds = [seeds[0] | {"art": upload_art(site, "green"), "worth": 3}, seeds[1]]
    orchard = add_version(site, orchard, settings={"rain": True}, sheets={"seeds": seeds})
    standard = site.api.get(f"/versions/{site.preset('shape-duel')['id']}").json()["data"]
    first, *others = standard["sheets"]["characters"][:4]
    characters = [first | {"art": upload_art(site, "purple")}, *others]
    site.post(
        "/variants",
        name="Four shapes",
        base="shape-duel",
        settings={"stack_size": 2},
        sheets={"characters": characters},
    )
    file = site.api.get(f"/versions/{pests['id']}/file").raise_for_status().content
    return pests, orchard, file


def make_table(site, game, variant, seats, moves=None):
    questions = ["Was the end in sight?"]
    code = site.open_table(variant, seats, goal="Is it too long?", questions=questions)
    tokens = [site.join(code, f"Tester {n + 1}") for n in range(seats.count("human"))]
    players = [site.connect(code, token) for token in tokens]
    if play_on(game, players, moves)["result"] and moves:
        # Shape Duel can be over in three moves.
        return make_table(site, game, variant, seats, moves)
    assert players[0].ask("chat", text=f"Grüße from {game}")["type"] == "ack"
    assert players[0].ask("note", seq=2, kind="confused", text=f"Lost in {game}")["type"] == "ack"
    if moves is None:
        browser = Browser(site)
        browser.submit(f"/t/{code}/seat/{tokens[0]}/")
        answers = {"fun": 4, "one_change": f"Shorten {game}", "answer-0": "Yes"}
        browser.submit(f"/t/{code}/feedback/", **answers)
    return {"game": game, "code": code, "tokens": tokens}


def make_tables(site, variants, moves=None):
    """One of each game. Every other one has a bot, where the game has bots."""
    tables = {}
    for place, game in enumerate(site.api.get("/games").json()):
        slug, (least, most) = game["slug"], game["players"]
        seats = ["human"] * max(least, min(2, most))
        if place % 2 == bool(moves) and len(seats) > 1 and slug != "free-table":
            seats[-1] = "random"
        name = f"{'open' if moves else 'finished'} {slug}"
        tables[name] = make_table(site, slug, variants.get(slug, slug), seats, moves)
    return tables


def make_waiting_table(site, orchard):
    code = site.open_table(orchard["id"], ["human", "human", "greedy"])
    token = site.join(code, "Tester 1")
    assert site.connect(code, token).ask("chat", text="Anyone there?")["type"] == "ack"
    return {"game": "orchard", "code": code, "tokens": [token]}


def finish_jobs(site, orchard):
    jobs = [
        {"variants": ["shape-duel", "shape-duel:no-dice"], "games": 40},
        {"variants": [orchard["id"]], "games": 20, "study": "sweep", "vary": ["hand_size=1..2"]},
    ]
    done = [site.finished_job(site.post("/simulations", **job)["id"]) for job in jobs]
    assert {job["status"] for job in done} == {"done"}, done
    return [job["id"] for job in done]


def fill(site, checkout):
    """Returns the codes, tokens and ids by which the tests find it all, and a variant file."""
    with running(site, checkout, workers=1):
        make_designers(site)
        pests, orchard = make_first_variants(site)
        tables = make_tables(site, {"free-table": pests["id"], "orchard": orchard["id"]})
        export = site.post("/exports", variant=pests["id"], format="pdf", backs=False)["id"]
        wait_for(lambda: site.api.get(f"/exports/{export}").json()["status"] == "done", "print")
        finished = finish_jobs(site, orchard)
        wait_for(lambda: not any(site.folder.glob("data/queue/*/*")), "an empty queue")
        job = site.post("/simulations", variants=["shape-duel"], players=2, games=3000)["id"]
        wait_for(lambda: site.job(job)["progress"] > 0.01, "a part of the job")
    with running(site, checkout, workers=0):
        assert 0 < site.job(job)["progress"] < 1
        pests, orchard, file = make_later_variants(site, pests, orchard)
        tables |= make_tables(site, {"free-table": pests["id"], "orchard": orchard["id"]}, moves=4)
        tables["waiting"] = make_waiting_table(site, orchard)
        command(site, "manage", "shell", "--command", KEEP_EXPORTS)
        command(site, "backup", "backup.zip")
    keys = {"designer": "tester1", "password": PASSWORD, "token": site.token, "tables": tables}
    return keys | {"export": export, "finished jobs": finished, "unfinished job": job}, file


def ask(site, checkout, release, keys):
    """This changes the site's data: the job is finished, and the scripts add their own."""
    with running(site, checkout, workers=1):
        answers = {name: read(site, keys) for name, read in STORED.items()}
        assert site.finished_job(keys["unfinished job"])["status"] == "done"
        answers["unfinished job"] = job_answers(site, keys["unfinished job"])
        answers["routes"] = routes(site)
        for script in sorted(release.glob("scripts/*.py")):
            answers[script.name] = run_script(script, site)
        play_on_own_board(site)
    return answers


def check_for_traces(files, *folders):
    traces = [socket.gethostname(), sys.prefix, str(Path.home()), *map(str, folders)]
    with zipfile.ZipFile(io.BytesIO(files["backup.zip"])) as backup:
        contents = files | {name: backup.read(name) for name in backup.namelist()}
    for name, content in contents.items():
        # A very short host name would be found in any picture, by chance.
        found = [trace for trace in traces if len(trace) > 4 and trace.encode() in content]
        assert not found, f"{name} holds {found}"


def pack(files, path):
    """One archive, so that the pictures in both the folder and the backup take room once."""
    with tarfile.open(path, "w:xz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


def main(checkout, release):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "sitecustomize.py").write_text(SITECUSTOMIZE)
        env = environment(release) | {"PYTHONPATH": f"{folder}:{checkout}"}
        site = Site(folder / "site", env=env)
        (site.folder / "data").mkdir()
        (site.folder / "data" / "secret-key").write_text("not-a-secret-" * 5)
        keys, variant_file = fill(site, checkout)
        stored = [site.folder / "backup.zip", *sorted(site.folder.glob("data/**/*"))]
        files = {str(f.relative_to(site.folder)): f.read_bytes() for f in stored if f.is_file()}
        files["variant.toml"] = variant_file
        files["keys.json"] = json.dumps(keys, indent=1).encode()
        files["answers.json"] = json.dumps(ask(site, checkout, release, keys)).encode()
        check_for_traces(files, folder, checkout, release)
    pack(files, release / "stored.tar.xz")


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
