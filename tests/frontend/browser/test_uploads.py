import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import assert_usable, press, sign_in
from tests.frontend.browser.test_desk import upload
from tests.frontend.browser.test_editor import SAVE, open_form, saved
from tests.pictures import font, picture, zipped


@pytest.mark.slow
def test_a_zip_brings_a_list_with_its_files_or_a_deck_of_images(site, visitor):
    page = sign_in(visitor(site), site)
    variant = open_form(page, site, "free-table")
    # More files than one part of a zip holds.
    files = {f"art/Kröte {n}.png": picture(color=(n, 0, 0)) for n in range(9)}
    rows = [f"Toad {n},kröte_{n},Gain :fly: now." for n in range(9)]
    files |= {"list.csv": "\n".join(["Title,Image,Effect", *rows]) + "\nNewt,newt.png,Swim."}
    files |= {"fly.png": picture(), "bad.png": "no", "p.ttf": font(), "__MACOSX/._p.ttf": "no"}
    upload(page, "Upload cards", "pond.zip", zipped(files))
    expect(page.get_by_text("11 files came with the list.")).to_be_visible()
    press(page, "Use these rows")
    expect(
        page.get_by_text("11 of 11 files found a place. Still missing: 1 picture.")
    ).to_be_visible()
    for words in ("art/Kröte 8.png: on Toad 8.", '"bad.png": Left out.', "yet: newt.png."):
        expect(page.get_by_text(words)).to_be_visible()
    assert_usable(page)
    press(page, SAVE)
    version = saved(page, site, variant)
    assert ["#" in row["art"] for row in version["data"]["sheets"]["cards"]] == [True] * 9 + [False]
    assert [line[:5] for line in version["texts"]["files"].split("\n")[1:]] == ["fly.p", "p.ttf"]

    page.get_by_role("link", name="Make a new version").click()
    images = {f"{name}.png": picture(size=(55, 95), color=name) for name in ("red", "blue")}
    upload(page, "Upload cards", "tarot.zip", zipped(images | {"back.png": picture()}))
    press(page, "Use these rows")
    expect(page.get_by_text("3 of 3 files found a place.")).to_be_visible()
    press(page, SAVE)
    version = saved(page, site, variant, 3)
    assert version["data"]["settings"]["card_size"] == "tarot"
    assert 'look = "picture"' in version["texts"]["templates"]
