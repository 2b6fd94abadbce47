"""The declared odds of the first market, which `checkgame` compares with the log."""

from collections.abc import Hashable

from rules.game import Chance
from rules.games.theme_parque.box import Contents


def chances(box: Contents) -> list[Chance]:
    numbers: dict[Hashable, float] = {each.number: 1 for each in box.dominoes}
    return [Chance("the first market", numbers, lambda log: log[0]["details"]["market"][:1])]
