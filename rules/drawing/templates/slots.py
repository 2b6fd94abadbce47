"""The texts that a game has if its cards can take templates."""

from rules.drawing.files import FILES
from rules.drawing.templates.text import TEMPLATES
from rules.sheets.columns import COLUMNS

CARD_TEXTS = (TEMPLATES, COLUMNS, FILES)
