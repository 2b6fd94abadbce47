"""A designer's card list through the API, and through the form without its script."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.games.free_table.game import GAME
from rules.rulesets import preset
from variants.forms import VersionForm
from variants.versions import create_variant

LIST = b"Power,Title,Amount,Cost\n2,Moth,3,1\n"


def test_a_choice_is_kept_for_the_next_upload(designer, owner):
    def upload(version, query):
        url = f"/api/v1/versions/{version}/sheets/cards{query}"
        return designer.post(url, {"file": SimpleUploadedFile("a.csv", LIST)})

    first = create_variant(owner, "Bugs", preset(GAME), "").pk
    assert upload(first, "?column=name=Titel").status_code == 422
    saved = upload(first, "?column=note=Power&column=number=Amount").json()["version_id"]
    again = upload(saved, "?preview=true").json()
    assert [(each["key"], each["role"], each["chosen"]) for each in again["columns"]] == [
        *(("power", "note", True), ("name", "name", False)),
        *(("amount", "number", True), ("cost", "number", False)),
    ]
    assert again["rows"] == []
    download = designer.get(f"/api/v1/versions/{saved}/sheets/cards").content.decode("utf-8-sig")
    assert download.startswith("power [note],name,amount,cost,")


def test_the_form_keeps_a_lists_order_and_does_not_guess_typed_rows(db):
    def posted(base, files=None, **fields):
        data = QueryDict(mutable=True)
        shown = {field.name: field.value() for field in VersionForm(base, named=False)}
        data.update(
            {name: str(value) for name, value in shown.items() if value is not None} | fields
        )
        form = VersionForm(base, data, MultiValueDict(files or {}), named=False)
        assert form.is_valid(), form.errors
        return form.ruleset

    uploaded = posted(preset(GAME), {"file-cards": [SimpleUploadedFile("a.csv", LIST)]})
    assert VersionForm(uploaded)["rows-cards"].value().startswith("power,name,copies,cost,")
    assert posted(uploaded).to_data() == uploaded.to_data()
    typed = posted(uploaded, **{"rows-cards": "name,title,amount\nm_1,Moth,3"})
    [row] = typed.sheets["cards"]
    assert (row.name, row.copies, row.model_extra) == ("m_1", 1, {"amount": "3", "title": "Moth"})
    assert VersionForm(typed)["rows-cards"].value().startswith("name,title,amount,")
