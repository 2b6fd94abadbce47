"""Puts a converted game together: its rules, sheets, rulebook and credit."""

from textwrap import wrap

from rules.drawing.sizes import CARD_SIZE
from rules.game import Game
from rules.games.free_table.box import Contents, box_of
from rules.games.free_table.rulebook import SET_UP, rulebook
from rules.games.workshop.conversion.boards import Grid, grids_of
from rules.games.workshop.conversion.looks import card_texts
from rules.games.workshop.conversion.parts import Parts
from rules.games.workshop.conversion.sheets import Sheets
from rules.games.workshop.conversion.skeleton import Skeleton
from rules.games.workshop.conversion.spelling import literal, one_line
from rules.rulebooks.sections import escaped, heading_marks
from rules.rulesets import Ruleset, from_new_data, text_named
from rules.texts import RULES
from rules.written_game import Conversion

USUAL_LAPS = 10
# What fits in the editor of a laptop, beside its table.
COMMENT_WIDTH = 72
_OPENING = """\
# Your cards and parts are declared first. The functions below them are
# only a start: they allow nearly anything, for a few turns. Make
# take_turn() say what a player may do, and play() when the game ends.
"""


def _rulebook(box: Contents, grids: list[Grid], limit: int, losses: list[str]) -> str:
    """Returns the designer's own text as it is, and then as much of the set-up as fits."""
    [set_up] = [each for each in rulebook(box._replace(rules="")) if each.title == SET_UP]
    marks, steps = heading_marks(box.rules), map(escaped, set_up.paragraphs)
    more = {"the set-up": "\n\n".join([f"{marks} Setting up the table", *steps])}
    for grid in grids:
        if labels := grid.labels():
            name = one_line(grid.board.row.name)
            heading = f"{marks} The cells of {escaped(name)}"
            more[f"the labels of {name}"] = "\n".join([heading, *labels])
    text = box.rules
    for what, section in more.items():
        if len(longer := f"{text}\n\n{section}".lstrip("\n")) <= limit:
            text = longer
        else:
            losses.append(f"The rulebook has no room for {what}.")
    return text


def _heading(box: Contents, name: str, counts: list[int], losses: list[str]) -> list[str]:
    settings, low, high = box.settings, counts[0], counts[-1]
    lines = [f'""{literal(name)}""', "", _OPENING]
    if losses:
        lines.append("# What differs from the Free Table variant:")
        for loss in losses:
            lines += wrap(
                one_line(loss), COMMENT_WIDTH, initial_indent="# - ", subsequent_indent="#   "
            )
        lines.append("")
    laps = max(1, min(USUAL_LAPS, settings.turn_limit // high))
    return [
        *lines,
        f"players = seats({low}, {high})",
        f'hand_size = setting({settings.hand_size}, 0, 30, "Cards dealt to each player.")',
        f'laps = setting({laps}, 1, 100, "Turns for each player.")',
        "",
    ]


def convert(workshop: Game, ruleset: Ruleset, name: str, designer: str) -> Conversion:
    box, counts = box_of(ruleset), ruleset.player_counts()
    sheets, grids = Sheets(box), grids_of(box, counts[-1])
    parts = Parts(box, sheets, grids)
    losses = [*sheets.losses, *parts.losses, *(loss for grid in grids for loss in grid.losses())]
    if box.settings.layout or box.settings.player_layout:
        losses.append("The parts keep the order of your layout, but not its lines.")
    book = _rulebook(box, grids, text_named(workshop, "rulebook").limit, losses)
    has_tiles = bool(sheets.sheets.keys() & {"square", "hex"})
    functions = Skeleton(parts, has_tiles).functions()
    lines = [*_heading(box, name, counts, losses), *sheets.declarations(), *parts.declarations()]
    rules = "\n".join([*lines, "", *functions]).replace("\n\n\n", "\n\n")
    settings = {
        "designer": box.settings.designer or designer,
        "turn_limit": max(box.settings.turn_limit, counts[-1]),
        CARD_SIZE: box.settings.card_size,
    }
    texts = {RULES: rules, "rulebook": book, **card_texts(ruleset, sheets)}
    data = {"game": workshop.slug, "texts": texts, "settings": settings, "sheets": sheets.records()}
    return Conversion(from_new_data(data, workshop), losses)
