"""Printed rulebooks, as a PDF viewer reads them."""

import random

import pypdfium2
import pytest

from cards.export.booklet import pages
from cards.export.booklet.strips import Mark, Strip, gap, paged
from cards.export.build import Edition, Printing
from cards.export.choices import Choices
from rules.drawing.faces import Box
from rules.game import Section
from rules.rulebooks.sections import sections
from tests.cards.export.test_build import edition, images_on, pdf_of, places_of
from tests.pictures import MAGENTA, picture, share_of
from tests.rules.games.free_table.test_equipment import variant
from variants.pictures import store_picture

LEFT, RIGHT = 64, 532


def printed(markdown):
    """Returns the rulebook's pages."""
    return list(pdf_of(edition(rules=sections(markdown)))[0])[1:]


def text_of(page):
    return page.get_textpage().get_text_range().replace("\r\n", "\n")


def assert_within_margins(page):
    text = page.get_textpage()
    boxes = [text.get_rect(at) for at in range(text.count_rects())]
    assert all(
        left > LEFT - 2 and right < RIGHT + 2 and bottom > 30 for left, bottom, right, _ in boxes
    )


SENTENCES = [
    "The official Toad AVOIDS fifty waffles.",
    "Größe, déjà vu, Łódź, Việt, Ελλάδα и Россия",
    "כל שחקן (לא יותר) מקבל 12 או שני קְלָפִים",
    "كل لاعب يسحب ثلاث بطاقات",
    "प्रत्येक खिलाड़ी तीन किताबें लेता है",
    "各プレイヤーはカードを引きます。每位玩家抽三张牌",
    "각 플레이어는 카드를 뽑습니다",
    "ผู้เล่นแต่ละคนจั่วการ์ดสามใบ",
    r"2 flies → 1 pearl in C:\new",
]


def test_every_script_is_drawn_and_can_be_searched_and_copied():
    [page] = printed("\n\n".join([*SENTENCES, "Roll 🎲 or :frog:."]))
    assert "Roll 🎲 or frog." in text_of(page)
    for sentence in SENTENCES:
        assert sentence in text_of(page).split("\n")
        [(left, bottom, right, top)] = places_of(sentence, page)
        crop = left, bottom, page.get_width() - right, page.get_height() - top
        ink = page.render(scale=2, crop=crop).to_pil().convert("L").point(lambda v: 255 * (v < 128))
        assert ink.getbbox()[2] - ink.getbbox()[0] > 0.95 * ink.width
        assert (right > RIGHT - 3) == (sentence in SENTENCES[2:4])


def test_the_first_page_can_be_searched():
    pdf, _ = pdf_of(edition(label="勇者 v2"))
    assert places_of("How to print", pdf[0])
    assert len(places_of("勇者 v2", pdf[0])) == 2


@pytest.mark.slow
def test_a_long_rulebook_runs_on_loses_no_text_and_numbers_its_pages():
    rules = [
        Section(f"Rule {n}", ["Größe 勇者 " * 90, "w" * 3000][: 1 + (n == 3)]) for n in range(7)
    ]
    made = list(pdf_of(edition(rules=rules))[0])[1:]
    texts = [text_of(page).split("\n") for page in made]
    footers = [lines.pop() for lines in texts]
    assert footers == [f"Test v2 {n} / {len(made)}" for n in range(1, len(made) + 1)]
    assert len(made) > 1
    typed = "".join(words for rule in rules for words in (rule.title, *rule.paragraphs))
    assert "".join(map("".join, texts)).replace(" ", "") == f"Test:therules{typed}".replace(" ", "")
    for page in made:
        assert_within_margins(page)


def test_page_breaks_keep_what_clings_together_and_lose_nothing():
    rng = random.Random(3)
    for _ in range(200):
        strips, clinging = [], []
        for number in range(40):
            clings = rng.random() < 0.3 and not {number - 1, number - 2} <= {*clinging}
            height = rng.randint(1, 10)
            strips += [Strip(height, (Mark(str(number), Box(0, 0, 1, height)),), clings)]
            strips += [gap(3)] * (rng.random() < 0.5)
            clinging += [number] * clings
        made = list(paged(strips, 60, 80))
        assert [int(mark.what) for page in made for mark in page.marks] == list(range(40))
        assert all(page.height <= 80 and page.marks[0].box.y == 0 for page in made if page.marks)
        assert not {int(page.marks[-1].what) for page in made[:-1]} & {*clinging} - {39}


@pytest.mark.slow
def test_no_page_ends_with_a_heading():
    made = printed(
        "\n".join(f"## Heading {n}\n{'Some words. ' * (n % 23 + 1)}\n" for n in range(45))
    )
    assert len(made) > 2
    assert all(text_of(page).split("\n")[-2].endswith("words.") for page in made)


@pytest.mark.slow
def test_a_table_wraps_and_repeats_its_header_on_each_page():
    rows = [f"| Card{n} | {'long words ' * (400 if n == 20 else 12)} | {n} |" for n in range(30)]
    made = printed("| Name | Effect | Cost |\n|---|---|--:|\n" + "\n".join(rows))
    assert len(made) > 2
    for page in made:
        assert len(places_of("Name Effect Cost", page)) == 1
        assert_within_margins(page)
    whole = " ".join(map(text_of, made))
    assert (whole.count("Card"), whole.count("long")) == (30, 29 * 12 + 400)


def test_a_list_that_runs_leftwards_has_its_numbers_at_the_right():
    [page] = printed("7. שלוף קלף\n\n---\n\n8. Draw")
    [seven], [words], [eight] = (places_of(each, page) for each in ("7", "שלוף", "8"))
    assert eight[2] < LEFT + 30 < RIGHT - 30 < words[2] < seven[0]


def test_links_and_bookmarks_lead_where_they_say():
    text = (
        "[Score](#final-score), [site](https://example.com/a)\n# Play\n## Part\n# Final score\nEnd."
    )
    pdf, content = pdf_of(edition(rules=sections(text)))
    assert [each.get_title() for each in pdf.get_toc()] == ["Play", "Final score"]
    assert pypdfium2.raw.FPDFPage_GetAnnotCount(pdf[1]) == 2
    assert content.count(b"/Dest") == 2 + 1
    assert b"https://example.com/a".hex().upper().encode() in content


def illustrated(rules):
    sizes = {"map.png": (1200, 600), "coin.png": (64, 64)}
    files = "\n".join(f"{name}#{store_picture(picture(size=size))}" for name, size in sizes.items())
    return Edition("Mine", variant("name\nImp\n").changed(texts={"rules": rules, "files": files}))


def test_pictures_are_scaled_to_the_page_and_a_missing_one_is_marked(tmp_path):
    rules = "Pay ![coin](coin.png) or :coin:.\n\n![](pics/map.png)\n\n![The bag](bag.png)"
    printing = Printing(illustrated(rules), Choices(backs=False))
    with (tmp_path / "a.pdf").open("w+b") as file:
        printing.write_pdf(file)
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[1]
    *coins, (left, bottom, right, top) = images_on(page)
    assert [round(coin[3] - coin[1]) for coin in coins] == [11, 11]
    assert (left, right, top - bottom) == pytest.approx((LEFT + 1, RIGHT - 1, 233), abs=1)
    assert share_of(MAGENTA, page.render(scale=0.3).to_pil().convert("RGB")) > 0.2
    assert "[Missing picture: The bag]" in text_of(page)
    assert any('"bag.png" is missing' in each for each in printing.warnings)


@pytest.mark.slow
def test_a_rulebook_is_set_once_and_printed_again_only_if_it_looks_different(monkeypatch):
    old, new = illustrated("Win **now**. ![](map.png)"), illustrated("Win *now*. ![](map.png)")
    first = pdf_of(new, old, backs=False)
    monkeypatch.setattr(pages, "set_pages", None)
    assert pdf_of(new, old, backs=False)[1] == first[1]
    assert (len(first[0]), len(pdf_of(new, new, backs=False)[0])) == (2, 1)


def test_pages_past_the_limit_are_left_out_with_a_notice(monkeypatch, tmp_path):
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    printing = Printing(edition(rules=sections("Long.\n\n" + "***\n" * 300)), Choices())
    with (tmp_path / "a.pdf").open("w+b") as file:
        assert printing.write_pdf(file) == 1 + 2
    assert printing.warnings == ["In the rulebook, all after the limit of 2 pages is left out."]
