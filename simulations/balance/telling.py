"""Writes the balance study's result: a row for each thing, the findings and the notes."""

from collections.abc import Sequence
from typing import Any

from rules.engine.words import counted, listed
from rules.fields import as_text
from simulations import wording
from simulations.balance.catalogue import Catalogue
from simulations.balance.judging import DOMINANT, NEEDED, OVERLOOKED, SELDOM, WEAK, Evidence
from simulations.balance.measures import DEALT, Measure
from simulations.reports.estimates import Estimate

_ORDER = (DOMINANT, NEEDED, OVERLOOKED, WEAK)
_MOST_NAMED = 6
OFTEN_HELD = 0.2
FEW_GAMES = 100
FREE = "free"
_RULES = {
    "barred": "may not choose {}",
    "forced": "must take {}",
    DEALT: "began with {}",
    FREE: "never has the chance to take {}",
}
NEVER_CHOSEN = "No seat had a choice of taking it up, and no seat sees it dealt at the start."


def _names(names: Sequence[str]) -> str:
    return listed(list(names), "and", _MOST_NAMED)


def _amount(each: Measure, estimate: Estimate) -> str:
    value, interval = wording.parts(estimate, each.share)
    whole = "share of wins" if each.share else "score"
    return f"{value.rstrip('%')} points ({interval}) of its {whole}"


def _negated(estimate: Estimate) -> Estimate:
    low, high = estimate["low"], estimate["high"]
    return {"value": -estimate["value"], "low": high and -high, "high": low and -low}


def _loses(each: Measure, loss: Estimate) -> str:
    if loss["value"] < 0:
        return f"gains {_amount(each, _negated(loss))}"
    return f"loses {_amount(each, loss)}"


class Teller:
    def __init__(self, evidence: Evidence, cards: Catalogue, sides: list[list[int]]) -> None:
        self.evidence, self.cards, self.sides = evidence, cards, sides
        self.side = "team" if len(sides[0]) > 1 else "player"
        self.verdicts = {name: evidence.verdict(name) for name in evidence.screened}
        self.ranked = sorted(self.verdicts, key=lambda e: -evidence.best(e).strength["value"])

    def _second_look(self, name: str) -> Measure | None:
        return self.evidence.forcing(name)[0] if name in self.evidence.again else None

    def component(self, name: str) -> dict[str, Any]:
        each, rate = self.evidence.best(name), self.evidence.rates[name]
        entry, again = self.cards.entries.get(name), self._second_look(name)
        cost, sheet = (entry.cost, entry.sheet) if entry else (None, None)
        compared = each.is_dealt or rate.peers > 1
        return {
            "name": name,
            "type": "card" if entry else "action",
            "kind": entry.kind if entry else "action" if each.is_action else "choice",
            "cost": cost,
            "copies": entry and entry.copies,
            "sheet": sheet,
            "cost_cell": None if cost is None else f"{sheet}.{name}.{self.cards.cost}",
            "method": DEALT if each.is_dealt else "restricted",
            "barred": each.move,
            "strength": each.strength,
            "expected": each.strength_at(rate.usual) if compared else None,
            "limit": None if rate.excuse else each.strength_at(rate.limit),
            "offered": each.offered,
            "taken": each.taken,
            "times": each.times,
            "games": each.losses.count * (1 if each.is_dealt else len(self.sides)),
            "forced": again.scale.estimate(again.forced) if again and again.forced else None,
            "verdict": self.verdicts[name],
        }

    def _price(self, name: str) -> str:
        entry = self.cards.entries.get(name)
        return "" if entry is None or entry.cost is None else as_text(entry.cost)

    def _loss(self, each: Measure) -> str:
        return f"A {self.side} that may not choose it {_loses(each, each.strength)}"

    def _going_rate(self, each: Measure) -> str:
        usual = each.strength_at(self.evidence.rates[each.name].usual) * (100 if each.share else 1)
        at = " at that price" if self._price(each.name) else ""
        return f"against about {usual:z,.{0 if each.share else 1}f} for its peers{at}"

    def _dominant(self, each: Measure) -> tuple[str, str]:
        price = self._price(each.name)
        claim = f"{each.name} is too strong{f' for its cost of {price}' if price else ''}."
        if each.is_dealt:
            gain = _amount(each, each.strength)
            return f"{claim} A {self.side} that is dealt it gains {gain}.", DEALT
        return f"{claim} {self._loss(each)}, {self._going_rate(each)}.", "barred"

    def _needed(self, each: Measure) -> tuple[str, str]:
        fault = "too cheap" if self._price(each.name) else "too strong"
        why = (
            self.evidence.rates[each.name].excuse or "Its lead over its peers is too small to tell."
        )
        if each.name in self.evidence.apart:
            why = f"It is far weaker once {self.evidence.rivals[0]} is barred."
        claim = f"{each.name} is needed, but not shown to be {fault}."
        return f"{claim} {self._loss(each)}. {why}", "barred"

    def _unused(self, name: str) -> str:
        barred, taken = self.evidence.barred_to_all, self.evidence.again[name].taken
        even = f", even with {_names(barred)} barred" if barred else ""
        return f"The bot takes it in {taken:.0%} of the games that offer it{even}."

    def _made_to(self, name: str) -> str:
        each, times = self.evidence.forcing(name)
        assert each.forced is not None
        loses = _loses(each, each.scale.estimate(each.forced))
        often = " once" if times == 1 else f", up to {times} times,"
        return f"{self.side} that is made to take it{often} {loses}."

    def _weak(self, each: Measure) -> tuple[str, str]:
        if each.is_dealt:
            loss = _amount(each, _negated(each.strength))
            message = f"{each.name} is weak. A {self.side} that is dealt it loses {loss}."
            return message, "dealt and lost"
        price = self._price(each.name)
        if not each.offered:
            games = counted(each.losses.count, "game")
            return f"{each.name} costs {price}, and nobody could take it in {games}.", FREE
        each = self.evidence.again[each.name]
        claim = f"{each.name} is not worth taking{f' at a cost of {price}' if price else ''}."
        if each.used >= SELDOM or each.forced is None:
            return f"{claim} {self._loss(each)}, {self._going_rate(each)}.", "unharmed"
        return f"{claim} {self._unused(each.name)} A {self._made_to(each.name)}", "forced"

    def _overlooked(self, each: Measure) -> tuple[str, str]:
        claim = f"{each.name} is stronger than it measures. {self._unused(each.name)}"
        return f"{claim} But a {self._made_to(each.name)}", "forced and won"

    def findings(self) -> list[dict[str, Any]]:
        writers = self._dominant, self._needed, self._overlooked, self._weak
        found: list[dict[str, Any]] = []
        for verdict, write in zip(_ORDER, writers, strict=True):
            for name in self.named(verdict):
                message, shown = write(self.evidence.best(name))
                finding = {"code": f"{verdict}_component", "component": name, "message": message}
                found.append(finding | self._game(name, shown, len(found)))
        return found

    def _game(self, name: str, shown: str, number: int) -> dict[str, Any]:
        each = self._second_look(name) or self.evidence.best(name)
        examples = {FREE: (0, 0), **each.examples}
        if shown not in examples:
            return {"example": None, "replay": None}
        game, side = examples[shown]
        rule = "barred" if shown == "unharmed" else shown.partition(" ")[0]
        without = self.evidence.barred_to_all if name in self.evidence.again else []
        seats = self.sides[side]
        who = wording.side_name(seats, sum(map(len, self.sides))).lower()
        caption = f"In this game, {who} {_RULES[rule].format(name)}."
        caption += f" Nobody may choose {_names(without)}." if without else ""
        example = {"game": game, "rotation": 0, "seats": seats, "rule": rule}
        times = self.evidence.forcing(name)[1] if rule == "forced" else 0
        example |= {"times": times, "without": without, "caption": caption}
        return {"example": example, "replay": f"{number}-{game}-0"}

    def named(self, verdict: str) -> list[str]:
        return [name for name in self.ranked if self.verdicts[name] == verdict]

    def headlines(self) -> list[str]:
        if not self.verdicts:
            return ["Nothing could be measured: no seat ever chooses among cards or actions."]
        priced = any(map(self._price, self.verdicts))
        price = " for its price" * priced
        if strong := self.named(DOMINANT):
            lines = [f"Too strong{price}: {_names(strong)}."]
        else:
            lines = [f"Nothing is shown to be too strong{price}, of {len(self.verdicts)} measured."]
        for verdict, title in ((NEEDED, "Merely needed"), (WEAK, "Not worth taking")):
            lines += [f"{title}: {_names(names)}."] if (names := self.named(verdict)) else []
        return lines

    def unmeasured(self) -> list[dict[str, str]]:
        return [
            {"name": name, "kind": entry.kind, "why": NEVER_CHOSEN}
            for name, entry in self.cards.entries.items()
            if name not in self.verdicts
        ]

    def notes(self, bot: str, learns: bool, games: int) -> list[str]:
        cards, notes = self.cards, []
        if cards.entries.keys() & self.verdicts.keys():
            guess = {
                role: ", which is a guess" * (role in cards.guessed) for role in ("by", "cost")
            }
            notes += [
                f"Cards are compared within the column “{cards.by}”{guess['by']}."
                if cards.by
                else "No column was found that sorts the cards into kinds.",
                f"Their price is the column “{cards.cost}”{guess['cost']}."
                if cards.cost
                else "No column of costs was found, so all cards are taken to cost the same.",
            ]
        if dealt := self.evidence.dealt:
            notes.append(
                f"Dealt and never chosen, so measured by the luck of the deal: {_names(dealt)}."
            )
        if names := [each["name"] for each in self.unmeasured()]:
            notes.append(
                f"{counted(len(names), 'card')} could not be measured, since no seat had a choice "
                f"of taking them up: {_names(names)}."
            )
        if held := [n for n, each in self.evidence.screened.items() if each.held > OFTEN_HELD]:
            notes.append(
                "These must often be played in the end, so their strength is only that of "
                f"choosing when: {_names(held)}."
            )
        if not self.verdicts:
            return notes
        if games < FEW_GAMES:
            notes.append(f"{counted(games, 'game')} a card can show only a very strong one.")
        if not learns:
            notes.append(f"These are strengths in the hands of {bot}, which does not learn a game.")
        return notes
