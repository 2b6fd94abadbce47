"""Reads a ruleset into the game's contents: its items and its dominoes, generated or frozen."""

from dataclasses import dataclass
from functools import lru_cache

from rules.games.theme_parque.batches import batches
from rules.games.theme_parque.freezing import dominoes_of
from rules.games.theme_parque.generator import Batch, generate
from rules.games.theme_parque.pieces import CROSSING, KIND_NAMES, REGULAR, Domino, Item, path_items
from rules.games.theme_parque.settings import DOMINOES, ITEMS, DominoRow, ItemRow, ParqueSettings
from rules.games.theme_parque.vocabulary import EFFECTS
from rules.layout_seeds import FRESH, SAMPLE_SEED
from rules.problems import Problem, Refused, quoted, too_many
from rules.rulesets import Ruleset

MAX_ITEMS = 200


@dataclass(frozen=True)
class Contents:
    settings: ParqueSettings
    # The three kinds of path come first, and have no row in the sheet.
    items: list[Item]
    rows: dict[int, ItemRow]
    dominoes: list[Domino]
    layout: int
    # The halves from which each game generates its own deck. Empty unless the layout is fresh.
    fresh_batches: list[Batch]

    def entrance(self) -> Domino:
        half = self.items[REGULAR].half(CROSSING)
        return Domino(len(self.dominoes), half, half)

    def halves(self) -> list[Item]:
        return [half.item for each in self.dominoes for half in (each.first, each.second)]

    def rows_in_play(self) -> list[ItemRow]:
        return [self.rows[item.number] for item in self.items if item.component >= 0]

    def __post_init__(self) -> None:
        in_play = sorted({item.number for item in self.halves()} & self.rows.keys())
        for component, number in enumerate(in_play):
            self.items[number].component = component


def box_of(ruleset: Ruleset) -> Contents:
    """Returns a ruleset's contents, or raises Refused if it can make no deck."""
    return _contents(
        ruleset.typed_settings(ParqueSettings),
        ruleset.rows(ITEMS.name, ItemRow),
        ruleset.rows(DOMINOES.name, DominoRow),
    )


# Cached, because a ruleset is checked for conflicts once for each player count.
@lru_cache(8)
def _contents(
    settings: ParqueSettings, rows: tuple[ItemRow, ...], frozen: tuple[DominoRow, ...]
) -> Contents:
    items = _items(rows)
    numbered = dict(enumerate(rows, len(items) - len(rows)))
    if frozen:
        return Contents(settings, items, numbered, dominoes_of(frozen, items), 0, [])
    fresh = settings.layout_seed == FRESH
    layout = SAMPLE_SEED if fresh else int(settings.layout_seed)
    loose = batches(settings, rows, items)
    if not (dominoes := generate(loose, layout)):
        raise Refused(
            Problem(
                "Some halves find no partner that makes a legal domino. A crossing cannot lie "
                "beside a stall or a track, so use fewer crossings or more of the other shapes. "
                "An item that keeps others away needs a path or a decoration.",
                setting="shape_mix",
            )
        )
    return Contents(settings, items, numbered, dominoes, layout, loose if fresh else [])


def _items(rows: tuple[ItemRow, ...]) -> list[Item]:
    if problems := too_many(ITEMS.name, len(rows), MAX_ITEMS, "items"):
        raise Refused(*problems)
    items, names = path_items(), set()
    for row in rows:
        if row.name.casefold() in names:
            message = f"Two rows are named {quoted(row.name)}. Dominoes tell items apart by name."
            raise Refused(Problem(message, sheet=ITEMS.name))
        names.add(row.name.casefold())
        kind, effect = KIND_NAMES.index(row.kind), EFFECTS[row.effect].code
        items.append(Item(len(items), row.name, kind, row.value, effect, row.amount))
    return items
