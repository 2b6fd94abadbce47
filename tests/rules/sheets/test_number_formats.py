import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sheets.cells import number_in
from rules.sheets.number_formats import shown_number, shown_text
from tests.rules.sheets.decks import quick

# 2 January 2024, at 13:45:09.
MOMENT = "45293.573020833"
SHOWN = {
    "General": {"0.30000000000000004": "0.3", "3.33333333333333": "3.333333333", "-2.0": "-2"},
    "general": {"123456789012": "123456789012", "1.5e20": "1.5E+20", "1.234567e-9": "1.23457E-09"},
    "0": {"2.5": "3", "-2.5": "-3", "-0.4": "0"},
    "0.00": {"1.005": "1.01", "0.999": "1.00"},
    "0.0#": {"2": "2.0", "2.125": "2.13"},
    "#.00": {"0.5": ".50"},
    "000": {"7": "007", "1234": "1234"},
    "00-00": {"312": "03-12"},
    "0%": {"0.25": "25%"},
    '0"%"': {"25": "25%"},
    "+0;-0;±0": {"2": "+2", "-2": "-2", "0": "±0"},
    "+0%;−0%": {"0.1": "+10%", "-0.1": "−10%", "0": "+0%"},
    "0;;": {"-1": "", "0": ""},
    "#,##0": {"1234567": "1,234,567", "12": "12"},
    '0.0,"k"': {"12345": "12.3k"},
    "$#,##0_);[Red]($#,##0)": {"1000": "$1,000 ", "-5": "($5)"},
    "#,##0.00\\ [$€-407]": {"-3": "-3.00 €"},
    '"Lv. "0" of 3"': {"2": "Lv. 2 of 3"},
    'General" days"': {"1.5": "1.5 days"},
    '[=1]0" coin";0" coins"': {"1": "1 coin", "3": "3 coins", "-3": "-3 coins"},
    '[>=10]"lots";[<0]"owes "0;0': {"10": "lots", "-2": "owes 2", "4": "4"},
    "# ?/?": {"0.5": " 1/2", "2.3333": "2 1/3", "3": "3", "0": "0", "-0.25": "-1/4"},
    "?/?": {"1.5": "3/2"},
    "# ?/10": {"1.5": "1 5/10"},
    "0.00E+00": {"12345": "1.23E+04", "0.009999": "1.00E-02"},
    "##0.0E+0": {"12345": "12.3E+3"},
    "m/d": {MOMENT: "1/2"},
    "d-mmm": {MOMENT: "2-Jan", "1": "1-Jan", "-1": "-1", "1e9": "1000000000"},
    "dd\\.mm\\.yy": {MOMENT: "02.01.24"},
    "[$-409]dddd, mmmm d, yyyy;@": {MOMENT: "Tuesday, January 2, 2024"},
    "h:mm AM/PM": {MOMENT: "1:45 PM", "0": "12:00 AM"},
    "mm:ss.0": {MOMENT: "45:09.0"},
    "[h]:mm": {"1.5": "36:00"},
}


@pytest.mark.parametrize("code", SHOWN)
def test_a_number_is_shown_in_its_format(code):
    assert {value: shown_number(number_in(value), code) for value in SHOWN[code]} == SHOWN[code]


def test_a_macs_dates_count_from_1904():
    assert shown_number(Decimal(1), "yyyy-mm-dd", from_1904=True) == "1904-01-02"


def test_text_has_a_section_of_its_own():
    codes = ["0.0", "@", '"« "@" »"', '0;0;0;"x"@', ";;;"]
    assert [shown_text("a", code) for code in codes] == ["a", "a", "« a »", "xa", ""]


@quick(60)
@given(st.decimals(-(10**9), 10**9, places=6), st.integers(1, 5))
def test_the_shown_digits_are_the_nearest(number, places):
    text = shown_number(number, f"#,##0.{'0' * places}")
    assert re.fullmatch(rf"-?\d{{1,3}}(,\d{{3}})*\.\d{{{places}}}", text)
    assert abs(Decimal(text.replace(",", "")) - number) <= Decimal(5).scaleb(-places - 1)
    assert abs(Fraction(shown_number(number, "?/???")) - Fraction(number)) <= Fraction(1, 1998)


_PIECES = [*'0#?.,%/@;"\\_*[] 19ymdhsſé٣', "E+", "e-", "General", "AM/PM", "[h]", "[<1]", "[$€-7]"]


@quick(300)
@given(
    st.lists(st.sampled_from(_PIECES), max_size=10).map("".join),
    st.floats(allow_nan=False, allow_infinity=False) | st.floats(-9, 50_000),
)
def test_any_code_shows_any_number(code, number):
    assert len(shown_number(number_in(repr(number)), code)) < 5000
