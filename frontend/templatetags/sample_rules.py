"""A tiny game, which pictures the Workshop on the front page."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from frontend.highlighting import highlighted

register = template.Library()

SAMPLE = """\
players = seats(2, 4)
board = grid(5, 5, holds=Player)

def play():
    for player in turns():
        free = [c for c in board if not board[c]]
        cell = choose(player, free, "Mark {}")
        board[cell] = player
        if board.longest_line(through=cell) >= 3:
            finish(player)
        if len(free) == 1:
            finish(draw=True)"""


@register.simple_tag
def sample_rules() -> SafeString:
    return mark_safe("\n".join(highlighted(SAMPLE)))
