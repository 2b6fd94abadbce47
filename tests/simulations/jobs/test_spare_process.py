"""A simulation does not keep a designer's preview waiting."""

from types import SimpleNamespace

from cards.jobs import previews
from rules.drawing.face_data import write_face
from rules.drawing.faces import Face
from simulations.jobs import pool_places, queue
from simulations.jobs.worker import Turn


def test_a_process_that_waits_for_a_place_paints_a_preview(monkeypatch, owner, tmp_path, version):
    monkeypatch.setenv(pool_places.VARIABLE, f"1:{tmp_path}")
    other = pool_places.Place()
    assert other.move_to(pool_places.QUICK)
    monkeypatch.setattr(pool_places, "time", SimpleNamespace(sleep=lambda _: other.close()))
    job = queue.submit(owner, [version], 2, 1, ["random"], 1)
    preview = previews.queue_face(owner, write_face(Face("dot", "Dot", 1, (9, 9))), "cards")
    Turn().take(job.chunks.earliest("pk").pk)
    preview.refresh_from_db()
    assert (preview.lease_until, bool(preview.fingerprint)) == (None, True)
