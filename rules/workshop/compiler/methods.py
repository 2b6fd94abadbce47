"""All that can follow a dot, by the kind of its subject."""

from collections import defaultdict

from rules.workshop.compiler.attributes import ATTRIBUTES, PLAIN
from rules.workshop.compiler.board_methods import BOARD_METHODS
from rules.workshop.compiler.card_methods import CARD_METHODS
from rules.workshop.compiler.list_methods import LIST_METHODS
from rules.workshop.language.arguments import Word, Words
from rules.workshop.language.kinds import Type

__all__ = ["ATTRIBUTES", "METHODS", "PLAIN", "methods_of"]

# Those of "things" serve lists, zones, boards and teams alike.
METHODS: defaultdict[str, Words] = defaultdict(Words)
for _table in (CARD_METHODS, LIST_METHODS, BOARD_METHODS):
    for _kind, _words in _table.items():
        METHODS[_kind].update(_words)


def methods_of(type: Type) -> dict[str, Word]:
    return {**(METHODS["things"] if type.member else {}), **METHODS.get(type.kind, {})}
