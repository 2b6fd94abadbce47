"""Decides which of the codes in a text, such as :sword: or [Wood], its writer meant as icons."""

import re
from collections.abc import Callable

from rules.drawing.icon_words import EVERYDAY_WORDS
from rules.drawing.icons import icon_named, is_game_piece

# Turns a name into an emoji or an upload's glyph, or into "".
IconFinder = Callable[[str], str]

_SHORTCODE = re.compile("[a-z][a-z0-9_-]*")


def name_in(code: str) -> str:
    return code.strip(":{}[]<>/ ")


def icon_of_code(code: str, icon: IconFinder) -> str:
    """Returns the icon of :name:, {name}, [name] or <name>, or "".

    The designer's own icons always count. One of ours never replaces what may be a plain word,
    as in [Attack], or another game's sign, as in {B}.
    """
    name = name_in(code)
    found = icon(name) if name else ""
    if not found or code[0] == ":" or found != icon_named(name) or is_game_piece(name):
        return found
    plain = len(name) < 3 or not name[0].isalpha() or name.casefold() in EVERYDAY_WORDS
    keyword = code[0] in "[<" and not _SHORTCODE.fullmatch(name)
    return "" if plain or keyword else found
