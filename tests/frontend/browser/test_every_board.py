"""What holds for every board, at every step of a turn."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from rules.games.finger_food import wording as food
from rules.games.theme_parque import wording as parque
from rules.loading.registry import game_named
from rules.rulesets import from_data, preset
from tests.frontend.browser.pages import prompt, settle, sit
from tests.frontend.browser.staging import OVER, Stage, steps_of
from tests.rules.own_games.conftest import eights, folder  # noqa: F401 (fixtures)
from tests.sites import ROOT
from tests.tiers import slow_unless
from tests.toy_games import HIGH_CARD

# What Safari leaves of the smallest iPhone, upright and sideways, and the first of these turned.
SCREENS = [(375, 553), (667, 331), (553, 375)]
# Random games all but never pay the one recipe that has this reward.
GIVING = {
    "game": "feed-the-beast",
    "settings": {"market_size": 0},
    "sheets": {"menus": [{"name": "Only", "recipe_1": "apple", "reward_1": "give_all"}]},
}


@dataclass
class Board:
    game: str
    preset: str
    players: int
    # Selectors: the board itself, what a move is made with, and what no move is made with.
    root: str
    controls: str
    idle: str


BOARDS = {
    board.game: board
    for board in [
        Board("shape-duel", "standard", 6, ".duel", "[data-role=target]", ".duel-seat"),
        Board("feed-the-beast", "standard", 6, ".feast", "[data-lit]", "button[data-piece]"),
        Board(
            "finger-food",
            "everything",
            6,
            ".food",
            "button[data-lit]",
            ":is(.food-players, .food-hand) button",
        ),
        Board(
            "theme-parque",
            "all-expansions",
            6,
            ".parque",
            ".lit, [data-target], .choices-now button",
            ".tray button",
        ),
        Board(
            "vines",
            "standard",
            1,
            ".vines",
            ".vines-tray button:not([aria-disabled], [data-action=save]), .vines-end[data-lit]",
            ".vines-tray button[aria-disabled], .vines-end[role=img]",
        ),
        Board(
            "free-table",
            "standard",
            4,
            ".felt",
            ".free-playing :is(.felt-hands .felt-card, .felt-stack, .felt-tray button)",
            ".felt:not(.free-playing) :is(.felt-title, .felt-counter, .felt-die)",
        ),
        Board(
            "crazy-eights", "standard", 4, ".felt", "[data-lit], .felt-tray button", ".felt-title"
        ),
        Board("high-card", "standard", 4, ".plain", ".plain-moves button", ""),
    ]
}


def positions_of(board):
    game = HIGH_CARD if board.game == "high-card" else game_named(board.game)
    rulesets = [preset(game, board.preset)]
    if board.game == "feed-the-beast":
        everything = {"victims": True, "layout_seed": "fresh"}
        beasts = rulesets[0].sheets["beasts"]
        rulesets = [rulesets[0].changed(everything | {"beast": each.name}) for each in beasts]
        rulesets.append(from_data(GIVING))
    return steps_of(rulesets, board.players, games=20)


@pytest.fixture(params=BOARDS)
def board(request):
    if request.param == "crazy-eights":
        request.getfixturevalue("eights")
    return BOARDS[request.param]


@pytest.fixture
def stage(site, visitor, board):
    page = visitor(site, has_touch=True, reduced_motion="reduce")
    # Any game with no board of its own gets the same plain one.
    return Stage(site, page, "high-card" if board.game == "crazy-eights" else board.game)


@pytest.mark.slow
def test_the_positions_cover_every_step():
    sources = (ROOT / "rules/games/feed_the_beast").rglob("*.py")
    feast = "".join(source.read_text("utf-8") for source in sources)
    steps = {
        "feed-the-beast": re.findall(r'(?m)^    kind = "(.+)"', feast),
        "finger-food": food.DECISIONS,
        "theme-parque": parque.DECISIONS.values(),
        "vines": ["Place a tile", "Pick a reward"],
    }
    for game, names in steps.items():
        assert set(positions_of(BOARDS[game])) == {*names, OVER}


_LOOK = """([root, controls]) => ({
    drawn: document.querySelectorAll(`#board ${root}`).length,
    offered: [...document.querySelectorAll(`#board :is(${controls})`)]
        .some((each) => each.checkVisibility()),
    words: document.querySelector("#prompt").innerText + document.querySelector("#board").innerText,
})"""


@pytest.mark.slow
def test_it_draws_every_step_in_every_status(board, stage):
    for number, (step, position) in enumerate(positions_of(board).items()):
        mover = position.state.seat
        # The first is also what a new board is given, on a page opened after "End it now".
        cases = [(mover, "ended"), (mover, "paused"), (None, "playing")]
        if step == OVER:
            cases = [(0, "finished"), (None, "finished")]
        elif not number:
            # A stopped table sends no view, so it is the same at every step.
            cases += [(None, "ended"), (mover, "broken"), (mover, "frozen"), (mover, "playing")]
            cases += [((mover + 1) % board.players, "playing")]
        for case in cases:
            shown = stage.show(position, *case)
            seen = stage.page.evaluate(_LOOK, [board.root, board.controls])
            assert seen["drawn"] == 1, (step, case)
            assert seen["offered"] == bool(shown["moves"]), (step, case)
            assert not re.search("undefined|NaN|null", seen["words"]), (step, case)


# A long list may scroll inside the board, but its first control shows, and the page never scrolls.
_OUT_OF_REACH = """(controls) => {
    const shows = (each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        return (each.closest(".viewport, .vines-garden, .felt-cards") ?? each).contains(hit);
    };
    const all = [...document.querySelectorAll(`#board :is(${controls})`)]
        .filter((each) => each.checkVisibility());
    const lost = all.some(shows) ? [] : ["every control"];
    for (const each of all.filter((each) => !shows(each))) {
        each.scrollIntoView({ block: "nearest", inline: "nearest" });
        if (scrollY || !shows(each)) lost.push(each.outerHTML.slice(0, 90));
    }
    const { bottom, right } = document.querySelector("#board").getBoundingClientRect();
    if (scrollY || bottom > innerHeight || right > innerWidth) lost.push("the board's edge");
    return lost;
}"""


@pytest.mark.slow
def test_a_moves_controls_are_on_a_small_phones_screen(board, stage):
    page, positions = stage.page, positions_of(board)
    positions.pop(OVER, None)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for step, position in positions.items():
            stage.show(position, position.state.seat)
            # The board fits itself under the prompt before the next frame is painted.
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            assert page.evaluate(_OUT_OF_REACH, board.controls) == [], (step, width, height)


# Of pieces that differ only in their number, one stands for all.
_UNANSWERED = """async ([idle, controls]) => {
    const told = document.querySelector("#told");
    const pieces = [...document.querySelectorAll(`#board :is(${idle}):not(${controls})`)];
    const kindOf = (piece) => piece.dataset.piece?.replace(/\\d+$/, "") ?? piece.textContent;
    const kinds = new Map(pieces.map((each) => [kindOf(each), each]));
    const answered = () => told.textContent || document.querySelector("#board [data-picked]");
    const silent = [];
    for (const [kind, piece] of kinds) {
        told.replaceChildren();
        piece.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        for (const end = Date.now() + 10000; !answered() && Date.now() < end; ) {
            await new Promise((go) => setTimeout(go));
        }
        if (!answered()) silent.push(kind);
        piece.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    }
    return [kinds.size, silent];
}"""


@pytest.mark.slow
@pytest.mark.parametrize("board", [game for game in BOARDS if BOARDS[game].idle], indirect=True)
def test_a_tap_on_what_is_unlit_is_answered_and_makes_no_move(board, stage):
    tapped, positions = 0, positions_of(board)
    positions.pop(OVER, None)
    # With no moves, every step is like the first.
    cases = [(step, "playing") for step in positions] + [(next(iter(positions)), "paused")]
    for step, status in cases:
        stage.show(positions[step], positions[step].state.seat, status)
        count, silent = stage.page.evaluate(_UNANSWERED, [board.idle, board.controls])
        assert (silent, stage.sent) == ([], []), (step, status)
        tapped += count
    assert tapped


# Other quick tests play on these.
PLAYED_ON = ("shape-duel", "free-table")


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=slow_unless(game not in PLAYED_ON)) for game in [*BOARDS][:6]]
)
def test_it_outlasts_a_real_hosts_pause_and_end(site, visitor, game):
    board = BOARDS[game]
    code = site.open_table(game, ["human"] * min(board.players, 2))
    page = visitor(site, reduced_motion="reduce")
    # The tests above show the cards' images. Here they would only have a whole deck painted.
    page.route("**/faces/", lambda route: route.fulfill(json={"pending": False, "faces": {}}))
    sit(page, code, "Ann")
    if board.players > 1:
        site.join(code, "Ben")
    settle(page, 1)
    for action, said in (("pause", "has paused"), ("end", "has ended")):
        site.host(code, action)
        expect(prompt(page)).to_contain_text(said)
        expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
        expect(page.locator(board.root)).to_be_visible()
