"""What a release stored opens whole, and gives the answers that the release itself gave."""

import io
import math
import re
import tomllib

import pytest
from PIL import Image

from tests.releases.answers import STORED, Browser, assert_kept, job_answers, routes
from tests.releases.playing import play_on
from tests.releases.programs import RELEASES, environment, unpack
from tests.sites import Site, wait_for

WAYS = {"data-folder": (), "backup": pytest.mark.slow, "backup-on-postgresql": pytest.mark.slow}
CASES = [
    pytest.param((release, way), id=f"{release.name}-{way}", marks=marks)
    for release in RELEASES
    for way, marks in WAYS.items()
]


@pytest.fixture(scope="module", params=CASES)
def old(request, tmp_path_factory):
    """Today's site on a release's data. It is asked for `today`'s answers before any test plays."""
    release, way = request.param
    site = Site(tmp_path_factory.mktemp(release.name), "--workers", "1", env=environment(release))
    site.keys, site.then = unpack(release, site.folder, data_folder=way == "data-folder")
    site.token = site.keys["token"]
    if way == "backup-on-postgresql":
        site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        site.env["REDIS_URL"] = request.getfixturevalue("redis").url.removesuffix("0") + "7"
    if way != "data-folder":
        done = site.run("restore", "backup.zip")
        assert done.returncode == 0, done.stderr
    try:
        site.start()
        site.today = {name: read(site, site.keys) for name, read in STORED.items()}
        yield site
    finally:
        site.stop()
    # Such as a queued message whose task no longer exists.
    assert not re.search("Traceback|ERROR", site.output), site.output


def signed_in(site):
    browser = Browser(site)
    page = browser.submit(
        "/sign-in/", username=site.keys["designer"], password=site.keys["password"]
    )
    assert page.url.path == "/"
    return browser


def own_versions(site):
    return [each["version"] for name, each in site.then["variants"].items() if name != "all"]


@pytest.mark.parametrize("kind", STORED)
def test_all_that_was_stored_reads_the_same(old, kind):
    assert_kept(old.then[kind], old.today[kind])


def test_every_route_is_still_there(old):
    assert_kept(old.then["routes"], routes(old))


def test_the_unfinished_job_ends_with_the_same_report(old):
    old.finished_job(job := old.keys["unfinished job"])
    assert_kept(old.then["unfinished job"], job_answers(old, job))


def test_the_designer_signs_in_and_the_pages_open(old):
    browser = signed_in(old)
    for version in own_versions(old):
        variant = f"/variants/{version['variant_id']}/"
        page = f"{variant}v{version['number']}/"
        assert version["note"] in browser.open(f"{variant}history/").text
        for name in ("", "edit/", "diff/", "playtests/", "print/"):
            browser.open(page + name)
    for name, table in old.keys["tables"].items():
        browser.open(f"/t/{table['code']}/")
        if name.startswith("finished"):
            assert f"Lost in {table['game']}" in browser.open(f"/t/{table['code']}/replay/").text
    for job in old.keys["finished jobs"]:
        page = browser.open(f"/simulations/{job}/").text
        for link in set(re.findall(rf'href="(/simulations/{job}/[^"#]+)', page)):
            browser.open(link)
    browser.open(f"/exports/{old.keys['export']}/")


def test_the_cards_show_their_art(old):
    """The release drew some of them, and left the others in its queue."""
    browser, pictures = signed_in(old), 0
    for version in own_versions(old):
        listing = f"/variants/{version['variant_id']}/v{version['number']}/faces/"
        wait_for(lambda listing=listing: not browser.open(listing).json()["pending"], "the cards")
        faces = browser.open(listing).json()["faces"]
        for sheet, rows in version["data"]["sheets"].items():
            for row in rows:
                card = Image.open(io.BytesIO(browser.open(faces[f"{sheet}/{row['name']}"]).content))
                if row.get("art"):
                    pictures += 1
                    assert share_of(card, color=row["art"].partition(".")[0]) > 0.005, row
    assert pictures >= 4


def share_of(image, color):
    """Each uploaded picture has one color, and is named after it."""
    small, wanted = image.convert("RGB").resize((40, 56)), Image.new("RGB", (1, 1), color)
    pixels = [small.getpixel((x, y)) for x in range(40) for y in range(56)]
    near = [math.dist(pixel, wanted.getpixel((0, 0))) < 20 for pixel in pixels]
    return sum(near) / len(near)


def test_the_variant_file_imports(old):
    content = (old.folder / "variant.toml").read_bytes()
    version = old.api.post("/variants/import", files={"file": ("old.toml", content)})
    again = old.api.get(f"/versions/{version.raise_for_status().json()['id']}/file")
    stored, exported = tomllib.loads(content.decode()), tomllib.loads(again.text)
    assert_kept(stored | {"name": exported["name"]}, exported)


def test_the_open_tables_play_on_to_their_end(old):
    for name, table in old.keys["tables"].items():
        if name.startswith("finished"):
            continue
        code, tokens = table["code"], table["tokens"]
        if name == "waiting":
            tokens = [*tokens, old.join(code, "Tester 2")]
        players = [old.connect(code, token) for token in tokens]
        assert play_on(table["game"], players)["status"] == "finished", name
        before = old.then["tables"][name]["seats"][0]["state"]["events"]
        after = old.connect(code, tokens[0]).events
        assert_kept(before, after[: len(before)])
