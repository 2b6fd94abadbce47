"""The template context of the reports about cards: the balance study, a card's sweep, a change."""

from collections.abc import Mapping
from typing import Any

from frontend.reports import strength_charts
from rules.fields import as_text
from rules.rulesets import Ruleset
from rules.sheets.sheet import face_key
from simulations import wording
from simulations.cell_names import face_name
from simulations.studies import card_sweeps, changed_cards
from simulations.studies.cells import records

Result = Mapping[str, Any]

VERDICTS = {
    "dominant": "Too strong",
    "needed": "Needed",
    "overlooked": "Stronger than it measures",
    "weak": "Not worth taking",
    "ordinary": "Ordinary",
}
# So many findings stand open with their card's image. The others are a click away.
OPEN_FINDINGS = 8
MOST_FINDINGS = 60
# The rows of the chart of a game with no costs, and of the table of changed cards.
MOST_BARS = 30
MOST_CHANGED = 20


def _balance(result: Result) -> dict[str, Any]:
    share = result["share"]
    axis = strength_charts.Axis.of(result["components"], share)
    rows = [
        {
            **each,
            "row": number,
            "figure": wording.parts(each["strength"], share),
            "bar": axis.bar(each),
            "price": as_text(each["cost"]),
            "word": VERDICTS[each["verdict"]],
        }
        for number, each in enumerate(result["components"])
    ]
    named = {each["name"]: each for each in rows}
    priced = [each for each in rows if each["type"] == "card"]
    has_costs = len({each["cost"] for each in priced}) > 1
    # Every card with a finding is in the chart, and so are the strongest of the others.
    barred = sorted(rows, key=lambda each: each["verdict"] == "ordinary")[:MOST_BARS]
    shapes = {each["verdict"] for each in (priced if has_costs else barred)}
    findings = result["findings"][:MOST_FINDINGS]
    return {
        "rows": rows,
        "chart": has_costs and strength_charts.against_cost(priced, share),
        "bars": [] if has_costs else sorted(barred, key=lambda each: each["row"]),
        "legend": [(name, word) for name, word in VERDICTS.items() if name in shapes],
        "has_costs": any(each["price"] for each in rows),
        "findings": [{**each, "card": named[each["component"]]} for each in findings],
        "more_findings": len(result["findings"]) - len(findings),
        "open_findings": OPEN_FINDINGS,
        "played": wording.played(result["played"]),
    }


def _sweep(card: Result) -> dict[str, Any]:
    return {
        "chart": strength_charts.along_values(card),
        "rows": [
            {
                **each,
                "value": as_text(each["value"]),
                "word": card_sweeps.LEVELS[each["level"]],
                "strength": wording.parts(each["strength"], card["share"]),
                "taken": each["taken"] and wording.parts(each["taken"], share=True),
            }
            for each in card["points"]
        ],
    }


def card_context(result: Result) -> dict[str, Any]:
    context: dict[str, Any] = {}
    if "components" in result:
        context["balance"] = _balance(result)
    if "card" in result:
        context["card_sweep"] = _sweep(result["card"])
    changed = result.get("changed_cards", [])
    return context | {"changed_cards": [changed_cards.table(e, MOST_CHANGED) for e in changed]}


def found_cards(result: Result) -> list[Result]:
    """Lists the components of a balance study whose findings are shown."""
    named = {each["name"]: each for each in result.get("components", [])}
    return [named[each["component"]] for each in result.get("findings", [])[:MOST_FINDINGS]]


def face_for(card: Result, ruleset: Ruleset, titles: Mapping[str, str]) -> str:
    """Returns the key of a card's face, or "". `titles` has each face's title by its key."""
    if card["sheet"] in ruleset.sheets:
        key = face_key(card["sheet"], face_name(records(ruleset, card["sheet"]), card["name"]))
        if key in titles:
            return key
    alike = (key for key, title in titles.items() if title == card["name"])
    return next(alike, "") if card["type"] == "card" else ""
