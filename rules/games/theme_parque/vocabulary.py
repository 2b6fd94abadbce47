"""The effects that the sheet `items` accepts: the kinds that take each, its amount and text."""

from dataclasses import dataclass

from rules.games.theme_parque import effects

MAX_AMOUNT = 99
_SCORABLE = ("attraction", "stall")
_ATTRACTION, _STALL, _DECORATION, _TRACK = ("attraction",), ("stall",), ("decoration",), ("track",)


@dataclass(frozen=True)
class Effect:
    code: int
    kinds: tuple[str, ...]
    # A template: {n} is the amount, {s} its plural ending, {value} the item's value, and {open} the
    # percent that an open track scores.
    words: str
    # The lowest amount allowed, or None if the effect takes no amount.
    least: int | None = None

    def text(self, value: int, amount: int, open_percent: int) -> str:
        plural = "" if amount == 1 else "s"
        words = self.words.format(n=amount, s=plural, value=value, open=open_percent)
        return words.replace("-", "−")


EFFECTS = {
    "none": Effect(effects.NONE, _SCORABLE + _DECORATION, ""),
    "needs_decorations": Effect(
        effects.NEEDS_DECORATIONS, _SCORABLE, "Needs {n} decoration{s} nearby", 1
    ),
    "needs_paths": Effect(
        effects.NEEDS_PATHS, _SCORABLE, "Needs {n} regular path cell{s} nearby", 1
    ),
    "needs_queue_nearby": Effect(
        effects.NEEDS_QUEUE_NEARBY, _SCORABLE, "Needs {n} queue cell{s} nearby", 1
    ),
    "no_twin_nearby": Effect(effects.NO_TWIN_NEARBY, _SCORABLE, "Needs none of its like nearby"),
    "alone_nearby": Effect(effects.ALONE_NEARBY, _SCORABLE, "Needs no attraction or stall nearby"),
    "alone_within": Effect(
        effects.ALONE_WITHIN, _SCORABLE, "Needs no attraction or stall within {n} step{s}", 1
    ),
    "min_queue": Effect(effects.MIN_QUEUE, _ATTRACTION, "Needs a queue of {n} or more", 1),
    "max_queue": Effect(effects.MAX_QUEUE, _ATTRACTION, "Needs a queue of {n} at most", 1),
    "rare_queue": Effect(effects.RARE_QUEUE, _ATTRACTION, "Needs a rare queue"),
    "linked_to_entrance": Effect(
        effects.LINKED_TO_ENTRANCE, _ATTRACTION, "Needs a way to the entrance"
    ),
    "decorated_queue": Effect(
        effects.DECORATED_QUEUE, _ATTRACTION, "Needs {n} decoration{s} near its queue", 1
    ),
    "shared": Effect(effects.SHARED, _SCORABLE, "Up to {n} players may claim it", 2),
    "claim_at_once": Effect(effects.CLAIM_AT_ONCE, _SCORABLE, "Its builder claims it at once"),
    "per_twin_on_path": Effect(
        effects.PER_TWIN_ON_PATH, _STALL, "{value} for each of these along its path"
    ),
    "per_stall_on_path": Effect(
        effects.PER_STALL_ON_PATH, _STALL, "{value} for each stall along its path"
    ),
    "per_twin_nearby": Effect(effects.PER_TWIN_NEARBY, _STALL, "{value} for each of these nearby"),
    "per_pawn_nearby": Effect(effects.PER_PAWN_NEARBY, _STALL, "{value} for each pawn nearby"),
    "share_of_attraction": Effect(
        effects.SHARE_OF_ATTRACTION, _STALL, "{value} for each {n} that a nearby ride scores", 1
    ),
    "adds_nearby": Effect(
        effects.ADDS_NEARBY, _DECORATION, "{n:+} to attractions and stalls nearby", -MAX_AMOUNT
    ),
    "adds_to_queue": Effect(
        effects.ADDS_TO_QUEUE, _DECORATION, "{n:+} to the ride of each nearby queue", -MAX_AMOUNT
    ),
    "multiplies_queue": Effect(
        effects.MULTIPLIES_QUEUE, _DECORATION, "Nearby queue cells count {n} times", 2
    ),
    "keeps_clear": Effect(effects.KEEPS_CLEAR, _DECORATION, "No new attraction or stall nearby"),
    "bulldozer": Effect(effects.BULLDOZER, _DECORATION, "May cover a domino that has no pawn"),
    "limits_building": Effect(
        effects.LIMITS_BUILDING, _DECORATION, "Build only {n} in all this turn", 1
    ),
    "forces_claim": Effect(effects.FORCES_CLAIM, _DECORATION, "Claim 1 to {n} this turn", 1),
    "extra_draws": Effect(effects.EXTRA_DRAWS, _DECORATION, "Draw {n} extra this turn", 1),
    "sends_pawn_home": Effect(
        effects.SENDS_PAWN_HOME, _DECORATION, "Send {n} nearby pawn{s} home", 1
    ),
    "station": Effect(
        effects.STATION, _TRACK, "Times its track's length: {open}% of it until that is a loop"
    ),
    "straight": Effect(effects.STRAIGHT, _TRACK, ""),
    "bend": Effect(effects.BEND, _TRACK, ""),
}
