"""Lists the pieces to print, with their backs. A Piece holds no shapes, which would fill memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from cards.paint.image_files import Finish, Kept, ensure_painted, recorded_warnings
from cards.paint.painting import fingerprint
from rules.drawing.faces import Cut, Face
from rules.drawing.printed import illustrated_faces
from rules.drawing.templates.dressing import Dressed, dressed
from rules.rulesets import Ruleset
from variants.stored_files import touch

_MAX_HELD = 4

# A progress callback: it gets the steps done, and their total (0 while that is not known).
Progress = Callable[[int, int], None]
# The fingerprints of a piece's front and back, and its printed size.
Looks = tuple[str, str, tuple[int, int]]


@dataclass(frozen=True)
class Piece:
    key: str
    title: str
    copies: int
    size: tuple[int, int]
    fingerprint: str
    back: "Piece | None" = None
    # As on its Face.
    cut: Cut = ""
    zoom: float = 1
    sets: int = 1
    pile: str = ""
    in_bag: bool = False

    @property
    def printed_size(self) -> tuple[int, int]:
        return round(self.size[0] * self.zoom), round(self.size[1] * self.zoom)

    def looks(self) -> Looks:
        return self.fingerprint, self.back.fingerprint if self.back else "", self.printed_size


def pieces_of(
    faces: Iterable[Face], progress: Progress, seen: Callable[[str, Face], None] = lambda *_: None
) -> list[Piece]:
    """Returns a Piece for each face, in order. Backs are included, with 0 copies.

    `seen` gets each face's fingerprint, and the face.
    """
    pieces, back_keys = [], {}
    for face in faces:
        piece = Piece(face.key, face.title, face.copies, face.size, fingerprint(face))
        piece = replace(piece, cut=face.cut, zoom=face.zoom, sets=face.sets)
        pieces.append(replace(piece, pile=face.pile, in_bag=face.in_bag))
        back_keys[face.key] = face.back
        seen(piece.fingerprint, face)
        progress(0, 0)
    backs = {(piece.key, piece.size): piece for piece in pieces if not piece.copies}

    def back_of(piece: Piece) -> Piece | None:
        if piece.cut == "board":
            return None
        if back_keys[piece.key] == piece.key:
            return replace(piece, copies=0)
        own = back_keys[piece.key] or f"back/{piece.key.partition('/')[0]}"
        return backs.get((own, piece.size)) or backs.get(("back", piece.size))

    return [replace(piece, back=back_of(piece)) if piece.copies else piece for piece in pieces]


def beyond(pieces: Iterable[Piece], others: Iterable[Piece]) -> list[Piece]:
    """Returns the copies of `pieces` that `others` lacks, comparing them by their looks."""
    spare: Counter[Looks] = Counter()
    for other in others:
        spare[other.looks()] += other.copies
    found = []
    for piece in pieces:
        held = min(spare[piece.looks()], piece.copies)
        spare[piece.looks()] -= held
        if piece.copies > held:
            found.append(replace(piece, copies=piece.copies - held))
    return found


def with_backs(pieces: Sequence[Piece]) -> list[Piece]:
    backs = dict.fromkeys(piece.back for piece in pieces if piece.back)
    return list(dict.fromkeys([*pieces, *backs]))


@dataclass
class Painter:
    """Paints the faces of one ruleset that the storage lacks."""

    ruleset: Ruleset
    finish: Finish
    progress: Progress
    kept: Kept
    # A few unpainted faces, by fingerprint. After a small change, no face is then built twice.
    _held: dict[str, Face] = field(default_factory=dict)

    @cached_property
    def cards(self) -> dict[str, Dressed]:
        return dressed(self.ruleset)

    @cached_property
    def every(self) -> list[Piece]:
        return pieces_of(illustrated_faces(self.ruleset, self.cards), self.progress, self._hold)

    def _hold(self, name: str, face: Face) -> None:
        if face.copies and len(self._held) < _MAX_HELD and not touch(self.finish.file(name)):
            self._held[name] = face

    def paint(
        self, wanted: Sequence[Piece], further: Mapping[str, Callable[[Face], None]]
    ) -> tuple[int, list[str]]:
        """Returns how many faces it had to paint, and the warnings of all that are wanted.

        `further` has more work to do with a face once it is painted, by its fingerprint.
        """
        finish = self.finish
        warnings = {
            each.fingerprint: recorded_warnings(each.fingerprint, finish) for each in wanted
        }
        missing = {name for name, found in warnings.items() if found is None}
        count = len(missing)
        missing |= further.keys()
        names = (piece.fingerprint for piece in self.every)
        again = zip(names, illustrated_faces(self.ruleset, self.cards), strict=True)
        faces = chain(self._held.items(), again)
        while missing:
            name, face = next(faces)
            if name in missing:
                missing.remove(name)
                warnings[name] = ensure_painted(face, name, finish, self.kept)
                if name in further:
                    further[name](face)
            self.progress(len(warnings) - len(missing), len(warnings))
        return count, [warning for found in warnings.values() for warning in found or []]
