from itertools import count
from types import SimpleNamespace

import pytest
from django.core.files.storage import default_storage

from cards.export.choices import Choices
from cards.jobs import exports
from variants import turns


@pytest.fixture(autouse=True)
def short_turns(monkeypatch, settings, tmp_path):
    """Each look at the clock takes a second, so a turn ends at its fourth new image."""
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=count().__next__))


@pytest.mark.parametrize("kind", ["pdf", "tts"])
def test_an_export_is_made_in_turns(owner, version, kind):
    export = exports.queue(owner, version, Choices(format=kind), None, "http://localhost")
    seen = []
    while not export.file and len(seen) < 9:
        exports.make(export.pk, turn_seconds=1)
        export.refresh_from_db()
        seen.append((export.status, export.attempts))
    assert set(seen[:-1]) == {("queued", 0)}
    assert (export.status, default_storage.size(export.file)) == ("done", export.size)
    assert export.pieces == sum(row.copies for row in version.ruleset.sheets["characters"])
