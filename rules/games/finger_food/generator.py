# playbench: compile
"""Generates a board from a seed, by drafting random boards until one meets every requirement."""

from typing import Final, final

from rules.engine.rng import LAYOUT_STREAM, Rng, seeded
from rules.games.finger_food.board import BOOK, FOOD, MONEY, TUTORIAL, Board, Cell
from rules.games.finger_food.effects import IF, NO_TYPE, TYPE
from rules.games.finger_food.recipes import can_pay, write_recipes
from rules.games.finger_food.terms import PARTS, Offer, Span, Terms

# Settings are tested with TRIAL_DRAFTS drafts. A game's seed then gets up to DRAFTS tries.
TRIAL_DRAFTS: Final = 250
DRAFTS: Final = 1000

# Why a draft fails.
TOO_FEW_INGREDIENTS: Final = 0
TOO_FEW_MACHINES: Final = 1
TOO_FEW_TO_SCORE: Final = 2
TOO_SMALL: Final = 3
CANNOT_FILL: Final = 4
TOO_LITTLE_MONEY: Final = 5
TOO_MUCH_MONEY: Final = 6
CANNOT_PAY: Final = 7
NOTHING_TO_BAN: Final = 8
NO_RECIPES: Final = 9
GOOD: Final = 10


@final
class Draft:
    """One attempt at a board. If `make` returns None, `fault` says which requirement failed."""

    def __init__(self, terms: Terms, rng: Rng) -> None:
        self.terms = terms
        self.rng = rng
        self.types: list[Cell] = []
        self.chosen = [False] * terms.sheet_rows
        # For each row of the sheet, whether a chosen type excludes it.
        self.barred = [False] * terms.sheet_rows
        self.ingredients = 0
        self.machines = 0
        self.money: list[Cell] = []
        self.fault = GOOD

    def make(self) -> Board | None:
        if not (self.choose_types() and self.count_squares() and self.price() and self.ban()):
            return None
        board = self.lay_out()
        for cell in self.types:
            if cell.price and not self.is_for_sale(board, cell):
                self.fail(CANNOT_PAY)
                return None
        if not write_recipes(self.terms, board, self.rng):
            self.fail(NO_RECIPES)
            return None
        return board

    def fail(self, fault: int) -> bool:
        self.fault = fault
        return False

    def free_squares(self) -> int:
        """Counts the squares left for ingredients and machines, after tutorials, money and book."""
        terms = self.terms
        book = 4 if terms.recipes.high else 0
        return terms.grid.size - book - terms.money_squares - len(terms.notes) - len(self.types)

    def choose_types(self) -> bool:
        terms = self.terms
        ingredients = terms.ingredient_types.draw(self.rng)
        machines = terms.machine_types.draw(self.rng)
        while self.ingredients < ingredients and self.add(terms.ingredients, ingredients, machines):
            pass
        while self.machines < machines and self.add(terms.machines, ingredients, machines):
            pass
        if self.ingredients < terms.ingredient_types.low:
            return self.fail(TOO_FEW_INGREDIENTS)
        if self.machines < terms.machine_types.low:
            return self.fail(TOO_FEW_MACHINES)
        every = terms.sheet_rows
        while sum([cell.type.most for cell in self.types]) < self.free_squares():
            if not self.add(terms.ingredients, every, every) and not self.add(
                terms.machines, every, every
            ):
                return self.fail(CANNOT_FILL)
        for cell in self.types:
            kind = cell.type
            if kind.effect == IF and kind.counts == TYPE and kind.number > len(self.types):
                return self.fail(TOO_FEW_TO_SCORE)
        return True

    def add(self, offers: list[Offer], ingredients: int, machines: int) -> bool:
        """Adds a weighted random type with those that it needs, within these limits on types.

        Returns False if no type fits.
        """
        fitting = [offer for offer in offers if self.fits(offer, ingredients, machines)]
        if not fitting:
            return False
        drawn = fitting[self.rng.weighted([offer.type.weight for offer in fitting])]
        for row in drawn.clashes:
            self.barred[row] = True
        for kind in drawn.bundle:
            if not self.chosen[kind.row]:
                self.chosen[kind.row] = True
                self.types.append(Cell(FOOD, kind))
                if kind.machine:
                    self.machines += 1
                else:
                    self.ingredients += 1
        return True

    def fits(self, offer: Offer, ingredients: int, machines: int) -> bool:
        if self.chosen[offer.type.row]:
            return False
        for kind in offer.bundle:
            if self.barred[kind.row]:
                return False
            if not self.chosen[kind.row]:
                if kind.machine:
                    machines -= 1
                else:
                    ingredients -= 1
        return self.ingredients <= ingredients and self.machines <= machines

    def count_squares(self) -> bool:
        left = self.free_squares()
        for cell in self.types:
            cell.count = cell.type.fewest
            left -= cell.count
        if left < 0:
            return self.fail(TOO_SMALL)
        growing = [cell for cell in self.types if cell.count < cell.type.most]
        weights = [cell.type.weight for cell in growing]
        for _ in range(left):
            place = self.rng.weighted(weights)
            cell = growing[place]
            cell.count += 1
            if cell.count == cell.type.most:
                growing.pop(place)
                weights.pop(place)
        return True

    def price(self) -> bool:
        terms = self.terms
        if not terms.money_squares:
            return True
        types = self.types.copy()
        self.rng.shuffle(types)
        strongest = [cell for power in (2, 1, 0) for cell in types if cell.type.power == power]
        fewest = (len(types) * terms.priced_percent.low + 99) // 100
        most = max(fewest, len(types) * terms.priced_percent.high // 100)
        total = 0
        for cell in strongest[: Span(fewest, most).draw(self.rng)]:
            cell.price = terms.prices[cell.type.power].draw(self.rng)
            total += cell.price * cell.count
        return self.deal_money((total * terms.money_share + PARTS // 2) // PARTS)

    def deal_money(self, coins: int) -> bool:
        squares, most = self.terms.money_squares, self.terms.most_money
        if coins < squares:
            return self.fail(TOO_LITTLE_MONEY)
        if coins > squares * most:
            return self.fail(TOO_MUCH_MONEY)
        self.money = [Cell(MONEY, NO_TYPE, 1) for _ in range(squares)]
        not_full = self.money.copy()
        for _ in range(coins - squares):
            place = self.rng.below(len(not_full))
            not_full[place].value += 1
            if not_full[place].value == most:
                not_full.pop(place)
        return True

    def ban(self) -> bool:
        terms = self.terms
        if not terms.banned_fingers.high:
            return True
        strong = [
            cell for cell in self.types if cell.type.power >= terms.banned_power and not cell.price
        ]
        if not strong:
            return self.fail(NOTHING_TO_BAN)
        self.rng.shuffle(strong)
        fingers = list(range(terms.fewest_fingers))
        for cell in strong[: max(1, (len(strong) * terms.banned_share + PARTS // 2) // PARTS)]:
            self.rng.shuffle(fingers)
            for finger in fingers[: terms.banned_fingers.draw(self.rng)]:
                cell.ban |= 1 << finger
        return True

    def lay_out(self) -> Board:
        terms = self.terms
        tutorials = len(terms.notes) + len(self.types)
        cells = [Cell(TUTORIAL, NO_TYPE, topic) for topic in range(2, tutorials)] + self.money
        for cell in self.types:
            cells += [cell] * cell.count
        self.rng.shuffle(cells)
        # The first two tutorials, the turn and the goal, go top left, where a reader starts.
        cells = [Cell(TUTORIAL, NO_TYPE, 0), Cell(TUTORIAL, NO_TYPE, 1), *cells]
        if terms.recipes.high:
            for square in terms.grid.book():
                cells.insert(square, Cell(BOOK))
        return Board(terms.grid, cells, self.types, terms.notes)

    def is_for_sale(self, board: Board, cell: Cell) -> bool:
        for square in board.playable:
            if board.cells[square] is cell and can_pay(self.terms, board, [square]):
                return True
        return False


def _trial_rng() -> Rng:
    return seeded(0, 1, LAYOUT_STREAM)


def trial(terms: Terms, wanted: int = 1) -> int:
    """Tests the settings: returns GOOD if `wanted` drafts succeed, or else the furthest fault."""
    rng = _trial_rng()
    furthest = 0
    for _ in range(TRIAL_DRAFTS):
        draft = Draft(terms, rng)
        if draft.make() is None:
            furthest = max(furthest, draft.fault)
        elif not (wanted := wanted - 1):
            return GOOD
    return furthest


def generate(terms: Terms, seed: int) -> Board:
    """Returns the board of a seed.

    If none of the seed's drafts is good, it uses the trial's board, so accepted settings never
    fail.
    """
    for rng in (seeded(seed, 0, LAYOUT_STREAM), _trial_rng()):
        for _ in range(DRAFTS):
            board = Draft(terms, rng).make()
            if board is not None:
                board.seed = seed
                return board
    raise ValueError("These settings make no board.")
