"""Describes the piles, hands, rows, bags and boards of written rules, as one viewer sees them."""

from collections import Counter
from itertools import islice

from rules.tabletop.geometry import GridKind, Plan
from rules.tabletop.parts.cards import Marker
from rules.workshop.language import kinds
from rules.workshop.linking import Placed
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.machine.lists import items_of
from rules.workshop.showing.sight import Sight
from rules.workshop.showing.values import LONGEST_MARK, Shown, shown_value, tokens_on

KNOWN = {"known": True}
# Rules may put any number of cells in the lists of pawns.
MOST_PAWNS = 4000


def face(sight: Sight, card: int) -> Shown:
    """Describes a card that the viewer knows."""
    name = sight.names(sight.zone(card))[card]
    return {"piece": name, **sight.design(card).front}


def _on_table(sight: Sight, card: int, turns: int = 0) -> Shown:
    """Describes a card of a row or a board, where all see its back, its turn and its tokens."""
    mem, design = sight.state.mem, sight.design(card)
    down = bool(mem[card + layout.DOWN])
    shown = face(sight, card) | (KNOWN if down else {}) if sight.knows(card) else dict(design.back)
    turns = turns or (6 if shown.get("shape") == "hex" else 4)
    rotation = mem[card + layout.ROTATION]
    how = {
        "down": down,
        "turn": rotation != NONE and rotation % turns,
        "tokens": tokens_on(sight, "Card", card),
    }
    return shown | {key: value for key, value in how.items() if value}


def _held(sight: Sight, card: int) -> Shown:
    shown = face(sight, card) | ({} if sight.shows(sight.zone(card)) else KNOWN)
    if (alike := sight.alike(card)) != shown["piece"]:
        shown["alike"] = alike
    tokens = tokens_on(sight, "Card", card, changed_only=True)
    return shown | {"tokens": tokens} if tokens else shown


def _hand(sight: Sight, zone: int) -> list[Shown]:
    """Lists what the viewer sees, in the order of the sheet; what they remember; and the backs."""
    linked, cards = sight.scene.linked, sorted(sight.cards(zone), key=sight.design_index)
    seen = [card for card in cards if sight.knows(card)]
    hidden = Counter(sight.design_index(card) for card in cards if not sight.knows(card))
    remembered = Counter[int]()
    if hidden and sight.scene.reminds(zone):
        remembered.update(sight.knowledge.remembered(sight.viewer, map(sight.number, cards)))
        remembered -= Counter(map(sight.design_index, seen))
    faces = [{**linked.designs[design].front, **KNOWN} for design in sorted(remembered.elements())]
    backs = [dict(linked.designs[design].back) for design in (hidden - remembered).elements()]
    return [*(_held(sight, card) for card in seen), *faces, *sorted(backs, key=repr)]


def _pile(sight: Sight, zone: int, elsewhere: set[int]) -> Shown:
    cards = list(sight.cards(zone))
    if sight.shows(zone):
        return {"cards": [face(sight, card) for card in cards]}
    if sight.scene.kind(zone) == layout.BAG:
        return {"cards": []}
    known = [
        face(sight, card) | KNOWN | {"depth": sight.depth(card)}
        for card in reversed(sight.names(zone))
        if card not in elsewhere
    ]
    top = [dict(sight.design(card).back) for card in cards[-1:]]
    return {"cards": top} | ({"known": known} if known else {})


def zone_contents(sight: Sight, zone: int, elsewhere: set[int]) -> Shown:
    """`elsewhere` has the known cards that are laid out for a choice, and not beside their pile."""
    kind, count = sight.scene.kind(zone), len(sight.cards(zone))
    if kind == layout.HAND:
        return {"kind": "hand", "count": count, "cards": _hand(sight, zone)}
    if kind == layout.ROW:
        cards = [_on_table(sight, card) for card in sight.cards(zone)]
        return {"kind": "row", "count": count, "cards": cards}
    bag = {"bag": True} if kind == layout.BAG else {}
    return {"kind": "pile", "count": count, **bag, **_pile(sight, zone, elsewhere)}


def _cells_of(sight: Sight, pawn: Placed) -> list[int]:
    word = sight.state.mem[pawn.address]
    return items_of(sight.state, word) if pawn.type.item and word != NONE else [word]


def _pawns(sight: Sight, board: int) -> list[Shown]:
    words, found = sight.scene.words, []
    pawns = [each for each in sight.scene.linked.placed if each.part.kind == "pawn"]
    owned = Counter((each.part.owner, each.owner) for each in pawns)
    standing = (
        (number + place * len(pawns), pawn, cell)
        for number, pawn in enumerate(pawns)
        for place, cell in enumerate(_cells_of(sight, pawn))
    )
    for number, pawn, cell in islice(standing, MOST_PAWNS):
        part = pawn.part
        if cell == NONE or words.fact(cell, layout.ITS_BOARD) != board:
            continue
        seat, (x, y) = pawn.owner if part.owner == "Player" else None, words.spot(cell)
        shown = Marker(number, "pawn", part.title, seat, "")._shown | {"x": x, "y": y}
        if part.owner == "Team":
            shown["team"] = pawn.owner
        if owned[part.owner, pawn.owner] > 1:
            shown["letter"] = part.title[-1 if part.title[-1].isdigit() else 0]
        found.append(shown)
    return found


def _marks(sight: Sight, placed: Placed, grows: bool) -> list[Shown]:
    """Lists the cells that hold something other than a card, or have tokens."""
    words, mem, size = sight.scene.words, sight.state.mem, sight.state.image.cell_size
    board, holds, marks = placed.records[0], placed.type.item or kinds.CARD, []
    if holds == kinds.CARD and not sight.scene.tokens["Cell"]:
        return []
    first = words.fact(board, layout.FIRST_CELL)
    count = words.fact(board, layout.WIDTH) * words.fact(board, layout.HEIGHT)
    for cell in range(first, first + count * size, size):
        content, mark = mem[cell + layout.CONTENT], Shown()
        if content != NONE and holds != kinds.CARD:
            mark["value"] = shown_value(sight, holds, content, LONGEST_MARK)
        # The cells that a board has yet to grow to are not there.
        if tokens := tokens_on(sight, "Cell", cell, changed_only=grows and content == NONE):
            mark["tokens"] = tokens
        if mark:
            x, y = words.spot(cell)
            marks.append({"x": x, "y": y, **mark})
    return marks


def board_contents(sight: Sight, placed: Placed) -> Shown:
    words, board = sight.scene.words, placed.records[0]
    width, height, grows, directions = (
        words.fact(board, each)
        for each in (layout.WIDTH, layout.HEIGHT, layout.GROWS, layout.DIRECTIONS)
    )
    grid: GridKind = "hex" if directions == 6 else "square"
    plan, cards = Plan(grid) if grows else Plan(grid, width, height), []
    for card in sight.cards(board):
        x, y = words.spot(sight.state.mem[card + layout.CELL])
        cards.append(_on_table(sight, card, plan.turns) | {"x": x, "y": y})
    cards += _pawns(sight, board)
    shown = plan.shown() | {"spots": f"spot-{sight.scene.parts[board]}", "lettered": not grows}
    marks = _marks(sight, placed, bool(grows))
    return shown | {"count": len(cards), "cards": cards} | ({"marks": marks} if marks else {})
