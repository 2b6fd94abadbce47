"""The types of the language. Any value may also be None, which the machine checks as it runs."""

from dataclasses import dataclass

from rules.workshop.machine import layout

# A name that may be more different texts than this is taken to be any text.
MAX_KNOWN_NAMES = 200
_WORDS = {
    "nothing": ("None", "things"),
    "truth": ("True or False", "truth values"),
    "name": ("a text", "texts"),
    "die": ("a die", "dice"),
}


@dataclass(frozen=True)
class Type:
    kind: str
    # What a list or a board's cells hold, or a die shows.
    item: "Type | None" = None
    # All the texts that a name may be, or None if they are not known.
    names: frozenset[str] | None = None

    def __str__(self) -> str:
        if self.kind == "list" and self.item and self.item != NOTHING:
            return f"a list of {_WORDS.get(self.item.kind, ('', f'{self.item.kind}s'))[1]}"
        return _WORDS.get(self.kind, (f"a {self.kind}",))[0]

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "decimal", "truth", "nothing")

    @property
    def member(self) -> "Type | None":
        """What a loop over it yields, or None if there can be no such loop."""
        if self.kind == "list":
            return self.item
        return {"zone": CARD, "board": CELL, "team": PLAYER, "nothing": NOTHING}.get(self.kind)

    @property
    def stored_as(self) -> int:
        """Its kind for the machine."""
        if self.kind == "list" and self.item:
            return layout.IS_LIST + self.item.stored_as
        special = {"name": layout.IS_NAME, "card": layout.IS_CARD, "die": layout.IS_DIE}
        return special.get(self.kind, layout.IS_PLAIN if self.is_number else layout.IS_RECORD)


# The type of None, and of whatever is not yet known.
NOTHING = Type("nothing")
NUMBER = Type("number")
DECIMAL = Type("decimal")
TRUTH = Type("truth")
NAME = Type("name")
CARD = Type("card")
PLAYER = Type("player")
TEAM = Type("team")
CELL = Type("cell")
ZONE = Type("zone")
# The sealed answers that a together() has still to carry out. Only the machine can read them.
ANSWERS = Type("list", Type("answer"))

TYPE_WORDS = {
    "int": NUMBER,
    "float": DECIMAL,
    "bool": TRUTH,
    "str": NAME,
    "Card": CARD,
    "Player": PLAYER,
    "Team": TEAM,
    "Cell": CELL,
    "Zone": ZONE,
}
_WIDENING = ("truth", "number", "decimal")


def list_of(item: Type) -> Type:
    return Type("list", item)


def one_of(*names: str) -> Type:
    return Type("name", names=frozenset(names))


def joined(one: Type, other: Type) -> Type | None:
    """Returns the type that can hold both, or None if there is none."""
    if one == other or other == NOTHING:
        return one
    if one == NOTHING:
        return other
    kinds = {one.kind, other.kind}
    if kinds <= set(_WIDENING):
        return Type(max(kinds, key=_WIDENING.index))
    if kinds == {"name"}:
        known = None if one.names is None or other.names is None else one.names | other.names
        return Type("name", names=known if known and len(known) <= MAX_KNOWN_NAMES else None)
    if kinds in ({"board"}, {"die"}) and one.item and other.item:
        holds = joined(one.item, other.item) if one.item.kind == other.item.kind else None
        return holds and Type(one.kind, holds)
    if "list" not in kinds or not (one.member and other.member):
        return None
    item = joined(one.member, other.member)
    # A list's items are never converted, so whole numbers cannot become decimals.
    if item == DECIMAL and not {one.member, other.member} <= {DECIMAL, NOTHING}:
        return None
    return item and list_of(item)
