"""What a rulebook's Markdown means, told by the HTML that the site makes of it."""

import html
import random
import re

import pytest

from frontend.rulebook_html import rulebook_html
from rules.games.workshop.game import GAME as WORKSHOP
from rules.rulebooks.blocks import Heading, plain_words, words_in
from rules.rulebooks.dialect import MAX_CELLS, MAX_COLUMNS, MAX_DEPTH
from rules.rulebooks.inline import MAX_PICTURES
from rules.rulebooks.reading import pictures_called, rulebook_of
from rules.rulebooks.sections import escaped
from rules.rulesets import preset
from tests.rules.games.free_table.test_equipment import variant
from tests.rules.games.workshop.written import declaring

MAP, COIN = "a" * 32, "b" * 32
SIZES = {MAP: (900, 400), COIN: (500, 500)}
FILES = f"Big map.png#{MAP}\ncoin.png#{COIN}"


@pytest.fixture(scope="module")
def base():
    return variant("name\nImp\n", hand_size=0)


def read(base, text, files=FILES):
    """Leaves out the set-up, which comes first if the text starts with a heading."""
    ruleset = base.changed(texts={"rules": f"# Start\n\n{text}", "files": files})
    book = rulebook_of(ruleset, lambda picture: SIZES.get(picture, (9, 9)))
    start = next(
        at for at, each in enumerate(book.blocks) if getattr(each, "anchor", "") == "start"
    )
    return book.blocks[start + 1 :], book.notices


def shown(base, text):
    made = rulebook_html(read(base, text)[0], "/")
    return html.unescape(re.sub(r'\n| (dir|tabindex|rel|target|loading|title)="[^"]*"', "", made))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("**a** *b* `c` ~~d~~", "<p><strong>a</strong> <em>b</em> <code>c</code> <s>d</s></p>"),
        ("- a\n  1. b", '<ul><li><p>a</p><ol><li value="1"><p>b</p></li></ol></li></ul>'),
        ("1. a\n1. b", '<ol><li value="1"><p>a</p></li><li value="2"><p>b</p></li></ol>'),
        ("> a\n\n***", "<blockquote><p>a</p></blockquote><hr>"),
        ("```\n# a  *b*\n```", "<pre><code># a  *b*</code></pre>"),
        ("a  \nb<br>c", "<p>a<br>b<br>c</p>"),
        (
            "[a](https://x.org) [b](#start)",
            '<a href="https://x.org">a</a> <a href="#rule-start">b</a>',
        ),
        ("[a][1]\n# More\n[1]: https://x.org", '<a href="https://x.org">a</a>'),
        ("[a](javascript:alert(1)) [b](/sign-out/)", "<p>a b</p>"),
        ("a|b\n-|-:\n1|2", '<td class="to-start"><p>1</p></td><td class="to-right"><p>2</p></td>'),
        ("Draw {hand_size}, `{hand_size}` or {other}.", "Draw 0, <code>0</code> or {other}."),
        (
            ":frog: \\:frog: 1:2:3",
            '<img class="sign" src="/icons/1F438.svg" alt="frog"> :frog: 1:2:3',
        ),
        (
            "Pay ![gold](coin.png).",
            f'Pay <img class="sign" src="/rulebook/{COIN}.webp" alt="gold">.',
        ),
        ("Pay :coin:", f'src="/rulebook/{COIN}.webp"'),
        (
            "See ![a](art/Big%20map.png)",
            f'<p>See</p><div class="figures"><figure><img src="/rulebook/{MAP}',
        ),
        ("See\n![a](coin.png)", '<p>See</p><div class="figures">'),
        ("![a](Big map.png)", f'<figure><img src="/rulebook/{MAP}'),
        # Rules that were typed as plain text.
        ("    Indented\n    lines", "<p>Indented lines</p>"),
        ("• a\n• b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("2) a\n5) b", '<li value="2"><p>a</p></li><li value="5">'),
        ("Score 2*3*4 or cost*2 + x*3", "<p>Score 2*3*4 or cost*2 + x*3</p>"),
        ("*2*x and *a*3", "<em>2</em>x and <em>a</em>3"),
        (">5 wins\n\n>= 3 loses", "<p>>5 wins</p><p>>= 3 loses</p>"),
        ("[Action]: Move.", "<p>[Action]: Move.</p>"),
        ("Name: ____ in my_own_deck, C:\\new", "Name: ____ in my_own_deck, C:\\new"),
        ("引き\nます", "引きます"),
    ],
)
def test_what_is_shown(base, text, wanted):
    assert wanted in shown(base, text)


def test_html_stays_text(base):
    text = '<script>x</script> <img src="//a.org/b"> ![" onload="x](coin.png) [a](https://a.org/"x)'
    made = rulebook_html(read(base, text)[0], "/")
    assert re.findall(r"<(\w+)", made) == ["p", "img", "a"]
    assert '" onload' not in made


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("bag.png", "is missing"),
        *((each, "is on another site") for each in ("https://a.org/coin.png", "//a.org/b")),
    ],
)
def test_a_picture_that_is_no_upload_leaves_a_mark_and_a_notice(base, address, why):
    assert shown(base, f"![A bag]({address})") == "<p><mark>[Missing picture: A bag]</mark></p>"
    [remark] = base.game.remarks(base.changed(texts={"rules": f"![]({address})"}))[-1:]
    assert f'"{address}" {why}' in remark


def test_only_files_are_called(base):
    ruleset = base.changed(
        texts={"rules": "![](a/b%20c.png) ![](https://a.org/d.png) `![](e.png)`"}
    )
    assert pictures_called(ruleset) == ["a/b c.png"]


def test_names_and_settings_are_never_markdown():
    ruleset = variant("name,deck\nImp,*a* [b](https://a.org) :frog:\n")
    assert "Shuffle *a* [b](https://a.org) :frog: (1" in rulebook_html(
        rulebook_of(ruleset).blocks, ""
    )
    lines = 'word = setting("**a** :frog:", ["**a** :frog:", "b"], "A word.")'
    ruleset = declaring(lines, rulebook="Say *{word}*.")
    assert "Say <em>**a** :frog:</em>." in rulebook_html(rulebook_of(ruleset).blocks, "")


@pytest.mark.parametrize(
    ("text", "outline"),
    [
        ("# Game\nHi\n## A\n#### B\n## C", "0 Game, 1 Components and set-up, 1 A, 2 B, 1 C"),
        ("### A\nHi\n### B", "1 Components and set-up, 1 A, 1 B"),
        ("Hi\n# A", "1 Components and set-up, 1 A"),
    ],
)
def test_headings_take_their_levels_from_each_other(base, text, outline):
    blocks = rulebook_of(base.changed(texts={"rules": text})).blocks
    headings = [each for each in blocks if isinstance(each, Heading)]
    assert ", ".join(f"{each.level} {plain_words(each.words)}" for each in headings) == outline


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("> " * 5000 + "deep", f"more than {MAX_DEPTH} deep"),
        ("".join(f"{'  ' * n}- deep\n" for n in range(40)), f"more than {MAX_DEPTH} deep"),
        ("|deep" * (MAX_COLUMNS + 1) + "\n" + "|-" * (MAX_COLUMNS + 1), "stays as typed"),
        ("|deep" * 10 + "\n" + "|-" * 10 + "\na" * (MAX_CELLS // 10), "stays as typed"),
        ("a|b\n-|-\ndeep|2|3", "more cells than headings"),
    ],
    ids=["quotes", "lists", "columns", "cells", "row"],
)
def test_past_a_limit_the_words_stay_and_so_does_what_follows(base, text, notice):
    text += "\n\nThe end."
    assert notice in read(base, text)[1][0]
    assert shown(base, text).count("deep") == text.count("deep")
    assert shown(base, text).endswith("<p>The end.</p>")


def test_pictures_have_a_limit(base):
    names = range(MAX_PICTURES + 1)
    files = "\n".join(f"{n}.png#{n:032x}" for n in names)
    [notice] = read(base, "".join(f"![]({n}.png)" for n in names), files)[1]
    assert f'"{MAX_PICTURES}.png" is over the limit' in notice


PARTS = [*"*_`~[]()!<>#|-+:{}\\&=.1a", " ", "  ", "**", "1. ", "- ", "frog", "&amp;", "<br>", "```"]


def test_escaped_words_read_as_they_are(base):
    rng = random.Random(1)
    lines = [" ".join("".join(rng.choices(PARTS, k=8)).split()) or "a" for _ in range(400)]
    blocks, _ = read(base, "\n\n".join(map(escaped, lines)))
    assert [plain_words(each.words) for each in blocks] == lines


@pytest.mark.slow
def test_any_text_is_read_and_keeps_its_last_words(base):
    rng = random.Random(2)
    parts = [*PARTS[:-1], "\n", "\n", "\n\n", "\n-|-\n", "![", "](coin.png)", "\n> "]
    for _ in range(150):
        text = "".join(rng.choices(parts, k=40)).replace("```", "").replace("~~~", "")
        blocks, _ = read(base, f"{text}\n\nThe end.")
        assert [*words_in(blocks)][-1].text == "The end.", text
        rulebook_html(blocks, "/")


@pytest.mark.parametrize("starter", ["duel", "whist"])
def test_a_rulebook_in_plain_text_keeps_its_words(starter):
    ruleset = preset(WORKSHOP, starter)
    plain = " ".join(" ".join([s.title, *s.paragraphs]) for s in ruleset.game.rulebook(ruleset))
    book = rulebook_of(ruleset)
    assert " ".join(each.text for each in words_in(book.blocks)) == plain.replace(" - ", " ")
    assert book.notices == ()
