from typing import Any

from django import forms

from rules.bots import BOT_NAMES
from rules.rulesets import Ruleset
from tables.models import RATINGS, Feedback
from tables.seating import HUMAN

PACES = [(3.5, "Easy to follow"), (1.5, "Brisk"), (0, "No pause")]


class TableForm(forms.Form):
    players = forms.TypedChoiceField(coerce=int, label="Seats")
    bots = forms.TypedChoiceField(coerce=int, label="Bots among them", initial=0)
    pace = forms.TypedChoiceField(coerce=float, choices=PACES, label="The bots' pace")
    sit = forms.BooleanField(required=False, initial=True, label="I play too")

    def __init__(self, ruleset: Ruleset, data: Any = None) -> None:
        super().__init__(data, label_suffix="", initial={"players": ruleset.usual_players()})
        counts = ruleset.player_counts()
        for name, numbers in (("players", counts), ("bots", range(max(counts) + 1))):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(number, str(number)) for number in numbers]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["bots"] + data["sit"] > data["players"]:
            you = " and you" if data["sit"] else ""
            self.add_error("bots", f"{data['bots']} bots{you} do not fit {data['players']} seats.")

    def seats(self) -> list[str]:
        players, bots = self.cleaned_data["players"], self.cleaned_data["bots"]
        return [HUMAN] * int(players - bots) + [BOT_NAMES[0]] * int(bots)


def _one_of(
    label: str, choices: Any, coerce: Any, empty: Any = None, hint: str = ""
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        help_text=hint,
        choices=choices,
        coerce=coerce,
        empty_value=empty,
        required=False,
        widget=forms.RadioSelect,
    )


class FeedbackForm(forms.ModelForm[Feedback]):
    fun = _one_of("How much fun was it?", RATINGS, int, hint="1 is none, 5 is a lot")
    clarity = _one_of("How clear were the rules?", RATINGS, int, hint="1 is not at all, 5 is very")
    choices = _one_of("Did your choices matter?", RATINGS, int, hint="1 is never, 5 is always")
    length = _one_of("The game was", Feedback.Length.choices, str, empty="")
    play_again = _one_of(
        "Would you play again?", [(True, "Yes"), (False, "No")], lambda text: text == "True"
    )

    class Meta:
        model = Feedback
        fields = ["fun", "clarity", "choices", "length", "play_again", "best_moment", "one_change"]
        labels = {"best_moment": "The best moment", "one_change": "One thing to change"}
        widgets = {name: forms.Textarea({"rows": 2}) for name in labels}

    def clean(self) -> None:
        super().clean()
        if not self.errors and all(value in (None, "") for value in self.cleaned_data.values()):
            raise forms.ValidationError("Answer at least one question.")
