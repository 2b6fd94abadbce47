import io
import json
import zipfile
from datetime import timedelta

import pypdfium2
import pytest
from asgiref.sync import async_to_sync
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cards.export import pieces
from cards.jobs import exports
from cards.models import Export
from variants.leases import MAX_ATTEMPTS


@pytest.fixture
def queued(designer, version):
    def queue(**fields):
        designer.post(reverse("print", args=[version.variant_id, 1]), fields)
        return Export.objects.latest("pk")

    return queue


def made(export):
    exports.make(export.pk)
    return Export.objects.get(pk=export.pk)


@async_to_sync
async def body(response):
    if not response.streaming:
        return response.content
    return b"".join([part async for part in response])


def test_a_pdf_is_made_once_with_progress_and_kept_for_a_month(queued, designer, monkeypatch):
    export = queued(format="pdf", paper="letter", backs="on", low_ink="on")
    assert "Waiting for a worker" in designer.get(export.get_absolute_url()).text
    steps, paint = [], pieces.ensure_painted
    monkeypatch.setattr(exports, "_REPORT_SECONDS", -1)
    monkeypatch.setattr(
        pieces, "ensure_painted", lambda *a: steps.append(Export.objects.get().done) or paint(*a)
    )
    export = made(export)
    assert (steps, made(export).file) == (list(range(7)), export.file)
    download = designer.get(reverse("export-file", args=[export.pk]))
    assert 'filename="small-deck-v1.pdf"' in download["Content-Disposition"]
    pdf = pypdfium2.PdfDocument(body(download))
    assert (len(pdf), pdf[0].get_size(), pdf.get_metadata_dict()["Title"]) == (
        4,
        (612, 792),
        "Small deck v1",
    )
    Export.objects.update(created=timezone.now() - timedelta(days=31))
    exports.recover()
    assert (Export.objects.exists(), default_storage.exists(export.file)) == (False, False)


def test_tabletop_simulator_fetches_its_images_with_no_account(queued, designer):
    export = made(queued(format="tts"))
    archive = zipfile.ZipFile(
        io.BytesIO(body(designer.get(reverse("export-file", args=[export.pk]))))
    )
    url = json.loads(archive.read("saved-object.json"))["ObjectStates"][0]["CustomDeck"]["1"][
        "FaceURL"
    ]
    assert Client().get(url).content == archive.read(url.rsplit("/", 1)[1])
    assert Client().get(url.replace(export.key, "0" * 48)).status_code == 404
    designer.post(export.get_absolute_url())
    assert Client().get(url).status_code == 404


def test_a_dead_workers_export_is_sent_again_and_at_last_given_up(queued, designer):
    row = Export.objects.filter(pk=queued().pk)
    for _ in range(MAX_ATTEMPTS):
        assert row.take()
        row.update(lease_until=timezone.now())
        exports.recover()
    assert "worker stopped" in designer.get(row.get().get_absolute_url()).text


def test_a_designer_cannot_fill_the_queue(queued):
    assert len({queued().pk for _ in range(exports.MAX_WAITING + 2)}) == exports.MAX_WAITING


def test_the_page_takes_a_layout_and_an_offset_and_remembers_the_offset(queued, designer, version):
    folded = queued(format="pdf", layout="fold-over", back_offset_x="", no_small_print="on")
    assert str(folded) == "PDF, A4, fold-over, no rulebook, no small print"
    moved = queued(format="pdf", backs="on", back_offset_x="-1.5", back_offset_y="2")
    assert "backs moved -1.5 mm right and 2 mm down" in str(moved)
    page = reverse("print", args=[version.variant_id, 1])
    refused = designer.post(page, {"back_offset_y": "60"}).text
    assert "The offset for backs is in millimetres, from -6 to 6." in refused
    assert 'name="back_offset_x" value="-1.5"' in refused
    assert Export.objects.count() == 2
