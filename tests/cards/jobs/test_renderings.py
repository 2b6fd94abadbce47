import errno
from contextlib import suppress
from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError, connection
from django.utils import timezone

from cards.jobs import renderings
from cards.models import Rendering
from cards.paint import painting
from cards.paint.image_files import file_name
from variants.leases import MAX_ATTEMPTS
from variants.presets import preset_version
from variants.versions import add_version


def drawn(version):
    renderings.draw(version.rendering.pk)
    return Rendering.objects.get(version=version)


def test_a_new_version_paints_only_the_card_that_changed(version, owner, monkeypatch):
    first = drawn(version)
    assert (first.drawn, first.pending, first.error) == (7, False, "")
    assert all(default_storage.exists(file_name(f["fingerprint"], "png")) for f in first.faces)

    painted, paint = [], painting.paint
    monkeypatch.setattr(painting, "paint", lambda face: painted.append(face.title) or paint(face))
    changed, *rest = version.ruleset.sheets["characters"]
    rows = [changed.model_copy(update={"name": "Renamed once"}), *rest]
    drawn(add_version(version.variant, version.ruleset.changed(sheets={"characters": rows}), owner))
    assert painted == ["Renamed once"]


def test_a_deck_is_drawn_in_turns(version, monkeypatch):
    clock = chain([0, 0, 0], repeat(2))
    monkeypatch.setattr(renderings, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    renderings.draw(version.rendering.pk, turn_seconds=1)
    first = Rendering.objects.get(version=version)
    assert (first.drawn, first.pending, first.running, first.attempts) == (1, True, False, 0)
    assert (drawn(version).drawn, drawn(version).pending) == (7, False)


def test_a_failure_is_shown_and_can_be_tried_again(version, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(version.ruleset.game, "faces", lambda ruleset: 1 / 0)
        assert drawn(version).error == "ZeroDivisionError: division by zero"
    renderings.draw_again(version)
    assert (drawn(version).error, drawn(version).drawn) == ("", 7)


def test_a_database_fault_is_no_failure_of_the_drawing(version, monkeypatch):
    def faces(ruleset):
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(version.ruleset.game, "faces", faces)
        with pytest.raises(OperationalError):
            drawn(version)
    Rendering.objects.filter(version=version).update(lease_until=timezone.now())
    renderings.recover()
    assert (drawn(version).error, drawn(version).drawn) == ("", 7)


@pytest.mark.parametrize("failures", [MAX_ATTEMPTS - 1, MAX_ATTEMPTS])
def test_a_full_disk_ends_a_drawing_only_if_it_lasts(version, monkeypatch, failures):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    row = Rendering.objects.filter(version=version)
    with monkeypatch.context() as patch:
        patch.setattr(renderings, "ensure_painted", full)
        for _ in range(failures):
            with suppress(OSError):
                drawn(version)
            row.exclude(lease_until=None).update(lease_until=timezone.now())
            renderings.recover()
    found, lasted = drawn(version), failures == MAX_ATTEMPTS
    assert (found.drawn, "No space" in found.error) == (0 if lasted else 7, lasted)


def test_a_preset_is_wanted_again_after_a_failed_write(version):
    def fail_the_lease(execute, sql, *rest):
        if sql.startswith("UPDATE") and "attempts" in sql:
            raise OperationalError("disk I/O error")
        return execute(sql, *rest)

    preset = preset_version(version.ruleset.game, "standard")
    with connection.execute_wrapper(fail_the_lease), pytest.raises(OperationalError):
        renderings.want(preset, 2)
    renderings.want(preset, 2)
    assert drawn(preset).drawn == 2


def test_images_that_keep_killing_the_worker_are_given_up(version):
    row = Rendering.objects.filter(version=version)
    for _ in range(MAX_ATTEMPTS):
        assert row.take()
        row.update(lease_until=timezone.now())
        renderings.recover()
    assert "worker stopped" in row.get().error
    assert not row.get().pending


def test_a_preset_is_drawn_only_as_far_as_it_is_wanted(version):
    preset = preset_version(version.ruleset.game, "standard")
    assert (drawn(preset).drawn, preset.rendering.pending) == (0, False)
    for count in (2, 3):
        renderings.want(preset, count)
        assert preset.rendering.pending
        assert (drawn(preset).drawn, drawn(preset).pending) == (count, False)
