"""Finds the file that a cell, a template or a rulebook means, however its name was typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple
from urllib.parse import unquote

# Of two files that differ only in these, a name without one finds the earlier.
PICTURE_ENDINGS = (".svg", ".png", ".webp", ".jpg", ".jpeg", ".gif")
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".woff2", ".woff")
# Pictures that we do not read. A cell may name one for the PNG that was exported from it.
OTHER_PICTURE_ENDINGS = (".avif", ".bmp", ".heic", ".psd", ".tif", ".tiff", ".xcf")
_ENDINGS = (*PICTURE_ENDINGS, *FONT_ENDINGS, *OTHER_PICTURE_ENDINGS)
# Windows writes the names in a zip in its own code page, and does not say which. They are read as
# code page 437, and are also found by what they would be in each of these.
_CODE_PAGES = ("cp850", "cp852", "cp866", "cp1252", "cp932", "gbk", "big5", "cp949")
# These keep a search quick where each of a thousand folders has its own front.png.
_NEAREST, _MOST_ALIKE = 3, 10
_ID = re.compile(r"#[0-9a-f]{32}$")
_UNSPOKEN = re.compile("[\u0300-\u036f'’\",!?:]")
_GAP = re.compile(r"[\s_]+|(?<=[^\W_])-")
_GAP_BY_A_LETTER = re.compile(r"(?<=[^\W\d]) +| +(?=[^\W\d])")


def parts_of(name: str) -> tuple[str, ...]:
    """Returns a path's folders and its file, in lower case."""
    name = _ID.sub("", name.strip().strip('"'))
    if re.match("https?://", name):
        name = name.partition("?")[0]
    name = unicodedata.normalize("NFKC", unquote(name)).casefold()
    parts = (part.strip() for part in re.split(r"[/\\]", name))
    return tuple(part for part in parts if part.strip(".")) or ("",)


def ending_of(name: str) -> str:
    """Returns the extension of a picture or a font, such as ".png", or else ""."""
    file = parts_of(name)[-1]
    return next((ending for ending in _ENDINGS if file.endswith(ending)), "")


def stem_of(name: str) -> str:
    """Returns a file's name as it is spelt, without its folder, id or extension."""
    file = re.split(r"[/\\]", _ID.sub("", name))[-1].strip()
    return file[: len(file) - len(ending_of(file))]


def loosely(words: str) -> str:
    """Makes "Bog Toad", "bog_toad" and "BogToad" equal, but neither +1 and -1 nor 1-1 and 11."""
    plain = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", words).casefold())
    return _GAP_BY_A_LETTER.sub("", _GAP.sub(" ", plain)).strip()


def _keys(file: str) -> list[tuple[int, str]]:
    """Lists what a file is found by, the most exact first."""
    stem = stem_of(file)
    return list(enumerate((file, stem, loosely(stem) or stem)))


def _readings(name: str) -> Iterator[str]:
    yield name
    for page in () if name.isascii() else _CODE_PAGES:
        with suppress(UnicodeError):
            yield name.encode("cp437").decode(page)


class _Entry(NamedTuple):
    name: str
    folders: tuple[str, ...]
    # Its extension's place among the endings.
    ending: int


class Finder:
    """Finds among the paths of some files."""

    def __init__(self, names: Iterable[str]) -> None:
        # Each file is listed under "", and again under each of its nearest folders.
        self._entries: dict[tuple[tuple[int, str], str], list[_Entry]] = {}
        self._folders: set[str] = set()
        for name in sorted(names, key=lambda name: name.count("/")):
            ending = (*_ENDINGS, "").index(ending_of(name))
            for *folders, file in dict.fromkeys(map(parts_of, _readings(name))):
                self._folders.update(folders)
                entry = _Entry(name, tuple(folders), ending)
                for key in product(_keys(file), {"", *folders[-_NEAREST:]}):
                    if len(alike := self._entries.setdefault(key, [])) < _MOST_ALIKE:
                        alike.append(entry)

    def find(self, typed: str, hints: Iterable[str] = ()) -> str:
        """Returns the one file that is meant, or "" if there is none or several might be."""
        found = self.candidates(typed, hints)
        return found[0] if len(found) == 1 else ""

    def candidates(self, typed: str, hints: Iterable[str] = ()) -> list[str]:
        """Lists the files that fit best. A folder called like a hint, such as a deck, wins ties."""
        if not self._entries:
            return []
        *folders, file = parts_of(typed)
        if not file or not (keys := [key for key in _keys(file) if (key, "") in self._entries]):
            return []
        hinted = sorted(self._folders & {hint.strip().casefold() for hint in hints})[:_NEAREST]
        for key in keys:
            places = ("", *folders[-_NEAREST:], *hinted)
            alike = (each for place in places for each in self._entries.get((key, place), ()))
            if best := self._best(dict.fromkeys(alike), folders, {*hinted}):
                return best
        return []

    def _best(self, entries: Iterable[_Entry], typed: Sequence[str], hints: set[str]) -> list[str]:
        # If there is a folder "red", then red/ace.png does not mean blue/ace.png.
        needed = typed[-1] if typed and typed[-1] in self._folders else ""
        ranks: dict[tuple[int, ...], dict[str, None]] = {}
        for name, folders, ending in entries:
            if needed and folders and needed not in folders:
                continue
            pairs = zip(reversed(typed), reversed(folders), strict=False)
            shared = [mine == theirs for mine, theirs in pairs] + [False]
            rank = -shared.index(False), -len(hints.intersection(folders)), len(folders), ending
            ranks.setdefault(rank, {})[name] = None
        return [*ranks[min(ranks)]] if ranks else []
