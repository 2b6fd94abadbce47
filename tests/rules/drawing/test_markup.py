import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.drawing.faces import Span
from rules.drawing.icons import icon_named
from rules.drawing.markup import marked, unmarked
from rules.drawing.templates.colors import color_named

UPLOAD = "\x02" + "a" * 32


def icon(name):
    return {"W": UPLOAD, "icons/ore.png": UPLOAD, "Guard": "🐕"}.get(name) or icon_named(name)


def read(text):
    """Returns the text with each styled span as ⟦styles words⟧."""
    shown = ""
    for span in marked(text, icon).spans:
        styles = "b" * span.bold + "i" * span.italic + "u" * span.underlined + "s" * span.struck
        shown += f"⟦{styles}{span.color} {span.text}⟧" if styles or span.color else span.text
    return shown.replace(UPLOAD, "▣")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("<b>Hop</b> twice.<br>Then <i>rest</i>.", "⟦b Hop⟧ twice.\nThen ⟦i rest⟧."),
        ("<STRONG>a</Strong> <EM>b</em><BR />c</br>d", "⟦b a⟧ ⟦i b⟧\nc\nd"),
        ("a <b>never closed", "a ⟦b never closed⟧"),
        ("never opened</b> <b>a<\\b>b", "never opened ⟦b a⟧b"),
        ("<b>a<i>b</b>c</i>", "⟦b a⟧⟦bi b⟧⟦i c⟧"),
        ("<p>One</p>\n <p align='center'>Two</p>", "One\nTwo"),
        ("a<br>\nb<br><br>c", "a\nb\n\nc"),
        ("Pick:<ul><li>a<li><p>b</p></li></ul>Go", "Pick:\n• a\n• b\nGo"),
        ("<u>a</u> <s>b</s> ~~c~~ 10<sup>2</sup> H<sub>2</sub>O", "⟦u a⟧ ⟦s b⟧ ⟦s c⟧ 10² H₂O"),
        ("**Hop** *far*, _now_ __go__ ***all***", "⟦b Hop⟧ ⟦i far⟧, ⟦i now⟧ ⟦b go⟧ ⟦bi all⟧"),
        ("**a *b*** **Note: **c **S**ky", "⟦b a ⟧⟦bi b⟧ ⟦b Note: ⟧c ⟦b S⟧ky"),
        ('*"...go on."* **+2** **:fire:**', '⟦i "...go on."⟧ ⟦b +2⟧ ⟦b 🔥⟧'),
        ("抽**两张**牌", "抽⟦b 两张⟧牌"),
        ("a\\n*b*\\13\\*c*\r\nd", "a\n⟦i b⟧\n⟦i c⟧\nd"),
        ("[b]a[/b][br][I]b[/I]", "⟦b a⟧\n⟦i b⟧"),
        ("\\qGo\\c go!\\q Pay @[W].", '"Go, go!" Pay ▣.'),
        ("[see **this**]", "[see ⟦b this⟧]"),
        ("&amp; &lt;b&gt;&nbsp;&#8594;&#x2605; &#2;", "& <b>\u00a0→★ "),
        ("\\*a\\* \\{fire} \\[fire]", "*a* {fire} [fire]"),
        ("<color=#f00>a</color>b", "⟦#ff0000 a⟧b"),
        ('<font color="00ff00">a<font size=2>b</font>c</font>', "⟦#00ff00 abc⟧"),
        ('<span style="color: rgb(1, 2, 3); font-weight: bold">a</span>', "⟦b#010203 a⟧"),
        ("[color=red]a[/color]", f"⟦{color_named('red')} a⟧"),
        (":fire: {fire} [fire] <fire> {{Fire}} [[fire]] [Wood] [VP]", "🔥 🔥 🔥 🔥 🔥 🔥 🪵 ⭐"),
        ("2:coin::coin: Cost::gem: :x: [attack]", "2🪙🪙 Cost:💎 ❌ ⚔️"),
        ("{W}[W]<W> [Guard]", "▣▣▣ 🐕"),
        ('<img src="icons/ore.png" width=20/><IMG SRC=icons/ore.png/>![](icons/ore.png)', "▣▣▣"),
        ("<icon>fire</icon><icon name='fire'/><icon:fire>[icon=fire]<img=fire;0.9>", "🔥" * 5),
        ('<i class="fa fa-fire"></i> hot', "🔥 hot"),
    ],
)
def test_markup_is_read(typed, printed):
    assert read(typed) == printed
    assert marked(typed, icon).unknown == ()


@pytest.mark.parametrize(
    "typed",
    [
        *("2 * 3 * 4", "2*3*4", "2**3**4", "a < b & c > d", "a <b and c> d", "<3 or >5", "R&D;"),
        *("snake_case_name", "10:30:00", "a:b:c", "1:100:5", "Type:Fire:Rare", "http://a.b/c_d_e"),
        *("[ordinary brackets]", "[Action] [Attack] [Fire trap] [Warning]", "[a] or [b]", "[+1]"),
        *("[x] [end] [Size: 3] [size:3]", "I like ____ and _.", "__'s friend is __.", "f**k s**t"),
        *("*/* and 1+*/1+*", "Gain 2*. *Once a turn", "* one\n* two", "*one\ntwo*", "***", "~5~"),
        *('"Run!" she said.', "&notes;", "{}", "*️⃣ a*️⃣", "1\\2\\3"),
    ],
)
def test_other_signs_print_as_typed(typed):
    assert marked(typed, icon) == ((Span(typed),), ())


@pytest.mark.parametrize(
    "code",
    ["{G}", "{B}", "{2/W}", "{max-hand}", ":zorp:", "<zorp>", '<img src="gone_for_good.png">'],
)
def test_a_code_that_names_nothing_stays_and_is_reported(code):
    typed = f"Pay {code} and {code}."
    assert marked(typed, icon) == ((Span(typed),), (code,))


def test_a_box_s_own_style_is_kept():
    assert marked("a<b>b</b>", icon, italic=True).spans == (
        Span("a", False, True),
        Span("b", True, True),
    )


def test_words_for_a_log_name_an_uploaded_icon():
    assert unmarked("<b>Pay</b> {W} <img src=icons/ore.png> :fire:", icon) == "Pay W ore 🔥"


PARTS = (
    *("<b>", "</b>", "<i>", "</i>", "<p>", "<li>", "<sup>", "</sup>", "[b]", "[/b]", "<img src="),
    *("<color=red>", "</color>", "**", "~~", "&#", "&amp;", "\\n", "fire", "<span style='"),
    *"*_:{}[]<>&;\\\"'=/ \n2",
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PARTS) | st.characters(), max_size=30).map("".join))
def test_any_text_is_read(typed):
    spans, unknown = marked(typed + " end", icon_named)
    assert "".join(span.text for span in spans) == unmarked(typed + " end", icon_named)
    assert spans[-1].text.endswith("end")
    assert all(span.text for span in spans)
    assert all(code in typed for code in unknown)
    assert "\x02" in typed or not any("\x02" in span.text for span in spans)
