"""Two versions of a written game that differ in everything, on every page that reads versions."""

import io
import json
import zipfile

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from cards.models import Export
from config.backups import archives
from frontend.reports.charts import figure_charts
from rules.drafts.lanes import CHECKS
from rules.versions.merging import merged
from simulations.jobs import queue
from simulations.models import Job
from tables.actions import rematches, seating
from tables.models import Table
from tests.frontend.views.test_printing import body, made
from tests.rules.games.workshop.written import SHOP, written
from tests.simulations.jobs.worker import finish
from tests.tables.played import guest_at, play
from tests.tiers import slow_unless
from variants.models import Version
from variants.versions import add_version, create_variant, save_changes

OLD = '"""Get rich."""\n' + SHOP.replace(
    "    effect: Effect", "    lucky: bool\n    effect: Effect"
)
NEW = """\"\"\"Get rich by stealth.\"\"\"
players = seats(3, 4)
target = setting(5, 1, 30, "Coins that win.")
rate = setting(0.5, 0.5, 2.0)
mode = setting("calm", ["calm", "wild"])
class Card:
    price: int = 1
    effect: Effect
class Gem(Card):
    shape = "hex"
class Player:
    hand = hand(cards)
    coins = shown(0)
vault = pile(gems)
plays = metric("Plays")
def play():
    for player in turns():
        card = choose(player, player.hand, "Play {}")
        card.effect(player)
        plays += 1
        player.coins += card.price + round(rate) + (1 if mode == "wild" else 0)
        if player.coins >= target:
            finish(player)
def score(player):
    return -player.coins
"""
OLD_CARDS = "name,cost,lucky,effect\nPenny,1,true,\nPurse,2,true,me.coins += 1\n"
NEW_CARDS = "name,price,effect\nPenny,1,\nPurse,2,me.coins += 2\nLoot,3,\n"


@pytest.fixture(scope="module", autouse=True)
def _end_children():
    yield
    CHECKS.close()


@pytest.fixture
def old(owner):
    return create_variant(owner, "Shop", written(OLD, {"goal": 7}, cards=OLD_CARDS))


@pytest.fixture
def new(owner, old):
    ruleset = written(NEW, cards=NEW_CARDS, gems="name\nRuby")
    return add_version(old.variant, ruleset, owner, parent=old)


def address(page, version):
    return reverse(page, args=[version.variant_id, version.number])


def content(response):
    return body(response) if getattr(response, "is_async", False) else response.getvalue()


def test_the_history_tells_what_the_rules_add_and_drop(designer, old, new):
    history = designer.get(reverse("history", args=[old.variant_id])).context["entries"][0]
    assert str(history["changes"][0]) == "Goal 7 → undeclared"
    diff = designer.get(address("diff", new)).text
    for words in ("The sheet gems is new", "The column lucky of cards is gone", "undeclared"):
        assert words in diff
    designer.post(address("go-back", old))
    assert old.variant.newest().data == old.data


def test_a_fork_a_file_and_a_backup_keep_the_whole_version(
    transactional_db, designer, new, tmp_path, settings
):
    settings.MEDIA_ROOT = tmp_path / "media"
    designer.post(address("fork-version", new), {"name": "Fork"})
    file = designer.get(address("variant-file", new))
    upload = SimpleUploadedFile("shop.toml", content(file))
    designer.post(reverse("import-variant"), {"file": upload})
    archives.backup(tmp_path / "site.zip")
    Version.objects.exclude(variant=new.variant_id).delete()
    archives.restore(tmp_path / "site.zip")
    copies = Version.objects.filter(variant__owner=new.author).exclude(variant=new.variant_id)
    assert [each.ruleset.to_data() for each in copies] == [new.data] * 2


def test_a_save_is_joined_with_one_that_drops_a_setting_and_a_column(owner, old):
    rules = OLD.replace("    lucky: bool\n", "").replace(">= goal", ">= 9")
    rules = rules.replace('goal = setting(6, 1, 30, "Coins that win.")\n', "")
    save_changes(old, old.ruleset.changed(texts={"rules": rules}), owner, "", 1)
    cards = OLD_CARDS + "Clover,2,true,\n"
    saved = save_changes(old, written(OLD, {"goal": 8}, cards=cards), owner, "", 1)
    ruleset = saved.version.ruleset
    assert ruleset.texts["rules"] == rules.rstrip()
    assert [row.name for row in ruleset.sheets["cards"]] == ["Penny", "Purse", "Clover"]
    for lost in ("The setting goal is gone", "The column lucky is gone"):
        assert lost in saved.notices[1]


def test_a_dropped_column_clashes_with_no_other_change(old):
    theirs = old.ruleset.changed(texts={"rules": OLD.replace("    lucky: bool\n", "")})
    mine = written(OLD, {"goal": 7}, cards=OLD_CARDS.replace("Purse,2", "Purse,1"))
    for two in ((theirs, mine), (mine, theirs)):
        data, clashes = merged(old.data, *(each.to_data() for each in two))
        purse = data["sheets"]["cards"][1]
        assert (clashes, purse["cost"], "lucky" in purse) == ([], 1, False)


def test_a_renamed_column_keeps_what_the_other_typed_in_it(old):
    def naming(name, cards=OLD_CARDS):
        rules = OLD.replace("cost", name)
        return written(rules, {"goal": 7}, cards=cards.replace("cost", name)).to_data()

    typed = OLD_CARDS.replace("Purse,2", "Purse,1") + "Clover,4,true,\n"
    for two in ((naming("fee"), naming("cost", typed)), (naming("cost", typed), naming("fee"))):
        assert merged(old.data, *two) == (naming("fee", typed), [])
    data, _ = merged(old.data, naming("fee"), naming("toll", OLD_CARDS + "Clover,4,true,\n"))
    assert data == naming("toll", OLD_CARDS + "Clover,4,true,\n")


STUDIES = {
    "simulation": {},
    "players": {},
    "ladder": {"rungs": ["random", "greedy"]},
    "sweep": {"vary": ["target=3..4", "mode"]},
    "variations": {"vary": ["rate=0.5..2", "cards.price=1..3"], "sets": 2},
    "tune": {"vary": ["target=1..30"], "trials": 4},
}


@pytest.mark.parametrize(
    "study", [pytest.param(s, marks=slow_unless(s == "sweep")) for s in STUDIES]
)
def test_every_study_is_asked_alike_on_the_site_in_the_admin_and_by_the_api(designer, new, study):
    asked = STUDIES[study] | {"games": 10, "seed": 3}
    if study not in ("players", "ladder"):
        asked["targets"] = ["plays=12"]
    typed = {
        name: (", " if name == "rungs" else "\n").join(value) if isinstance(value, list) else value
        for name, value in asked.items()
    }
    typed |= {"base": new.pk, "bots": "random"}
    admin = f"{reverse('admin:simulations_job_add')}?versions={new.pk}&"
    jobs = []
    for url in (f"{address('simulate', new)}?", admin):
        assert designer.post(f"{url}study={study}", typed).status_code == 302
        jobs.append(finish(Job.objects.latest("pk")))
    sent = asked | {"variants": [str(new.pk)], "study": study}
    answer = designer.post("/api/v1/simulations", sent, "application/json").json()
    job = finish(Job.objects.get(pk=answer["id"]))
    assert (job.status, Job.objects.count()) == ("done", 3)
    plays = [each.reports[-1]["metrics"]["plays"] for each in (job, *jobs)]
    assert plays == plays[:1] * 3
    page = designer.get(job.get_absolute_url())
    assert "Plays" in page.text
    for name in page.context["files"]:
        assert content(designer.get(reverse("job-file", args=[job.pk, name])))
    if job.result.get("best"):
        designer.post(reverse("save-job", args=[job.pk]), {"trial": 1})
        values = job.result["trials"][1]["values"]
        saved = new.variant.newest().data["settings"]
        assert all(saved[name] == value for name, value in values.items() if "." not in name)


def test_a_comparison_sets_the_outcome_beside_the_lines(designer, owner, old, new):
    other = create_variant(owner, "Another game", old.ruleset)
    again = add_version(old.variant, old.ruleset, owner, parent=new)
    form = designer.get(address("simulate", again)).context["form"]
    offered = list(form.fields["others"].queryset)
    assert (offered[:3], offered[-1]) == ([old, new, again], other)

    designer.post(address("quick-simulation", new))
    job = finish(Job.objects.get())
    page = designer.get(job.get_absolute_url())
    rows = {label: cells for label, *cells in page.context["outcomes"][0]["rows"]}
    assert (rows["Plays"][0], rows["Score"][1]["verdict"]) == ({"missing": "not measured"}, "lower")
    assert "What it did to 1,000 games" in page.text
    changes = content(designer.get(reverse("job-file", args=[job.pk, "changes.csv"]))).decode()
    assert 'Shop v2,text,rules,2,,,added,,"players = seats(3, 4)"' in changes


def test_a_score_below_0_has_a_bar(owner, new):
    (report,) = finish(queue.submit(owner, [new], 3, 20, ["random"], 1)).reports
    ((bar,),) = (chart["bars"] for chart in figure_charts([report], ["score"]))
    assert (bar["start"], float(bar["width"][:-1]) > 50) == (bar["value"], True)


def test_players_know_the_game_by_its_own_name_and_read_no_code(owner, old, new):
    page = Client().get(seating.open_table(owner, new, ["human"] * 3).get_absolute_url())
    assert ("Workshop" in page.text, "<h1>Shop " in page.text) == (False, True)
    assert page.context["summary"] == "Get rich by stealth."
    assert page.context["changes"] == [
        "The rules have changed.",
        "Penny: price none → 1",
        "Purse: price none → 2",
        "Loot: added",
    ]
    fork = create_variant(owner, "Heist", new.ruleset, parent=old)
    table = seating.open_table(owner, fork, ["human"] * 3)
    assert Client().get(table.get_absolute_url()).context["changes"] == []


def test_players_read_no_changed_note_and_no_template(owner):
    rules = SHOP.replace("    effect:", "    memo: str\n    effect:")
    texts = {"columns": 'format = 1\n[columns.cards]\nmemo = { role = "note" }'}
    before = written(rules, cards="name,cost,memo\nPenny,1,Weak\nPurse,2,").changed(texts=texts)
    after = written(rules, cards="name,cost,memo\nPenny,1,Dull\nPurse,1,Odd").changed(
        {"card_size": "mini"}, texts=texts | {"templates": '[fronts.A]\nlook = "night"'}
    )
    first = create_variant(owner, "Shop", before)
    second = save_changes(first, after, owner, "", 1).version
    page = Client().get(seating.open_table(owner, second, ["human"] * 2).get_absolute_url())
    assert page.context["changes"] == [
        "The cards have a new look.",
        "Card size none → mini",
        "Purse: cost 2 → 1",
    ]


def test_a_blind_test_of_two_rule_texts_and_its_statistics_and_replays(designer, owner, old, new):
    form = {"players": 2, "bots": 1, "pace": 0, "other": new.pk}
    refused = designer.post(address("open-table", old), form).text
    assert "Shop v2: This game is for 3 to 4 players, not 2." in refused
    link = designer.post(address("open-table", old), form | {"players": 3, "bots": 2})["Location"]
    invitation = Client().get(link).text
    assert ("Playtest: Shop" in invitation, "Get rich" in invitation) == (True, False)
    for name in ("Ann", "Ben"):
        guest = Client()
        place = guest.post(link, {"name": name})["Location"]
        table = play(Table.objects.latest("pk"))
        assert "Version " not in guest.get(place).text
        guest.post(reverse("table-feedback", args=[table.code]), {"fun": 4})
        replay = guest.get(reverse("replay-data", args=[table.code])).json()
        log = json.loads(content(guest.get(reverse("table-log", args=[table.code]))))
        assert (replay["last"], log["result"]) == (len(log["entries"]), table.result)
        assert ("plays" in log["metrics"]) == (table.version == new)
    assert [side["to_the_end"] for side in designer.get(link).context["sides"]] == [1, 1]

    finish(queue.submit(owner, [old, new], 3, 20, ["random"], 1))
    for version in (old, new):
        rows = designer.get(address("playtests", version)).context["rows"]
        both = {row["label"] for row in rows if row["people"] and row["bots"]}
        assert ("Turns" in both, "Plays" in both) == (True, version == new)


def test_a_blind_test_of_two_games_names_neither(owner, old):
    other = create_variant(owner, "Harsher", old.ruleset)
    test = rematches.open_blind_test(owner, old, other, ["human"] * 2)
    table, _ = rematches.join_blind_test(test, "Ann", "key")
    guest = guest_at(table)
    for url in (
        test.get_absolute_url(),
        table.get_absolute_url(),
        reverse("replay", args=[table.code]),
    ):
        page = (Client() if url == test.get_absolute_url() else guest).get(url).text
        assert [name for name in ("Shop", "Harsher", "A new game") if name in page] == [
            "A new game"
        ]


@pytest.mark.slow
def test_the_changes_between_them_are_printed_in_every_format(designer, old, new):
    def printed(**fields):
        designer.post(address("print", new), {"paper": "a4", "rulebook": "on"} | fields)
        export = made(Export.objects.latest("pk"))
        return export, content(designer.get(reverse("export-file", args=[export.pk])))

    export, pdf = printed(format="pdf", since=old.pk)
    assert pypdfium2.PdfDocument(pdf).get_metadata_dict()["Title"] == "Shop v2"
    assert [name for name in ("Penny", "Purse") if name in str(export.take_out)] == [
        "Penny",
        "Purse",
    ]
    names = zipfile.ZipFile(io.BytesIO(printed(format="png")[1])).namelist()
    assert all(any(card in name for name in names) for card in ("loot", "ruby"))
    saved = zipfile.ZipFile(io.BytesIO(printed(format="tts")[1])).read("saved-object.json")
    assert (saved.count(b'"Loot"'), saved.count(b'"Ruby"')) == (4, 1)
