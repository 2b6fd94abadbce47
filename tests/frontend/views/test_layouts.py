import io
import zipfile

import pytest
from django.utils import timezone
from PIL import Image

from cards.jobs import layouts, renderings
from cards.models import LayoutDrawing
from frontend.faces import sample_faces
from variants.leases import MAX_ATTEMPTS
from variants.models import Version
from variants.presets import preset_version


@pytest.fixture
def page(client, owner, layout_version):
    client.force_login(owner)
    return f"{layout_version.get_absolute_url()}layouts/"


def draw_all():
    for drawing in LayoutDrawing.objects.all():
        layouts.draw(drawing.pk)


def test_only_a_game_with_a_layout_seed_has_the_page(client, page, layout_version, version):
    assert page in client.get(layout_version.get_absolute_url()).text
    assert "layouts/" not in client.get(version.get_absolute_url()).text
    assert client.get(f"{version.get_absolute_url()}layouts/").status_code == 404


def test_a_game_of_one_page_has_that_as_its_picture(layout_version):
    renderings.draw(layout_version.rendering.pk)
    assert len(sample_faces(Version.objects.get())) == 1


def test_browsing_asks_for_each_layout_once_and_paints_nothing(client, page):
    for seed in (10, 13, 999_999_998):
        assert "Waiting for a worker" in client.get(page, {"seed": seed}).text
    waiting = [row.seed for row in LayoutDrawing.objects.order_by("seed") if row.pending]
    assert waiting == [*range(10, 19), 999_999_998, 999_999_999]


def test_pinning_adds_a_version_or_forks_a_preset(client, owner, page, layout_version):
    client.post(f"{page}pin/", {"seed": 42})
    pinned = layout_version.variant.newest()
    assert (pinned.number, pinned.parent) == (2, layout_version)
    assert pinned.ruleset == layout_version.ruleset.changed({"layout_seed": 42})

    standard = preset_version(layout_version.ruleset.game, "standard")
    client.post(f"{standard.get_absolute_url()}layouts/pin/", {"seed": 0})
    fork = Version.objects.latest("pk")
    assert (fork.variant.owner, fork.parent, fork.data["settings"]["layout_seed"]) == (
        owner,
        standard,
        0,
    )
    assert standard.variant.versions.count() == 1


def test_the_download_holds_different_pages_at_300_dpi(client, page, monkeypatch):
    asked = {"seeds": ["3", "8, 3"]}
    assert client.get(f"{page}download/", asked).url == f"{page}print/?seeds=3&seeds=8"
    draw_all()
    with zipfile.ZipFile(io.BytesIO(client.get(f"{page}download/", asked).content)) as archive:
        assert [name.split("-")[0] for name in archive.namelist()] == ["3", "8"]
        first, second = map(archive.read, archive.namelist())
    assert first != second
    assert Image.open(io.BytesIO(first)).info["dpi"] == pytest.approx((300, 300), abs=0.01)

    other = LayoutDrawing.objects.get(seed=8).faces[0]["fingerprint"]
    statuses = [client.get(f"{page}{seed}/images/{other}.png").status_code for seed in (8, 3)]
    assert statuses == [200, 404]
    monkeypatch.setattr(layouts, "MAX_ZIP_IMAGES", 1)
    assert "over the limit of 1 a download" in client.get(f"{page}download/", asked).text


@pytest.mark.parametrize(
    ("method", "path", "fields", "words"),
    [
        ("get", "", {"seed": "<b>"}, "&lt;b&gt;&quot; is not a whole number"),
        ("get", "", {"seed": "1000000000"}, "from 0 to 999,999,999"),
        ("post", "pin/", {"seed": "fresh"}, "is not a whole number"),
        ("get", "print/", {}, "from 1 to 24 layouts"),
        ("get", "print/", {"seeds": ["1", "2 -3"]}, 'value="1 2 -3"'),
        ("get", "download/", {"seeds": list(range(25))}, "not 25"),
    ],
)
def test_bad_input_is_named_and_starts_nothing(client, page, method, path, fields, words):
    response = getattr(client, method)(page + path, fields)
    assert (response.status_code, words in response.text) == (400, True)
    assert (LayoutDrawing.objects.count(), Version.objects.count()) == (0, 1)


def test_only_so_many_layouts_may_wait(client, page):
    statuses = [client.get(page, {"seed": 10 * step}).status_code for step in range(11)]
    assert statuses == [200] * 10 + [400]


def test_a_layout_that_kills_workers_is_given_up_and_can_be_tried_again(client, page):
    address = f"{page}print/?seeds=5"
    client.get(address)
    rows = LayoutDrawing.objects.all()
    for _ in range(MAX_ATTEMPTS):
        assert rows.take()
        rows.update(lease_until=timezone.now())
        layouts.recover()
    assert "The worker stopped each time" in client.get(address).text
    assert "Waiting for a worker" in client.post(address, follow=True).text
