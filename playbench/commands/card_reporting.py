"""The terminal's tables about cards: the balance study, a card's sweep, and a change."""

from collections.abc import Mapping
from typing import Any

from playbench.commands.terminal import print_table
from rules.engine.words import counted
from rules.fields import as_text
from rules.problems import printable
from simulations import wording
from simulations.studies import card_sweeps, changed_cards
from simulations.studies.base import Conclusion

MOST_CHANGED = 20
LONGEST_CHANGE = 40
_VERDICTS = {"dominant": "too strong", "ordinary": ""}


def print_balance(result: Mapping[str, Any]) -> None:
    for each in result["findings"]:
        print(printable(f"! {each['message']}"))
    priced = any(each["cost"] is not None for each in result["components"])
    rows = [
        [
            each["name"],
            each["kind"],
            *[as_text(each["cost"])] * priced,
            wording.figure(each["strength"], result["share"]),
            f"{each['offered']:.0%}",
            f"{each['taken']:.0%}" if each["method"] != "dealt" else "dealt",
            _VERDICTS.get(each["verdict"], each["verdict"]),
        ]
        for each in result["components"]
    ]
    if rows:
        print()
        print_table(
            ["", "Kind", *["Cost"] * priced, "Strength", "On offer", "Then taken", ""], rows
        )
        played, lost = result["played"], "share of wins" if result["share"] else "score"
        print(
            f"\nStrength: how far a side's {lost} falls when it may not choose the thing. "
            f"In brackets: 95% intervals.\n{played['games']:,} games a card or more, of "
            f"{counted(played['players'], 'player')}, by {printable(played['bots'][0])}; "
            f"seed {played['seed']}."
        )
    for note in result["notes"]:
        print(printable(note))


def _taken(point: Mapping[str, Any]) -> str:
    if point["taken"]:
        return wording.figure(point["taken"], share=True)
    return "dealt" if point["offered"] else ""


def print_card_sweep(card: Mapping[str, Any]) -> None:
    rows = [
        [
            as_text(each["value"]) + " (today)" * each["today"],
            wording.figure(each["strength"], card["share"]),
            f"{each['offered']:.0%}",
            _taken(each),
            f"{each['times']:.2f}",
            card_sweeps.LEVELS[each["level"]] + ", near the limit" * (not each["sure"]),
        ]
        for each in card["points"]
    ]
    print()
    titles = ["Strength", "On offer", "Then taken", "Takes a player", "It is"]
    print_table([f"{card['name']}: {card['column']}", *titles], rows)


def print_changed_cards(found: Conclusion) -> None:
    for each in found.result.get("changed_cards", []):
        table, rows = changed_cards.table(each, MOST_CHANGED), []
        for card in table["cards"]:
            change = card["change"][:LONGEST_CHANGE] + "…" * (len(card["change"]) > LONGEST_CHANGE)
            for at, (side, cells) in enumerate(card["rows"]):
                texts = ("{} ({})".format(*cell) if cell else "" for cell in cells)
                rows.append([f"{card['name']}: {change}" * (not at), side, *texts])
        several = len(found.reports) > 2
        title = f"Changed in {found.reports[each['variant']]['variant']}" if several else "Changed"
        print()
        print_table([title, "", *table["titles"]], rows)
        more = f"And {table['more']} more, which moved less. " * bool(table["more"])
        print(f"{more}{table['note']}\n")
