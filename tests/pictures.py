import io

from PIL import Image

MAGENTA = (255, 0, 255)


def picture(kind="PNG", size=(80, 60), color=MAGENTA, **options):
    Image.new("RGB", size, color).save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def share_of(color, image):
    pixels = image.width * image.height
    counts = image.convert("RGB").getcolors(pixels)
    near = (
        n for n, found in counts if all(abs(a - b) < 9 for a, b in zip(found, color, strict=True))
    )
    return sum(near) / pixels
