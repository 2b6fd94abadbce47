"""The check that a game's rulebook and faces can be made."""

from collections import Counter

from rules.checks.bench import Bench
from rules.checks.watchdog import Fault
from rules.drawing.faces import Shape
from rules.drawing.printed import illustrated_faces, undrawable
from rules.drawing.templates.dressing import dressed

MAX_REMARKS = 5


def printable(bench: Bench) -> str:
    if not any(section.paragraphs for section in bench.game.rulebook(bench.ruleset)):
        raise Fault("The rulebook is empty, so players could not learn the game.")
    keys: Counter[str] = Counter()
    for face in bench.game.faces(bench.ruleset):
        keys[face.key] += 1
        if keys[face.key] > 1:
            raise Fault(f'Two faces have the key "{face.key}".')
        for shape in face.shapes:
            if not isinstance(shape, Shape):
                raise Fault(f"The face of {face.title} holds {shape!r:.80}, which is no shape.")
    # Only now, since drawing art and templates relies on sound shapes.
    if cards := dressed(bench.ruleset):
        drawn = {face.key for face in illustrated_faces(bench.ruleset)}
        for key, card in cards.items():
            if not {key, card.back} <= drawn:
                raise Fault(f'The templates leave "{key}" without its front or its back.')
        return " ".join(undrawable(bench.ruleset)[:MAX_REMARKS])
    return "" if keys else "The game has no faces."
