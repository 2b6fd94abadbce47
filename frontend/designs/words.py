"""What the card editor offers in every game: the format's defaults and limits, and its names."""

from functools import cache
from typing import Any

from rules.drawing.faces import FONTS, MARGIN
from rules.drawing.icons import names_by_icon
from rules.drawing.sizes import PIXELS_PER_MM, SIZES
from rules.drawing.templates.colors import NAMED
from rules.drawing.templates.looks import LOOKS
from rules.drawing.templates.model import MAX_BOXES, MAX_TEMPLATES, Template, TemplateBox


@cache
def words() -> dict[str, Any]:
    return {
        "box": TemplateBox.model_json_schema()["properties"],
        "template": Template.model_json_schema()["properties"],
        "looks": LOOKS,
        "sizes": {name: [round(mm) for mm in size.millimetres] for name, size in SIZES.items()},
        "colors": NAMED,
        "fonts": FONTS,
        "icons": list(names_by_icon().items()),
        "margin": MARGIN / PIXELS_PER_MM,
        "most_boxes": MAX_BOXES,
        "most_templates": MAX_TEMPLATES,
    }
