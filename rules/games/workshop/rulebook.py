"""The designer's own rulebook with its settings filled in, and what the pieces show."""

from collections import Counter
from collections.abc import Iterator

from rules.drawing.imprints import column_label
from rules.drawing.templates.text import TEMPLATES
from rules.engine.words import counted, listed
from rules.fields import as_text
from rules.game import Section
from rules.games.workshop import preparing
from rules.games.workshop.designs import as_printed, corner_columns
from rules.problems import Problem
from rules.rulebooks.reading import icons_of, rulebook_remarks
from rules.rulebooks.sections import SETTING, sections
from rules.rulesets import Ruleset
from rules.texts import TextSlot
from rules.workshop.language.kinds import NUMBER
from rules.workshop.language.mistakes import likely
from rules.workshop.language.outline import Outline
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.showing.wording import Wording

RULEBOOK = TextSlot(
    "rulebook",
    "Rulebook",
    20_000,
    "",
    "The rules in words, for the players, in Markdown: # heading, **bold**, lists, tables and "
    "![pictures](board.png). {name} stands for that setting's value.",
)
COMPONENTS = "Components"
HOW_TO = Section(
    "At this table",
    [
        "The table keeps the rules. The line above it says whose turn it is, and what to do.",
        "Tap a lit card, cell or die to choose it. Other choices are buttons. Hold a card to "
        "read it.",
        "To choose several, tap each, and then the button. A second tap puts one back.",
        "You see only what the rules let you see. The log shows what has happened.",
    ],
)
_NOUNS = {"card": "card", "square": "tile", "hex": "tile", "token": "token"}


def _in_words(value: object) -> str:
    if isinstance(value, tuple):
        return listed([_in_words(each) for each in value], "and") or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else as_text(value)


def rulebook(outline: Outline, ruleset: Ruleset) -> list[Section]:
    values = {name: _in_words(value) for name, value in ruleset.settings}
    text = ruleset.texts[RULEBOOK.name] or outline.summary
    written = sections(text, values)
    if any(section.title.casefold() == COMPONENTS.casefold() for section in written):
        return written
    return [*written, Section(COMPONENTS, list(_components(outline, ruleset)))]


def _components(outline: Outline, ruleset: Ruleset) -> Iterator[str]:
    """Lists what a printed copy holds and needs, and says what the corners of its pieces mean."""
    counts = ruleset.player_counts()
    game, pieces = preparing.linked(ruleset, counts[-1]), preparing.pieces(ruleset)
    most, is_templated = counted(counts[-1], "player"), bool(ruleset.text(TEMPLATES))
    yield f"For {counts[0]} to {most}." if len(counts) > 1 else f"For {most}."
    in_sheet = Counter(game.designs[index].sheet for index in game.design_of)
    for name, count in in_sheet.items():
        sheet = as_printed(outline, name, ruleset)
        noun = counted(count, _NOUNS[sheet.shape])
        named = name not in ("cards", f"{_NOUNS[sheet.shape]}s")
        line = f"{column_label(name)}: {noun}." if named else f"{noun}."
        # A template labels its numbers itself.
        plain = (each.design for each in pieces if not (each.playing_card or is_templated))
        rows = [design.cells for design in plain if design.sheet == name]
        places = [
            column_label(column).lower()
            + ("" if sheet.shape == "token" else f" at the {corner.replace('_', ' ')}")
            for corner, column in corner_columns(sheet, rows).items()
        ]
        yield f"{line} They show {listed(places, 'and')}." if places else line
    for placed in (each for each in game.placed if each.records and not each.owner):
        if placed.part.kind == "dice":
            dice = f"{len(placed.records)} {'die' if len(placed.records) == 1 else 'dice'}"
            each = f" for each {placed.part.owner.lower()}" if placed.part.owner else ""
            faces = _die_faces(game, placed.records[0])
            yield f"{placed.part.title}: bring {dice}{each}, showing {faces}."


def _die_faces(game: Linked, die: int) -> str:
    rom = game.image.rom
    at = rom[game.image.mem[die] + layout.FACES]
    words = [rom[at + 1 + place] for place in range(rom[at])]
    wording = Wording(game)
    shows = wording.homes[die].type.item
    kind = (shows and shows.item) or NUMBER
    if kind == NUMBER and words == list(range(1, len(words) + 1)):
        return f"1 to {len(words)}"
    return listed([wording.item(kind, word) for word in words], "and", 20)


def rulebook_slips(ruleset: Ruleset) -> Iterator[Problem]:
    yield from (Problem(each, text=RULEBOOK.name) for each in rulebook_remarks(ruleset))
    settings, icon = type(ruleset.settings).model_fields, icons_of(ruleset)
    for number, line in enumerate(ruleset.texts[RULEBOOK.name].split("\n"), 1):
        for name in SETTING.findall(line):
            if name not in settings and not icon(name):
                message = f"{{{name[:40]}}} is no setting, and is printed as it stands."
                yield Problem(message + likely(name, settings), text=RULEBOOK.name, line=number)
