"""Pictures and fonts on offer to a ruleset. Each is checked and stored when it is first wanted."""

import math
import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from rules.drawing.art import file_of
from rules.drawing.file_names import FONT_ENDINGS, Finder, ending_of, loosely, parts_of, stem_of
from rules.drawing.files import FILES, MAX_FILES, MAX_FONTS, File, Shelf, tidy_name
from rules.drawing.sizes import size_named
from rules.problems import Refused
from variants.bundles import Bundle, Reader, named, read_file
from variants.fonts import store_font
from variants.pictures import MAX_SIDE, stored_picture
from variants.stored_files import Charge, free

# What the files of one request may take. The command line has no such limit.
MAX_SECONDS = 90
MAX_NOTICES = 20
_PICTURE_FOLDER = re.compile(
    r"(?:card.?)?(?:art|artwork|pic|picture|image|img|icon|symbol|illustration|asset|graphic|gfx"
    r"|svg|png|back|frame|file|media|resource|bild|bilder)s?"
)


def needs_large_pictures(card_size: str) -> bool:
    with suppress(ValueError):
        return max(size_named(card_size[:40] or "poker").pixels) > MAX_SIDE
    return False


# Stores a picture, as `stored_picture` does.
Store = Callable[[bytes, Charge, bool], tuple[str, str]]


class Supply:
    def __init__(
        self,
        bundle: Bundle,
        charge: Charge = free,
        seconds: float = math.inf,
        store: Store = stored_picture,
    ) -> None:
        self._bundle, self._charge, self._store = bundle, charge, store
        self._end = time.monotonic() + seconds
        # Whether pictures keep as many pixels as a board's.
        self.large = False
        # What has been wanted so far. A file that was refused is None.
        self.taken: dict[str, File | None] = {}
        self._notes: dict[str, list[str]] = {}

    @classmethod
    def of_stored(cls, files: Iterable[File]) -> "Supply":
        supply = cls(Bundle())
        for file in files:
            (supply.bundle.fonts if file.style else supply.bundle.pictures)[file.name] = bytes
            supply.taken[file.name] = file
        return supply

    @property
    def bundle(self) -> Bundle:
        return self._bundle

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.bundle.pictures)

    def _note(self, name: str, sentence: str) -> None:
        if name not in (names := self._notes.setdefault(sentence, [])):
            names.append(name)

    @property
    def notices(self) -> list[str]:
        notices = [f"{named(names)}: {sentence}" for sentence, names in self._notes.items()]
        if len(notices) > MAX_NOTICES:
            notices[MAX_NOTICES:] = [f"And {len(notices) - MAX_NOTICES} more notices on files."]
        return notices

    def file(self, name: str) -> File | None:
        """Stores one of the bundle's files. One that is refused gives None, and a notice."""
        if name not in self.taken:
            read = self.bundle.fonts.get(name) or self.bundle.pictures[name]
            self._take(name, read)
        return self.taken[name]

    def _take(self, name: str, read: Reader) -> None:
        try:
            if time.monotonic() > self._end:
                raise Refused(f"The files took over {MAX_SECONDS} seconds. Send fewer at once.")
            if ending_of(name) in FONT_ENDINGS:
                self.taken[name] = File(name, *store_font(read(), self._charge))
                return
            picture, notice = self._store(read(), self._charge, self.large)
            self.taken[name] = File(name, picture)
            if notice:
                self._note(name, notice)
        except Refused as error:
            self.taken[name] = None
            self._note(name, f"Left out. {error}")

    def note(self, files: Iterable[File], sentence: str) -> None:
        for file in files:
            self._note(file.name, sentence)

    def no_room_for(self, files: Iterable[File]) -> None:
        limits = f"{MAX_FILES:,} files, {MAX_FONTS} fonts or {FILES.limit:,} characters of names"
        self.note(files, f"Left out. The version has reached the limit of {limits}.")

    def everything(self) -> list[File]:
        return [*filter(None, map(self.file, self.bundle.files()))]

    def _candidates(self, typed: str, hints: Iterable[str]) -> list[str]:
        return self.finder.candidates(typed, hints)

    def picture(self, typed: str, hints: Iterable[str] = ()) -> File | None:
        found = self._candidates(typed, hints)
        if found[1:] and len({file and file.id for file in map(self.file, found[:5])}) > 1:
            self._note(typed, f"It may be any of {named(found)}. Add its folder to say which.")
            return None
        return self.file(found[0]) if found else None

    def pictures_of_cards(self, cards: list[tuple[str, list[str]]]) -> list[File | None]:
        """Returns the picture that is called like each card, given its name and its other cells."""
        return [self.picture(_as_file(name), hints) for name, hints in cards]

    def family(self, typed: str) -> list[File]:
        """Returns all the fonts of a family, given its name or that of one of its files."""
        start = loosely(re.split(r"[-_ \[]", stem_of(typed))[0])[:5]
        likely = [name for name in self.bundle.fonts if loosely(stem_of(name)).startswith(start)]
        for names in likely, [*self.bundle.fonts]:
            fonts = filter(None, map(self.file, sorted(names, key=len)[:MAX_FONTS]))
            if family := Shelf(fonts).family(typed):
                return [*family]
        return []


def _as_file(card: str) -> str:
    """A slash in a card's name is no folder."""
    return re.sub(r"[/\\]", " ", card)


class Surroundings(Supply):
    """The files beside a list or a templates file, and below it. Most may be of no concern."""

    def __init__(
        self, folder: Path, without: Path | None = None, store: Store = stored_picture
    ) -> None:
        super().__init__(Bundle(), store=store)
        self._folder, self._without = folder, without

    @cached_property
    def bundle(self) -> Bundle:
        self._bundle.add_folder(self._folder, self._without)
        return self._bundle

    @cached_property
    def _near(self) -> Finder:
        """Finds among those that a mere word may mean: beside the file, or in a folder of art."""
        paths = ((name, parts_of(name)) for name in self.bundle.readable_pictures())
        return Finder(n for n, path in paths if not path[1:] or _PICTURE_FOLDER.fullmatch(path[0]))

    def _candidates(self, typed: str, hints: Iterable[str]) -> list[str]:
        for name in (typed.replace("\\", "/"), file_of(typed)):
            path = Path(os.path.normpath(self._folder / name))
            # Path.is_file raises on a name that is too long.
            if path.is_relative_to(self._folder) and os.path.isfile(path):  # noqa: PTH113
                if (name := tidy_name(path.relative_to(self._folder).as_posix())) not in self.taken:
                    self._take(name, partial(read_file, path))
                return [name]
            if "/" in name and (found := self.finder.candidates(typed, hints)):
                return found
        return (self.finder if ending_of(typed) else self._near).candidates(typed, hints)

    def pictures_of_cards(self, cards: list[tuple[str, list[str]]]) -> list[File | None]:
        """A few cards may be called like a file by chance, so most of them must be."""
        found = [self._near.find(_as_file(name), hints) for name, hints in cards]
        enough = 2 * sum(map(bool, found)) > len(cards)
        files = [self.file(name) if name and enough else None for name in found]
        self.note(filter(None, files), "Each is taken as the picture of the card of its name.")
        return files
