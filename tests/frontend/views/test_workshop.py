"""The Workshop's page saves rules with the settings and sheets that they declare."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.drafts.lanes import CHECKS
from rules.games.workshop.game import GAME
from tests.frontend.views.test_history import page
from tests.rules.drafts.texts import CARDS, RULES, after, draft, form, line_of
from tests.tiers import presets_of
from variants.presets import preset_version
from variants.versions import create_variant

# It has another setting, column and sheet, and lacks one of each of the first two.
SECOND = (
    RULES.replace('goal = setting(6, 1, 60, "The coins that win.")', "target = setting(9, 1, 20)")
    .replace(">= goal", ">= target")
    .replace("worth", "gold")
    .replace("class Player:", "class Tile(Card):\n    pass\n\nclass Player:")
)


@pytest.fixture(scope="module", autouse=True)
def _end_children():
    yield
    CHECKS.close()


@pytest.fixture
def version(owner):
    return create_variant(owner, "Coins", draft(goal="8").ruleset())


def post(client, name, version, fields):
    return client.post(page(name, version), fields, headers={"Accept": "application/json"})


def said(client, answer):
    return " ".join(map(str, client.get(answer.json()["saved"]).context["messages"]))


def test_the_page_starts_with_the_version_and_leaves_out_settings_at_their_defaults(
    designer, version
):
    start = designer.get(page("edit-version", version)).context["start"]
    assert [name for name in start["before"] if name.startswith("set-")] == ["set-goal"]
    assert (start["before"]["set-goal"], start["before"]["text-rules"]) == ("8", RULES.strip())
    assert [sheet["name"] for sheet in start["form"]["sheets"]] == ["cards"]
    assert "deck" in [word["name"] for word in start["names"]["top"]]


def test_who_may_open_compare_upload_and_save(client, version, owner, co_designer, stranger):
    def statuses():
        names = ("draft-changes", "read-rules", "edit-version")
        opened = client.get(page("edit-version", version)).status_code
        return {opened, *(post(client, name, version, {}).status_code for name in names)}

    assert statuses() == {302}
    for visitor, expected in ((owner, 200), (co_designer, 200), (stranger, 404)):
        client.force_login(visitor)
        assert statuses() == {expected}
    # A request with no fields empties nothing.
    assert version.variant.newest() == version


def test_a_second_version_has_other_settings_columns_and_sheets(designer, version):
    fields = form(SECOND, CARDS.replace("worth", "gold"), target="11")
    answer = post(designer, "edit-version", version, fields | {"rows-tiles": "name\nMoor"})
    data = version.variant.newest().data
    assert (data["settings"]["target"], "goal" in data["settings"]) == (11, False)
    assert [row["gold"] for row in data["sheets"]["cards"]] == [1, 2, 0]
    assert [row["name"] for row in data["sheets"]["tiles"]] == ["Moor"]
    assert 'no setting goal, so its value "8" is dropped' in said(designer, answer)
    history = designer.get(reverse("history", args=[version.variant_id])).text
    assert '<table class="text-change code">' in history
    assert "<mark>gold</mark>" in history


def test_a_new_game_needs_a_name(designer, version):
    refused = post(designer, "fork-version", version, form()).json()
    assert [each["message"] for each in refused["problems"]] == ["Name: This field is required."]
    saved = post(designer, "fork-version", version, form() | {"name": "Mine"}).json()["saved"]
    assert designer.get(saved).context["version"].variant.name == "Mine"


def test_mistakes_are_not_saved_and_name_their_places(designer, version):
    rules = after("deck.shuffle()", "deck.shufle()")
    fields = form(rules, CARDS.replace("me.next.coins", "me.coin"))
    problems = post(designer, "edit-version", version, fields).json()["problems"]
    places = [(each["line"], each["row"], each["column"]) for each in problems]
    assert places == [(line_of("shufle", rules), 0, ""), (0, 4, "effect")]
    # With no script, the page comes back with all that was sent.
    again = designer.post(page("edit-version", version), fields)
    assert fields.items() <= again.context["start"]["typed"].items()
    assert "deck.shufle()\n" in again.text
    assert version.variant.newest() == version


def test_a_save_is_joined_with_a_teammates(client, version, owner, co_designer):
    def save(author, fields):
        client.force_login(author)
        return post(client, "edit-version", version, fields | {"seen": 1})

    theirs = RULES.replace("    effect:", "    rare: bool = False\n    effect:")
    save(co_designer, form(theirs, CARDS.replace("copies", "copies,rare").replace("12", "12,true")))
    mine = after("players = ", "dealt = setting(3, 1, 4)").replace("hand, 3)", "hand, dealt)")
    answer = save(owner, form(mine, CARDS.replace("Silver,2", "Silver,3"), dealt="2"))
    assert "This version has those changes too." in said(client, answer)
    both = version.variant.newest().ruleset
    assert both.settings.dealt == 2
    assert [(row.worth, row.rare) for row in both.sheets["cards"][:2]] == [(1, True), (3, None)]


def test_changes_are_shown_before_saving_as_text(designer, version):
    rules = after("deck.shuffle()", 'say("<b>Go</b>")')
    fields = form(rules, CARDS.replace("Silver,2", "Silver,3"), goal="9")
    shown = post(designer, "draft-changes", version, fields).json()["html"]
    for words in ("1 line added", "&lt;b&gt;Go", "<td>8</td><td><strong>9<", "Silver"):
        assert words in shown
    broken = post(designer, "draft-changes", version, form(f"{RULES}if")).json()["html"]
    assert ("1 line added" in broken, "Mend the problems" in broken) == (True, True)


def test_an_uploaded_sheet_is_read_for_the_drafts_own_sheets(designer, version):
    file = SimpleUploadedFile("t.csv", b'name;gold;effect\nMoor;2;"if me.coins:\n    pass"\n')
    address = reverse("read-sheet", args=[version.variant_id, 1, "tiles"])
    answer = designer.post(address, {"file": file, "text-rules": SECOND}).json()
    row = dict(zip(*answer["lines"], strict=True))
    assert (row["gold"], row["effect"]) == ("2", "if me.coins:\n    pass")
    assert [change["kind"] for change in answer["changes"]] == ["added"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_uploaded_rules_are_read_as_people_save_them(designer, version, encoding):
    file = SimpleUploadedFile("g.rules", "def café():\r\n\tpass\r\n".encode(encoding))
    answer = post(designer, "read-rules", version, {"file": file}).json()
    assert answer["text"] == "def café():\n    pass"


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"\x89PNG\0\0", "not text"), (b"#" * 10**6, "limit")],
    ids=["picture", "long"],
)
def test_another_file_is_refused(designer, version, content, why):
    answer = post(designer, "read-rules", version, {"file": SimpleUploadedFile("g", content)})
    assert why in answer.json()["problems"][0]["message"]


def test_the_version_page_shows_the_rules_and_the_cards_rules(designer, version):
    text = designer.get(version.get_absolute_url()).text
    assert f'<li id="line-{line_of("deck.shuffle()")}">    deck.shuffle()</li>' in text
    assert '<td>effect</td><td><span class="ace_constant">me</span>.next.coins' in text


@pytest.mark.parametrize("name", presets_of(GAME))
def test_every_starter_has_its_page(designer, name):
    assert 'id="line-1"' in designer.get(preset_version(GAME, name).get_absolute_url()).text
