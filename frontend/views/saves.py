"""Saves what a form holds, and shows its designer the messages about the new version."""

from django.contrib import messages
from django.http import HttpRequest

from rules.rulesets import Ruleset
from variants.accounts import signed_in
from variants.forms import SavingForm
from variants.models import Version
from variants.versions import Saved, fork_once, save_once


def save_form(
    request: HttpRequest, base: Version, form: SavingForm, ruleset: Ruleset, as_new: bool
) -> Saved:
    designer, typed = signed_in(request), form.cleaned_data
    if as_new:
        return fork_once(base, ruleset, designer, typed["note"], typed["name"])
    seen = typed["seen"] or base.number
    return save_once(base, ruleset, designer, typed["note"], seen, for_note=True)


def announce(request: HttpRequest, saved: Saved) -> None:
    number = saved.version.number
    if saved.is_new:
        messages.success(request, f"Version {number} is saved.")
    else:
        messages.info(request, f"Version {number} is like this already, so no version was added.")
    for notice in saved.notices:
        messages.warning(request, notice)
