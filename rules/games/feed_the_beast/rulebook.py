"""Writes the rulebook, with a variant's own numbers and rows."""

from rules.engine.words import OUR_RULING, capitalized, counted
from rules.game import Section
from rules.games.feed_the_beast.box import Contents
from rules.games.feed_the_beast.pieces import Recipe, in_words
from rules.games.feed_the_beast.piles import TOP_TIER
from rules.games.feed_the_beast.preparing import (
    beast_of,
    deck_of,
    is_fresh,
    penalty_of,
    upgrade_of,
)
from rules.games.feed_the_beast.settings import BeastSettings
from rules.games.feed_the_beast.turns import MAX_STEPS


def _recipe(recipe: Recipe, box: Contents) -> str:
    return f"{recipe.spelled(box.foods)}: {recipe.reward.text}."


def _set_up(settings: BeastSettings, box: Contents) -> list[str]:
    foods = box.foods
    tiers = [
        f"Tier {tier}: {', '.join(names)}."
        for tier in range(1, TOP_TIER + 1)
        if (
            names := [
                f"{foods.copies[food]} {foods.pictured(food)}"
                for food in range(foods.count)
                if foods.tier(food) == tier
            ]
        )
    ]
    deal = (
        f"Each player draws {counted(settings.hand_size, 'random tier-1 token')} and holds them "
        "openly. The rest are the supply, which can run out."
    )
    if settings.supply_left < 1:
        deal += f" Only {settings.supply_left * 100:g}% of each food stays in it, rounded down."
    market = f" and {settings.market_size} more as the market" if settings.market_size else ""
    fresh = " Each game has a deck of its own." if is_fresh(settings, box) else ""
    return [
        " ".join(["The tokens are foods.", *tiers]),
        deal,
        f"Shuffle the {counted(len(deck_of(settings, box)), 'menu')}. Turn up one as the active "
        f"menu{market}.{fresh} When the deck runs out, shuffle the used menus into a new one "
        f"{OUR_RULING}. The beast starts in its sun state, and the first seat begins.",
    ]


def _turn(settings: BeastSettings, box: Contents) -> list[str]:
    upgrade = upgrade_of(settings, box).text
    earned = {
        "reward": "take the recipe’s reward",
        "reward_or_upgrade": f"either take the recipe’s reward or {upgrade}",
        "reward_and_upgrade": f"take the recipe’s reward, and {upgrade}",
    }[settings.right_food]
    wild = " A token is a wildcard for any food of a lower tier." if settings.wildcards else ""
    when = "If you can pay no recipe" if settings.wrong_food == "when_stuck" else "Or, if you like"
    wrong = (
        "show any one token and keep it" if settings.wrong_food_is_kept else "feed any one token"
    )
    source = "picks the next menu from the market, which is refilled"
    return [
        "Right food: put the tokens of one whole recipe on the beast, from the active menu or the "
        f"beast’s own.{wild} Then {earned}.",
        f"Wrong food: {when[0].lower()}{when[1:]}, {wrong}. Then {penalty_of(settings, box).text}. "
        "A beast’s fury replaces this penalty.",
        "If all your tokens are barred, or you have none, you pass. After a whole round of passes "
        f"the beast resets and flips its state, whatever forbids that {OUR_RULING}.",
        f"Reset: if the beast holds {settings.capacity} or more tokens after your reward or "
        f"penalty, they return to the supply, and whoever caused it "
        f"{source if settings.market_size else 'turns up the next menu'}.",
    ]


def _beast(settings: BeastSettings, box: Contents) -> list[str]:
    beast = beast_of(settings, box)
    lines = [
        in_words(beast.rule + beast.fury),
        f"Sun: {in_words(beast.sun) or 'nothing special.'}",
        f"Moon: {in_words(beast.moon) or 'nothing special.'}",
        f"Its own recipe is {_recipe(beast.recipe, box)}" if beast.recipe else "",
    ]
    if beast.fail:
        lines.append(
            f"{in_words(beast.fail)} This is checked at the end of each turn, before a win. For "
            f"each player short of {settings.full_table}, the table has a spare life: lose that "
            f"instead, and clear the skips, the markers or the count of turns {OUR_RULING}."
        )
    if box.unfit:
        lines.append(f"Not in the box, for want of a food they name: {', '.join(box.unfit)}.")
    return [line for line in lines if line]


def _victims(settings: BeastSettings, box: Contents) -> list[str]:
    powers = [
        f"{capitalized(victim.name)}. {in_words(victim.power)}"
        + (f" Only you may pay {_recipe(victim.recipe, box)}" if victim.recipe else "")
        for victim in box.victims
    ]
    return [
        f"Lay out {counted(settings.captives, 'victim')} as captives. If you cause a reset, or "
        "close a round of only right or only wrong food, free one of your choice. Its power is "
        "yours for the rest of the game.",
        "A round here is as many feedings in a row as there are players, after which the count "
        f"starts again. The row is refilled while victims last {OUR_RULING}.",
        *powers,
    ]


_WORDS = [
    "Upgrade or downgrade: give a token to the supply, for a food of your choice one tier up or "
    "down. Draw: take a random tier-1 token from the supply. Gain: take the token named, or one of "
    "your choice. A trade with the supply stays in the same tier.",
    "An extra token that an effect lets you feed can be any that is not barred. It is neither "
    "right nor wrong, and earns nothing unless the effect says so.",
]

_RULINGS = [
    "An effect is carried out as far as it can be, unless it says “may”. Between effects joined "
    "by “or”, you must pick one that can be carried out. You may always pick an upgrade over a "
    "reward, even with nothing to upgrade.",
    "“For a round” lasts until your next turn begins. A frozen menu stays through a reset. A "
    "skipped turn counts towards the turn limit, and cannot win.",
    "A bar is on tokens, so a wildcard may stand in for a barred food. If you must feed a food "
    "and can, it must be in your payment, or be your wrong food. Of a payment, the food fed last "
    "is the one listed last under Set-up.",
    "A recipe that is paid again, or as well, earns its reward and no upgrade. Reactions to a "
    "reset happen before the beast is emptied. A win comes before anything “after your turn”.",
    "Of a secret hand, others know only its size. Whoever takes from it takes at random. While "
    "there is one, nobody may count the supply, though all can see which foods it has left.",
    "A generated menu lists its cheapest recipe first. If effects keep setting each other off, "
    f"those after the {MAX_STEPS}th in one turn lapse.",
]


def rulebook(settings: BeastSettings, box: Contents) -> list[Section]:
    beast = beast_of(settings, box)
    actions = [f"{quota.action.name}: {quota.action.text}." for quota in box.quotas]
    return [
        Section(
            "Goal",
            [
                "Get rid of your food. The first to end their own turn with an empty hand wins. "
                f"After {settings.turn_limit:,} turns the game is cut off, and nobody wins."
            ],
        ),
        Section("Set-up", _set_up(settings, box)),
        Section("Your turn", _turn(settings, box)),
        Section(f"The beast: {beast.name}, level {beast.level}", _beast(settings, box)),
        *([Section("Victims", _victims(settings, box))] if box.victims else []),
        Section("Rewards", [*_WORDS, *actions]),
        Section("Our rulings", _RULINGS),
        Section(
            "Credit",
            [
                "Feed the Beast was designed by Pandaqi. The wording, the actions’ names, the "
                "elf’s recipe, the look of the cards and the rulings are Playbench’s. So is the "
                "discard that ends the demon’s fury, without which hardly anyone beats it."
            ],
        ),
    ]
