"""Reads any game's moves from their labels. It sees nothing of the table but the turn."""

import re

from rules.engine.reading import Meaning, Reader, player_word
from rules.engine.state import State

_PLAYER = r"\x02(?P<seat>\d+)\x03"
_NUMBER = r"(?<![\w.])(?P<number>-?\d{1,9}(?:\.\d+)?)(?!\w)"
# Such as the square "c2".
_CODE = r"(?P<code>\b\w*\d\w*)"


class LabelReader(Reader):
    def __init__(self, players: int, cards: list[str]) -> None:
        super().__init__(players, cards)
        self._folded = {name.lower(): index for name, index in self.card_named.items()}
        names = "|".join(map(re.escape, sorted(self._folded, key=len, reverse=True))) or "(?!)"
        card = rf"(?<!\w)(?P<card>{names})(?!\w)"
        self._gap = re.compile("|".join([_PLAYER, card, _NUMBER, _CODE]), re.IGNORECASE)

    def key(self, state: State, seat: int, move: int) -> object:
        return state.label(seat, move)

    def read(self, state: State, seat: int, move: int) -> Meaning:
        meaning = Meaning()
        self.add_label(meaning, state.label(seat, move), seat)
        return meaning

    def add_label(self, meaning: Meaning, label: str, seat: int) -> None:
        end = 0
        for gap in self._gap.finditer(label):
            meaning.say(label[end : gap.start()])
            end = gap.end()
            if gap["seat"]:
                meaning.add_detail(player_word(int(gap["seat"]), seat, self.players))
            elif gap["number"]:
                meaning.add_number(float(gap["number"]))
            elif (card := self._folded.get(gap[0].lower())) is not None:
                meaning.add_card(card, self.cards[card], "")
            else:
                meaning.add_detail(gap[0])
        meaning.say(label[end:])
