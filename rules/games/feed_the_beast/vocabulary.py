"""The keywords of the sheets' effects and traits: what each does, and its text on a card.

In a text, {n} is the keyword's number, {tokens} and {turns} are that number with a noun, and {it}
is the food or victim that it names.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.games.feed_the_beast import laws
from rules.games.feed_the_beast.effects import force, menus, play, states, tokens
from rules.games.feed_the_beast.piles import TOP_TIER
from rules.games.feed_the_beast.steps import Step

MAX_AMOUNT = 20
MAX_CAPACITY = 200


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    # The numbers that it accepts, if any, and its default number (0 if one must be given).
    numbers: range = range(0)
    usual: int = 1
    names: Literal["", "food", "victim"] = ""
    icon: str = ""
    step: type[Step] = Step
    event: int = 0
    # Its text with the usual number, where that reads differently.
    usually: str = ""


_SOME = range(1, MAX_AMOUNT + 1)
_TIERS = range(1, TOP_TIER + 1)


def _once(step: type[Step], icon: str, text: str) -> Word:
    return Word(text, icon=icon, step=step)


def _times(step: type[Step], icon: str, text: str) -> Word:
    return Word(text, _SOME, icon=icon, step=step)


EFFECTS = {
    "change_menu": _once(menus.ChangeMenu, "📜", "change the menu"),
    "second_menu": _once(menus.SecondMenu, "📑", "add a second menu until the next reset"),
    "new_market": _once(menus.NewMarket, "🛒", "lay out a new market"),
    "freeze_menu": _once(menus.FreezeMenu, "🔒", "freeze the menu for a round"),
    "reorder_menus": _times(menus.ReorderMenus, "🔮", "see and reorder the deck’s top {n}"),
    "reset": _once(menus.Reset, "🧹", "reset the beast"),
    "empty_beast": _once(menus.EmptyBeast, "🍽️", "empty the beast; the menu stays"),
    "trade": _times(tokens.Trade, "🤝", "trade {tokens} with a player, the beast or the supply"),
    "swap": _times(tokens.Swap, "🔄", "swap {tokens} with the supply, in the same tier"),
    "upgrade": _times(tokens.Upgrade, "⬆️", "upgrade {tokens}"),
    "downgrade": _times(tokens.Downgrade, "⬇️", "downgrade {tokens}"),
    "regrade": _times(tokens.Regrade, "↕️", "upgrade or downgrade {tokens}"),
    "raise": _times(tokens.Raise, "👑", "raise {tokens} to tier 3"),
    "take": _times(tokens.Take, "🫳", "take {tokens} from other players"),
    "gain": Word("gain {n} {it}", _SOME, names="food", icon="🎁", step=tokens.Gain),
    "gain_any": _times(tokens.GainAny, "🎁", "gain {tokens} of any tier"),
    "gain_tier": Word("gain a tier-{n} token", _TIERS, icon="🎁", step=tokens.GainTier),
    "gain_that_tier": _times(tokens.GainThatTier, "🎁", "gain {tokens} of that tier"),
    "draw": _times(tokens.Draw, "🎲", "draw {tokens}"),
    "discard": _times(tokens.Discard, "🗑️", "discard {tokens}"),
    "discard_spare": _times(tokens.DiscardSpare, "🗑️", "discard {tokens}, but never your last"),
    "give_all": _once(tokens.GiveAll, "💝", "give all of one food to other players"),
    "take_fed": _once(tokens.TakeFed, "🤮", "take all tokens on the beast"),
    "hide_hand": _once(tokens.HideHand, "🙈", "keep your hand secret from now on"),
    "set_aside": _times(tokens.SetAside, "📍", "set {tokens} from the beast aside as a marker"),
    "deal_markers": _times(tokens.DealMarkers, "📍", "deal {markers} to other players"),
    "feed": _times(play.FeedMore, "🥄", "feed {more}"),
    "feed_fed": _times(play.FeedFed, "🥄", "feed {more} of a food on the beast"),
    "feed_unfed": _times(play.FeedUnfed, "🥄", "feed {more} of a food not on the beast"),
    "feed_extreme": _times(play.FeedExtreme, "🥄", "feed {more} that you hold most or fewest of"),
    "feed_rewarded": _times(play.FeedRewarded, "🌟", "feed {more}, with its reward"),
    "feed_freely": _times(play.FeedFreely, "😎", "feed {more}, ignoring the beast’s rules"),
    "beast_recipe": _once(play.PayBeast, "🐾", "pay the beast’s recipe as well"),
    "any_reward": _once(play.AnyReward, "🌟", "take any reward on the menu"),
    "reverse": _once(force.Reverse, "🔃", "reverse the order of play"),
    "go_next": _once(force.GoNext, "⏩", "go next"),
    "order_food": _once(force.OrderFood, "👉", "name a food that one player must feed next"),
    "bar_food": _once(force.BarFood, "🚫", "bar a food for a round"),
    "skip_others": _times(force.SkipOthers, "💤", "make {players} skip a turn"),
    "skip": _times(force.Skip, "💤", "skip {turns}"),
    "curse": _once(force.Curse, "⛓️", "pick a player who loses their wildcards"),
    "flip": _once(states.Flip, "🌗", "flip sun and moon"),
    "sun": _once(states.ToSun, "☀️", "turn the beast to sun"),
    "moon": _once(states.ToMoon, "🌙", "turn the beast to moon"),
    "sun_for_good": _once(states.SunForGood, "☀️", "turn the beast to sun for good"),
    "freeze_state": _once(states.FreezeState, "❄️", "freeze sun and moon for a round"),
}

TRAITS = {
    "capacity": Word("It resets at {tokens}.", range(1, MAX_CAPACITY + 1), 0),
    "reset_at_alike": Word("It resets at {n} alike.", _SOME, 0),
    "no_reset": Word("It never resets."),
    "no_menu_change": Word("The menu never changes."),
    "no_market": Word("There is no market: menus come off the deck."),
    "no_wildcards": Word("You have no wildcards."),
    "wildcards_if_fed": Word("A wildcard works only if its food is on the beast."),
    "most_fed_is_wrong": Word("The foods that it has most of count as wrong."),
    "first_recipe_only": Word("Only a menu’s first recipe counts."),
    "last_recipe_only": Word("Only a menu’s last recipe counts."),
    "bundle": Word("Once, {n} alike count as any one food.", range(2, MAX_AMOUNT + 1), 3),
    "feedings": Word("You feed {n} times a turn.", range(2, 6), 2),
    "pay_twice": Word("A recipe with {it} may be paid twice.", names="food"),
    "beast_recipe_twice": Word("You may pay the beast’s recipe twice a turn."),
    "bar": Word("It refuses {it}, which is barred.", names="food"),
    "bar_fed": Word("Foods that are on it are barred."),
    "bar_last": Word("The food fed last is barred."),
    "repeat_last": Word("You must feed the food fed last, if you can."),
    "eats_up_to": Word("It eats only up to tier {n}.", _TIERS, usually="It eats only tier 1."),
    "eats_from": Word("It eats only tier {n} and up.", _TIERS, 2),
    "may_pass": Word("You may pass instead of giving wrong food."),
    "no_penalty": Word(
        "Wrong food is not punished while you hold {n} or more tokens.",
        _SOME,
        usually="Wrong food is not punished.",
    ),
    "forgives": Word(
        "Food up to tier {n} is never punished.", _TIERS, usually="Tier-1 food is never punished."
    ),
}

# Triggers. In a cell, each is followed by a colon and effects.
OCCASIONS = {
    "fury": Word("Fury at wrong food"),
    "on_start": Word("At the start", event=laws.ON_START),
    "on_turn_start": Word("Before you feed", event=laws.ON_TURN_START),
    "on_turn_end": Word("After your turn", event=laws.ON_TURN_END),
    "on_wrong_food": Word(
        "After {n} wrong feedings in a row",
        _SOME,
        event=laws.ON_WRONG_FOOD,
        usually="After wrong food",
    ),
    "on_full_tier": Word("If you complete a tier’s foods on it", event=laws.ON_FULL_TIER),
    "on_reset": Word("At a reset", event=laws.ON_RESET),
    "on_flip": Word("When sun and moon flip", event=laws.ON_FLIP),
}

VICTIM_OCCASIONS = {
    "on_freed": Word("When freed", event=laws.ON_FREED),
    "on_pair": Word("If you have freed the {it} too", names="victim", event=laws.ON_PAIR),
}

FAILS = {
    "all_skipping": Word("All lose if everyone has a turn to skip."),
    "markers": Word("All lose at {markers}.", _SOME, 0),
    "hungry_rounds": Word(
        "All lose after {n} rounds with no right food.",
        _SOME,
        usually="All lose after a round with no right food.",
    ),
}


@lru_cache(1024)
def worded(word: Word, number: int, named: str = "", optional: bool = False) -> str:
    def counted(noun: str, one: str = "a") -> str:
        return f"{one} {noun}" if number == 1 else f"{'up to ' * optional}{number} {noun}s"

    text = word.usually if word.usually and number == word.usual else word.text
    return text.format(
        n=number,
        it=named,
        tokens=counted("token"),
        more=counted("more token", "one"),
        turns=counted("turn"),
        players=counted("player"),
        markers=counted("marker"),
    )
