"""Finds the cards in which compared variants differ, and sets their figures side by side."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rules.engine.words import counted, listed
from rules.rulesets import Ruleset
from rules.sheets.sheet import row_keys
from rules.versions.changes import Change, sheet_changes
from rules.versions.text_diff import TextDiff
from simulations.balance.card_plans import CardPlan, strength_in
from simulations.play.named_cards import STRENGTH, TAKEN, Card
from simulations.play.plans import Plan
from simulations.reports.component_tables import COMPONENT_FIGURES
from simulations.studies.cells import ONLY_SHOWN
from simulations.wording import MOST_NAMED, Report, figure, parts

Entry = Mapping[str, Any]

# Strength is measured for at most so many changed cards, and on a part of the seeds.
MOST_MEASURED = 3
SAMPLE_PART, LEAST_SAMPLE, MOST_SAMPLE = 5, 100, 2000
# So many cards get a sentence each, and so many a place in the result.
MOST_TOLD, MOST_KEPT = 2, 100
_FROM_REPORTS = ("used", "uses", "wins")
_STRENGTH_NOTE = (
    "A card's strength is how far a player's results fall when they may not choose it. "
    "Going with winning is no proof that the card caused it."
)
_WINNING_NOTE = (
    "Going with winning is no proof that a card caused it. With the bot learned in every seat, "
    f"a comparison also measures the strength of up to {MOST_MEASURED} changed cards."
)


@dataclass(frozen=True)
class ChangedCard:
    card: Card
    key: str
    cells: list[Change]
    # Its index among each side's components, or None where it is not in play.
    before: int | None
    after: int | None


def _components(ruleset: Ruleset) -> dict[tuple[str, str], tuple[int, str]]:
    """Maps each row in play, by its sheet and key, to its component's index and name."""
    game = ruleset.game
    keys = {sheet: row_keys(row.name for row in rows) for sheet, rows in ruleset.sheets.items()}
    pairs = enumerate(zip(game.components(ruleset), game.component_rows(ruleset), strict=True))
    return {(at[0], keys[at[0]][at[1]]): (index, each.name) for index, (each, at) in pairs if at}


def changed_cards(old: Ruleset, new: Ruleset) -> Iterator[ChangedCard]:
    """Yields the cards that are added, removed, or changed in more than their looks."""
    if old.game.slug != new.game.slug:
        return
    if not (rows := sheet_changes(old.to_data(), new.to_data())[1]):
        return
    before, after = _components(old), _components(new)
    # Written games that share no card are two games, and neither is a change to the other.
    for row in rows if before.keys() & after.keys() else ():
        was, now = (side.get((row.sheet, row.key)) for side in (before, after))
        cells = [cell for cell in row.cells if cell.name not in ONLY_SHOWN]
        if (known := now or was) and (cells or not (was and now)):
            places = (side[0] if side else None for side in (was, now))
            yield ChangedCard(Card(row.sheet, known[1]), row.key, cells, *places)


def measuring_changes(plan: Plan) -> Plan:
    """Adds the strength of a few changed cards, if the bots play well enough to show it."""
    if not plan.learns or len(plan.bots) > 1 or isinstance(plan, CardPlan):
        return plan
    base, *others = plan.rulesets
    cards = list(dict.fromkeys(e.card for other in others for e in changed_cards(base, other)))
    sample = min(max(plan.seeds // SAMPLE_PART, LEAST_SAMPLE), MOST_SAMPLE)
    return CardPlan.of(plan, cards, sample) if len(cards) <= MOST_MEASURED else plan


def _side(report: Report, index: int | None, name: str) -> dict[str, Any] | None:
    if index is None:
        return None
    component = report["components"][index]
    found = {each: component.get(each) for each in (*_FROM_REPORTS, "held")}
    measured = (each for each in report.get("strengths", []) if each["name"] == name)
    return found | {"measured": next(measured, None)}


def _moved(entry: Entry) -> float:
    """How far a card's figures moved, in widths of their intervals. A new or lost card leads."""
    if not (entry["before"] and entry["after"]):
        return math.inf
    pairs = ((entry["before"][name], entry["after"][name]) for name in _FROM_REPORTS)
    return max(
        (
            abs(new["value"] - old["value"]) / (sum(e["high"] - e["low"] for e in (old, new)) or 1)
            for old, new in pairs
            if old and new and None not in (old["low"], new["low"])
        ),
        default=0,
    )


def _in_short(cell: Change) -> Change:
    """Cuts a cell of several lines down to those that differ."""
    if "\n" not in cell.old + cell.new:
        return cell.shortened()
    lines = [line for passage in TextDiff(cell.old, cell.new).passages() for line in passage]
    old, new = ([e.text.strip() for e in lines if e.kind == kind] for kind in ("removed", "added"))
    return Change(cell.name, "; ".join(old) or "none", "; ".join(new) or "none").shortened()


def _entry(changed: ChangedCard, base: Report, other: Report) -> dict[str, Any]:
    name = changed.card.name
    before, after = _side(base, changed.before, name), _side(other, changed.after, name)
    sides = [side for side in (before, after) if side]
    measured = [side.pop("measured") for side in sides]
    share = all(each["share"] for each in measured if each)
    for side, found in zip(sides, measured, strict=True):
        side |= {STRENGTH: found and strength_in(found, share), TAKEN: found and found[TAKEN]}
    return {
        "name": changed.key,
        "sheet": changed.card.sheet,
        "kind": "changed" if before and after else "added" if after else "removed",
        "cells": [asdict(_in_short(cell)) for cell in changed.cells],
        "share": share,
        "before": before,
        "after": after,
    }


def compared(rulesets: Sequence[Ruleset], reports: Sequence[Report]) -> list[dict[str, Any]]:
    """Builds the result's "changed_cards": for each later variant, the most moved first."""
    found = []
    for variant in range(1, len(reports)):
        changes = changed_cards(rulesets[0], rulesets[variant])
        entries = [_entry(each, reports[0], reports[variant]) for each in changes]
        if entries:
            kept = sorted(entries, key=_moved, reverse=True)[:MOST_KEPT]
            found.append({"variant": variant, "count": len(entries), "cards": kept})
    return found


def what_changed(entry: Entry, most: int = 200) -> str:
    text = ", ".join(str(Change(**cell)) for cell in entry["cells"])
    text = text[:most] + "…" * (len(text) > most)
    return text if entry["kind"] == "changed" else entry["kind"]


def _sentence(entry: Entry) -> str:
    own = entry["after"] or entry["before"]
    old = entry["before"] if entry["kind"] == "changed" else {}
    gone, held = entry["kind"] == "removed", own["held"]

    def told(name: str, words: str, share: bool = True) -> str:
        if not own[name]:
            return ""
        against = f", against {figure(old[name], share)} before" if old.get(name) else ""
        return words.format(figure(own[name], share)) + against

    be, win = ("was", "won") if gone else ("is", "wins")
    if held:
        often = told("used", f"it {be} in {{}} of games")
    elif own[TAKEN]:
        often = told(TAKEN, f"it {be} taken in {{}} of the games that offer it")
    else:
        often = told("uses", f"it {be} used {{}} times a game", share=False)
    unit = "" if entry["share"] else " points"
    goes = "went" if gone else "goes"
    parts = [
        told(STRENGTH, f"its strength {be} {{}}{unit}", entry["share"]),
        often,
        told("wins", f"its holder {win} {{}}" if held else f"it {goes} with winning in {{}}"),
    ]
    lead = f"{entry['name']} is {entry['kind']}"
    if entry["kind"] == "changed":
        lead = f"{entry['name']} ({what_changed(entry, 90)})"
    return f"{lead}: {'; '.join(filter(None, parts))}."


def headlines(found: Sequence[Entry], reports: Sequence[Report]) -> list[str]:
    lines = []
    for each in found:
        cards, count = each["cards"], each["count"]
        own = [_sentence(entry) for entry in cards[: MOST_TOLD if count <= MOST_TOLD else 1]]
        if count > MOST_TOLD:
            names = [entry["name"] for entry in cards[1:]] + [""] * (count - len(cards))
            own[0] = f"Of {counted(count, 'changed card')}, this one moved most. {own[0]}"
            own.append(f"Also changed: {listed(names, 'and', MOST_NAMED)}.")
        if len(reports) > 2:
            own[0] = f"In {reports[each['variant']]['variant']}: {own[0]}"
        lines += own
    return lines


def table(found: Entry, most: int) -> dict[str, Any]:
    """Builds one variant's table: for each card, a row before and a row after, as text."""
    cards = found["cards"][:most]
    titles = {STRENGTH: "Strength", TAKEN: "Taken when on offer"}
    titles |= {name: COMPONENT_FIGURES[name][0] for name in _FROM_REPORTS}
    sides = [side for entry in cards for side in (entry["before"], entry["after"]) if side]
    shown = [name for name in titles if any(side[name] for side in sides)]

    def cells(entry: Entry, side: Entry) -> list[tuple[str, str] | None]:
        shares = {STRENGTH: entry["share"], "uses": False}
        return [side[name] and parts(side[name], shares.get(name, True)) for name in shown]

    return {
        "variant": found["variant"],
        "titles": [titles[name] for name in shown],
        "note": _STRENGTH_NOTE if STRENGTH in shown else _WINNING_NOTE,
        "more": found["count"] - len(cards),
        "cards": [
            {
                "name": entry["name"],
                "change": what_changed(entry),
                "rows": [(w, cells(entry, entry[w])) for w in ("before", "after") if entry[w]],
            }
            for entry in cards
        ],
    }
