"""The pictures of boards and of the rulebook that lie in a Python game's folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rules.drawing.art import glyph_of_file
from rules.drawing.board_faces import board_face
from rules.drawing.faces import Face
from rules.problems import quoted
from rules.tabletop.geometry import MAX_SIDE

MAX_PICTURES = 20
MAX_BYTES = 10_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")


def picture_key(file: str) -> str:
    return f"boards/{file}"


class Pictures:
    """A Game's `pictures`, checked: each file, with its width and height in widths of a piece."""

    def __init__(self, folder: Path, sizes: Mapping[str, tuple[int, int]]) -> None:
        if not isinstance(sizes, Mapping):
            raise TypeError(f'pictures must be like {{"map.png": (12, 8)}}, not {sizes!r}.')
        if len(sizes) > MAX_PICTURES:
            raise ValueError(f"A game may have at most {MAX_PICTURES} pictures.")
        self.sizes, self._folder = sizes, folder.resolve()
        self._found: dict[str, str] = {}
        self._glyphs = {}
        for file, size in sizes.items():
            path = folder / file
            if path.suffix.lower() not in SUFFIXES or not path.is_file():
                raise ValueError(f"{folder} has no PNG, JPEG, WebP or GIF file {quoted(file)}.")
            if path.stat().st_size > MAX_BYTES:
                raise ValueError(f"{quoted(file)} is over the limit of {MAX_BYTES:,} bytes.")
            sides = size if isinstance(size, tuple) and len(size) == 2 else [None]
            if not all(isinstance(side, int) and 1 <= side <= MAX_SIDE for side in sides):
                raise ValueError(f"{quoted(file)} needs (width, height), each 1 to {MAX_SIDE}.")
            self._glyphs[file] = glyph_of_file(path)

    def in_folder(self, name: str) -> str:
        """Returns the id of a picture that the rulebook calls, or "". It is never from above."""
        if name not in self._found:
            with suppress(OSError, ValueError):
                path = (self._folder / name.replace("\\", "/")).resolve()
                if (
                    path.is_relative_to(self._folder)
                    and path.suffix.lower() in (*SUFFIXES, ".svg")
                    and path.stat().st_size <= MAX_BYTES
                ):
                    self._found[name] = glyph_of_file(path)[1:]
        return self._found.get(name, "")

    def faces(self, printed_cell: int) -> list[Face]:
        return [
            board_face(
                picture_key(file),
                Path(file).stem,
                "none",
                self.sizes[file],
                art=art,
                printed_cell=printed_cell,
            )
            for file, art in self._glyphs.items()
        ]
