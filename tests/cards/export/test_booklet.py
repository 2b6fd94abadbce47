import math

from cards.export.booklet import pages
from cards.paint.typesetting import typeset
from rules.game import Section


def test_a_rulebook_prints_a_backslash_and_an_n_as_they_were_typed():
    (page,) = pages("Rules", [Section(r"Yes\no", [r"See C:\new."])], (2480, 3508))
    blocks = [typeset(text, math.inf, math.inf) for text in page.shapes]
    assert [len(block.lines) for block in blocks] == [1, 1, 1]
    assert [block.missing for block in blocks if block.missing] == []
