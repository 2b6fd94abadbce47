"""Where each public name comes from."""

from pydantic import Field

from playbench.scripting import Match, check, simulate
from rules.faces import Box, Ellipse, Figure, Icon, Polygon, Text
from rules.fields import Settings
from rules.game import Preset
from rules.plain_faces import card_face
from rules.problems import Refused
from rules.state import who
from rules.tabletop.cards import Card, CardRow
from rules.tabletop.game import TabletopGame as Game
from rules.tabletop.tabletop import Tabletop as State
from rules.tabletop.tabletop import action

__all__ = [
    "Box",
    "Card",
    "CardRow",
    "Ellipse",
    "Field",
    "Figure",
    "Game",
    "Icon",
    "Match",
    "Polygon",
    "Preset",
    "Refused",
    "Settings",
    "State",
    "Text",
    "action",
    "card_face",
    "check",
    "simulate",
    "who",
]
