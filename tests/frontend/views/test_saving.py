"""A save makes one version, only if it changes something, and drops nobody's changes."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.urls import reverse

from rules.loading.registry import game_named
from rules.rulesets import preset
from simulations.jobs import save_trial
from tests.frontend.asking import ask
from tests.frontend.reports.test_reports import done
from tests.frontend.views.test_history import page
from tests.variants.test_versions import HEADER, submit
from variants.accounts import issue_token
from variants.models import Variant
from variants.presets import preset_version
from variants.versions import add_version, create_variant


def told(client, response):
    return " ".join(map(str, client.get(response["Location"]).context["messages"]))


def numbers(version):
    return sorted(version.variant.versions.values_list("number", flat=True))


@pytest.fixture
def feast(owner):
    """Version 1 of a game with layouts, after which the hand size was changed."""
    first = create_variant(owner, "Feast", preset(game_named("feed-the-beast")))
    add_version(first.variant, first.ruleset.changed({"hand_size": 7}), owner, parent=first)
    return first


def test_a_form_sent_twice_makes_one_version_and_warns_both_times(designer, version, co_designer):
    add_version(version.variant, version.ruleset.changed({"turn_limit": 50}), co_designer)
    mine = {"seen": 1, "note": "Why", "set-turn_limit": "60"}
    for _ in range(2):
        said = told(designer, submit(designer, page("edit-version", version), **mine))
        assert "Version 3 is saved" in said
        assert "is your 60, not their 50" in said
    assert numbers(version) == [1, 2, 3]


def test_a_form_sent_twice_makes_one_variant(designer, version):
    def fork(**fields):
        return submit(designer, page("fork-version", version), name="Twin", **fields)["Location"]

    assert fork() == fork() != fork(**{"set-stack_size": "2"})
    assert Variant.objects.filter(name="Twin").count() == 2


@pytest.mark.slow
def test_clicks_at_the_same_moment_make_one_variant_and_one_version(sites):
    site = sites[0]
    first = site.post("/variants", name="Clicked", base="feed-the-beast")
    standard = site.api.get(f"/versions/{first['parent_id']}").json()
    cookies = {"playbench_session": site.session, "playbench_csrf": "a" * 32}
    site.api.patch(f"/variants/{first['variant_id']}", json={"co_designers": ["designer"]})

    def pin(version):
        url = f"{site.url}/variants/{version['variant_id']}/v{version['number']}/layouts/pin/"
        data = {"seed": 8, "csrfmiddlewaretoken": "a" * 32}
        return httpx.post(url, data=data, cookies=cookies, trust_env=False).headers["Location"]

    with ThreadPoolExecutor(4) as pool:
        assert {*pool.map(pin, [first] * 4)} == {f"/variants/{first['variant_id']}/v2/"}
        assert len({*pool.map(pin, [standard] * 4)}) == 1


def test_an_untouched_form_makes_no_version_unless_it_has_a_note(designer, version):
    url = page("edit-version", version)
    assert "Version 1 is like this already" in told(designer, submit(designer, url))
    assert numbers(version) == [1]
    submit(designer, url, note="Ready for Friday")
    assert version.variant.newest().note == "Ready for Friday"


def test_going_back_twice_makes_one_version(designer, feast):
    for _ in range(2):
        designer.post(page("go-back", feast))
    assert numbers(feast) == [1, 2, 3]


@pytest.mark.parametrize("step", ["pin-layout", "freeze"])
def test_a_step_from_an_older_version_keeps_the_newer_changes(designer, feast, step):
    for _ in range(2):
        said = told(designer, designer.post(page(step, feast), {"seed": 42}))
    newest = feast.variant.newest()
    assert (newest.number, newest.parent.number, newest.ruleset.settings.hand_size) == (3, 2, 7)
    assert newest.ruleset.settings.layout_seed == 42 or newest.ruleset.sheets["menus"]
    assert "had saved version 2 since version 1. This version has those changes too." in said


@pytest.mark.parametrize("step", ["pin-layout", "freeze"])
def test_a_step_taken_twice_on_a_preset_makes_one_variant(designer, owner, step):
    standard = preset_version(game_named("feed-the-beast"), "standard")
    for _ in range(2):
        designer.post(page(step, standard), {"seed": 42})
    assert owner.variants.count() == 1


def test_pinning_the_layout_in_use_makes_no_version(designer, feast):
    designer.post(page("pin-layout", feast), {"seed": 1})
    assert numbers(feast) == [1, 2]


def test_a_reports_values_join_the_newer_versions_changes(designer, owner, version):
    job, _ = done(designer, version, "sweep", games=4, vary="stack_size=2,3")
    assert save_trial.save(job, owner, 1).version == version
    add_version(version.variant, version.ruleset.changed({"ties": "nobody"}), owner)
    said = told(designer, designer.post(reverse("save-job", args=[job.pk]), {"trial": 0}))
    assert "The bots played these values without those changes" in said
    third = version.variant.newest()
    assert (third.ruleset.settings.stack_size, third.ruleset.settings.ties) == (2, "nobody")
    add_version(version.variant, third.ruleset.changed({"turn_limit": 9}), owner)
    assert save_trial.save(job, owner, 0).version == third
    assert numbers(version) == [1, 2, 3, 4]


def test_a_row_with_no_copies_comes_back_as_it_was(designer, version):
    rows = f"{HEADER}Orb,1,1,1,1,9\nResting,4,2,7,3,{{}}\n"
    submit(designer, page("edit-version", version), **{"rows-characters": rows.format(0)})
    second = version.variant.newest()
    shown = designer.get(page("edit-version", second)).context["form"]["rows-characters"].value()
    assert shown.endswith("Resting,4,2,7,3,,0\n")
    assert "Resting" in designer.get(f"{second.get_absolute_url()}sheets/characters.csv").text
    submit(designer, page("edit-version", second), **{"rows-characters": rows.format(2)})
    history = designer.get(reverse("history", args=[version.variant_id])).text
    assert "Resting: copies 0 → 2" in history


def test_a_question_asked_twice_makes_one_job(designer, owner, version, feast):
    def asked(about=version, **fields):
        return ask(designer, about, "tune", targets="turns=9", vary="turn_limit=5..9", **fields).url

    assert asked() == asked()
    assert len({asked(), asked(seed=2), asked(trials=3), asked(feast)}) == 4
    quick = page("quick-simulation", feast.variant.newest())
    assert designer.post(quick).url == designer.post(quick).url
    assert owner.jobs.count() == 5


def test_the_api_says_what_saving_a_reports_values_overrode(designer, owner, version):
    job, _ = done(designer, version, "sweep", games=4, vary="stack_size=2,3")
    add_version(version.variant, version.ruleset.changed({"stack_size": 1}), owner)
    headers = {"Authorization": f"Bearer {issue_token('owner')}"}
    url = f"/api/v1/simulations/{job.pk}/save"
    answer = designer.post(url, {"trial": 0}, "application/json", headers=headers).json()
    assert "Where they clash: Stack size is your 2, not their 1." in answer["notices"]


def test_a_diff_words_a_row_with_no_copies_and_no_name(designer, version):
    rows = f"{HEADER}Orb,1,1,1,1,9\n,4,2,7,3,0\n"
    submit(designer, page("edit-version", version), **{"rows-characters": rows})
    shown = designer.get(page("diff", version.variant.newest())).text
    assert "A row with no name: added" in shown
    assert shown.count("Out of play") == 1
