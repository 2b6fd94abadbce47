"""The form that opens a table, and the closing form that players fill in after a game."""

from typing import Any

from django import forms

from rules.bots.table import LEVELS, USUAL_BOT
from rules.fields import plain_text
from rules.problems import Refused
from tables.actions.host import MAX_GOAL, MAX_QUESTION, MAX_QUESTIONS, voice_link
from tables.models import RATINGS, Feedback, Table
from tables.models.people import HUMAN
from variants.models import Designer, Version

PACES = [(3.5, "Easy to follow"), (1.5, "Brisk"), (0, "No pause")]
TIMERS = [
    (0, "None"),
    (30, "30 seconds"),
    (60, "1 minute"),
    (180, "3 minutes"),
    (600, "10 minutes"),
    (86_400, "1 day"),
]
VERSIONS_OFFERED = 100
BOT_FIELDS = ("bots", "level", "pace", "turn_seconds")
_BLANK = (None, "")


def _plain(text: str) -> None:
    """Validates a text area: line breaks and tabs are the only control characters allowed."""
    try:
        plain_text(text.replace("\r", "").replace("\t", ""))
    except ValueError as error:
        raise forms.ValidationError(f"This {error}.") from None


def _words(label: str, limit: int, hint: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=hint,
        max_length=limit,
        required=False,
        validators=[_plain],
        widget=forms.Textarea({"rows": 2}),
    )


class TableForm(forms.Form):
    players = forms.TypedChoiceField(coerce=int, label="Seats")
    bots = forms.TypedChoiceField(coerce=int, label="Bots among them", initial=0)
    level = forms.ChoiceField(
        choices=list(LEVELS.items()), label="The bots' level", initial=USUAL_BOT, required=False
    )
    sit = forms.BooleanField(required=False, initial=True, label="I play too")

    goal = _words("What do you want to learn?", MAX_GOAL, "Players read this before they start.")
    questions = _words(
        "Your own questions",
        MAX_QUESTIONS * (MAX_QUESTION + 2),
        f"One a line, up to {MAX_QUESTIONS}. They are added to the closing form.",
    )
    voice_url = forms.CharField(label="Link to a voice call", max_length=500, required=False)
    turn_seconds = forms.TypedChoiceField(
        coerce=int,
        choices=TIMERS,
        label="Turn timer",
        help_text="When it runs out, a bot makes the move.",
        required=False,
    )
    pace = forms.TypedChoiceField(coerce=float, choices=PACES, label="The bots' pace")
    solo = forms.BooleanField(required=False, label="I play every seat that no bot has")
    other = forms.ModelChoiceField(
        Version.objects.none(),
        label="Test it blind against",
        help_text="You get one link. It deals each table one of the two, without saying which.",
        required=False,
        empty_label="No other version",
    )

    def __init__(self, version: Version, host: Designer, data: Any = None) -> None:
        initial: dict[str, Any] = {"players": version.ruleset.usual_players()}
        earlier = Table.objects.filter(host=host, version__variant=version.variant_id)
        if last := earlier.exclude(goal="", questions=[]).order_by("pk").last():
            initial |= {"goal": last.goal, "questions": "\n".join(last.questions)}
        super().__init__(data, label_suffix="", initial=initial)
        counts = version.ruleset.player_counts()
        for name, numbers in (("players", counts), ("bots", range(max(counts) + 1))):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(number, str(number)) for number in numbers]
        alike = Version.objects.visible_to(host).filter(variant__game=version.variant.game)
        newest = alike.exclude(pk=version.pk).order_by("-pk").values("pk")[:VERSIONS_OFFERED]
        other = self.fields["other"]
        assert isinstance(other, forms.ModelChoiceField)
        other.queryset = alike.filter(pk__in=newest).defer("data").order_by("-pk")
        self.alone = counts == [1]
        if self.alone:
            self.fields["players"].widget = self.fields["solo"].widget = forms.HiddenInput()
            self.fields["bots"].label = "Played by"
            self.fields["bots"].widget.choices = [(0, "A person"), (1, "A bot")]
            self.fields["sit"].label = "I play it myself"
        for name in () if version.ruleset.game.has_bots else BOT_FIELDS:
            field = self.fields[name]
            field.disabled, field.required, field.widget = True, False, forms.HiddenInput()

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in list(self)[:4] if not field.is_hidden]

    def more_fields(self) -> list[forms.BoundField]:
        return [field for field in list(self)[4:] if not field.is_hidden]

    def clean_voice_url(self) -> str:
        try:
            return voice_link(self.cleaned_data["voice_url"])
        except Refused as error:
            raise forms.ValidationError(str(error)) from None

    def clean_questions(self) -> list[str]:
        lines = [" ".join(line.split()) for line in self.cleaned_data["questions"].splitlines()]
        questions = [line for line in lines if line]
        if len(questions) > MAX_QUESTIONS or any(len(each) > MAX_QUESTION for each in questions):
            raise forms.ValidationError(
                f"Ask at most {MAX_QUESTIONS} questions, of {MAX_QUESTION} characters each."
            )
        return questions

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        sits = (data["sit"] or data["solo"]) and not data["other"]
        if data["bots"] + sits > data["players"]:
            if self.alone:
                raise forms.ValidationError({"bots": "Either you play it or a bot does."})
            you = " and you" if sits else ""
            self.add_error("bots", f"{data['bots']} bots{you} do not fit {data['players']} seats.")

    def seats(self) -> list[str]:
        players, bots = self.cleaned_data["players"], self.cleaned_data["bots"]
        return [HUMAN] * int(players - bots) + [self.cleaned_data["level"] or USUAL_BOT] * int(bots)

    def arrangement(self) -> dict[str, Any]:
        """Returns the values for the fields of the Arrangement model."""
        data = self.cleaned_data
        texts = {name: data[name] for name in ("goal", "questions", "voice_url")}
        return texts | {name: data[name] or 0 for name in ("pace", "turn_seconds")}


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


def _yes_or_no(label: str) -> forms.Field:
    return _one_of(label, [(True, "Yes"), (False, "No")], lambda text: text == "True")


class FeedbackForm(forms.Form):
    fun = _one_of("How much fun was it?", RATINGS, int, hint="1 is none, 5 is a lot")
    clarity = _one_of("How clear were the rules?", RATINGS, int, hint="1 is not at all, 5 is very")
    choices = _one_of("Did your choices matter?", RATINGS, int, hint="1 is never, 5 is always")
    length = _one_of("The game was", Feedback.Length.choices, str, empty="")
    play_again = _yes_or_no("Would you play again?")
    first_time = _yes_or_no("Was this your first time with this game?")
    best_moment = _words("The best moment", 2000)
    one_change = _words("One thing to change", 2000)

    def __init__(self, table: Table, data: Any = None, given: Feedback | None = None) -> None:
        initial = {name: getattr(given, name) for name in self.base_fields} if given else {}
        super().__init__(data, label_suffix="", initial=initial)
        self.questions = {f"answer-{index}": each for index, each in enumerate(table.questions)}
        for name, question in self.questions.items():
            self.fields[name] = _words(question, 2000)
            self.initial[name] = dict(given.answers).get(question, "") if given else ""
        # A blank removes an earlier answer only if the form showed that answer. A form that was
        # opened before, in another tab, did not.
        self.edits = given is not None and (data is None or "edits" in data)

    def is_filled(self) -> bool:
        return any(self.data.get(name, "").strip() for name in self.fields)

    def clean(self) -> None:
        if not self.is_filled():
            raise forms.ValidationError("Answer at least one question.")

    def answers(self) -> dict[str, Any]:
        """Returns the values for a Feedback row. Only in an edit does a blank remove one."""
        data = self.cleaned_data
        if not self.edits:
            data = data | {name: old for name, old in self.initial.items() if data[name] in _BLANK}
        own = [[question, data[name]] for name, question in self.questions.items() if data[name]]
        return {name: data[name] for name in self.base_fields} | {"answers": own}
