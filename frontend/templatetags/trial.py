"""What the try-out table's panel needs, whichever page includes it."""

from django import template

from rules.bots.table import LEVELS, USUAL_BOT

register = template.Library()


@register.simple_tag
def bot_levels() -> list[tuple[str, str, bool]]:
    """Returns each bot's name, its level, and whether it is the usual one."""
    return [(name, label, name == USUAL_BOT) for name, label in LEVELS.items()]
