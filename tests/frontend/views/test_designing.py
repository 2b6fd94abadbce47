"""What the card editor is told about templates that are not saved yet."""

import json

import pytest
from django.urls import reverse

from cards.jobs import previews
from rules.drafts.lanes import CARDS, CHECKS
from rules.drawing.face_data import read_face
from rules.drawing.templates.dressing import dressed
from rules.drawing.templates.text import read_templates
from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.frontend.views.test_history import page
from tests.rules.drafts.texts import draft, form
from variants.versions import create_variant

LIST = "name,copies,type,cost\nImp,5,Beast,1\nZap,5,Spell,2\n"
MORE = "name,copies,type,cost,speed\nImp,5,Beast,1,7\nZap,5,Spell,2,8\n"
JSON = {"Accept": "application/json"}
TOKEN = '[fronts.Token]\nsize = "round 12"\nboxes = [{ kind = "text", shows = "{name}" }]'


@pytest.fixture
def version(owner):
    return create_variant(owner, "Market", preset(game_named("free-table")))


@pytest.fixture
def fields(designer, version):
    shown = designer.get(page("edit-version", version)).context["form"]
    values = {field.name: field.value() for field in shown if field.value() is not None}
    return {name: value for name, value in values.items() if name != "text-templates"}


@pytest.fixture
def ask(designer, version):
    return lambda fields: designer.post(page("design", version), fields).json()


def saved(client, version, fields):
    assert client.post(page("edit-version", version), fields, headers=JSON).json()["saved"]
    return version.variant.newest().ruleset


def test_a_new_list_is_shown_and_painted_as_a_save_would_store_it(
    ask, designer, fields, owner, version
):
    fields |= {"rows-cards": LIST}
    answer = ask(fields | {"card": "cards/Zap", "image": ["stage", "look night"]})
    assert (answer["typed"], answer["view"]["card"]) == ("", "cards/Zap")
    (_, sent, *_), _ = owner.previews.get().data["faces"]
    ruleset = saved(designer, version, fields)
    assert answer["text"] == ruleset.texts["templates"] != ""
    assert read_face(sent).shapes == dressed(ruleset)["cards/Zap"].face().shapes


def test_an_image_is_painted_once_and_only_for_its_designer(
    ask, designer, fields, owner, stranger, version
):
    token = ask(fields)["deck"]["token"]
    again = {"deck": token, "templates": TOKEN, "image": "stage"}
    address = ask(again)["preview"]
    previews.draw_waiting()
    image = designer.get(address).json()["faces"]["stage"]
    assert designer.get(image)["Content-Type"] == "image/webp"
    assert (ask(again)["images"], ask(again)["preview"]) == ({"stage": image}, None)
    assert ask(again | {"deck": "gone"})["forgotten"]

    designer.force_login(stranger)
    assert designer.post(page("design", version), again).status_code == 404
    assert designer.get(image).status_code == 404
    version.variant.co_designers.add(stranger)
    assert ask(again)["forgotten"]


def test_a_visual_edit_keeps_comments_and_the_order_of_names_and_a_mistake_has_its_place(
    ask, fields
):
    text = '# Mine.\n[fronts.2]\nwhen = "cost = 2"  # Dear.\n[fronts.1]\nlook = "clean"'
    answer = ask(fields | {"templates": text})
    again, data = {"deck": answer["deck"]["token"], "templates": text}, answer["data"]
    data["fronts"][1][1]["boxes"] = [{"kind": "shape", "fill": "red"}]
    typed = ask(again | {"design": json.dumps(data)})["typed"]
    assert typed.startswith('# Mine.\nformat = 1\n\n[fronts.2]\nwhen = "cost = 2"  # Dear.\n')
    assert read_templates(typed).fronts["1"].boxes[0].fill == "red"

    data["fronts"][1][1]["boxes"][0]["fill"] = "rde"
    assert "box 1" in ask(again | {"design": json.dumps(data)})["problems"][0]["message"]
    assert ask(again | {"templates": text.replace("clean", "claen")})["problems"][0]["line"] == 5
    for design in ("", "[]", '{"icons": 1}', '{"icons": [[[], 1]]}', "[" * 100_000):
        assert "could not be read" in ask(again | {"design": design})["problems"][0]["message"]


def test_a_new_column_gets_a_place_in_edited_templates_and_can_be_taken_out_again(
    ask, designer, fields, version
):
    first = ask(fields | {"rows-cards": LIST})
    edited = first["text"].replace("classic", "night")
    later = {"rows-cards": MORE, "templates": edited, "earlier": first["deck"]["token"]}
    card = read_templates(ask(fields | later)["typed"]).fronts["Card"]
    assert (card.look, "speed" in card.numbers) == ("night", True)

    saved(designer, version, fields | {"rows-cards": LIST})
    second, more = version.variant.newest(), fields | {"rows-cards": MORE}
    without = {"design": json.dumps(first["data"])}
    typed = designer.post(page("design", second), more | without).json()["typed"]
    assert (
        "speed" not in saved(designer, second, more | {"text-templates": typed}).texts["templates"]
    )


def test_remarks_name_what_cannot_be_drawn(ask, fields):
    answer = ask(fields | {"templates": TOKEN.replace("name", "nmae"), "remarks": "all"})
    assert '"{nmae}" is no column' in " ".join(answer["remarks"])


def test_a_post_without_the_card_texts_keeps_the_versions(designer, fields, version):
    saved(designer, version, fields | {"text-templates": TOKEN})
    second = version.variant.newest()
    old_tab = {name: value for name, value in fields.items() if not name.startswith("text-")}
    assert (
        saved(designer, second, old_tab | {"set-hand_size": 2, "seen": 2}).texts["templates"]
        == TOKEN
    )


def test_the_history_words_columns_and_files(designer, fields, version):
    columns = 'format = 1\n[columns.cards]\ncost = { heading = "Price", role = "note" }'
    texts = {"text-columns": columns, "text-files": f"orc.png#{'a' * 32}", "text-templates": TOKEN}
    saved(designer, version, fields | texts)
    text = designer.get(page("diff", version.variant.newest()), {"since": version.pk}).text
    for words in ("Price (cards): private note", "orc.png (picture aaaaaa)", "[fronts.Token]"):
        assert words in text


@pytest.mark.slow
def test_a_draft_of_the_workshop_is_designed_with_its_unsaved_rules(designer, owner, request):
    request.addfinalizer(CHECKS.close)
    request.addfinalizer(CARDS.close)
    version = create_variant(owner, "Coins", draft().ruleset())
    typed = {name: text.replace("worth", "gold") for name, text in form().items()}
    url = reverse("design-draft", args=[version.variant_id, 1])
    answer = designer.post(url, typed | {"templates": TOKEN}).json()
    assert "gold" in [column["key"] for column in answer["deck"]["columns"]]
    assert (answer["view"]["template"], answer["view"]["cut"]) == ("Token", "round")

    row = typed | {"sheet": "cards", "place": 0}
    assert designer.post(page("dress-draft", version), row).json()["preview"] is None
    designer.post(page("dress-draft", version), row | {"text-templates": TOKEN})
    assert read_face(owner.previews.get(sheet="cards").data["face"]).cut == "round"


def test_templates_that_take_too_long_are_refused_before_they_are_painted(ask, fields, owner):
    lines = '{ kind = "shape", height = 1, turn = 45 },' * 3
    heavy = f'[fronts.Board]\nsize = "900x900"\nboxes = [{lines}]'
    [problem] = ask(fields | {"templates": heavy, "image": ["stage"]})["problems"]
    assert "over the limit of 90,000,000 pixels" in problem["message"]
    assert not owner.previews.exists()


def test_a_save_does_not_name_the_own_columns_that_the_version_has(designer, fields, version):
    def notices(more):
        answer = designer.post(page("edit-version", version), fields | more, follow=True)
        return " ".join(map(str, answer.context["messages"]))

    fields |= {"text-columns": 'format = 1\n[columns.cards]\ntype = { role = "label" }'}
    assert "of your own" not in notices({"rows-cards": "name,copies,type\nImp,9,Beast"})
    assert "of your own: type, cost" in notices({"rows-cards": LIST})
