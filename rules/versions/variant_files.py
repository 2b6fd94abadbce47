"""Reads and writes variant files: a ruleset, its name and its pictures and fonts, as TOML."""

import base64
import io
import math
import re
import tomllib
from collections.abc import Collection, Iterator
from typing import IO, Any

import tomli_w

from rules.problems import Refused, printable, quoted, suggestion
from rules.rulesets import FORMAT_WITHOUT_TEXTS, Ruleset, check_format, from_new_data, in_file
from rules.sheets.grids import decode
from rules.versions.formats import texts_as_settings

MAX_NAME = 80
_KEYS = ("format", "name", "game", "language", "settings", "texts", "sheets", "art")
MAX_FILE_BYTES = 4_000_000_000
MAX_PICTURES = 20_000
# The limit without the pictures. Full sheets take several times more room here than as CSV.
MAX_TEXT_BYTES = 8_000_000
# The limit without strings and comments too, which tomllib reads far faster than the rest.
MAX_MARKUP = 1_500_000
ART_HEADING = b"\n[art]\n"
# Pictures are read a line at a time, and are taken out before the rest is parsed.
_PICTURE = re.compile(rb"""([0-9a-f]{32}) *= *["']([A-Za-z0-9+/=]*+)["'][ \r]*\n?""")
# That of the largest font.
_LONGEST_LINE = 27_000_000
_TEXT_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# One dot may be a number's. Only a key has more.
_DOTS_OF_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){2,}+")
MAX_KEY_PARTS = 8
MAX_LONG_KEYS = 10_000


def _plain_name(name: str) -> str:
    return printable(name[:MAX_NAME]).strip()


def _with_nan(data: Any) -> Any:
    """Writes None as nan: TOML has no null, and a value that is left out takes its default."""
    if isinstance(data, dict):
        return {key: _with_nan(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_nan(value) for value in data]
    return math.nan if data is None else data


def _number(text: str) -> float | None:
    return None if text == "nan" else float(text)


def _text_entry(name: str, text: str) -> str:
    """Writes a text as it was typed. tomli_w would escape its quotation marks and backslashes."""
    # A literal string cannot hold its own delimiter, and reading takes out lines like a picture's.
    if "'''" in text or any(map(_PICTURE.fullmatch, text.encode().split(b"\n"))):
        return tomli_w.dumps({name: text})
    return f"{name} = '''\n{text}'''\n"


def write_variant(name: str, ruleset: Ruleset) -> str:
    """Returns the file without its pictures. The caller adds ART_HEADING and a line for each."""
    data = {"name": _plain_name(name), **_with_nan(ruleset.to_data())}
    if "texts" not in data:
        return tomli_w.dumps(data)
    old, texts = texts_as_settings(data), data.pop("texts")
    # These go on with [settings], where programs written for format 1 look for them.
    entries = [_text_entry(name, texts.pop(name)) for name in old]
    if texts:
        entries += ["\n[texts]\n", *(_text_entry(*each) for each in texts.items())]
    if all(slot.optional for slot in ruleset.game.texts if slot.name in texts):
        data["format"] = FORMAT_WITHOUT_TEXTS
    sheets = tomli_w.dumps({"sheets": data.pop("sheets")})
    return f"{tomli_w.dumps(data)}{''.join(entries)}\n{sheets}"


def picture_line(picture: str, png: bytes) -> bytes:
    return b'%b = "%b"\n' % (picture.encode(), base64.b64encode(png))


def checked_size(start: bytes, pictures: Collection[int]) -> int:
    """Returns a file's size with PNGs of these sizes. Refuses one too large to be read again."""
    _check_markup(decode(start, MAX_TEXT_BYTES))
    line = len(picture_line("0" * 32, b""))
    size = len(start) + sum((each + 2) // 3 * 4 + line for each in pictures)
    _check_size(size, len(pictures))
    return size


def _check_size(size: int, pictures: int) -> None:
    if size > MAX_FILE_BYTES or pictures > MAX_PICTURES:
        raise Refused(
            f"A variant file holds at most {MAX_FILE_BYTES:,} bytes and {MAX_PICTURES:,} pictures."
        )


def _lines(source: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: source.readline(_LONGEST_LINE), b"")


def _without_pictures(source: IO[bytes]) -> dict[str, Any]:
    rest, size, pictures = bytearray(), 0, 0
    for line in _lines(source):
        if _PICTURE.fullmatch(line):
            pictures += 1
        else:
            rest += line
        _check_size(size := size + len(line), pictures)
        if len(rest) > MAX_TEXT_BYTES:
            break
    return _parse(decode(bytes(rest), MAX_TEXT_BYTES))


def pictures_in(source: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """Yields each picture's id and unchecked bytes, from a file that read_variant accepted."""
    source.seek(0)
    typed_otherwise = _without_pictures(source).get("art", {})
    source.seek(0)
    try:
        for match in filter(None, map(_PICTURE.fullmatch, _lines(source))):
            yield match[1].decode(), base64.b64decode(match[2], validate=True)
        for picture, text in dict(typed_otherwise).items():
            yield picture, base64.b64decode(text, validate=True)
    except (TypeError, ValueError):
        raise Refused("The pictures under [art] are damaged. Export the file again.") from None


def _check_markup(text: str) -> None:
    # The callback lets other threads run between matches. A plain replacement would hold the GIL.
    markup = _TEXT_OR_COMMENT.sub(lambda _: "x", text)
    if len(markup) > MAX_MARKUP:
        raise Refused(f"Apart from its texts, it is over the limit of {MAX_MARKUP:,} characters.")
    # The memory that tomllib takes grows with the square of a key's parts.
    keys = _DOTS_OF_KEY.findall(markup)
    if len(keys) > MAX_LONG_KEYS or any(key.count(".") >= MAX_KEY_PARTS for key in keys):
        raise Refused(
            f"This TOML is nested too deeply: a key has at most {MAX_KEY_PARTS} parts between "
            f"dots, and at most {MAX_LONG_KEYS:,} keys have more than two."
        )


def _parse(text: str) -> dict[str, Any]:
    _check_markup(text)
    try:
        return tomllib.loads(text, parse_float=_number)
    except tomllib.TOMLDecodeError as error:
        hint = " It holds no-break spaces; type plain ones." if "\xa0" in text else ""
        raise Refused(f"This is not a variant file in TOML: {str(error)[-200:]}.{hint}") from None
    except (RecursionError, ValueError):
        raise Refused("This TOML is nested too deeply, or holds too long a number.") from None


def read_variant(content: bytes | IO[bytes], file: str) -> tuple[str, Ruleset]:
    try:
        data = _without_pictures(io.BytesIO(content) if isinstance(content, bytes) else content)
        # This comes first, as a later format may well have other keys.
        check_format(data)
        if strange := [key for key in data if key not in _KEYS]:
            hint = suggestion(strange[0], _KEYS)
            raise Refused(f"{quoted(strange[0])} has no meaning here. {hint}")
        if not isinstance(name := data.get("name", ""), str):
            raise Refused("The name must be text, in quotation marks.")
        ruleset = from_new_data(data)
        if excesses := ruleset.game.excesses(ruleset):
            raise Refused(*excesses)
    except Refused as error:
        raise in_file(error, file) from None
    return _plain_name(name) or printable(file), ruleset
