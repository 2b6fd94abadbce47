"""What zones and boards can both do with a card: put tokens on it, attach it, and show it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.engine.state import SPECTATOR, who
from rules.tabletop.knowing.knowledge import ALL
from rules.tabletop.parts.basic import Part
from rules.tabletop.parts.cards import Card, Piece

MAX_TOKEN_NAME = 40


class Marks(NamedTuple):
    """What has been done to one piece. `Tabletop.marks` has only those that are not blank."""

    # Names and counts, sorted.
    tokens: tuple[tuple[str, int], ...] = ()
    # Quarter turns in a row or pile. A board keeps its pieces' turns itself.
    turn: int = 0
    host: Piece | None = None


BLANK = Marks()


class Holder(Part):
    __slots__ = ()

    def tokens(self, card: Piece, name: str) -> int:
        """Counts the tokens of one name on a card."""
        return dict(self._marks(card).tokens).get(name, 0)

    def add_tokens(self, card: Piece, name: str, count: int = 1) -> None:
        """Puts tokens on a card. A negative count takes them off, until there are none."""
        if not (isinstance(name, str) and 0 < len(name) <= MAX_TOKEN_NAME):
            raise ValueError(f"A token's name has 1 to {MAX_TOKEN_NAME} letters, unlike {name!r}.")
        if not isinstance(count, int):
            raise TypeError(f"Tokens come in whole numbers, not {count!r}.")
        marks = self._marks(card)
        tokens = dict(marks.tokens)
        tokens[name] = tokens.get(name, 0) + count
        left = sorted(each for each in tokens.items() if each[1] > 0)
        self._mark(card, marks._replace(tokens=tuple(left)))

    def attach(self, card: Piece, to: Piece | None) -> None:
        """Attaches a card to another of this part, or with None sets it free."""
        marks, host = self._marks(card), to
        while host is not None:
            if host == card:
                raise ValueError(f"{card} cannot be attached to itself, or to what is on it.")
            host = self._marks(host).host
        self._mark(card, marks._replace(host=to))

    def attached(self, card: Piece) -> list[Piece]:
        """Lists the cards that are attached to this one."""
        self._require(card)
        marks = self._game.marks
        return [each for each in self._held() if marks.get(each, BLANK).host == card]

    def host(self, card: Piece) -> Piece | None:
        """Returns the card to which this one is attached, if any."""
        return self._marks(card).host

    def show(self, cards: Card | Iterable[Card], *, to: int | None = None) -> None:
        """Shows one card or several to everyone, or to one seat. They stay where they are."""
        shown = (cards,) if isinstance(cards, Card) else tuple(cards)
        for card in shown:
            self._require(card)
        whom = "everyone" if to is None else who(self._game.checked(to))
        count = "1 card" if len(shown) == 1 else f"{len(shown)} cards"
        verb = "is" if len(shown) == 1 else "are"
        self._reveal(shown, to, f"{count} of {self._title()} {verb} shown to {whom}")

    def _reveal(self, cards: Sequence[Card], seat: int | None, news: str) -> None:
        """Lets a seat, or everyone, see cards. The others' logs say only that it happened."""
        game = self._game
        if not cards:
            return
        game.show(cards, ALL if seat is None else 1 << seat)
        game.unseen.difference_update(cards)
        if game.events is not None:
            names = ", ".join(map(str, cards))
            game.tell("show", f"{news}: {names}.", {}, None if seat is None else [seat])
            if seat is not None:
                others = [each for each in range(SPECTATOR, game.players) if each != seat]
                game.tell("show", f"{news}.", {}, others)

    def _title(self) -> str:
        return self.name if self.owner is None else f"{who(self.owner)}'s {self.name}"

    def _require(self, card: Piece) -> None:
        if card not in self._held():
            raise ValueError(f"{card} is not in {self.name}.")

    def _marks(self, card: Piece) -> Marks:
        self._require(card)
        return self._game.marks.get(card, BLANK)

    def _mark(self, card: Piece, marks: Marks) -> None:
        if marks == BLANK:
            self._game.marks.pop(card, None)
        else:
            self._game.marks[card] = marks

    def _detach(self, leaving: Sequence[Piece]) -> None:
        """Ends the attachments of cards that leave, both as hosts and as what is attached."""
        for card, marks in list(self._game.marks.items()):
            if marks.host is not None and (card in leaving or marks.host in leaving):
                self._mark(card, marks._replace(host=None))
