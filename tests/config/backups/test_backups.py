import json
import zipfile
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from config.backups import archives
from rules.problems import Refused
from tables.models import Table
from tests.players import play, seated
from tests.sites import wait_for
from variants.fonts import font_name, font_path
from variants.models import Designer, Version
from variants.stored_files import store

# Backups of games that scripts played, with a schema older than any in tests/releases. Never edit
# these.
STORED = sorted(Path(__file__).with_name("stored").iterdir())


def run(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_running_site_goes_back_to_its_backup_and_moves_to_postgresql(
    new_site, postgres, redis, tmp_path
):
    site, file = new_site("--workers", "1", test_games=True), tmp_path / "site.zip"
    code, tokens, players = seated([site, site])
    players[0].ask("chat", text="Grüße")
    saved = play(*players, moves=3)
    job = site.finished_job(site.post("/simulations", variants=["high-card"], games=50)["id"])
    faces = f"/t/{site.open_table()}/faces/"
    with httpx.Client(base_url=site.url, trust_env=False) as guest:
        image = wait_for(lambda: guest.get(faces).json()["faces"].get("back"), "a card")
    log = site.api.get(f"/tables/{code}/log").json()
    run(site, "backup", file)

    play(*players, moves=2)
    later = site.open_table()
    assert "before-restore" in run(site, "restore", file).stderr
    with pytest.raises(ConnectionClosed):
        players[1].reach(99)
    again = site.connect(code, tokens[1], since=6)
    assert (again.state["seq"], again.state["since"], again.state["view"]) == (4, 0, saved["view"])
    assert site.api.get(f"/tables/{later}/log").status_code == 404

    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url.removesuffix("0") + "2"}
    scaled = new_site("--workers", "0", env=env, test_games=True)
    run(scaled, "restore", file)
    scaled.token = site.token
    assert (scaled.api.get(f"/tables/{code}/log").json(), scaled.job(job["id"])) == (log, job)
    assert httpx.get(scaled.url + image, trust_env=False).content[8:12] == b"WEBP"
    assert play(*(scaled.connect(code, token) for token in tokens))["status"] == "finished"
    assert scaled.open_table() != code


def test_a_backup_brings_back_its_rows_and_files(transactional_db, version, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "media"
    picture = settings.MEDIA_ROOT / "art" / "picture.png"
    picture.parent.mkdir(parents=True)
    picture.write_bytes(b"pixels")
    store(font_name("ab" * 16), b"letters")
    archives.backup(tmp_path / "site.zip")
    picture.unlink()
    font_path("ab" * 16).unlink()
    Designer.objects.create(username="later")
    archives.restore(tmp_path / "site.zip")
    assert Designer.objects.get() == version.author
    assert Version.objects.get().data == version.data
    assert picture.read_bytes() == b"pixels"
    assert font_path("ab" * 16).read_bytes() == b"letters"


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_an_earlier_backup_opens_whole(transactional_db, tmp_path, client, folder):
    archives.restore(
        zipped(tmp_path / "old.zip", {f.name: f.read_text() for f in folder.iterdir()})
    )
    finished, playing = Table.objects.order_by("pk")
    client.force_login(Designer.objects.get())
    assert "Too swingy" in client.get(finished.version.get_absolute_url()).text
    frames = client.get(f"/t/{finished.code}/replay/data/").json()["frames"]
    assert (len(frames), finished.result["turns"]) == (4, 3)
    assert len(client.get(f"/t/{playing.code}/replay/data/").json()["frames"]) == playing.seq == 3


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda files: files.pop("manifest.json"), "no Playbench backup"),
        (lambda files: files.update({"manifest.json": "[]"}), "no Playbench backup"),
        (lambda files: files.update({"rows.jsonl": files["rows.jsonl"][:-9]}), "damaged"),
        (lambda files: files.update({"rows.jsonl": b"[1]\n"}), "damaged"),
        (lambda files: files.update({"media/../secret-key": "x"}), "outside"),
        (
            lambda files: files.update(
                {"manifest.json": json.dumps({"format": 1, "migrations": {"tables": "9999_next"}})}
            ),
            "newer Playbench",
        ),
    ],
)
def test_a_bad_backup_changes_nothing(transactional_db, owner, tmp_path, settings, damage, message):
    settings.MEDIA_ROOT = tmp_path / "media"
    archives.backup(tmp_path / "good.zip")
    with zipfile.ZipFile(tmp_path / "good.zip") as good:
        files = {name: good.read(name) for name in good.namelist()}
    Designer.objects.create(username="later")
    damage(files)
    with pytest.raises(Refused, match=message):
        archives.restore(zipped(tmp_path / "bad.zip", files))
    assert Designer.objects.count() == 2
