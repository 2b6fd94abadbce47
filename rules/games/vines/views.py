# playbench: compile
"""What a viewer sees of the game. Lengths are thousandths of a unit."""

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64

from rules.engine.state import REFEREE
from rules.games.vines.garden import End, Garden, Placed
from rules.games.vines.geometry import Obstacle
from rules.games.vines.pieces import EFFECTS, GROUPS, REWARD_KINDS, Reward, Sprig, Tile
from rules.games.vines.wording import gift_text

if TYPE_CHECKING:
    from rules.games.vines.state import Growing


def _tile_view(tile: Tile) -> dict[str, Any]:
    return {
        "name": tile.name,
        "face": tile.face,
        "group": GROUPS[tile.group],
        "stems": [[[bead.x, bead.y] for bead in stem.beads] for stem in tile.shape.stems],
        "tips": [stem.heading for stem in tile.shape.stems],
        "objects": [_sprig_view(sprig) for sprig in tile.sprigs],
    }


def _sprig_view(sprig: Sprig) -> dict[str, Any]:
    return {
        "name": sprig.item.name,
        "effect": EFFECTS[sprig.item.effect],
        "icon": sprig.item.icon,
        "x": sprig.place.x,
        "y": sprig.place.y,
        "lean": sprig.lean,
    }


def _reward_view(reward: Reward) -> dict[str, Any]:
    return {
        "row": reward.row,
        "name": reward.name,
        "kind": REWARD_KINDS[reward.kind],
        "text": gift_text(reward.kind, reward.amount),
    }


def _placed_view(placed: Placed) -> dict[str, Any]:
    return {
        "tile": placed.tile.row,
        "end": placed.end,
        "x": placed.x,
        "y": placed.y,
        "heading": placed.heading,
        "capped": placed.capped,
        "blooms": placed.blooms,
    }


def _end_view(end: End, room: bool) -> dict[str, Any]:
    return {
        "number": end.number,
        "x": end.x,
        "y": end.y,
        "heading": end.heading,
        "room": room,
        "points": end.segment.points,
        "leaves": end.segment.leaf_count,
        "aphids": end.segment.aphids,
        "wasps": end.segment.wasps,
    }


def _obstacle_view(obstacle: Obstacle) -> dict[str, Any]:
    return {
        "name": obstacle.name,
        "x": obstacle.x,
        "y": obstacle.y,
        "half_width": obstacle.half_width,
        "half_height": obstacle.half_height,
        "radius": obstacle.radius,
    }


def _garden_view(garden: Garden) -> dict[str, Any]:
    plot = garden.plot
    return {
        "stem_width": plot.width,
        "max_turn": plot.turns[-1],
        "angle_step": plot.turns[1] - plot.turns[0] if len(plot.turns) > 1 else 1,
        "obstacles": [_obstacle_view(obstacle) for obstacle in plot.obstacles],
        "placed": [_placed_view(placed) for placed in garden.placed],
        "ends": [_end_view(end, garden.has_room(end)) for end in garden.ends],
    }


def view_of(state: "Growing", viewer: i64) -> dict[str, Any]:
    terms, dealer = state.terms, state.dealer
    shown = state.hand + dealer.waiting + [placed.tile for placed in state.garden.placed]
    view: dict[str, Any] = {
        **_garden_view(state.garden),
        "tiles": {str(tile.row): _tile_view(tile) for tile in dict.fromkeys(shown)},
        "hand": [tile.row for tile in state.hand],
        "waiting": [tile.row for tile in dealer.waiting],
        "stack": state.stack,
        "offers": [_reward_view(reward) for reward in state.offers],
        "sun_radius": terms.sun.radius,
        "suns": [
            {
                "x": sun.x,
                "y": sun.y,
                "deals": min(sun.moves_at - dealer.deals, terms.sun.lifetime),
            }
            for sun in state.suns
        ],
        "score": state.score,
        "level": state.level,
        "thresholds": terms.thresholds.copy(),
        "boxed_in": state.boxed_in,
    }
    if viewer == REFEREE:
        view["batch"] = [tile.name for tile in reversed(dealer.batch)]
    return view
