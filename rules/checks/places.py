"""The check that no piece of a Python game lies in two places, which would fail most others."""

from rules.checks.bench import Bench
from rules.checks.watchdog import Fatal
from rules.tabletop.course.adapter import Running
from rules.tabletop.game import TabletopGame
from rules.tabletop.parts.basic import Part
from rules.tabletop.parts.cards import Card, Marker, Piece


def _title(part: Part) -> str:
    return f'"{part.name}"' + ("" if part.owner is None else f" of seat {part.owner}")


def _require_one_place(state: Running) -> None:
    places: dict[Piece, Part] = {}
    held = ((each, part) for part in state.parts for each in part._held())
    for card, part in held:
        if not isinstance(card, Card | Marker):
            continue
        this = f"This {card.shape if isinstance(card, Marker) else 'card'}"
        if places.get(card) is part:
            raise Fatal(f'{this} is in one zone twice: "{card}" is in {_title(part)}.')
        if card in places:
            first, second = _title(places[card]), _title(part)
            second = f"another {second}" if first == second else second
            raise Fatal(f'{this} is in two zones: "{card}" is in {first} and in {second}.')
        places[card] = part


def one_place(bench: Bench) -> str:
    if not isinstance(bench.game, TabletopGame):
        return "Does not apply: the game is not written with playbench.State."
    try:
        for play in bench.games(2500):
            assert isinstance(play.state, Running)
            # The opening comes first, since its moves may already fail for this reason.
            _require_one_place(play.state)
            for _ in play.moves():
                _require_one_place(play.state)
            _require_one_place(play.state)
    except Fatal:
        raise
    except Exception:
        return "A game stopped for another reason, which is the next checks' to find."
    return ""
