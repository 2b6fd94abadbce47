"""Imports the public names, which `playbench/__init__.py` hands out on first use."""

from pydantic import Field

from playbench.scripting import Match, check, simulate
from rules.drawing.faces import Box, Ellipse, Figure, Icon, Polygon, Text
from rules.drawing.plain_faces import card_face
from rules.engine.state import who
from rules.fields import Settings
from rules.game import Preset
from rules.problems import Refused
from rules.tabletop.author_state import AuthorState as State
from rules.tabletop.author_state import action
from rules.tabletop.game import TabletopGame as Game
from rules.tabletop.game import metric
from rules.tabletop.parts.cards import Card, CardRow
from rules.workshop.faults import RulesFault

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
    "RulesFault",
    "Settings",
    "State",
    "Text",
    "action",
    "card_face",
    "check",
    "metric",
    "simulate",
    "who",
]
