"""Writes the rulebook, with a variant's own numbers and items."""

from rules.engine.words import counted
from rules.game import Section
from rules.games.theme_parque.box import Contents
from rules.games.theme_parque.settings import ItemRow, ParqueSettings

# Our rulings on what an effect's short text on a domino leaves open.
_RULINGS = {
    "alone_within": "Steps go along rows and columns.",
    "min_queue": "A cell that counts more than once is still one cell for this.",
    "max_queue": "A cell that counts more than once is still one cell for this.",
    "linked_to_entrance": "Its queue must reach a regular path that runs on to the entrance.",
    "shared": "Each of them scores it in full.",
    "claim_at_once": "That uses a claim of the turn. A builder with no pawn leaves it open.",
    "per_twin_on_path": "It counts itself, and each other that one of its paths passes near.",
    "per_stall_on_path": "It counts itself, and each other that one of its paths passes near.",
    "per_twin_nearby": "It does not count itself.",
    "per_pawn_nearby": "The pawn on it does not count.",
    "share_of_attraction": "Take the best one, and round down.",
    "multiplies_queue": "A cell near two of these takes only the higher.",
    "keeps_clear": "It may itself go next to those that stand already.",
    "limits_building": "You cannot build it once you have built that many.",
    "forces_claim": "This holds only if you have a pawn and something is open.",
    "extra_draws": "Your hand may then be over its usual size.",
    "sends_pawn_home": "You pick which, even your own. Its owner is back in the game.",
}


def _turn(settings: ParqueSettings) -> list[str]:
    build = counted(settings.placements, "domino", "dominoes")
    if settings.crowd_from == 2:
        build = counted(settings.crowd_placements, "domino", "dominoes")
    elif settings.crowd_from <= 6 and settings.crowd_placements != settings.placements:
        build += f" ({settings.crowd_placements} with {settings.crowd_from} or more players)"
    growth = (
        "A claimed attraction's queue may still grow."
        if settings.grow_after_claim
        else "No cell may be added to a claimed attraction's queue."
    )
    pawnless = (
        f"builds {counted(settings.pawnless_placements, 'domino', 'dominoes')} a turn while their "
        "hand lasts, and draws no more"
        if settings.out_of_pawns == "play_on"
        else "draws no more and takes no more turns"
    )
    return [
        f"1. Build {build} from your hand, or as many as fit.",
        f"2. Claim, if you wish: put a pawn on any unclaimed attraction or stall, whoever built "
        f"it. You have {counted(settings.claims, 'claim')} a turn. {growth}",
        f"3. Draw from the market until you hold {settings.hand_size}. Fill each gap from the deck "
        "at once.",
        f"A player with no pawns left {pawnless}.",
    ]


def _building(settings: ParqueSettings, rows: list[ItemRow]) -> list[str]:
    reach = "" if settings.tunnels == "any" else ", nearby or in its row or column"
    rules = [
        "A domino goes on two free cells, turned any way, and touches the park along a side. "
        "The park has no edge.",
        "There are three kinds of path: regular (sand, with a dashed line), common queue (blue, "
        "with dots) and rare queue (purple, with bars). Where two path halves touch, both sides "
        "are open or both are closed.",
        "A queue is a joined run of one kind, and the two kinds never join. A queue has at most "
        "one link to a regular path, and at most one to an attraction.",
        "An attraction takes one queue, on any side. No regular path may open onto it.",
        "No path may open onto a stall, which you know by its awning. Any path may end at a "
        "decoration.",
        f"A dead end is a tunnel. When you build one, you may link it to a free tunnel of its "
        f"kind{reach}. The two then count as joined, and the limits on queues still hold (ours).",
    ]
    if any(row.effect == "bulldozer" for row in rows):
        rules.append(
            "A domino with a bulldozer may instead cover exactly one whole domino, if that has "
            "no pawn, is not the entrance, and the park stays legal. A tunnel that loses its "
            "partner is free again (ours)."
        )
    if any(row.kind == "track" for row in rows):
        rules.append(
            "Only track may touch an open end of track, and must carry it on. No path may open "
            "onto track, but a station takes one queue at a platform. A station is a straight "
            "piece (ours), and counts as an attraction."
        )
    return rules


def _scoring(settings: ParqueSettings, rows: list[ItemRow]) -> list[str]:
    path = "a regular path" if settings.stall_needs == "regular_path" else "a path of any kind"
    around = "8 cells around it" if settings.nearby == 8 else "4 cells that share a side with it"
    rules = [
        f"Near a cell, or nearby, means the {around}.",
        "An attraction scores its value times the cells in its queue, if that queue reaches a "
        f"regular path. A stall scores its value if {path} is nearby.",
        "Anything that lacks what it needs scores 0. Otherwise, plus and minus come after "
        "multiplying, and may take it below 0 (ours).",
    ]
    if any(row.effect == "station" for row in rows):
        rules.append(
            "A station also multiplies by the length of its track. Until that is a closed loop, "
            + (
                f"it counts only {settings.open_track_percent}% of that, rounded down (our "
                "change: the designer scores only loops, which bots never closed)."
                if settings.open_track_percent
                else "it scores nothing."
            )
        )
    return [*rules, "Add up your claims. The best score wins, and equal scores share the win."]


def _end(settings: ParqueSettings) -> list[str]:
    pawns = (
        "When a turn leaves only one player with pawns, that player at once takes a last turn."
        if settings.ending == "last_pawn_holder"
        else "The game ends with the turn in which the last pawn is placed."
    )
    return [
        pawns,
        "The game also ends with the turn in which the deck runs out, or when nobody can move, "
        "which means a whole round with no domino built or drawn and no claim (ours).",
        f"After {settings.turn_limit:,} turns the game is cut off, and nobody wins.",
    ]


def _entry(row: ItemRow, settings: ParqueSettings, copies: int) -> str:
    worth = f", {row.badge()}" if row.badge() and row.kind != "decoration" else ""
    ruling = f" {_RULINGS[row.effect][:-1]} (ours)." if row.effect in _RULINGS else ""
    rule = f" {row.rule(settings)}." if row.rule(settings) else ""
    return f"{row.name}{worth} ({copies} in the deck).{rule}{ruling}"


def rulebook(box: Contents) -> list[Section]:
    settings, rows = box.settings, box.rows_in_play()
    names = [item.name for item in box.halves()]
    listed = [(row, _entry(row, settings, names.count(row.name))) for row in rows]
    catalogue = [
        Section(title, entries)
        for kind, title in (
            ("attraction", "Attractions"),
            ("stall", "Stalls"),
            ("decoration", "Decorations"),
            ("track", "Track"),
        )
        if (entries := [entry for row, entry in listed if row.kind == kind])
    ]
    return [
        Section(
            "Goal",
            [
                "You all build one park, and each claims a few parts of it. A ride is worth more "
                "the longer its queue, but wait too long and somebody else takes it."
            ],
        ),
        Section(
            "Set-up",
            [
                "Lay the entrance: two regular path cells, open on all sides. Shuffle the other "
                f"{len(box.dominoes)} dominoes. Each player gets {counted(settings.pawns, 'pawn')} "
                f"and a hidden hand of {settings.hand_size}. Turn up {settings.market_size} as the "
                "market. The first seat starts."
            ],
        ),
        Section("Your turn", _turn(settings)),
        Section("Building", _building(settings, rows)),
        Section("The end", _end(settings)),
        Section("Scoring", _scoring(settings, rows)),
        *catalogue,
        Section(
            "Credit",
            [
                "Theme Parque was designed by Pandaqi. The wording, the dominoes' design and the "
                "rulings marked (ours) are Playbench's."
            ],
        ),
    ]
