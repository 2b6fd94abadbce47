import pytest

from cards.paint.painting import fingerprint, paint
from rules.drawing.faces import MARGIN, Clipped, Text
from rules.loading.registry import games
from rules.rulesets import preset


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape
        elif isinstance(shape, Clipped):
            yield from texts(shape.shapes)


@pytest.mark.parametrize("slug", games())
@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_face_of_every_preset_paints_cleanly(slug, whole):
    """The quick tier paints about ten faces of each game."""
    game = games()[slug]
    distinct = {}
    for name in game.presets:
        ruleset = preset(game, name)
        faces = list(ruleset.game.faces(ruleset))
        assert len({face.key for face in faces}) == len(faces)
        # A game of dice alone has no sheet, and nothing to print.
        assert faces or (slug == "workshop" and not ruleset.sheets)
        distinct |= {fingerprint(face): face for face in faces}

    for face in list(distinct.values())[:: 1 if whole else len(distinct) // 10 + 1]:
        painted = paint(face)
        assert painted.warnings == []
        assert painted.image.size == face.size
        assert painted.image.entropy() > 2, f"{face.title} is blank"
        width, height = face.size
        for text in texts(face.shapes):
            assert MARGIN <= text.box.x <= width - MARGIN - text.box.width, text
            assert MARGIN <= text.box.y <= height - MARGIN - text.box.height, text
