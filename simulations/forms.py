from typing import Any

from django import forms

from rules.bots import BOT_NAMES
from rules.problems import Refused
from simulations import jobs
from simulations.models import Job
from simulations.plans import DEFAULT_SEED
from variants.models import Designer, Version


class JobForm(forms.Form):
    base = forms.ModelChoiceField(Version.objects.none(), label="Variant", empty_label=None)
    others = forms.ModelMultipleChoiceField(
        Version.objects.none(),
        label="Compare with",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each plays the same seeds as the variant above, and is measured against it.",
    )
    players = forms.IntegerField(required=False, help_text="Empty for the game's usual number.")
    games = forms.IntegerField(initial=100_000, help_text="For each variant.")
    bots = forms.CharField(
        initial=BOT_NAMES[0],
        max_length=200,
        help_text=f"One for all seats, or several between commas. From: {', '.join(BOT_NAMES)}.",
    )
    seed = forms.IntegerField(initial=DEFAULT_SEED, help_text="The same seed, the same report.")

    def __init__(self, owner: Designer, picked: list[int], data: Any = None) -> None:
        versions = Version.objects.visible_to(owner).defer("data").order_by("pk")
        found = versions.in_bulk(picked)
        picked = sorted(found)
        initial = {"base": picked[0], "others": picked[1:]} if picked else {}
        super().__init__(data, initial=initial)
        self.owner = owner
        if found:
            versions = versions.filter(variant__game__in={v.variant.game for v in found.values()})
        for name in ("base", "others"):
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset = versions

    def queue(self) -> Job | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        versions = [data["base"], *(each for each in data["others"] if each != data["base"])]
        bots = [name.strip() for name in data["bots"].split(",")]
        try:
            return jobs.queue(
                self.owner, versions, data["players"], data["games"], bots, data["seed"]
            )
        except Refused as error:
            for problem in error.problems:
                self.add_error(None, str(problem))
            return None
