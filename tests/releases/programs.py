"""Unpacks a release's data, and runs the programs that were written for it."""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.needs import need
from tests.sites import PATIENCE

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/scripts"))


def environment(release):
    """The release's games, and the `playbench` command of this Python."""
    return {
        "PLAYBENCH_GAMES": str(release / "games"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }


def unpack(release, folder, data_folder):
    """Unpacks what the release stored. Returns the keys to it, and the release's own answers."""
    with tarfile.open(release / "stored.tar.xz") as archive:
        for entry in archive:
            if data_folder or not entry.name.startswith("data/"):
                (file := folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(archive.extractfile(entry).read())
    return [json.loads((folder / name).read_bytes()) for name in ("keys.json", "answers.json")]


def run_script(script, site):
    """What it printed. It works in a new folder."""
    folder = site.folder / script.stem
    folder.mkdir()
    env = site.env | {"SITE": site.url, "TOKEN": site.token, "PLAYBENCH_CACHE": str(folder)}
    done = subprocess.run(
        [sys.executable, script], env=env, cwd=folder, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def play_on_own_board(site):
    """Makes a move in Chromium on Orchard's board.js, which must show the cards' images."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    chromium = need(names, "apt install chromium")
    code = site.open_table("orchard", ["human", "random"])
    token = site.join(code, "Tester 1")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-gpu"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{site.url}/t/{code}/seat/{token}/")
        page.locator("main form button").first.click()
        page.get_by_text("Orchard: Bid 1 (0 taps)").dispatch_event("click")
        page.get_by_text("Orchard: Offer to share").wait_for(state="attached")
        expect(page.get_by_text("Tester 1: Basket")).to_have_count(1)
        page.wait_for_function(
            "() => document.querySelector('[alt=\"Orchard card\"]').naturalWidth"
        )
