"""A version stores only a look's name, so what a released look draws must never change."""

import hashlib
from dataclasses import replace

import pytest

from rules.drawing.templates.dressing import Dresser
from rules.drawing.templates.looks import LOOKS
from tests.rules.drawing.decks import faces_of, with_list

LIST = """\
name,cost,type,text,icon,wit,grit,flavor,back
Otter,2,Folk,**Dive** {wit} deep :fish:.,🦦,5,1,Sleek.,
Fog,0,Sky,Hide.,,,,,Clears up
Reed,1,Sky,,🌾,,,,
Mud,3,Folk,,,,,,
"""
TEMPLATES = """\
[fronts.Card]
look = "{look}"
title = "name"
picture = ["icon"]
corners = ["cost"]
numbers = ["wit", "grit"]
subtitle = ["type"]
text = ["text", "flavor"]

[backs.Back]
look = "{look}"
text = ["back"]
"""
SHAPES = {
    "classic": "cc0e40973b39",
    "clean": "02a52814748a",
    "night": "463bdeb0ecb3",
    "parchment": "23a9d528e40f",
    "party": "f3d2346fda68",
    "picture": "e8aa583874db",
    "showcase": "4e09dcbf9e17",
}


@pytest.mark.parametrize("look", sorted(LOOKS.keys() - {"plain"}))
def test_a_look_draws_the_shapes_that_it_always_has(look):
    deck = with_list(LIST, templates=TEMPLATES.format(look=look))
    dresser, plain = Dresser.of(deck), faces_of(deck)["Otter"]
    sized = (replace(dresser, card_size=size) for size in ("poker", "landscape", "mini", "hex"))
    cards = [each.dress(card) for each in sized for card in dresser.cards]
    shapes = [(card.face(plain).shapes, card.back_face(plain).shapes) for card in cards]
    assert hashlib.sha256(ascii(shapes).encode()).hexdigest()[:12] == SHAPES[look]
