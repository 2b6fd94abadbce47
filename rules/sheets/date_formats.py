"""Shows a spreadsheet's count of days as a date or a time, in English."""

from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

DATE_CODE = r"am/pm|a/p|\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+"
# Those of the calendar module follow the host's language.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"h": 3600, "m": 60, "s": 1}
# The year 9995. Spreadsheets end with 9999.
_LAST_DAY = 2_957_000


class Token(NamedTuple):
    """A piece of a format code."""

    # In lower case. Empty for text that is shown as it stands.
    code: str
    text: str


def shown_date(days: Decimal, tokens: list[Token], from_1904: bool) -> str:
    """Returns "" for a number that is no date."""
    codes = [token.code for token in tokens]
    elapsed = any(code.startswith("[") for code in codes)
    if abs(days) > _LAST_DAY or (days < 0 and not elapsed):
        return ""
    places = min(codes.count("0"), 3)
    seconds, part = divmod(int(abs(days) * 86400 * 10**places + Decimal("0.5")), 10**places)
    decimals = iter(f"{part:0{places}}")
    # Excel counts a 29 February 1900, which never was.
    start = date(1904, 1, 1) if from_1904 else date(1899, 12, 31 if days < 60 else 30)
    day, hour = start + timedelta(seconds // 86400), seconds // 3600 % 24
    twelve = "am/pm" in codes or "a/p" in codes
    clock = {"h": (hour % 12 or 12) if twelve else hour, "m": seconds // 60 % 60, "s": seconds % 60}
    texts = ["-" if days < 0 else ""]
    for at, (code, text) in enumerate(tokens):
        if code == "0":
            text = next(decimals, "0")
        elif code in ("am/pm", "a/p"):
            text = text.split("/")[hour >= 12]
        elif code.startswith("["):
            text = f"{seconds // _SECONDS[code[1]]:0{len(code) - 2}}"
        elif code.startswith(("h", "s")) or (code in ("m", "mm") and _is_minutes(codes, at)):
            text = f"{clock[code[0]]:0{min(len(code), 2)}}"
        elif code.startswith(("y", "m", "d")):
            text = _of_day(day, code)
        texts.append(text)
    return "".join(texts)


def _is_minutes(codes: list[str], at: int) -> bool:
    """An m means minutes after hours or before seconds, and else the month."""

    def nearest(others: list[str]) -> str:
        units = (code.lstrip("[")[:1] for code in others)
        return next((unit for unit in units if unit.isalpha()), "")

    return nearest(codes[:at][::-1]) == "h" or nearest(codes[at + 1 :]) == "s"


def _of_day(day: date, code: str) -> str:
    if code[0] == "y":
        return f"{day.year}" if len(code) > 2 else f"{day.year % 100:02}"
    if len(code) <= 2:
        return f"{day.month if code[0] == 'm' else day.day:0{len(code)}}"
    name = _MONTHS.split()[day.month - 1] if code[0] == "m" else _DAYS.split()[day.weekday()]
    return name[0] if code == "mmmmm" else name[:3] if len(code) == 3 else name
