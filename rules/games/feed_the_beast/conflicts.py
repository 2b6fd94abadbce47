"""Why settings and sheets that are each valid may make no game together."""

from rules.games.feed_the_beast.box import box_of
from rules.games.feed_the_beast.cells import folded
from rules.problems import Problem, quoted, suggestion
from rules.rulesets import Ruleset


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    settings, box = box_of(ruleset)
    if box.problems:
        return list(box.problems)
    name = folded(settings.beast)
    if name in box.unfit:
        return [box.unfit[name]]
    if name not in box.beasts:
        message = f"There is no beast {quoted(settings.beast)}. {suggestion(name, box.beasts)}"
        return [Problem(message, setting="beast")]
    problems = []
    foods, needed = box.foods, players * settings.hand_size
    stock = sum(copies for copies, tier in zip(foods.copies, foods.tiers, strict=True) if tier == 1)
    if stock < needed:
        message = (
            f"Too few tier-1 tokens: {players} players with {settings.hand_size} each need "
            f"{needed}, and the sheet foods has {stock}."
        )
        problems.append(Problem(message, setting="hand_size"))
    if (menus := len(box.menus) or settings.menus) <= settings.market_size:
        message = (
            f"Too few menus: one to play and a market of {settings.market_size} make "
            f"{settings.market_size + 1}, and the deck has {menus}."
        )
        problems.append(Problem(message, setting="market_size"))
    return problems
