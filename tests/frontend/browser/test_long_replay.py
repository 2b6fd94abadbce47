import pytest
from playwright.sync_api import expect

from tests.players import play

pytestmark = pytest.mark.slow


def test_a_replay_too_large_for_one_answer_is_fetched_as_it_is_watched(site, visitor):
    cards = [{"name": f"Card {number}", "copies": 10} for number in range(100)]
    version = site.post("/variants", name="Large", base="free-table", sheets={"cards": cards})
    code = site.open_table(str(version["id"]))
    tokens = [site.join(code) for _ in range(2)]
    last = play(*(site.connect(code, token) for token in tokens), moves=60)["seq"]
    site.host(code, "end")

    page, parts = visitor(site), []
    page.on("response", lambda answer: "/data/" in answer.url and parts.append(answer))
    body = page.locator("body")
    page.goto(f"/t/{code}/replay/?at={last}")
    expect(body).to_have_attribute("data-seq", str(last))
    for seq in range(last - 1, last - 4, -1):
        page.locator("#earlier").click()
        expect(body).to_have_attribute("data-seq", str(seq))
    page.locator("#viewer").select_option("spectator")
    page.wait_for_url("**seat=spectator*")
    expect(body).to_have_attribute("data-seq", str(last - 3))
    page.locator("#slider").fill("0")
    expect(body).to_have_attribute("data-seq", "1")
    assert len(parts) == 5
    assert all(len(each.json()["frames"]) < last for each in parts if "seat=all" in each.url)
