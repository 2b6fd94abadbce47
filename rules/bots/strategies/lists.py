"""A strategy as a list of preferences, and how it is read from its text."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rules.problems import Problem, Refused, quoted

FORMAT = 1
MAX_CHARACTERS = 20_000
MAX_LINES = 200
MAX_LINE = 500
# Of a line's conditions, a sum's terms and a move's gaps.
MAX_PARTS = 8
MAX_PROBLEMS = 10
USUAL_OTHERWISE = "random"
OFFERED, NOT_OFFERED = "is offered", "is not offered"
SIGNS = ("<", "<=", "=", "!=", ">=", ">")

_SIGN = r"(<=|>=|!=|==|<|>|=)"
_NUMBER = re.compile(r"[-+]?(\d{1,12}(\.\d{1,12})?|\.\d{1,12})", re.ASCII)
# What word processors and phones put in place of plain characters.
_TYPED = str.maketrans({"“": '"', "”": '"', "„": '"', "’": "'", "≤": "<=", "≥": ">=", "≠": "!="})
_ORDERS = {"highest": 1, "dearest": 1, "lowest": -1, "cheapest": -1}


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPED).split())


def folded(text: str) -> str:
    """Returns the form in which names are compared, whatever their case, blanks and quotes."""
    return plain(text).replace('"', "").casefold()


def number_in(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text) else None


@dataclass(frozen=True)
class Filter:
    """Such as `cost <= 4` or `kind = animal or guide`."""

    column: str
    sign: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Gap:
    """What stands in braces: which cards or values fit, and the columns that rank them."""

    filters: tuple[Filter, ...] = ()
    # Each a column, and 1 for its highest first or -1 for its lowest.
    orders: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Pattern:
    text: str
    # Folded words, gaps, and None for "...", which stands for any words.
    pieces: tuple[str | Gap | None, ...]


@dataclass(frozen=True)
class Term:
    # A constant; a number that the seat sees; how often it has made this move, or moves of a
    # pattern; or whether one of those is on offer, as 1 or 0.
    kind: Literal["constant", "seen", "made", "times", "offered"]
    weight: float = 1.0
    name: str = ""
    pattern: Pattern | None = None


@dataclass(frozen=True)
class Condition:
    """Holds if the sum of its terms compares with 0 as its sign says."""

    terms: tuple[Term, ...]
    sign: str


@dataclass(frozen=True)
class Preference:
    line: int
    text: str
    never: bool
    pattern: Pattern
    conditions: tuple[Condition, ...]

    @property
    def terms(self) -> list[Term]:
        return [term for condition in self.conditions for term in condition.terms]

    @property
    def patterns(self) -> list[Pattern]:
        return [self.pattern, *(term.pattern for term in self.terms if term.pattern)]


@dataclass(frozen=True)
class ListStrategy:
    text: str
    preferences: tuple[Preference, ...]
    # The bot that settles whatever the list leaves open.
    otherwise: str = USUAL_OTHERWISE
    otherwise_line: int = 0
    file: str = ""


def split(text: str, separator: str) -> list[str]:
    """Splits like `re.split`, but not inside quotation marks or braces."""
    masked = re.sub(r'"[^"]*"|\{[^{}]*\}', lambda found: "\0" * len(found[0]), text)
    parts, start = [], 0
    for found in re.finditer(separator, masked, re.IGNORECASE):
        parts += [text[start : found.start()].strip(), *found.groups()]
        start = found.end()
    return [*parts, text[start:].strip()]


def unquoted(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(r'"[^"]*"', text) else text


def _few(count: int, things: str) -> None:
    if count > MAX_PARTS:
        raise Refused(f"It has {count} {things}, over the limit of {MAX_PARTS}.")


def _gap(text: str) -> Gap:
    filters, orders = [], []
    for part in split(text, ","):
        word, _, rest = part.partition(" ")
        sides = split(part, _SIGN)
        if len(sides) == 1 and word.lower() in _ORDERS:
            usual = "cost" if word.lower() in ("dearest", "cheapest") else "number"
            orders.append((folded(rest) or usual, _ORDERS[word.lower()]))
        elif part.lower() not in ("", "any", "any card"):
            if len(sides) > 3 or not all(sides):
                raise Refused(f"{quoted(part)} should be like cost <= 4 or kind = animal.")
            column, sign, value = sides if len(sides) == 3 else ("name", "=", part)
            values = tuple(map(folded, split(value, " or ")))
            if sign[0] in "<>" and (len(values) > 1 or number_in(values[0]) is None):
                raise Refused(f"In {quoted(part)}, {sign} needs one number after it.")
            filters.append(Filter(folded(column), sign.replace("==", "="), values))
    return Gap(tuple(filters), tuple(orders))


def read_pattern(text: str) -> Pattern:
    text = unquoted(plain(text))
    if not text:
        raise Refused("Name a move, such as Buy {any}.")
    pieces: list[str | Gap | None] = []
    for place, piece in enumerate(re.split(r"(\{[^{}]*\}|\.\.\.)", text)):
        if place % 2:
            pieces.append(None if piece == "..." else _gap(piece[1:-1]))
        elif "{" in piece or "}" in piece:
            raise Refused("Each { needs its }, as in Buy {highest cost}.")
        elif piece:
            pieces.append(piece.replace('"', "").casefold())
    _few(sum(not isinstance(piece, str) for piece in pieces), "gaps")
    return Pattern(text, tuple(pieces))


def _term(text: str, weight: float) -> Term:
    if not text:
        raise Refused("A condition needs a number on each side, as in turn <= 6.")
    if (number := number_in(text)) is not None:
        return Term("constant", weight * number)
    if text.lower() == "times":
        return Term("made", weight)
    if text.lower().startswith("times "):
        return Term("times", weight, pattern=read_pattern(text[6:]))
    if re.fullmatch(r"[-+\d.,% ]+", text):
        raise Refused(f"Write {quoted(text)} as a plain number, such as 1000 or 2.5.")
    return Term("seen", weight, unquoted(text))


def _sum(text: str, weight: float) -> list[Term]:
    parts = ["+", *split(text, r" ([-+]) ")]
    _few(len(parts) // 2, "numbers in one sum")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [_term(term, weight if sign == "+" else -weight) for sign, term in pairs]


def condition_parts(text: str) -> list[str]:
    """Splits a condition into its left side, its sign or words, and its right side."""
    parts = split(text, rf" ({OFFERED}|{NOT_OFFERED})$")
    if len(parts) != 3 and len(parts := split(text, _SIGN)) != 3:
        raise Refused(
            f"{quoted(text)} is no condition. Write one like turn <= 6, times < 2 or "
            f"Buy Gold {OFFERED}, and join several with and. For or, use two lines."
        )
    return [parts[0], parts[1].lower().replace("==", "="), parts[2]]


def _condition(text: str) -> Condition:
    left, sign, right = condition_parts(text)
    if sign in SIGNS:
        return Condition((*_sum(left, 1), *_sum(right, -1)), sign)
    return Condition(
        (Term("offered", pattern=read_pattern(left)),), ">" if sign == OFFERED else "="
    )


def line_parts(line: str) -> tuple[bool, str, list[str]]:
    """Splits a preference into whether it says never, its move, and its conditions."""
    if line.count('"') % 2:
        raise Refused("A quotation mark is not closed.")
    if len(split(line, " # ")) > 1:
        raise Refused("Give a note its own line, or put the move in quotes.")
    never = line.lower().partition(" ")[0] == "never"
    move, *rest = split(line[5:].strip() if never else line, r"(?:^| )if(?: |$)")
    if len(rest) > 1:
        raise Refused('It says "if" twice. Join conditions with and, or put a move in quotes.')
    return never, move, split(rest[0], " and(?: |$)") if rest else []


def _preference(number: int, line: str) -> Preference:
    never, move, conditions = line_parts(line)
    _few(len(conditions), "conditions")
    return Preference(number, line, never, read_pattern(move), tuple(map(_condition, conditions)))


def keyword_of(line: str) -> tuple[str, str]:
    """Returns "#", "format" or "otherwise" with the rest of the line, or "" for a preference."""
    if line.startswith("#"):
        return "#", line[1:].strip()
    found = re.fullmatch(r"(format|otherwise)\b:? ?(.*)", line, re.IGNORECASE)
    return (found[1].lower(), found[2]) if found else ("", line)


def _check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"It has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}.")


def lines_of(text: str) -> list[str]:
    _check_size(text)
    lines = [plain(line) for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff").rstrip())]
    # As it is stored, it may be longer: "…" becomes "...".
    _check_size("\n".join([*lines, ""]))
    if len(lines) > MAX_LINES:
        raise Refused(f"It has {len(lines):,} lines, over the limit of {MAX_LINES}.")
    return lines


def _check_line(line: str) -> None:
    if len(line) > MAX_LINE:
        raise Refused(f"It has {len(line):,} characters, over the limit of {MAX_LINE}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Refused("It has a control character. Is this a text file?")
    keyword, rest = keyword_of(line)
    if keyword == "format" and rest != str(FORMAT):
        raise Refused(f"This Playbench reads format {FORMAT}, not {quoted(rest)}.")


def read_list(text: str) -> ListStrategy:
    """Reads a list, or refuses it with each mistake's line. Its names are not checked here."""
    preferences, problems, otherwise, otherwise_line = [], [], USUAL_OTHERWISE, 0
    lines = lines_of(text)
    for number, line in enumerate(lines, 1):
        keyword, rest = keyword_of(line)
        try:
            _check_line(line)
            if line and not keyword:
                preferences.append(_preference(number, line))
        except Refused as error:
            problems.append(Problem(str(error), line=number))
        if keyword == "otherwise":
            if otherwise_line:
                problems.append(Problem(f"Line {otherwise_line} says otherwise too.", line=number))
            otherwise, otherwise_line = rest.lower(), number
    if problems or not preferences:
        raise Refused(
            *problems[:MAX_PROBLEMS] or [Problem("A strategy needs at least one preference.")]
        )
    return ListStrategy("\n".join(lines) + "\n", tuple(preferences), otherwise, otherwise_line)
