"""The Workshop marks a designer's mistakes, completes words and loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press, sign_in
from tests.frontend.browser.test_editor import SAVE, saved
from tests.rules.drafts.texts import CARDS, RULES, after, draft, line_of

# In its text, a | stands for the caret.
_OFFERS = """async ([text, cell]) => {
    const { Scope } = await import("/static/editor/workshop/scope.js");
    const { start } = await import("/static/editor/workshop/start.js");
    const [before, after] = text.split("|");
    const scope = new Scope(start.vocabulary, start.names, before, after, cell ?? undefined);
    return scope.offers().map(({ name }) => name).filter((name) => name.startsWith(scope.prefix));
}"""


def open_workshop(page, site, rules=RULES, address=""):
    sign_in(page, site)
    sheets = draft(rules, CARDS).ruleset().to_data()["sheets"]
    made = site.post("/variants", name="Coins", base="workshop", rules=rules, sheets=sheets)
    variant = made["variant_id"]
    site.api.patch(f"/variants/{variant}", json={"co_designers": ["designer"]}).raise_for_status()
    # The try-out table has tests of its own, and would only slow these.
    page.route(
        "**/static/trial/main.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/variants/{variant}/v1/edit/{address}")
    expect_verdict(page)
    return variant


def expect_verdict(page, words="No mistakes found."):
    expect(page.locator("#verdict:not([aria-busy])")).to_contain_text(words)


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def write(page, rules):
    tab(page, "Rules")
    page.locator("#pane-rules .ace_scroller").click()
    page.keyboard.press("Control+A")
    page.locator("#pane-rules .ace_text-input").evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        rules,
    )


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True).first


def test_a_mistake_is_marked_mended_and_saved(site, visitor):
    page, line = visitor(site), line_of("deck.shuffle()")
    variant = open_workshop(page, site, address=f"#line={line}")
    page.keyboard.press("End")
    page.keyboard.type("\nplayed.shufle()")
    expect(page.locator("#pane-rules .message")).to_contain_text('Did you mean "shuffle"?')
    tab(page, "Cards")
    press(page, SAVE)
    expect_verdict(page, "Not saved. 1 problem")
    press(page, f"Line {line + 1}")
    page.keyboard.press("Shift+End")
    page.keyboard.type("played.sh")
    expect(page.get_by_role("tooltip")).to_contain_text("Shuffles its cards")
    page.keyboard.type("\n()")
    expect_verdict(page)
    expect(page.locator("#pane-rules .message")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Upload rules")).to_be_focused()

    tab(page, "Cards")
    cell(page, "effect", 2).click()
    page.keyboard.type("if me.co\n:\nme.coin += 1")
    expect(page.locator("td .message")).to_contain_text('Did you mean "coins"?')
    press(page, "Cards, row 2, effect, line 2")
    page.keyboard.press("Shift+Home")
    page.keyboard.type("me.coins += this.w")
    page.keyboard.press("Tab")
    press(page, "Add a row")
    expect(cell(page, "name", 3)).to_be_focused()
    press(page, SAVE)
    version = saved(page, site, variant)
    assert version["texts"]["rules"] == after("deck.shuffle()", "played.shuffle()").strip()
    first = version["data"]["sheets"]["cards"][0]
    assert first["effect"] == "if me.coins:\n    me.coins += this.worth"


@pytest.mark.slow
def test_forms_follow_the_rules_and_keep_what_was_typed(site, visitor):
    page = visitor(site, PHONE, color_scheme="dark")
    variant = open_workshop(page, site)
    assert_usable(page)
    rules = after("goal = ", "dealt = setting(3, 1, 9)", 'naps = metric("Naps")')
    rules = after("worth: int", "size: int", rules=rules) + "class Tile(Card):\n    pass\n"
    write(page, rules)
    tab(page, "Tiles")
    page.locator("#sheet-tiles").get_by_label("name, row 2").fill("Moor")
    tab(page, "Cards")
    cell(page, "size", 3).fill("77")
    cell(page, "worth", 3).fill("many")
    expect(page.locator("td .message")).to_contain_text("is not a whole number")
    assert_usable(page)
    cell(page, "worth", 3).fill("2")
    tab(page, "Settings")
    expect(page.locator("#metrics")).to_contain_text("Naps")
    page.get_by_label("Dealt").fill("5")
    assert_usable(page)

    write(page, f"{rules}def broken(")
    expect_verdict(page, "1 problem")
    page.reload()
    expect_verdict(page, "1 problem")
    discard = page.get_by_role("button", name="Discard them")
    expect(discard).to_be_visible()
    rules = rules.replace("setting(6", "setting(7").replace("dealt =", "given =")
    rules = rules.replace("size:", "bulk:").replace("Tile(", "Field(")
    write(page, rules)
    expect_verdict(page)
    expect(discard).to_have_count(0)
    tab(page, "Settings")
    expect(page.get_by_label("Goal")).to_have_value("7")
    expect(page.get_by_label("Given")).to_have_value("5")

    write(page, RULES)
    expect(page.get_by_role("tab", name="Fields")).to_have_count(0)
    expect(cell(page, "bulk", 3)).to_have_count(0)
    press(page, SAVE)
    expect_verdict(page, "do not declare the sheet fields and the column bulk of cards")
    write(page, rules.replace("bulk: int", "mass: float"))
    tab(page, "Cards")
    page.get_by_label("Move the cells of bulk to").select_option("mass")
    tab(page, "Changes")
    expect(page.locator("#pane-changes")).to_contain_text("77")
    assert_usable(page)
    press(page, SAVE)
    version = saved(page, site, variant)["data"]
    assert (version["settings"]["goal"], version["settings"]["given"]) == (7, 5)
    assert [row.get("mass") for row in version["sheets"]["cards"]] == [None, 77, None]
    assert [row["name"] for row in version["sheets"]["fields"]] == ["Moor"]
    assert_usable(page)
    page.goto("/manual/rules-reference/")
    assert_usable(page)


@pytest.mark.slow
def test_a_changed_column_neither_spoils_its_cells_nor_gives_them_to_another(site, visitor):
    page = visitor(site)
    open_workshop(page, site, address="#cell=cards,2,effect")
    page.keyboard.type("if me.coins:\nme.coins = 0")
    write(page, RULES.replace("effect: Effect", "effect: str"))
    as_text = page.locator("input[aria-label='effect, row 2']")
    expect(as_text).to_have_value("if me.coins:\\n    me.coins = 0")
    write(page, RULES.replace("worth: int", "size: int\n    worth: int").replace("worth", "fee"))
    expect(cell(page, "effect", 2)).to_have_attribute("value", "if me.coins:\n    me.coins = 0")
    tab(page, "Cards")
    expect(cell(page, "size", 3)).to_have_value("")
    page.get_by_label("Move the cells of worth to").select_option("fee")
    expect(cell(page, "fee", 3)).to_have_value("2")


@pytest.mark.slow
def test_a_late_answer_is_dropped_and_files_are_taken(site, visitor):
    page, held = visitor(site), []
    variant = open_workshop(page, site)
    check = page.locator("#editor").get_attribute("data-check")
    page.route(f"**{check}", lambda route: held.append((route, route.fetch())), times=1)
    with page.expect_request(f"**{check}"):
        write(page, after("goal = ", "stale = setting(1)", "oops = nothing()"))
    rules = after("worth: int", "size: int")
    file = {"name": "new.rules", "mimeType": "text/plain", "buffer": rules.encode("utf-16")}
    page.get_by_label("Upload rules").set_input_files(file)
    expect(cell(page, "size", 2)).to_be_attached()
    expect_verdict(page)
    with page.expect_response(f"**{check}") as late:
        held[0][0].fulfill(response=held[0][1])
    assert late.value.json()["problems"]
    tab(page, "Cards")
    expect(page.locator("#problems")).not_to_contain_text("nothing()")

    rows = b'name,size,copies,effect\nGem,4,30,"if me.coins:\n    me.coin = 0"\n'
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": rows}
    page.get_by_label("Upload cards").set_input_files(file)
    expect(page.get_by_text("1 added, 0 changed, 3 removed")).to_be_visible()
    press(page, "Use these rows")
    # An empty row above it does not put the mark on the wrong row.
    cell(page, "name", 2).click()
    press(page, "Copy the row")
    for column in ("name", "size", "copies", "worth"):
        cell(page, column, 2).fill("")
    cell(page, "effect", 2).click()
    page.keyboard.press("Control+A")
    page.keyboard.press("Delete")
    expect_verdict(page, "1 problem")
    press(page, "Cards, row 3, effect, line 2")
    page.keyboard.press("Shift+Home")
    page.keyboard.type("pass")
    expect(page.get_by_role("img", name="Preview of Gem")).to_be_visible()
    press(page, SAVE)
    (gem,) = saved(page, site, variant)["data"]["sheets"]["cards"]
    assert (gem["size"], gem["effect"]) == (4, "if me.coins:\n    pass")


@pytest.mark.slow
def test_rules_come_out_as_they_are_typed_and_are_checked_after_an_outage(site, visitor):
    page = visitor(site)
    open_workshop(page, site, address="#line=1")
    check = f"**{page.locator('#editor').get_attribute('data-check')}"
    page.route(check, lambda route: route.abort())
    page.keyboard.press("Control+A")
    lines = [
        '"""A game."""',
        "players = seats(2)",
        "def play():  # All of it.",
        "    for player in players:",
        '        choose(player, range(3), "Say {}")',
        "    finish()",
    ]
    page.keyboard.type("".join(f"{line.strip()}\n" for line in lines[:-1]))
    page.keyboard.press("Backspace")
    page.keyboard.type(lines[-1].strip())
    page.keyboard.press("Control+F")
    page.keyboard.type("player")
    expect(page.locator("[name=text-rules]")).to_have_value("\n".join(lines))
    expect_verdict(page, "cannot be reached")
    page.unroute(check)
    expect_verdict(page)


@pytest.mark.slow
def test_the_words_that_are_offered_fit_the_place(site, visitor):
    page = visitor(site)
    declared = ('Tide = one_of("high", "low")', "paid = event(payer=Player, heard_in=played)")
    open_workshop(page, site, after("played = ", *declared))
    effect, trigger = {"rules": "Effect", "trigger": "paid"}, {"rules": "Trigger", "trigger": ""}
    for text, place, expected in [
        ("x = se|", None, "seats setting secret"),
        ("class Player:\n    workers = pa|", None, "pawn pawns"),
        ("class Player:\n    vote = secret(Pl|)", None, "Player"),
        ("def new():\n    for p in turns(ba|)", None, "backwards="),
        ("def new():\n    for p in turns(ord|)", None, "order="),
        ("class Card:\n    size: T|", None, "Team Trigger Tide"),
        ("def use(player, card):\n    card.w|", None, "worth"),
        ("def new(who):\n    deck.top.owner.next.h|", None, "hand"),
        ("def new(who):\n    who.wi|", None, "width"),
        ("def new():\n    for one in players[0].hand:\n        one.c|", None, "color cell"),
        ("def new():\n    n = sum(one.c| for one in players)", None, "coins"),
        ('def new(p):\n    got = choose(p, players, "(")\n    got.c|', None, "coins"),
        ("def new(p):\n    choose(p, deck, wh|)", None, "where= why_not= while"),
        ("def new():\n    deck.has(wo|)", None, "worth="),
        ('def new():\n    say("It is {deck.top.wo|}")', None, "worth"),
        ('def new():\n    if deck.top.name == "h|"', None, "high"),
        ('def new():\n    say("So h|")', None, ""),
        ("def new():\n    # deck.|", None, ""),
        ("def new():\n    x = 1.|", None, ""),
        ("th|", effect, "this"),
        ("payer.c|", effect, "coins"),
        ("|", trigger, "paid"),
    ]:
        assert " ".join(page.evaluate(_OFFERS, [text, place])) == expected, text
    write(page, after("played = ", *declared, "flag = shown(False)", "flow = shown(Tide)"))
    expect_verdict(page)
    page.keyboard.type("def new():\nfl")
    expect(page.locator(".ace_completion-meta")).to_have_text(["True or False", "text"])
