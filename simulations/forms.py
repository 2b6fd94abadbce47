import re
from contextlib import suppress
from dataclasses import fields
from typing import Any

from django import forms
from django.db.models import Case, Q, When
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from rules.bots.strategies.naming import PREFIX
from rules.bots.table import BOT_NAMES, BOTS, LEARNER, BotKind
from rules.problems import Refused
from rules.rulesets import Ruleset
from simulations.balance.catalogue import catalogue
from simulations.jobs import queue
from simulations.models import Job
from simulations.play.metrics import target_names
from simulations.play.named_cards import cards_of
from simulations.play.plans import DEFAULT_SEED
from simulations.studies import STUDIES, Options, Simulation
from simulations.studies.balance import Balance
from simulations.studies.ladder import USUAL_RUNGS, Ladder
from simulations.studies.matchups import USUAL_FIGHTS, Matchups
from simulations.studies.parameters import cell_example, dial_names, read_dials
from simulations.studies.sweeps import USUAL_SETS, Sweep, Variations
from simulations.studies.tournament import MAX_ENTRANTS, USUAL_ENTRANTS, Tournament
from simulations.studies.tuning import USUAL_TRIALS, Tuning
from variants.models import Designer, Version
from variants.strategies import by_name

_GAMES_HELP = {
    Balance.kind: "For each card. A suspect then plays more.",
    Ladder.kind: "For each meeting of two bots. Searching bots are slow.",
    Tournament.kind: "For each meeting of two. Searching bots are slow.",
    Sweep.kind: "For each value, or pair of values.",
    Variations.kind: "For each set.",
    Tuning.kind: "To confirm the best. Each try plays a fifth of them.",
}


class Entries(forms.CharField):
    """A text area for short entries such as `turns=30..45`, separated by blanks or line breaks."""

    def __init__(self, **options: Any) -> None:
        box = forms.Textarea({"rows": 2, "spellcheck": "false", "autocapitalize": "off"})
        super().__init__(max_length=2000, required=False, widget=box, **options)

    def clean(self, value: Any) -> list[str]:
        entries: list[str] = []
        text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", super().clean(value))
        for line in re.sub(r"\s?(=|\.\.|,|:)\s?|\s(?=%)", r"\1", text).splitlines():
            for place, word in enumerate(line.split()):
                if place and _ends_inside_a_name(entries[-1], word):
                    entries[-1] += f" {word}"
                else:
                    entries.append(word)
        return entries


def _ends_inside_a_name(entry: str, word: str) -> bool:
    """Whether `word` goes on with a card's name, as "Cat.cost=1..3" does after "cards.Black"."""
    sheet = re.match(r"\w+\.", entry)
    has_values = re.search(r"\.\w+(#\d+)?=", entry)
    return bool(sheet and not has_values and not word.startswith(sheet[0]))


def studies_for(ruleset: Ruleset) -> list[str]:
    lacking = {Matchups.kind: ruleset.game.arena(ruleset) is None}
    lacking["players"] = len(ruleset.player_counts()) < 2
    return [kind for kind in STUDIES if not lacking.get(kind)]


def _first_sweep(ruleset: Ruleset) -> str:
    """Suggests a sweep that runs as it is: the first whole-number setting, around its value."""
    for name, value in ruleset.settings:
        if type(value) is int and name != "turn_limit" and "seed" not in name:
            text = f"{name}={max(value - 2, 1)}..{value + 2}"
            with suppress(Refused):
                read_dials([text], ruleset)
                return text
    return ""


def _bots_help() -> str:
    def size(kind: BotKind) -> str:
        budget = kind.budget
        return f" {kind.name}:{budget.usual} sets its {budget.unit}." if budget else ""

    rows = ((kind.name, kind.summary, size(kind)) for kind in BOTS.values())
    lines = format_html_join("", "<br><code>{}</code> {}.{}", rows)
    return format_html("One for all seats, or several between commas.{}", lines)


class JobForm(forms.Form):
    base = forms.ModelChoiceField(Version.objects.none(), label="Variant", empty_label=None)
    others = forms.ModelMultipleChoiceField(
        Version.objects.none(),
        label="Compare with",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each plays the same seeds as the variant above, and is measured against it.",
    )
    vary = Entries(
        label="What to vary",
        help_text="One a line, as NAME=LOW..HIGH, NAME=LOW..HIGH:STEP or NAME=THIS,THAT.",
    )
    targets = Entries(
        help_text="One a line, as turns=30..45 or cut_off=0..1%. One number means within 5% of it."
    )
    rungs = forms.CharField(
        label="Bots, weakest first", initial=", ".join(USUAL_RUNGS), max_length=200
    )
    entrants = forms.CharField(
        label="Strategies and bots",
        initial=", ".join(USUAL_ENTRANTS),
        max_length=500,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false", "autocapitalize": "off"}),
        help_text=f"2 to {MAX_ENTRANTS}, between commas. The bots: {', '.join(BOT_NAMES)}.",
    )
    sets = forms.IntegerField(
        label="Random sets", initial=USUAL_SETS, help_text="Beside the unchanged one, number 0."
    )
    trials = forms.IntegerField(
        label="Tries", initial=USUAL_TRIALS, help_text="At most. It stops once it is on target."
    )
    fights = forms.IntegerField(initial=USUAL_FIGHTS, help_text="For each attacker and defender.")
    by = forms.CharField(
        label="Column of kinds",
        required=False,
        max_length=200,
        help_text="Cards are compared with others of their kind.",
    )
    cost = forms.CharField(
        label="Column of costs", required=False, max_length=200, help_text="What a card costs."
    )
    players = forms.IntegerField(required=False, help_text="Empty for the game's usual number.")
    games = forms.IntegerField()
    bots = forms.CharField(
        initial=BOT_NAMES[0],
        max_length=200,
        help_text=_bots_help(),
    )
    go_on = forms.BooleanField(
        label=f"Let {LEARNER} go on from an earlier version",
        required=False,
        help_text="It may play better. The report then depends on that version's training too.",
    )
    seed = forms.IntegerField(initial=DEFAULT_SEED, help_text="The same seed, the same report.")

    def __init__(
        self, owner: Designer, picked: list[int], data: Any = None, kind: str = Simulation.kind
    ) -> None:
        self.owner, self.study = owner, STUDIES.get(kind, Simulation)
        several = self.study.max_variants > 1
        versions = Version.objects.visible_to(owner).defer("data").order_by("pk")
        found = versions.in_bulk(picked)
        picked = sorted(found)[0 if several else -1 :]
        initial: dict[str, Any] = {"base": picked[0], "others": picked[1:]} if picked else {}
        initial["games"] = self.study.usual_games
        if self.study is Balance:
            initial["bots"] = self.study.usual_bots[0]
        super().__init__(data, label_suffix="", initial=initial)
        if found:
            versions = versions.filter(variant__game__in={v.variant.game for v in found.values()})
        if any(version.variant.is_written for version in found.values()):
            # The other variants are other games, so they come last.
            own = Q(variant__in={version.variant_id for version in found.values()})
            versions = versions.order_by(Case(When(own, then=0), default=1), "pk")
        for name in ("base", "others"):
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset = versions
        self.fields["games"].help_text = _GAMES_HELP.get(self.study.kind, "For each report.")
        if self.study is Matchups:
            self.initial["sets"], self.fields["sets"].required = None, False
            self.fields[
                "sets"
            ].help_text += f" Empty for none, or {USUAL_SETS} if you vary something."
        if {"vary", "bots"} <= {*self.study.takes}:
            usual = f"{self.study.usual_bots[0]}; {LEARNER} for a card's "
            usual += "cell or target" if self.study is Sweep else "target"
            self.initial["bots"], self.fields["bots"].required = "", False
            self.fields["bots"].widget.attrs["placeholder"] = usual
        if self.study is Balance:
            self.fields["bots"].help_text = f"One for all seats. From: {', '.join(BOT_NAMES)}."
        if picked:
            self._suggest(found[picked[-1]])
        wanted = {"base", "seed", *self.study.takes, *["others"] * several}
        # A version with no parent has nothing to go on from.
        if wanted & {"bots", "rungs", "entrants"} and (
            not found or any(e.parent_id for e in found.values())
        ):
            wanted.add("go_on")
        self.fields = {name: field for name, field in self.fields.items() if name in wanted}

    def _suggest(self, version: Version) -> None:
        """Lists the valid names in the help texts, and prefills `vary` and the last targets."""
        try:
            ruleset = version.ruleset
        except Refused:
            return
        if self.study is Balance:
            cards = catalogue(ruleset)
            for name, guess in (("by", cards.by), ("cost", cards.cost)):
                self.fields[name].help_text += f" Empty for the guess: {guess or 'none'}."
        dials = [name for name in dial_names(ruleset) if self.study is not Sweep or "." not in name]
        self.fields["vary"].help_text += f" From: {', '.join(dials)}."
        self.fields["targets"].help_text += f" From: {', '.join(target_names(ruleset.game))}."
        if example := cell_example(ruleset):
            self.fields["vary"].help_text += f" Or one cell of a card, such as {example}."
        if card := next(iter(cards_of(ruleset).values()), None):
            strength = f" Or a card's strength, such as {card.metric().name}=0%..10%."
            self.fields["targets"].help_text += strength
        self._offer_strategies(version, ruleset)
        if self.study is Sweep:
            self.initial["vary"] = _first_sweep(ruleset)
        elif self.study is Matchups:
            self.fields["vary"].help_text = f"Optional. {self.fields['vary'].help_text}"
        else:
            self.initial["vary"] = "\n".join(ruleset.game.variations)
        if self.study is not Tuning:
            self.fields["targets"].help_text = f"Optional. {self.fields['targets'].help_text}"
        earlier = self.owner.jobs.filter(
            parts__version__variant=version.variant_id, options__has_key="targets"
        )
        if options := earlier.order_by("pk").values_list("options", flat=True).last():
            self.initial["targets"] = "\n".join(options["targets"])

    def _offer_strategies(self, version: Version, ruleset: Ruleset) -> None:
        names = dict.fromkeys([*by_name(version.variant, self.owner), *ruleset.game.strategies])
        own = [PREFIX + name for name in names]
        self.initial["entrants"] = ", ".join(
            [*own[: MAX_ENTRANTS - 2], *USUAL_ENTRANTS[bool(own) :]]
        )
        page = reverse("strategies", args=[version.variant_id])
        for name in ("bots", "rungs", "entrants"):
            self.fields[name].help_text = format_html(
                '{}{}<a href="{}">Your strategies</a>: {}.',
                self.fields[name].help_text,
                mark_safe("<br>") if self.fields[name].help_text else "",
                page,
                ", ".join(own) or "none yet",
            )

    def clean(self) -> None:
        data = self.cleaned_data
        if self.study is Matchups and data.get("vary") and data.get("sets") == 0:
            self.add_error("sets", "Varying needs at least 1 random set. Or empty “What to vary”.")

    def queue(self) -> Job | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        versions = [data["base"], *(e for e in data.get("others", []) if e != data["base"])]
        if data.get("bots") == "":
            data["bots"] = ",".join(self.study.bots_for(data["targets"], data["vary"]))
        for name in data.keys() & {"bots", "rungs", "entrants"}:
            data[name] = [bot.strip() for bot in re.split(r",\s*|\n", data[name])]
        options = Options(**{f.name: data[f.name] for f in fields(Options) if f.name in data})
        games, bots = data.get("games", 1), data.get("bots", BOT_NAMES[:1])
        try:
            return queue.submit(
                self.owner,
                versions,
                data.get("players"),
                games,
                bots,
                data["seed"],
                self.study.kind,
                options,
                once=True,
                go_on=data.get("go_on", False),
            )
        except Refused as error:
            for problem in error.problems:
                self.add_error(None, str(problem))
            return None
