"""People at a Free Table, each with a browser of their own."""

import json
import re
import time

from playwright.sync_api import expect

from tests.frontend.browser import fingers
from tests.frontend.browser.pages import PHONE, log_lines, piece, settle, sit
from tests.sites import PATIENCE

# A little more than the time in which the board takes a tap for a slip.
REACTION = 0.55
SAMPLER = {
    "base": "free-table",
    "settings": {
        "hand_size": 4,
        "tokens": "Wound, Coin",
        "face_up_piles": "Discard",
        "rows": "Table",
        "player_rows": "Area",
        "player_counters": "Points",
        "dice": "2d6",
    },
    "sheets": {
        "cards": [
            *({"name": f"Beast {n:02}", "deck": "Beasts", "cost": n % 7} for n in range(1, 25)),
            *({"name": f"Omen {n}", "deck": "Omens", "cost": n} for n in range(1, 7)),
        ]
    },
}


class Person:
    """One player. `state` is the last that their browser was sent, and `sent` its moves."""

    def __init__(self, page, touch, company):
        self.page, self.touch, self.company = page, touch, company
        self.state, self.sent, self.heard, self._heard_at, self._lines = None, [], "", 0, 0
        self.answers = 0
        company.append(self)
        page.on("websocket", self._listen)

    def _listen(self, socket):
        def received(text):
            if (message := json.loads(text))["type"] == "state":
                self.state, self._heard_at = message, time.monotonic()
                self.heard += text
            self.answers += message["type"] in ("ack", "error")

        def sent(text):
            if (message := json.loads(text))["type"] == "move":
                self.sent.append(message["move"])

        socket.on("framereceived", received)
        socket.on("framesent", sent)

    # What they see

    def part(self, name, of=None):
        """Returns a part of the view: that of the person `of`, else their own or the shared one."""
        owners = (of.state["seat"],) if of else (self.state["seat"], None)
        parts = self.state["view"]["tabletop"]
        return next(each for each in parts if each["name"] == name and each["owner"] in owners)

    def names(self, zone="Hand", of=None):
        return [card.get("name") for card in self.part(zone, of)["cards"]]

    def zone(self, name, of=None):
        return piece(self.page, self.part(name, of)["piece"])

    def card(self, which=0, zone="Hand", of=None):
        """Finds a card on the page by its name, or by its place in the zone."""
        place = self.names(zone, of).index(which) if isinstance(which, str) else which
        return piece(self.page, self.part(zone, of)["cards"][place]["piece"])

    def spot(self, board, x, y):
        return piece(self.page, f"{self.part(board)['spots']}-{x}-{y}")

    def button(self, name):
        return self.page.locator(".free-bar, .free-panel").get_by_role(
            "button", name=name, exact=True
        )

    def knows_of(self, name):
        """Whether a card's name was ever sent to their browser in a state."""
        return name in self.heard

    # What they do

    def point(self, target):
        """Returns a point at which a thing can be hit, though others overlap it."""
        # Playwright scrolls the page about while it waits for a button that takes no tap yet.
        self.page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
        target.scroll_into_view_if_needed()
        found = target.evaluate(_POINT)
        assert found, (target, self.page.evaluate(_COVER, fingers.middle(target)))
        return tuple(found)

    def rest(self):
        """Waits as long as a person needs to take in the last change."""
        self.page.wait_for_timeout(1000 * max(0, self._heard_at + REACTION - time.monotonic()))
        expect(self.page.locator(".free-shield")).to_be_hidden()

    def hit(self, point):
        """Taps at once, whatever is there."""
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def tap(self, *targets):
        """Taps things on the table, and buttons by their names."""
        for target in targets:
            if isinstance(target, str):
                (self.button(target).tap if self.touch else self.button(target).click)()
            else:
                self.rest()
                self.hit(self.point(target))
        return self

    def drag(self, source, target):
        self.rest()
        start, end = (self.point(e) if not isinstance(e, tuple) else e for e in (source, target))
        if self.touch:
            with fingers.finger(self.page, start) as slide:
                slide(end)
                self.page.wait_for_timeout(200)
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=8)
            self.page.mouse.up()
        return self

    def did(self, pattern):
        """Waits for a new line of their log, and until everybody's table shows it."""
        deadline = time.monotonic() + PATIENCE
        while not any(re.search(pattern, line) for line in log_lines(self.page)[self._lines :]):
            assert time.monotonic() < deadline, (pattern, log_lines(self.page)[self._lines :])
            self.page.wait_for_timeout(20)
        return self.caught_up()

    def until(self, wanted):
        """Waits for a move that the log does not tell."""
        deadline = time.monotonic() + PATIENCE
        while not wanted():
            assert time.monotonic() < deadline, self.state["view"]
            self.page.wait_for_timeout(20)
        return self.caught_up()

    def caught_up(self):
        for each in self.company:
            settle(each.page, self.state["seq"])
            while each.state["seq"] < self.state["seq"]:
                each.page.wait_for_timeout(10)
            each._lines = len(log_lines(each.page))
        return self

    @property
    def last_line(self):
        return log_lines(self.page)[-1]

    def end_turn(self):
        self.tap("End my turn").did("ends their turn")

    def count(self, counter, by, of=None):
        goal = self.part(counter, of)["value"] + by
        fives, ones = divmod(abs(by), 5)
        sign = "+" if by > 0 else "−"
        self.tap(self.zone(counter, of), *[f"{sign}5"] * fives, *[f"{sign}1"] * ones, "Close")
        self.until(lambda: self.part(counter, of)["value"] == goal)

    def declare(self, *winners):
        self.tap("Result…", *winners, "End the game").did("declares that")


_COVER = "(point) => document.elementFromPoint(...point)?.outerHTML.slice(0, 200)"
# A cell counts as hit where a piece lies on it.
_POINT = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const whole = element.matches(".surface-cell") ? element.closest(".surface-content") : element;
    const points = [0.5, 0.3, 0.7, 0.15, 0.85].flatMap((down) =>
        [0.5, 0.3, 0.7, 0.15, 0.85].map((across) => [x + width * across, y + height * down]));
    return points.find((point) => whole.contains(document.elementFromPoint(...point)));
}"""


def sampler(site, **settings):
    """Makes a variant in which no two cards have one name, so that a test can follow each."""
    changed = SAMPLER | {"settings": SAMPLER["settings"] | settings}
    return str(site.post("/variants", name="Sampler", **changed)["id"])


def seat_two(site, visitor, variant, viewport=PHONE, touch=True, clock=False):
    """Seats Ann and Ben at a new table of a preset or a variant. A `clock` can be stopped."""
    code, company = site.open_table(variant), []
    for name in ("Ann", "Ben"):
        page = visitor(site, viewport, has_touch=touch, is_mobile=touch, reduced_motion="reduce")
        if clock:
            page.clock.install()
        sit(Person(page, touch, company).page, code, name)
    for each in company:
        settle(each.page, 1)
    return company[0].caught_up().company
