"""Carries a Free Table's templates, columns and files over, under the columns' new names."""

from dataclasses import replace

from rules.drawing.files import FILES
from rules.drawing.templates.renaming import renamed_templates
from rules.drawing.templates.text import TEMPLATES
from rules.games.free_table.settings import CARDS, FreeCard
from rules.games.workshop.conversion.sheets import Sheets
from rules.rulesets import Ruleset
from rules.sheets.columns import COLUMNS, columns_in, read_tabs, write_columns


def card_texts(ruleset: Ruleset, sheets: Sheets) -> dict[str, str]:
    texts = {FILES.name: ruleset.text(FILES)}
    if not (ruleset.text(TEMPLATES) or ruleset.text(COLUMNS)):
        return texts
    columns = columns_in(ruleset.text(COLUMNS), CARDS, ruleset.sheets[CARDS.name])
    carried = {}
    for sheet in sheets.sheets.values():
        names = {name: name for name in FreeCard.model_fields}
        names |= {each.heading: each.name for each in sheets.columns_of(sheet)}
        carried[sheet.name] = [replace(c, key=names[c.key]) for c in columns if c.key in names]
    tabs = {name: read_tabs(ruleset.text(COLUMNS)).get(CARDS.name, {}) for name in carried}
    return texts | {
        COLUMNS.name: write_columns(carried, tabs),
        TEMPLATES.name: renamed_templates(ruleset.text(TEMPLATES), sheets.renamed, relabels=False),
    }
