"""The colours, fonts and badges of each look. `looks.py` lays them out."""

from dataclasses import dataclass, field
from typing import Any

from rules.drawing.templates.model import Look

# A box's properties. "{color}" stands for the card's colour, and lengths suit a poker card.
Props = dict[str, Any]


@dataclass(frozen=True)
class Style:
    about: str
    ground: Props
    title: Props
    text: Props
    window: Props
    subtitle: Props
    # A number in a top corner, and one in the row at the foot.
    badge: Props
    stat: Props
    # Behind all that is under the title.
    panel: Props = field(default_factory=dict)
    # Behind the title, from edge to edge.
    band: Props = field(default_factory=dict)
    # A border around everything.
    frame: Props = field(default_factory=dict)
    # True if the picture fills the card, and the words lie on it.
    full_art: bool = False


_TINTED = {"fill": "{color} pale", "radius": 1.8}
_GLASS = {"fill": "#14101fd9", "color": "white", "radius": 2}
_SEPIA, _SKY = "#3b2a17", "#e8ecf8"

STYLES: dict[Look, Style] = {
    "classic": Style(
        "A coloured frame, a picture and a paper text box.",
        ground={"fill": "{color}", "fade": "{color} dark"},
        panel={"fill": "paper", "radius": 2.6},
        title={"font": "display", "size": 19, "color": "{color} contrast"},
        text={"size": 12.5},
        window=_TINTED,
        subtitle={"fill": "{color}", "radius": 1.6, "bold": True, "size": 9},
        badge={
            "shape": "circle",
            "fill": "#ffcb3d",
            "line": "{color} deep",
            "thickness": 0.5,
            "font": "display",
            "size": 20,
        },
        stat={**_TINTED, "color": "{color} deep", "font": "display", "size": 15},
    ),
    "showcase": Style(
        "Your picture from edge to edge, with the words on dark glass.",
        ground={"fill": "{color} light", "fade": "{color} deep"},
        band={"fill": "#14101fb8"},
        title={"font": "display", "size": 18, "color": "white"},
        text={**_GLASS, "size": 10},
        window={},
        subtitle={"fill": "{color}", "radius": 2, "bold": True, "size": 8.5},
        badge={
            "shape": "circle",
            "fill": "white",
            "line": "{color}",
            "thickness": 0.7,
            "font": "display",
            "size": 20,
        },
        stat={**_GLASS, "font": "display", "size": 15},
        full_art=True,
    ),
    "clean": Style(
        "White and spare, which is kind to a home printer.",
        ground={"fill": "white"},
        frame={"line": "{color}", "thickness": 0.6, "radius": 2.5},
        title={"font": "sans", "bold": True, "size": 15, "color": "{color} dark", "align": "start"},
        text={"font": "sans", "size": 10.5, "align": "start", "place": "top"},
        window={"radius": 1.2},
        subtitle={
            "font": "sans",
            "size": 8.5,
            "align": "start",
            "bold": True,
            **_TINTED,
            "color": "{color} deep",
            "radius": 1,
        },
        badge={
            "shape": "circle",
            "fill": "white",
            "line": "{color}",
            "font": "sans",
            "bold": True,
            "size": 17,
        },
        stat={
            "line": "{color}",
            "thickness": 0.25,
            "radius": 1.2,
            "font": "sans",
            "bold": True,
            "size": 14,
        },
    ),
    "parchment": Style(
        "Old paper, capitals and shields, for fantasy and history.",
        ground={"fill": "{color} dark", "fade": "{color} deep"},
        frame={
            "fill": "#f7edd2",
            "fade": "#e6d2a2",
            "line": "#b8923f",
            "thickness": 0.6,
            "radius": 1.5,
        },
        title={"font": "capitals", "bold": True, "size": 15, "color": _SEPIA},
        text={"font": "serif", "size": 11.5, "color": _SEPIA},
        window={"fill": "#fbf5e4", "line": "#8a6a2c", "thickness": 0.35},
        subtitle={
            "font": "capitals",
            "bold": True,
            "size": 8.5,
            "fill": "{color} dark",
            "color": "#fbf5e4",
        },
        badge={
            "shape": "shield",
            "fill": "{color} dark",
            "line": "#b8923f",
            "color": "white",
            "font": "serif",
            "bold": True,
            "size": 18,
        },
        stat={
            "fill": "#fbf5e4",
            "line": "#8a6a2c",
            "thickness": 0.25,
            "radius": 0.8,
            "font": "serif",
            "bold": True,
            "size": 14,
            "color": _SEPIA,
        },
    ),
    "night": Style(
        "Dark, with glowing lines, for science fiction and horror.",
        ground={"fill": "#171a2b", "fade": "#090a14"},
        frame={"line": "{color} light", "thickness": 0.35, "radius": 1},
        title={"font": "narrow", "size": 18, "color": "white", "align": "start"},
        text={"font": "sans", "size": 10.5, "color": _SKY, "align": "start", "place": "top"},
        window={
            "fill": "{color} deep",
            "fade": "{color}",
            "line": "{color} light",
            "thickness": 0.2,
        },
        subtitle={
            "font": "narrow",
            "size": 9.5,
            "fill": "{color} light",
            "color": "ink",
            "align": "start",
        },
        badge={
            "shape": "hexagon",
            "fill": "{color} light",
            "color": "ink",
            "font": "narrow",
            "bold": True,
            "size": 18,
        },
        stat={"fill": "#ffffff30", "color": "white", "radius": 0.6, "font": "narrow", "size": 15},
    ),
    "party": Style(
        "Large words on one colour, for prompts and questions.",
        ground={"fill": "{color}"},
        title={"font": "hand", "size": 20, "color": "{color} contrast", "align": "start"},
        text={
            "bold": True,
            "size": 19,
            "color": "{color} contrast",
            "align": "start",
            "place": "top",
        },
        window={"fill": "{color} pale", "radius": 4},
        subtitle={"fill": "{color} dark", "radius": 3, "bold": True, "size": 9},
        badge={"shape": "circle", "fill": "white", "font": "display", "size": 20},
        stat={"fill": "white", "radius": 3, "font": "display", "size": 15},
    ),
}
