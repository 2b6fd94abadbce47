"""Names the figures of one card, such as `cards.Dragon.strength`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.fields import half_width
from rules.game import Metric
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset
from simulations.cell_names import CellName, folded, hint, meant

STRENGTH, POINTS, TAKEN = "strength", "strength_points", "taken"
_FIGURES = {
    STRENGTH: ("Strength of {}", True),
    POINTS: ("Strength of {} in points", False),
    TAKEN: ("Taken when on offer: {}", True),
}
# Stands for the sheet of any component, also of one that is in none.
ANY_SHEET = "cards"


@dataclass(frozen=True)
class Card:
    """Any component, by its name. Rows of one name are one card."""

    sheet: str
    name: str

    def metric(self, figure: str = STRENGTH) -> Metric:
        label, share = _FIGURES[figure]
        return Metric(f"{self.sheet}.{self.name}.{figure}", label.format(self.name), share)


def cards_of(ruleset: Ruleset) -> dict[str, Card]:
    game, found = ruleset.game, dict[str, Card]()
    for each, row in zip(game.components(ruleset), game.component_rows(ruleset), strict=True):
        found.setdefault(each.name, Card(row[0] if row else ANY_SHEET, each.name))
    return found


def names_a_card(typed: str) -> bool:
    """Whether a target or a thing to vary is one of a card."""
    text = half_width(typed)
    return CellName.read((text.rpartition("=")[0] or text).strip()) is not None


def find_figure(typed: CellName, rulesets: Sequence[Ruleset]) -> tuple[Card, str]:
    """Returns the card, of any of the rulesets, and which of its figures is meant."""
    cards = {name: card for each in reversed(rulesets) for name, card in cards_of(each).items()}
    if not (name := meant(typed.card, cards)):
        known = hint(typed.card, cards) or "This game has none."
        raise Refused(f"No card in play is named {quoted(typed.card)}. {known}")
    card = cards[name]
    if typed.number or not (figure := meant(typed.column, _FIGURES)):
        raise Refused(
            f"A card has no figure {quoted(typed.place)} to aim at. "
            f"Write {card.metric(STRENGTH).name} or {card.metric(TAKEN).name}."
        )
    if folded(typed.sheet) not in (folded(card.sheet), ANY_SHEET):
        raise Refused(f"Write that target's name as {card.metric(figure).name}.")
    return card, figure
