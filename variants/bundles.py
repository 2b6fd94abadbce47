"""Files that come together: in a zip, in a folder, or side by side in a request."""

import io
import os
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.drawing.file_names import FONT_ENDINGS, PICTURE_ENDINGS, ending_of, parts_of
from rules.drawing.files import MAX_FONT_BYTES, tidy_name
from rules.problems import Problem, Refused, quoted

MAX_ENTRIES = 10_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_DEPTH = 8
# Of several lists, those with the earliest of these are read.
LIST_ENDINGS = (".xlsx", ".ods", ".csv", ".tsv", ".json")
# No file of any kind may be longer, so one more byte is enough to refuse it.
MAX_READ = MAX_FONT_BYTES + 1
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DOCUMENTS = (".xlsx", ".xlsm", ".ods", ".numbers", ".docx", ".odt")
_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"<svg")
_LITTER = re.compile(r"\.[^.].*|~\$.*|__macosx|thumbs\.db|desktop\.ini|node_modules|__pycache__")
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, OverflowError)

# Returns a file's bytes, or raises Refused.
Reader = Callable[[], bytes]


def is_litter(path: str) -> bool:
    return any(_LITTER.fullmatch(part) for part in parts_of(path))


@dataclass
class Bundle:
    """Each file is read only when it is wanted."""

    pictures: dict[str, Reader] = field(default_factory=dict)
    fonts: dict[str, Reader] = field(default_factory=dict)
    lists: dict[str, Reader] = field(default_factory=dict)
    # The lists that came by themselves, and not in a zip or a folder. Two may have one name.
    given: list[tuple[str, Reader]] = field(default_factory=list)
    # The names of the files that are none of those.
    others: list[str] = field(default_factory=list)

    def add(self, path: str, read: Reader, head: Reader = bytes) -> None:
        """`head` gives the first bytes of a file that has no extension."""
        name, ending = tidy_name(path), ending_of(path)
        if ending in FONT_ENDINGS:
            self.fonts[name] = read
        elif ending or ("." not in parts_of(path)[-1] and head().startswith(_PICTURE_MARKS)):
            self.pictures[name] = read
        elif name.lower().endswith(LIST_ENDINGS):
            self.lists[name] = read
        else:
            self.others.append(name)

    def add_upload(self, source: IO[bytes], name: str) -> None:
        """Adds a file, or the files in a zip. It must stay open while the bundle is used."""

        def read(most: int = MAX_READ) -> bytes:
            source.seek(0)
            return source.read(most)

        try:
            if not name.lower().endswith(_DOCUMENTS) and read(4) in _ZIP_MARKS:
                archive = _opened(source)
                if not {"[Content_Types].xml", "mimetype"} & {*archive.namelist()}:
                    return self._add_zip(archive)
            elif name.lower().endswith(".zip"):
                raise Refused("This is not a zip.")
        except Refused as error:
            raise Refused(Problem(str(error), file=name)) from None
        if ending_of(name) or read(4).startswith(_PICTURE_MARKS):
            return self.add(name if ending_of(name) else f"{name}.png", read)
        # A list that is given by itself may have any name.
        self.given.append((name, read))
        return None

    def _add_zip(self, archive: ZipFile) -> None:
        entries = {_name_of(each): each for each in archive.infolist()}
        entries = {n: e for n, e in entries.items() if n[-1:] not in "/\\" and not is_litter(n)}
        if sum(each.file_size for each in entries.values()) > MAX_UNPACKED_BYTES:
            raise Refused(f"Unpacked, it is over the limit of {MAX_UNPACKED_BYTES:,} bytes.")
        for name, entry in entries.items():
            read = partial(_unpacked, archive, entry)
            self.add(name, read, partial(_head, read))

    def add_folder(self, folder: Path, without: Path | None = None) -> bool:
        """Adds the files in it and below it. Returns False if it has too many to look at all."""
        for count, path in enumerate(_walk(folder, without)):
            if count >= MAX_ENTRIES:
                return False
            if path:
                read = partial(read_file, path)
                self.add(path.relative_to(folder).as_posix(), read, partial(_head, read))
        return True

    def files(self) -> list[str]:
        return [*self.fonts, *self.pictures]

    def readable_pictures(self) -> list[str]:
        return [name for name in self.pictures if ending_of(name) in ("", *PICTURE_ENDINGS)]


def named(names: list[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" * (len(names) > most)
    return ", ".join(map(quoted, names[:most])) + more


def _head(read: Callable[[int], bytes]) -> bytes:
    with suppress(Refused):
        return read(4)
    return b""


def read_file(path: Path, most: int = MAX_READ) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise Refused(f"{error.strerror}.") from None


def _walk(folder: Path, without: Path | None) -> Iterator[Path | None]:
    """Yields each file, the highest first, and None for any other entry. It follows no links."""
    level = [folder]
    for _ in range(MAX_DEPTH):
        below = []
        for each in level:
            with suppress(OSError), os.scandir(each) as entries:
                for entry in entries:
                    wanted = not is_litter(entry.name) and Path(entry) != without
                    if wanted and entry.is_dir(follow_symlinks=False):
                        below.append(Path(entry))
                    yield Path(entry) if wanted and entry.is_file(follow_symlinks=False) else None
        level = sorted(below)


class _ShortReads(io.RawIOBase):
    """ZipFile reads its whole index at once, and then takes seconds over a huge one."""

    def __init__(self, source: IO[bytes]) -> None:
        self.source, self.most = source, MAX_ENTRIES * 400

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.source.seek(offset, whence)

    def tell(self) -> int:
        return self.source.tell()

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise _too_many()
        return self.source.read(size)


def _too_many() -> Refused:
    return Refused(f"The zip is over the limit of {MAX_ENTRIES:,} files.")


def _opened(source: IO[bytes]) -> ZipFile:
    try:
        archive = ZipFile(guarded := _ShortReads(source))
    except Refused:
        raise
    except (*_DAMAGE, NotImplementedError):
        raise Refused("This zip is damaged, or was cut short.") from None
    guarded.most = 2 * MAX_READ
    if len(archive.filelist) > MAX_ENTRIES:
        raise _too_many()
    return archive


def _name_of(entry: ZipInfo) -> str:
    """Many programs write UTF-8 without its flag, or put it in a field of its own."""
    field_ = re.search(rb"\x75\x70(..)\x01....", entry.extra, re.DOTALL)
    with suppress(UnicodeError):
        if field_:
            end = field_.start() + 4 + int.from_bytes(field_[1], "little")
            return entry.extra[field_.end() : end].decode()
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _unpacked(archive: ZipFile, entry: ZipInfo, most: int = MAX_READ) -> bytes:
    if entry.flag_bits & 1:
        raise Refused("It has a password. Zip it without one.")
    # ZipFile puts no bound on what the other methods unpack in one step.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused("It is packed in an unusual way. Zip it with Deflate, the usual one.")
    try:
        with archive.open(entry) as file:
            return file.read(most)
    except (*_DAMAGE, NotImplementedError):
        raise Refused("It is damaged in the zip.") from None
