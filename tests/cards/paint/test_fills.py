import random

from cards.paint.fills import _steps
from cards.paint.masks import Area
from rules.drawing.faces import Linear


def test_a_downward_gradient_is_one_to_the_right_turned_over():
    rng, colors = random.Random(1), ("#000000", "#ffffff")
    for _ in range(100):
        start, end, first = rng.uniform(-50, 900), rng.randrange(1050), rng.randrange(-38, 500)
        down = _steps(Linear((0, start), (0, end), colors), Area(0, first, 1, first + 300))
        right = _steps(Linear((start, 0), (end, 0), colors), Area(first, 0, first + 300, 1))
        assert down.tobytes() == right.tobytes()
