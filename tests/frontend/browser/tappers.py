"""Makes any legal move of the plain board as a person would: by its pieces and its buttons."""

import json

from playwright.sync_api import expect

from tests.frontend.browser.felts import painted
from tests.frontend.browser.pages import piece, press, sit

DOUBLE_TAP_MS = 450


class Tapper:
    """A person at a table. `state` is the last one that their page was sent."""

    def __init__(self, page, code, name, touch=True):
        self.page, self.touch, self.state, self.sent = page, touch, None, []
        page.on("websocket", self._listen)
        sit(page, code, name) if name else page.goto(f"/t/{code}/")

    def _listen(self, socket):
        socket.on("framereceived", lambda text: self._received(json.loads(text)))
        socket.on("framesent", lambda text: self.sent.append(json.loads(text).get("move")))

    def _received(self, message):
        if message["type"] == "state":
            self.state = message

    def moves(self):
        """Waits for this person's turn or the game's end, and returns their moves."""
        while True:
            self.page.wait_for_selector("#prompt:is([data-tone=turn], [data-tone=over])")
            shown = self.page.locator("body").get_attribute("data-seq")
            if shown == str(self.state["seq"]) and (self.state["moves"] or self.state["result"]):
                painted(self.page)
                return self.state["moves"]

    def _element(self, name):
        """Finds what stands for a name: itself, the last copy, or the card at that place."""
        parts = self.state["view"]["tabletop"]
        for part in parts:
            cards = part.get("cards", [])
            if part["kind"] == "pile" and name in [card.get("piece") for card in cards]:
                name = part["piece"]
            copies = [card["piece"] for card in cards if card.get("alike") == name]
            spots = [f"{part['piece'].replace('part', 'spot')}-{at}-0" for at in range(len(cards))]
            if part["kind"] == "row" and name in spots:
                name = cards[spots.index(name)].get("piece", name)
            name = copies[-1] if copies else name
        return piece(self.page, name)

    def tap(self, target):
        target = self._element(target) if isinstance(target, str) else target
        # On a board, a tap on a cell lands on whatever piece lies there.
        (target.tap if self.touch else target.click)(force=True)

    def take(self, move):
        seq, count = self.state["seq"], len(self.sent)
        # A lone tile is in hand already.
        in_hand = "lay" in move and self.page.locator(".felt-card[aria-current]").count() > 0
        for name in move["taps"][in_hand:]:
            self.tap(name)
        self.page.wait_for_timeout(20)
        if "several" in self.state["view"]:
            return self._gather(move)
        if len(self.sent) == count:
            self._confirm(move)
        expect(self.page.locator("body")).not_to_have_attribute("data-seq", str(seq))
        assert move.get("blind") or move["id"] in self.sent[count:], move
        return None

    def _gather(self, move):
        """A pick stays in the browser. Any other move of a picking sends them all."""
        if "pick" not in move:
            self.done()
        elif not move["taps"]:
            self._confirm(move)

    def done(self):
        self.tap("done")
        expect(self.page.locator(".felt-picked")).to_have_count(0)
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def _confirm(self, move):
        page, button = self.page, piece(self.page, f"move-{move['id']}")
        if "lay" in move:
            for _ in range(6):
                if not button.count():
                    press(page, "Turn")
        elif not button.count():
            for place, value in enumerate(move["values"]):
                if page.locator(".felt-picker select").count():
                    page.locator(".felt-picker select").nth(place).select_option(value)
                else:
                    kind = [
                        each for each in self.state["moves"] if each["action"] == move["action"]
                    ]
                    page.get_by_role("slider").fill(str(kind.index(move)))
        self.tap(button)
        # The board takes a second tap on the same spot within this time for a slip.
        page.wait_for_timeout(DOUBLE_TAP_MS)

    def choose(self, label):
        self.take(next(move for move in self.moves() if move["label"].startswith(label)))
