"""Shows a value as a spreadsheet in English does, given its format code (ECMA-376, 18.8.31)."""

import operator
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from rules.sheets.date_formats import DATE_CODE, Token, shown_date

# Excel's own limit on a code. A longer one is read as General.
MAX_CODE = 255
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|\\(?P<escaped>.)|(?P<space>_.)|\*.'
    rf"|(?P<code>general|e[+-]|{DATE_CODE}|[0#?.,%/@;])|\[(?P<tag>[^\]]*)\]|(?P<plain>.)",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)")
_TESTS = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
_TESTS |= {">": operator.gt, ">=": operator.ge, "<>": operator.ne}
# What a digit's place shows when the number has no digit for it.
_PADDING = {"0": "0", "?": " ", "#": ""}
# Enough digits for the largest float with the most decimal places.
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class _Section:
    tokens: list[Token]
    condition: tuple[str, Decimal] | None

    def has(self, code: str) -> bool:
        return any(token.code == code for token in self.tokens)

    @property
    def is_date(self) -> bool:
        return any(re.fullmatch(DATE_CODE, token.code) for token in self.tokens)


@lru_cache(512)
def _sections(code: str) -> list[_Section]:
    sections: list[_Section] = []
    tokens: list[Token] = []
    condition = None
    for match in _TOKEN.finditer(code if 0 < len(code) <= MAX_CODE else "General"):
        tag = match["tag"] or ""
        if match["code"] == ";":
            sections.append(_Section(tokens, condition))
            tokens, condition = [], None
        elif match["code"]:
            tokens.append(Token(match["code"].lower(), match["code"]))
        elif test := _CONDITION.fullmatch(tag):
            condition = test[1], Decimal(test[2])
        else:
            # [$€-407] is a currency's sign and a language. Other tags are colours.
            sign = tag[1:].partition("-")[0] if tag.startswith("$") else ""
            text = match["quoted"] or match["escaped"] or match["plain"] or sign
            if text := " " if match["space"] else text:
                tokens.append(Token("", text))
    return [*sections, _Section(tokens, condition)]


def rounded(number: Decimal, places: int) -> Decimal:
    """Rounds a half away from zero, as spreadsheets do."""
    return number.quantize(Decimal(1).scaleb(-places), context=_EXACT)


@lru_cache(512)
def is_date(code: str) -> bool:
    return any(section.is_date for section in _sections(code))


def shown_text(text: str, code: str) -> str:
    last = _sections(code)[-1]
    if not last.has("@") and len(_sections(code)) < 4:
        return text
    # Only the first @ is filled, or a short code could multiply a long text.
    fills = iter([text])
    return "".join(next(fills, "") if each.code == "@" else each.text for each in last.tokens)


def shown_number(number: Decimal, code: str, from_1904: bool = False) -> str:
    section, signed = _section_for(number, _sections(code))
    if section is None:
        return general(number)
    if is_date(code) and section.is_date:
        return shown_date(number, section.tokens, from_1904) or general(number)
    tokens, size = section.tokens, abs(number)
    if section.has("general") or section.has("@"):
        digits = general(size)
        text = "".join(digits if each.code in ("general", "@") else each.text for each in tokens)
    else:
        size = size.scaleb(2) if section.has("%") else size
        text, size = _fraction(size, tokens) or _scientific(size, tokens) or _fixed(size, tokens)
    return f"-{text.lstrip()}" if signed and number < 0 and size and text else text


def _section_for(number: Decimal, sections: list[_Section]) -> tuple[_Section | None, bool]:
    """Returns the section that shows a number, and whether a negative one needs its sign."""
    sections = sections[:3]
    if sections[-1].has("@"):
        sections = sections[:-1]
    zero = Decimal(0)
    usual = {2: {0: (">=", zero)}, 3: {0: (">", zero), 1: ("<", zero)}}.get(len(sections), {})
    for place, section in enumerate(sections):
        test = section.condition or usual.get(place)
        if test is None:
            # The last of two sections is for negative numbers, unless positive ones reach it too.
            first = sections[0].condition
            return section, place != 1 or (first is not None and first[0][0] != ">")
        if _TESTS[test[0]](number, test[1]):
            only_negative = test[0] in ("<", "<=", "=") and test[1] <= 0
            return section, not only_negative
    return None, True


def general(number: Decimal) -> str:
    """Shows a number that has no format: ten digits, but all of a whole part of up to 15."""
    power = number.adjusted() if number else 0
    short = rounded(number, max(9 - max(power, 0), 0))
    if power < 15 and (power >= -4 or short == number):
        return f"{short.normalize():f}" if short else "0"
    digits = Context(prec=6, rounding=ROUND_HALF_UP).normalize(number)
    return f"{digits.scaleb(-digits.adjusted()):f}E{digits.adjusted():+03}"


def _places(tokens: list[Token]) -> list[int]:
    return [at for at, token in enumerate(tokens) if token.code in _PADDING]


def _whole(digits: str, tokens: list[Token], grouped: bool = False) -> str:
    """Fills the places from the right. The first place takes all the digits that are left."""
    texts, places = [token.text for token in tokens], _places(tokens)
    count = 0
    for at in reversed(places):
        own, digits = (digits, "") if at == places[0] else (digits[-1:], digits[:-1])
        texts[at] = ""
        for digit in reversed(own or _PADDING[tokens[at].code]):
            comma = grouped and count and count % 3 == 0
            texts[at] = digit + ("" if not comma else " " if digit == " " else ",") + texts[at]
            count += 1
    return "".join(texts) + digits


def _split(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Splits before the decimal point."""
    point = next((at for at, token in enumerate(tokens) if token.code == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _fixed(number: Decimal, tokens: list[Token]) -> tuple[str, Decimal]:
    """Returns the text, and the number as it was rounded."""
    if not (places := _places(tokens)):
        return "".join(token.text for token in tokens), number
    kept: list[Token] = []
    grouped = False
    for at, token in enumerate(tokens):
        if token.code != "," or not kept or kept[-1].code not in (*_PADDING, "."):
            kept.append(token)
        elif at < places[-1] and tokens[at + 1].code in _PADDING:
            grouped = True
        else:
            # A comma after the digits counts in thousands.
            number = number.scaleb(-3)
    before, after = _split(kept)
    number = rounded(number, len(_places(after)))
    whole, _, decimals = f"{number:f}".partition(".")
    digits = iter(decimals.rstrip("0"))
    rest = (next(digits, _PADDING[t.code]) if t.code in _PADDING else t.text for t in after)
    return _whole(whole.lstrip("0"), before, grouped) + "".join(rest), number


def _scientific(number: Decimal, tokens: list[Token]) -> tuple[str, Decimal] | None:
    at = next((at for at, token in enumerate(tokens) if token.code in ("e+", "e-")), None)
    if at is None:
        return None
    before, after = _split(tokens[:at])
    # With three places before the point, the power is a multiple of three.
    step = max(len(_places(before)), 1)
    power = number.adjusted() // step * step if number else 0
    if rounded(number.scaleb(-power), len(_places(after))) >= 10**step:
        power += step
    sign = "-" if power < 0 else tokens[at].text[1].strip("-")
    digits, _ = _fixed(number.scaleb(-power), tokens[:at])
    return digits + tokens[at].text[0] + sign + _whole(str(abs(power)), tokens[at + 1 :]), number


def _fraction(number: Decimal, tokens: list[Token]) -> tuple[str, Decimal] | None:
    # One letter for each token: a digit's place, a digit, the stroke or anything else.
    shape = "".join(
        "p" if t.code in _PADDING else t.code if t.code == "/" else _as_digit(t.text)
        for t in tokens
    )
    if not (match := re.search(r"(p+) */ *(p+|d[dp]*)", shape)):
        return None
    before, after = tokens[: match.start()], "".join(t.text for t in tokens[match.end() :])
    below = "".join(token.text for token in tokens[match.start(2) : match.end()])
    if fixed := match[2][0] == "d" and int(re.sub(r"\D", "0", below)):
        top, bottom = int(rounded(number * fixed, 0)), fixed
    else:
        near = Fraction(number).limit_denominator(10 ** min(len(below), 7) - 1)
        top, bottom = near.numerator, near.denominator
    size = number if top else Decimal(0)
    whole, top = divmod(top, bottom) if _places(before) else (0, top)
    start = _whole(str(whole or ("" if top else 0)) if _places(before) else "", _no_commas(before))
    if _places(before) and not top:
        return start.rstrip() + after, size
    stroke = "".join(token.text for token in tokens[match.end(1) : match.start(2)])
    return f"{start}{top}{stroke}{bottom}{after}", size


def _as_digit(text: str) -> str:
    return "d" if text.isascii() and text.isdigit() else " " if text == " " else "x"


def _no_commas(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.code != ","]
