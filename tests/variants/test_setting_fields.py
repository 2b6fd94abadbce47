"""The form speaks the designer's language, and sends back every value as it was."""

import re
from dataclasses import replace
from typing import Literal

import pytest
from django.http import QueryDict
from django.urls import reverse
from django.utils.html import strip_tags

from rules.loading.registry import game_named, games
from rules.rulesets import preset
from rules.versions.setting_labels import with_labels
from tests.frontend.views.test_history import page
from variants.forms import VersionForm
from variants.presets import preset_version
from variants.versions import add_version, create_variant


# The Workshop's form is built in the browser, from what its rules declare.
@pytest.mark.parametrize("slug", [slug for slug in games() if slug != "workshop"])
def test_no_setting_or_choice_is_shown_by_its_name_in_the_code(designer, slug):
    shown = designer.get(page("fork-version", preset_version(game_named(slug), "standard"))).text
    settings = re.search(r'<section id="settings".*?</section>', shown, re.DOTALL)[0]
    assert re.findall(r"\w+_\w+", strip_tags(settings)) == []


def test_the_history_and_messages_use_the_words_of_the_form(designer, owner):
    first = create_variant(owner, "Feast", preset(game_named("feed-the-beast")))
    changed = first.ruleset.changed({"right_food": "reward", "victims": True})
    add_version(first.variant, changed, owner, parent=first)
    history = designer.get(reverse("history", args=[first.variant_id])).text
    assert "Right food The reward or an upgrade → Only the reward" in history
    assert "Victims Off → On" in history
    said = with_labels(changed.game.settings, '"hand_size" is odd. Lower hand_size or no_such.')
    assert said == '"hand_size" is odd. Lower "Hand size" or no_such.'


def test_values_that_a_field_has_no_usual_shape_for_come_back_the_same():
    duel = preset(game_named("shape-duel"))

    class Odd(duel.game.settings):
        most: int | None = None
        least: int | None = 3
        title: str | None = None
        motto: str | None = ""
        order: tuple[Literal["a", "b"], ...] = ("b", "a", "b")
        lamps: tuple[bool, ...] = (True, False)

    game = type("OddDuel", (type(duel.game),), {"settings": Odd})()
    base = replace(duel, game=game, settings=Odd())
    sent = QueryDict(mutable=True)
    sent.update({field.name: field.value() or "" for field in VersionForm(base, named=False)})
    sent["set-least"] = ""
    form = VersionForm(base, sent, named=False)
    assert form.is_valid(), form.errors
    assert form.ruleset.settings == Odd(least=None)
    assert 'value="b a b"' in str(form["set-order"])
