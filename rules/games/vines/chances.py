"""The declared odds of rewards and the first deal, which `checkgame` compares with the log."""

from collections.abc import Hashable

from rules.game import Chance, details_of
from rules.games.vines.box import Contents
from rules.games.vines.pieces import FINISHER
from rules.games.vines.preparing import terms_of


def chances(box: Contents) -> list[Chance]:
    terms = terms_of(box)
    offer = Chance(
        "the first reward of an offer",
        {reward.row: int(reward.weight) for reward in terms.rewards},
        lambda events: [each["rows"][0] for each in details_of(events, "offer")],
    )
    dealing = terms.dealing
    if dealing.in_batches or (terms.deals == 1 and dealing.throw_a_bone):
        return [offer]
    weights: dict[Hashable, float] = {
        tile.row: chance * int(tile.weight) / sum(int(each.weight) for each in tiles)
        for chance, tiles in zip(dealing.chances(0), dealing.tiles, strict=True)
        for tile in tiles
        if tile.group != FINISHER
    }
    deal = Chance("the first deal", weights, lambda events: details_of(events, "deal")[0]["tiles"])
    return [offer, deal]
