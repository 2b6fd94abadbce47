"""Gives options to a new deal that does not fit its pause, without a look at the true secrets.

That happens where the options, or who is asked, depend on hidden cards. The viewer keeps the moves
that they really have. If one makes no sense in this deal, the imagined game just ends there.
"""

from librt.vecs import vec
from mypy_extensions import i64

from rules.engine.rng import Rng
from rules.engine.state import SPECTATOR
from rules.workshop.linking import Linked
from rules.workshop.machine import layout
from rules.workshop.machine.layout import END, FIRST, MOVE_ID, NONE, PICKED, SITE, VALUES
from rules.workshop.machine.memory import Machine
from rules.workshop.machine.relisting import relist
from rules.workshop.machine.state import WrittenState

Option = list[int]


def _options(state: Machine, player: int) -> list[Option]:
    stride, mem = state.image.stride, state.mem
    starts = range(mem[player + FIRST], mem[player + END], stride)
    return [list(state.options[at : at + stride]) for at in starts]


def _give(twin: Machine, player: int, options: list[Option], picked: int) -> None:
    first, words = twin.used, [word for option in options for word in option]
    twin.options = vec[i64]([*twin.options[:first], *words])
    twin.used = twin.mem[player + END] = first + len(words)
    twin.mem[player + FIRST], twin.mem[player + PICKED] = first, first + picked


def _own_options(linked: Linked, twin: Machine, real: Machine, player: int) -> list[Option]:
    """Returns the viewer's real options, with the values that they keep taken from this deal."""
    asked = twin.asked >> twin.image.rom[twin.mem[player] + layout.CODE] & 1
    listed = {option[MOVE_ID]: option for option in _options(twin, player)} if asked else {}
    options = _options(real, player)
    for at, option in enumerate(options):
        if option[MOVE_ID] in listed:
            options[at] = listed[option[MOVE_ID]]
            continue
        site = linked.program.sites[option[SITE]]
        said = {each.slot: option[VALUES + place] for place, each in enumerate(site.said)}
        kept = [said.get(slot, twin.mem[slot.address]) for slot in site.kept]
        start = VALUES + len(site.said)
        option[start:] = [*kept, *[0] * (len(option) - start - len(kept))]
    return options


def graft_options(
    linked: Linked, twin: WrittenState, real: WrittenState, viewer: int, rng: Rng
) -> WrittenState:
    """Makes `twin`, a new deal of `real`, wait for the same seats, and returns it."""
    image, sites = linked.image, linked.program.sites
    asked = [seat for seat in range(real.players) if real.asked >> seat & 1]
    choice = sites[real.options[real.mem[image.seats[asked[0]] + FIRST] + SITE]].choice
    own = {at: site for at, site in sites.items() if site.choice is choice}
    # The true listing left its values in these.
    for site in own.values():
        for slot in site.kept:
            twin.mem[slot.address] = NONE
    if not relist(twin, real, SPECTATOR, rng):
        twin.used = twin.asked = 0
        blank = [0, max(own), *[NONE] * (image.stride - VALUES)]
        for seat in asked:
            if seat != viewer:
                player = image.seats[seat]
                _give(twin, player, [blank], 0 if real.waiting >> seat & 1 else image.stride)
                twin.mem[player + layout.MOST] = NONE
                twin.mem[player + layout.PROMPT] = twin.mem[player + layout.WHY_NOT] = 0
    if viewer in asked:
        player = image.seats[viewer]
        picked = real.mem[player + PICKED] - real.mem[player + FIRST]
        _give(twin, player, _own_options(linked, twin, real, player), picked)
        # The heap has only grown, so the real prompt's list is still there.
        for word in (layout.LEAST, layout.MOST, layout.PROMPT, layout.WHY_NOT):
            twin.mem[player + word] = real.mem[player + word]
    twin.asked, twin.waiting, twin.seat = real.asked, real.waiting, real.seat
    twin.pc, twin.sp, twin.depth, twin.listing = real.pc, real.sp, real.depth, real.listing
    return twin
