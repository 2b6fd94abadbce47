"""The table that the editor shows of a form that is not saved yet."""

import pytest
from django.urls import reverse

from cards.jobs import previews
from rules.loading.registry import game_named
from rules.rulesets import preset
from variants.versions import create_variant


@pytest.fixture
def race(owner):
    return create_variant(owner, "Race", preset(game_named("free-table"), "race"))


@pytest.fixture
def deal(designer, race):
    form = designer.get(reverse("edit-version", args=[race.variant_id, 1])).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    url = reverse("draft-table", args=[race.variant_id, 1])
    return lambda **changes: designer.post(url, shown | changes).json()


def test_the_draft_is_dealt_and_nothing_is_saved(deal, race):
    dealt = deal(players=3, **{"set-rows": "Camp", "set-layout": "Camp, Luck\r\nLcuk"})
    parts = {part["name"]: part for part in dealt["parts"] if part["owner"] is None}
    assert [(parts[name]["line"], parts[name]["place"]) for name in ("Camp", "Luck")] == [
        (1, 1),
        (1, 2),
    ]
    assert (dealt["counts"], len(parts["Mountain"]["cards"])) == ([2, 3, 4, 5, 6], 3)
    assert 'Did you mean "Luck"?' in dealt["remarks"][0]
    assert deal(players=8)["players"] == 2
    assert deal(**{"set-bags": "Lucky"})["problems"][0]["setting"] == "bags"
    assert race.variant.newest() == race


def test_a_worker_paints_the_unsaved_table_for_its_designer_alone(
    deal, designer, owner, race, stranger
):
    def painted(cards):
        boards = "name,grid,width,height\nYard,hex,2,2\n"
        address = deal(**{"rows-boards": boards, "rows-cards": cards})["preview"]
        assert designer.get(address).json()["pending"]
        previews.queue(owner, race.data, "cards", 0)
        previews.draw(owner.previews.get(sheet="").pk)
        return designer.get(address).json()["faces"]

    first, second = painted("name,copies\nImp,9\n"), painted("name,copies,text\nImp,9,Bites.\n")
    assert first.keys() == {"boards/Yard", "cards/Imp", "back"}
    assert [key for key in first if first[key] != second[key]] == ["cards/Imp"]
    assert designer.get(first["cards/Imp"])["Content-Type"] == "image/webp"
    assert owner.previews.count() == 2
    designer.force_login(stranger)
    assert designer.get(second["boards/Yard"]).status_code == 404


def test_only_those_who_see_a_variant_with_a_layout_get_its_table(client, stranger, race, version):
    url = reverse("draft-table", args=[race.variant_id, 1])
    assert client.post(url).status_code == 302
    client.force_login(stranger)
    assert client.post(url).status_code == 404
    client.force_login(version.variant.owner)
    assert client.post(reverse("draft-table", args=[version.variant_id, 1])).status_code == 404
