"""What a deck's pictures decide: the size of finished images, and a back that is called so."""

from collections import Counter
from dataclasses import replace

from rules.drawing.art import art_of, picture_id
from rules.drawing.card_images import has_bleed, is_decks_back, same_shape, size_for
from rules.drawing.files import FILES, File, read_files
from rules.drawing.sizes import CARD_SIZE, card_size_of, size_named
from rules.drawing.templates.comments import with_comments_of
from rules.drawing.templates.conditions import word
from rules.drawing.templates.dressing import dressed
from rules.drawing.templates.following import suited
from rules.drawing.templates.model import MAX_TEMPLATES, Template, TemplateBox, Templates
from rules.drawing.templates.placing import columns_of_sheets
from rules.drawing.templates.text import TEMPLATES, read_templates, write_templates
from rules.problems import quoted
from rules.rulesets import Ruleset, check_settings
from variants.pictures import picture_size

# The images of this many cards of a deck decide its size.
_SAMPLE = 30
_USUAL = "poker"


def finished(base: Ruleset, ruleset: Ruleset) -> Ruleset:
    """As `following.suited`, and then with what the new pictures decide."""
    untouched = ruleset.text(TEMPLATES) == base.text(TEMPLATES)
    ruleset = suited(base, ruleset)
    if (untouched or not _templates(ruleset).backs) and (back := _new_back(base, ruleset)):
        box = TemplateBox(kind="picture", shows=back.name, fit="cover")
        backs = {"Back": Template(boxes=(box,))}
        ruleset = _with_templates(ruleset, _templates(ruleset).model_copy(update={"backs": backs}))
    return _sized(ruleset, untouched) if _has_new_images(base, ruleset) else ruleset


def is_of_images(ruleset: Ruleset) -> bool:
    return {each.look for each in _templates(ruleset).fronts.values()} == {"picture"}


def finishing_notices(base: Ruleset, ruleset: Ruleset) -> list[str]:
    """Says what `finished` has decided."""
    notices = []
    shown = {box.shows for each in _templates(ruleset).backs.values() for box in each.boxes}
    notices += [
        f"{quoted(f.name)} is the back." for f in _new_backs(base, ruleset) if f.name in shown
    ]
    if not _has_new_images(base, ruleset):
        return notices
    sizes = _sizes(ruleset)
    size = card_size_of(ruleset.settings)
    main = next(iter(_pixels(ruleset).values()), [])
    if 2 * sum(has_bleed(size or _USUAL, each) for each in main) > len(main):
        notices.append(
            f"The pictures are {size or _USUAL} cards with a bleed, which is cut off. If it is "
            f"part of the card, set {CARD_SIZE} to the size with it."
        )
    elif size and not card_size_of(base.settings) and size in sizes.values():
        hint = " If they include a bleed, set it to the size after cutting." * size[0].isdigit()
        notices.append(f"By the pictures' proportions, {CARD_SIZE} is {size}.{hint}")
    elif size and (own := next(iter(sizes.values()), size)) != size:
        notices.append(f"The pictures have the proportions of {own}, and {CARD_SIZE} is {size}.")
    for template in _templates(ruleset).fronts.values():
        if template.size and template not in _templates(base).fronts.values():
            notices.append(f"The cards with {quoted(template.when)} have the size {template.size}.")
    return notices


def _templates(ruleset: Ruleset) -> Templates:
    return read_templates(ruleset.text(TEMPLATES))


def _with_templates(ruleset: Ruleset, templates: Templates) -> Ruleset:
    text = TEMPLATES.checked(with_comments_of(ruleset.text(TEMPLATES), write_templates(templates)))
    return replace(ruleset, texts={**ruleset.texts, TEMPLATES.name: text})


def _new_backs(base: Ruleset, ruleset: Ruleset) -> list[File]:
    old = {file.name for file in read_files(base.text(FILES))}
    new = (file for file in read_files(ruleset.text(FILES)) if file.name not in old)
    return [file for file in new if not file.style and is_decks_back(file.name)]


def _new_back(base: Ruleset, ruleset: Ruleset) -> File | None:
    """Returns a new back.png, unless the cards already say what their backs are."""
    if len(found := _new_backs(base, ruleset)) != 1:
        return None
    backs = [*_templates(ruleset).backs.values()]
    columns = (column for each in columns_of_sheets(ruleset).values() for column in each)
    designed = backs[1:] or any(each.boxes for each in backs)
    return None if designed or any(each.role == "back" for each in columns) else found[0]


def _has_new_images(base: Ruleset, ruleset: Ruleset) -> bool:
    """Stored faces stay as they are, so only a deck whose images are all new is measured."""
    if not is_of_images(ruleset):
        return False
    return not is_of_images(base) or not any(map(picture_id, {*art_of(base)} & {*art_of(ruleset)}))


def _pixels(ruleset: Ruleset) -> dict[str, list[tuple[int, int]]]:
    """Measures some images of each deck, the largest deck first."""
    pictures: dict[str, list[str]] = {}
    for card in dressed(ruleset).values():
        if card.reader.card.shape == "card" and (keys := card.front.template.picture):
            pictures.setdefault(card.reader.card.deck, []).append(card.reader.cell(keys[0]))
    measured = {}
    for deck, glyphs in sorted(pictures.items(), key=lambda each: -len(each[1])):
        uploads = [each[1:] for each in glyphs if each.startswith("\x02")][:_SAMPLE]
        if sizes := [*filter(None, map(picture_size, uploads))]:
            measured[deck] = sizes
    return measured


def _sizes(ruleset: Ruleset) -> dict[str, str]:
    """Returns the size that most images of each deck have."""
    decks = _pixels(ruleset).items()
    return {deck: Counter(map(size_for, each)).most_common(1)[0][0] for deck, each in decks}


def _sized(ruleset: Ruleset, by_deck: bool) -> Ruleset:
    templates = _templates(ruleset)
    if card_size_of(ruleset.settings) or any(each.size for each in templates.fronts.values()):
        return ruleset
    if not (sizes := _sizes(ruleset)):
        return ruleset
    usual = next(iter(sizes.values()))
    if usual != _USUAL and CARD_SIZE in ruleset.game.settings.model_fields:
        values = ruleset.settings.model_dump() | {CARD_SIZE: usual}
        ruleset = replace(ruleset, settings=check_settings(ruleset.game, values))
    shapes = {deck: size_named(size).pixels for deck, size in sizes.items()}
    others = [deck for deck in sizes if not same_shape(shapes[deck], size_named(usual).pixels)]
    if not (by_deck and len(templates.fronts) == 1 and 0 < len(others) < MAX_TEMPLATES):
        return ruleset
    [front] = templates.fronts.values()
    own = {
        f"Deck {deck}": front.model_copy(
            update={"when": f"deck = {word(deck)}", "size": sizes[deck]}
        )
        for deck in others
    }
    return _with_templates(ruleset, templates.model_copy(update={"fronts": own | templates.fronts}))
