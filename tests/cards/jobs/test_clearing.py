import os
import time
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from cards.jobs import layouts, renderings
from cards.models import LayoutDrawing, Rendering
from cards.paint.image_files import Finish, ensure_painted
from cards.tasks import clear_files
from frontend.faces import faces_of
from rules.drawing.art import picture_id
from tests.pictures import picture
from variants.models import Version
from variants.pictures import is_stored
from variants.versions import add_version, create_variant


@pytest.fixture(autouse=True)
def media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


def pass_days(media, days):
    then = time.time() - days * 86_400
    for file in media.glob("*/*/*"):
        os.utime(file, (then, then))
    for model in (Rendering, LayoutDrawing):
        model.objects.update(seen=timezone.now() - timedelta(days=days))


def upload(client, shade):
    file = SimpleUploadedFile("a.png", picture(color=(shade, 0, 0)))
    return client.post("/api/v1/art", {"file": file})


def one_card(version, **fields):
    card = version.ruleset.sheets["characters"][0].model_copy(update={"copies": 30, **fields})
    return version.ruleset.changed(sheets={"characters": [card]})


def shown(version):
    """As a visit to its page, a worker's turn, and the page again."""
    faces_of(Version.objects.get(pk=version.pk))
    renderings.draw(version.rendering.pk)
    return {face["fingerprint"] for face in faces_of(Version.objects.get(pk=version.pk))}


def images(media):
    return {file.name[:32] for file in media.glob("images/*/*")}


def test_art_goes_a_week_after_its_upload_unless_a_version_uses_it(designer, version, owner, media):
    used, unused, again = (upload(designer, shade).json()["art"] for shade in range(3))
    add_version(version.variant, one_card(version, art=used), owner)
    add_version(version.variant, version.ruleset, owner)
    pass_days(media, 6)
    clear_files()
    assert is_stored(picture_id(unused))
    pass_days(media, 8)
    upload(designer, 2)
    clear_files()
    assert [is_stored(picture_id(art)) for art in (used, unused, again)] == [True, False, True]
    assert owner.uploads.count() == 2


def test_a_designer_has_so_much_room_for_art(designer, owner, settings, media):
    first = upload(designer, 1).json()
    settings.ART_MB = 1
    owner.uploads.update(size=10**6 - 10)
    assert "limit of 1 MB" in upload(designer, 2).json()["detail"]
    assert len([*media.glob("art/*/*")]) == 1
    assert upload(designer, 1).json() == first
    pass_days(media, 8)
    clear_files()
    assert upload(designer, 2).status_code == 200


def test_the_images_of_a_deleted_variant_go_and_shared_ones_stay(version, owner, media):
    stays, goes = (create_variant(owner, name, one_card(version, name=name)) for name in "AB")
    kept, all_of_them = shown(stays), shown(stays) | shown(goes)
    face = next(iter(goes.ruleset.game.faces(goes.ruleset)))
    ensure_painted(face, (all_of_them - kept).pop(), Finish("jpg", bleed=True))
    goes.variant.delete()
    clear_files()
    assert images(media) == {name[:32] for name in all_of_them}
    pass_days(media, 1)
    clear_files()
    assert images(media) == {name[:32] for name in kept}


def test_images_without_room_are_painted_again_when_looked_at(
    version, owner, stranger, media, settings
):
    settings.IMAGES_MB = 0
    old, new, others = (
        create_variant(designer, name, one_card(version, name=name))
        for designer, name in [(owner, "Old"), (owner, "New"), (stranger, "Theirs")]
    )
    before, theirs = shown(old), shown(others)
    shown(new)
    pass_days(media, 1)
    kept = shown(new) | theirs
    clear_files()
    assert images(media) == {name[:32] for name in kept}
    assert shown(old) == before
    assert images(media) == {name[:32] for name in kept | before}


def test_a_layout_that_nobody_looks_at_goes(layout_version, media):
    (drawing,) = layouts.drawings(layout_version, [7], whole=False)
    layouts.draw(drawing.pk)
    pass_days(media, 8)
    layouts.drawings(layout_version, [7], whole=False)
    clear_files()
    assert images(media)
    pass_days(media, 8)
    clear_files()
    assert (images(media), LayoutDrawing.objects.count()) == (set(), 0)
