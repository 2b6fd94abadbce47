"""New game offers the starters and a designer's Free Table variants, as drafts in the Workshop."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape

import playbench
from cards.jobs import renderings
from frontend.templatetags.sample_rules import SAMPLE
from frontend.views.new_game import SHOWN
from rules.drafts.lanes import CHECKS
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from tables.models import Table
from tests.frontend.views.test_history import page
from tests.frontend.views.test_workshop import post
from tests.pictures import picture
from tests.rules.games.workshop.free_tables import free_table
from variants.accounts import issue_token
from variants.models import Variant, Version
from variants.presets import preset_version
from variants.versions import add_version, create_variant

NEW_GAME = "/new/"
CARDS = [{"name": "Imp", "copies": 9, "Mana cost": "2"}, {"name": "<b>Elf", "Mana cost": "1"}]


@pytest.fixture(scope="module", autouse=True)
def _end_children():
    yield
    CHECKS.close()


@pytest.fixture
def starters(db):
    return {name: preset_version(GAME, name) for name in GAME.presets}


@pytest.fixture
def version(owner):
    parts = {"rules": "Be kind.", "face_up_piles": "Graveyard", "pawns": "King"}
    return create_variant(owner, "Imps & <elves>", free_table(CARDS, **parts))


def opened(client, version):
    """Returns the fields that the editor starts with, and would save."""
    context = client.get(page("convert-version", version)).context
    return context["start"]["before"] | context["form"].initial


def save(client, version, **changes):
    answer = post(client, "convert-version", version, opened(client, version) | changes).json()
    assert answer["problems"] == []
    return Variant.objects.get(pk=answer["saved"].split("/")[2]).newest()


def test_the_front_pages_lead_to_it_and_a_visitor_comes_back_after_signing_in(
    client, starters, owner
):
    assert f'href="{NEW_GAME}">New game' in client.get("/").text
    for address in (NEW_GAME, "/games/workshop/"):
        assert client.get(address).url == f"{reverse('sign-in')}?next={address}"
    client.force_login(owner)
    for address in ("/", "/games/workshop/"):
        assert f'primary" href="{NEW_GAME}">New game' in client.get(address).text


@pytest.mark.parametrize("address", [NEW_GAME, "/games/workshop/"])
def test_every_starter_is_offered_and_a_games_drafts_together(designer, starters, address):
    shown = designer.get(address)
    for each in starters.values():
        assert f'href="{page("fork-version", each)}"' in shown.text
    offers = {offer.starter.title: offer for offer in shown.context["offers"]}
    assert offers["Feed the Beast"].version == starters["feed-the-beast-3"]
    assert offers["Whist"].summary.startswith("Two pairs")
    lines = len(starters["whist"].ruleset.texts["rules"].splitlines())
    assert f"4 players · {lines} lines of rules" in shown.text


def test_play_seats_the_designer_at_that_starter_with_its_own_number_of_players(designer, starters):
    for name, seats in (("tic-tac-toe", 2), ("whist", 4)):
        designer.post(reverse("play", args=["workshop"]), {"preset": name})
        assert Table.objects.get(version=starters[name]).seats.count() == seats


def test_a_game_begun_from_a_starter_stands_alone_but_a_variant_of_it_does_not(
    designer, owner, starters
):
    def fork(base, size):
        post(designer, "fork-version", base, {"name": size, "set-size": size})
        return owner.variants.get(name=size).newest()

    game = fork(starters["tic-tac-toe"], "4")
    shown = designer.get(game.get_absolute_url()).text
    assert game.parent is None
    assert "Changed from" not in shown
    assert "quick simulation" not in shown
    assert fork(game, "5").parent == game


def test_every_starter_is_described_and_has_the_faces_that_picture_it():
    assert GAME.starters.keys() == GAME.presets.keys()
    for name, starter in GAME.starters.items():
        assert all((starter.kind, starter.teaches)), name
        ruleset = preset(GAME, name)
        assert set(starter.shows) <= {face.key for face in ruleset.game.faces(ruleset)}


def test_a_starters_picture_is_asked_for_until_it_is_painted(designer, starters):
    def awaited():
        return re.search('hx-select-oob="(.*?)"', designer.get(NEW_GAME).text)[1].split(",")

    board, dice = starters["tic-tac-toe"], starters["push-your-luck"]
    for _ in range(2):
        assert f"#art-{board.pk}" in awaited()
        renderings.draw(board.rendering.pk)
        renderings.draw(dice.rendering.pk)
    assert not {f"#art-{board.pk}", f"#art-{dice.pk}"} & {*awaited()}
    art = designer.get(NEW_GAME).context["offers"][0].art
    assert [designer.get(face["preview"]).status_code for face in art] == [200] * 3


def test_the_front_pages_rules_are_a_game():
    report = playbench.simulate("workshop:tic-tac-toe", rules=SAMPLE, games=20, seed=1)
    assert report["cut_off"]["value"] == 0


def test_it_lists_the_newest_versions_of_the_designers_free_table_variants(
    designer, version, owner, stranger, high_card
):
    def made(by, **fields):
        variant = create_variant(by, "Other", version.ruleset).variant
        Variant.objects.filter(pk=variant.pk).update(**fields)
        return variant

    made(owner, archived=True), made(stranger, visibility="listed"), made(stranger)
    (shared := made(stranger)).co_designers.add(owner)
    second = add_version(version.variant, version.ruleset, owner)
    shown = designer.get(NEW_GAME)
    assert list(shown.context["own"]) == [version.variant, shared]
    assert page("convert-version", second) in shown.text
    assert "<elves>" not in shown.text
    for _ in range(SHOWN):
        made(owner)
    assert list(designer.get(NEW_GAME, {"own": 2}).context["own"]) == [version.variant, shared]


def test_only_a_free_table_version_has_the_button(designer, version, starters):
    assert page("convert-version", version) in designer.get(version.get_absolute_url()).text
    assert "/convert/" not in designer.get(starters["whist"].get_absolute_url()).text
    assert designer.get(page("convert-version", starters["whist"])).status_code == 404


def test_whoever_may_see_a_variant_may_convert_it(client, version, co_designer, stranger):
    def statuses():
        sent = (post(client, name, version, {}) for name in ("convert-version", "draft-changes"))
        return {each.status_code for each in (client.get(page("convert-version", version)), *sent)}

    assert statuses() == {302}
    for visitor, expected in ((co_designer, 200), (stranger, 404)):
        client.force_login(visitor)
        assert statuses() == {expected}
    Variant.objects.update(visibility="listed")
    saved = save(client, version)
    assert (saved.variant.owner, saved.variant.visibility) == (stranger, "private")
    assert saved.data["settings"]["designer"] == "owner"


def test_opening_stores_nothing_and_says_what_was_lost(designer, version, owner):
    shown = designer.get(page("convert-version", version))
    assert "<li>" + escape('"King" is a counter now') in shown.text
    assert "<elves>" not in shown.text
    assert opened(designer, version) == opened(designer, version)
    assert owner.variants.count() == 1


def test_saving_makes_a_variant_with_the_cards_art_zones_and_rulebook(designer, owner, version):
    upload = {"file": SimpleUploadedFile("imp.png", picture())}
    headers = {"Authorization": f"Bearer {issue_token('owner')}"}
    art = designer.post("/api/v1/art", upload, headers=headers).json()["art"]
    rows = free_table([CARDS[0] | {"art": art}, CARDS[1]]).sheets["cards"]
    second = add_version(version.variant, version.ruleset.changed(sheets={"cards": rows}), owner)
    saved = save(designer, second)
    assert (saved.variant.name, saved.variant.game) == (version.variant.name, "workshop")
    assert (saved.number, saved.parent, version.variant.newest()) == (1, None, second)
    cards = [
        (row.name, row.copies, row.mana_cost, row.art) for row in saved.ruleset.sheets["cards"]
    ]
    assert cards == [("Imp", 9, 2, art), ("<b>Elf", 1, 1, "")]
    assert "graveyard = pile(" in saved.ruleset.texts["rules"]
    assert saved.ruleset.texts["rulebook"].startswith("Be kind.")
    for name in ("version", "diff", "simulate", "edit-version"):
        assert designer.get(page(name, saved)).status_code == 200


def test_a_second_click_saves_nothing_more_and_a_second_try_makes_another_variant(
    designer, version
):
    first = save(designer, version)
    assert save(designer, version) == first
    other = save(designer, version, **{"set-laps": "3"})
    assert (other.variant != first.variant, other.data["settings"]["laps"]) == (True, 3)


def test_an_older_version_is_converted_as_it_was_and_points_to_the_newest(designer, version, owner):
    second = add_version(version.variant, free_table([{"name": "Orc"}]), owner)
    assert page("convert-version", second) in designer.get(page("convert-version", version)).text
    assert save(designer, version).ruleset.sheets["cards"][0].name == "Imp"


def test_a_draft_is_compared_with_the_conversion_and_a_mistake_is_not_saved(designer, version):
    fields = opened(designer, version)
    assert "Nothing differs" in post(designer, "draft-changes", version, fields).json()["html"]
    fields["text-rules"] += "\noops("
    assert "oops" in post(designer, "draft-changes", version, fields).json()["html"]
    assert post(designer, "convert-version", version, fields).json()["problems"]
    # Without scripts, the form comes back as it was typed.
    assert "oops(" in designer.post(page("convert-version", version), fields).text
    assert not Version.objects.filter(variant__game="workshop").exclude(author=None)


def test_a_version_that_cannot_be_read_says_why(designer, version):
    Version.objects.filter(pk=version.pk).update(data=version.data | {"settings": {"dice": "d0"}})
    shown = designer.get(page("convert-version", version), follow=True)
    assert "The Workshop cannot open this version." in shown.text


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "width"), [(1000, 40), (90, 500)])
def test_the_largest_decks_are_opened_and_saved(designer, owner, rows, width):
    own = {f"column {number}": "w" * width for number in range(20)}
    cards = [{"name": f"Card {number}", "text": "t" * 100, **own} for number in range(rows)]
    saved = save(designer, create_variant(owner, "n" * 80, free_table(cards)))
    assert [row.column_19 for row in saved.ruleset.sheets["cards"]] == ["w" * width] * rows


@pytest.mark.slow
def test_a_deck_from_the_api_that_is_too_large_for_an_editor_says_so(designer, owner):
    own = {f"column {number}": "w" * 500 for number in range(20)}
    cards = [{"name": f"Card {number}", **own} for number in range(110)]
    version = create_variant(owner, "Wide", free_table(cards))
    [problem] = post(designer, "convert-version", version, {"name": "Wide"}).json()["problems"]
    assert (problem["sheet"], "1,000,000" in problem["message"]) == ("cards", True)
