"""Answers all that the machine leaves to plain Python."""

from functools import cached_property
from typing import Any

from rules.bots.allies import Allies
from rules.engine.rng import Rng
from rules.workshop.faults import explained
from rules.workshop.linking import Linked
from rules.workshop.machine.memory import Fault, Teller
from rules.workshop.machine.state import WrittenSetup, WrittenState
from rules.workshop.secrets.redeal import Redealer
from rules.workshop.secrets.snapshots import Snapshots
from rules.workshop.showing.log import narrate
from rules.workshop.showing.presenter import Presenter


class WrittenTeller(Teller):
    def __init__(self, linked: Linked) -> None:
        self.linked = linked

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(self.linked)

    @cached_property
    def redealer(self) -> Redealer:
        return Redealer(self.linked)

    @cached_property
    def snapshots(self) -> Snapshots:
        return Snapshots(self.linked)

    @cached_property
    def allies(self) -> Allies:
        return Allies(WrittenSetup(self.linked.image, self))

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
        assert state.before
        narrate(self.presenter.scene, state.before, state)

    def redeal(self, state: WrittenState, viewer: int, rng: Rng) -> WrittenState:
        return self.redealer.redeal(state, viewer, rng)

    def cooperative(self) -> bool:
        return self.allies.cooperative

    def share(self, state: WrittenState) -> float:
        return self.allies.share(state)

    def snapshot(self, state: WrittenState) -> Any:
        return self.snapshots.of(state)

    def pieces(self, state: WrittenState) -> list[str]:
        return self.snapshots.pieces(state)

    def explain(self, state: WrittenState, fault: Fault) -> Exception:
        return explained(self.linked, state, fault)
