"""Paints the built-in games' covers anew, from their faces: python -m tests.frontend.covers"""

from collections import defaultdict

from PIL import Image, ImageDraw, ImageFilter

from config.startup import load_django
from rules.drawing.printed import illustrated_faces
from rules.loading.registry import games
from rules.rulesets import preset
from tests.sites import ROOT

# Painted at twice the size that is kept.
SIZE = (1440, 880)


def chosen_faces(game):
    """Three fronts from all over the box. The last lies on top, of a second kind if any."""
    fronts = [face for face in illustrated_faces(preset(game)) if not face.key.startswith("back")]
    kinds = defaultdict(list)
    for face in fronts:
        kinds[face.key.partition("/")[0]].append(face)
    usual, *others = sorted(kinds.values(), key=len, reverse=True)
    chosen = [usual[i] for i in dict.fromkeys(len(usual) * n // 12 for n in (1, 10, 7))]
    if others and len(others[0]) >= 10:
        chosen[-1] = others[0][1]
    return chosen


def lay(cover, face, box, centre, angle):
    from cards.paint.painting import paint

    card = paint(face).image.convert("RGBA")
    scale = min(box[0] / card.width, box[1] / card.height)
    card = card.resize((round(card.width * scale), round(card.height * scale)), Image.LANCZOS)
    corners = Image.new("L", card.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *card.size), 24, fill=255)
    card.putalpha(corners)
    card = card.rotate(angle, Image.BICUBIC, expand=True)
    layer = Image.new("RGBA", SIZE)
    layer.paste(card, (centre[0] - card.width // 2, centre[1] - card.height // 2))
    shadow = Image.new("RGBA", SIZE)
    shadow.putalpha(layer.getchannel("A").point(lambda alpha: alpha * 2 // 5))
    cover.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(14)), (0, 8))
    cover.alpha_composite(layer)


def painted_cover(game):
    cover, faces = Image.new("RGBA", SIZE), chosen_faces(game)
    if len(faces) == 1:
        box, places = (1200, 760), [((720, 435), 3)]
    elif faces[0].size[0] > faces[0].size[1]:
        box, places = (680, 400), [((400, 280), 8), ((1040, 300), -7), ((720, 620), 2)]
    else:
        box, places = (520, 700), [((350, 460), 9), ((1090, 460), -9), ((720, 415), 0)]
    for face, place in zip(faces, places, strict=True):
        lay(cover, face, box, *place)
    return cover.resize((SIZE[0] // 2, SIZE[1] // 2), Image.LANCZOS)


if __name__ == "__main__":
    load_django()
    for slug, game in games().items():
        if (folder := ROOT / "frontend/static/boards" / slug).is_dir():
            painted_cover(game).save(folder / "cover.webp", quality=82, alpha_quality=60)
