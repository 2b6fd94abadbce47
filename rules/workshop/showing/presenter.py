"""Answers what the teller is asked about views and moves."""

from typing import Any

from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.state import WrittenState
from rules.workshop.showing.asking import Asking, Option, is_pass, reacts
from rules.workshop.showing.prompts import decision_of
from rules.workshop.showing.sight import Scene, Sight
from rules.workshop.showing.taps import Taps
from rules.workshop.showing.view import view_of


class Presenter:
    def __init__(self, linked: Linked) -> None:
        self.scene = Scene(linked)
        # The choice that was last asked about. Its moves come one by one, up to 2,000 of them.
        self._last: tuple[tuple[int, int, int], Taps] | None = None

    def _taps(self, state: WrittenState, seat: int) -> Taps:
        # Every move adds to `turn_moves`, which starts anew only when `turns` rises.
        moment, last = (seat, state.turns, state.turn_moves), self._last
        if last is None or last[0] != moment or last[1].sight.state is not state:
            last = self._last = moment, Taps(Asking(Sight(self.scene, state, seat), seat))
        return last[1]

    def _option(self, state: WrittenState, seat: int, move: int) -> tuple[Taps, Option]:
        taps = self._taps(state, seat) if seat in state.to_move() else None
        if taps is None or move not in taps.asking.open:
            raise ValueError(f"Seat {seat} may not make the move {move}.")
        return taps, taps.asking.open[move]

    def view(self, state: WrittenState, viewer: int) -> dict[str, Any]:
        if viewer not in state.to_move():
            return view_of(Sight(self.scene, state, viewer), None)
        taps = self._taps(state, viewer)
        return view_of(taps.sight, taps)

    def label(self, state: WrittenState, seat: int, move: int) -> str:
        taps, option = self._option(state, seat, move)
        return taps.asking.label(option)

    def move_details(self, state: WrittenState, seat: int, move: int) -> dict[str, Any]:
        taps, option = self._option(state, seat, move)
        return taps.details(option)

    def why_not(self, state: WrittenState, seat: int) -> str:
        reason = seat in state.to_move() and self._taps(state, seat).asking.note(layout.WHY_NOT)
        return reason or "The rules do not allow that now."

    def brief_moves(self, state: WrittenState, seat: int) -> list[int]:
        """Lists the passes of a reaction, or all the moves of a picking that has begun."""
        asking = Asking(Sight(self.scene, state, seat), seat)
        return [
            move
            for move, option in asking.open.items()
            if asking.picked or (reacts(state, seat) and is_pass(option.site))
        ]

    def decision(self, state: WrittenState, seat: int) -> str:
        if seat not in state.to_move():
            return "Move"
        player, sites = state.image.seats[seat], self.scene.linked.program.sites
        choice = sites[state.options[state.mem[player + layout.FIRST] + layout.SITE]].choice
        note = items_of(state, state.mem[player + layout.PROMPT])
        assert choice
        return decision_of(choice, sites[note[0]] if note else None, self.scene.noun())
