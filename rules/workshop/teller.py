"""Answers all that the machine leaves to plain Python."""

from functools import cached_property
from typing import Any

from rules.engine.rng import Rng
from rules.workshop.faults import explained
from rules.workshop.inspecting import cards_in
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.memory import Fault, Teller, fact
from rules.workshop.machine.state import WrittenState
from rules.workshop.showing.presenter import Presenter


class WrittenTeller(Teller):
    def __init__(self, linked: Linked) -> None:
        self.linked = linked

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(self.linked)

    def view(self, state: WrittenState, viewer: int) -> dict[str, Any]:
        return self.presenter.view(state, viewer)

    def label(self, state: WrittenState, seat: int, move: int) -> str:
        return self.presenter.label(state, seat, move)

    def move_details(self, state: WrittenState, seat: int, move: int) -> dict[str, Any]:
        return self.presenter.move_details(state, seat, move)

    def why_not(self, state: WrittenState, seat: int, move: int) -> str:
        return self.presenter.why_not(state, seat)

    def decision(self, state: WrittenState, seat: int) -> str:
        return self.presenter.decision(state, seat)

    def narrate(self, state: WrittenState) -> None:
        pass

    def redeal(self, state: WrittenState, viewer: int, rng: Rng) -> WrittenState:
        return state.clone()

    def snapshot(self, state: WrittenState) -> Any:
        zones = [each.records[0] for each in self.linked.placed if each.type.kind == "zone"]
        return [
            [fact(state, card, layout.CODE) for card in cards_in(state, zone)] for zone in zones
        ]

    def pieces(self, state: WrittenState) -> list[str]:
        designs = self.linked.designs
        return [
            designs[fact(state, card, layout.CODE)].cells["name"]
            for card in self.linked.card_records
        ]

    def explain(self, state: WrittenState, fault: Fault) -> Exception:
        return explained(self.linked, state, fault)
