"""Builds a viewer's view of a game of written rules, in the form that the plain board draws.

Parts come in the order declared. The board sorts them by kind, and fits them to the screen.
"""

from rules.engine.state import NOBODY, REFEREE
from rules.engine.words import listed
from rules.tabletop.parts.taps import part_name
from rules.workshop.language import kinds
from rules.workshop.language.outline import ZONE_KINDS
from rules.workshop.linking import Placed
from rules.workshop.machine import layout
from rules.workshop.machine.layout import NONE
from rules.workshop.showing.asking import Asking, reacts
from rules.workshop.showing.prompts import prompt_of
from rules.workshop.showing.sight import Sight
from rules.workshop.showing.taps import Taps, thing_kind
from rules.workshop.showing.values import Shown, for_view, shown_value
from rules.workshop.showing.wording import MOST_LISTED
from rules.workshop.showing.zones import board_contents, face, zone_contents

HIDDEN = {"value": None, "hidden": True}


def _dice(sight: Sight, placed: Placed) -> Shown:
    shows = (placed.type.item and placed.type.item.item) or kinds.NUMBER
    dice = []
    for die in placed.records:
        word = sight.state.mem[die + layout.VALUE]
        readable = word == NONE or sight.reads(die)
        value = {"value": shown_value(sight, shows, word)} if readable else HIDDEN
        dice.append({"piece": sight.scene.die_name(die), **value})
    return {"kind": "dice", "dice": dice}


def _secret(sight: Sight, placed: Placed) -> Shown:
    word, viewers = (sight.state.mem[placed.address + at] for at in range(2))
    if not sight.among(viewers):
        return {"kind": "counter", **HIDDEN}
    secret = {} if viewers == layout.EVERYONE else {"secret": True}
    return {"kind": "counter", "value": shown_value(sight, placed.type, word), **secret}


def _contents(sight: Sight, placed: Placed, laid_out: set[int]) -> Shown | None:
    kind = placed.part.kind
    if kind in ZONE_KINDS:
        return zone_contents(sight, placed.records[0], laid_out)
    if kind == "grid":
        return board_contents(sight, placed)
    if kind == "dice" and placed.records:
        return _dice(sight, placed)
    if kind == "secret":
        return _secret(sight, placed)
    if kind == "shown":
        value = shown_value(sight, placed.type, sight.state.mem[placed.address])
        return {"kind": "counter", "value": value}
    return None


def _whose(sight: Sight, placed: Placed) -> Shown:
    """A team's parts lie in the middle, but its members hold its hand."""
    if placed.part.owner != "Team" or placed.owner is None:
        return {"owner": placed.owner}
    held = placed.part.kind == "hand" and sight.viewer in sight.state.image.teams[placed.owner]
    return {"owner": sight.viewer if held else None, "team": placed.owner}


def _parts(sight: Sight, laid_out: set[int]) -> list[Shown]:
    return [
        {"piece": part_name(number), "name": placed.part.title, **_whose(sight, placed), **contents}
        for number, placed in enumerate(sight.scene.linked.placed)
        if (contents := _contents(sight, placed, laid_out))
    ]


def _counter(piece: str, name: str, value: float, owner: int | None = None) -> Shown:
    return {"piece": piece, "name": name, "owner": owner, "kind": "counter", "value": value}


def _course(sight: Sight, parts: list[Shown]) -> list[Shown]:
    """Returns counters for the round and the final scores, unless the rules have their own."""
    state, names = sight.state, {part["name"] for part in parts}
    counters, round, teams = [], state.mem[layout.ROUND], state.image.teams
    if round != NONE and "Round" not in names:
        counters.append(_counter("round", "Round", int(round)))
    if state.seat == NOBODY and "Score" not in names and (scores := state.scores()):
        if teams:
            counters += [
                _counter(f"score-{team}", "Score", scores[seats[0]]) | {"team": team}
                for team, seats in enumerate(teams)
            ]
        else:
            counters += [
                _counter(f"score-{seat}", "Score", score, seat) for seat, score in enumerate(scores)
            ]
    return counters


def _offered(taps: Taps) -> list[Shown]:
    """Lays out for the chooser a row for each pile whose cards the options name, from its top."""
    sight, scene, rows = taps.sight, taps.scene, []
    for zone in dict.fromkeys(map(sight.zone, taps.laid_out)):
        home = scene.words.homes.get(zone)
        order = sight.depth if home and home.part.kind == "pile" else sight.design_index
        cards = sorted((card for card in taps.laid_out if sight.zone(card) == zone), key=order)
        rows.append(
            {
                "piece": f"offer-{scene.parts.get(zone, 'box')}",
                "name": f"From the {home.part.title.lower() if home else 'box'}",
                "owner": taps.asking.seat,
                "kind": "row",
                "private": True,
                "count": len(cards),
                "cards": [face(sight, card) | taps.offered_names(card) for card in cards],
            }
        )
    return rows


def _picks(taps: Taps) -> Shown:
    asking = taps.asking
    if asking.several and asking.picked:
        label = listed([asking.words(each)[0] for each in asking.picked], "and", MOST_LISTED)
    else:
        label = asking.label((asking.picked or asking.options)[-1])
    names = [name for option in asking.picked for name in taps.picked(option)]
    return {"label": for_view(label), "taps": names}


def _why_not(taps: Taps, parts: list[Shown]) -> dict[str, str]:
    """The rules' reason answers a wrong tap where the options lie. Elsewhere, a tap is a look."""
    asking, scene = taps.asking, taps.scene
    if not (reason := for_view(asking.note(layout.WHY_NOT))):
        return {}
    zones = {taps.sight.zone(card) for each in asking.options for card in taps.cards(each)}
    names = {scene.zone_name(zone) for zone in zones}
    # A menu may leave out all the cards of a zone.
    anywhere = asking.choice.kind == "menu" or not any(map(taps.of, asking.options))
    said = {thing_kind(each.slot.type) for site in asking.choice.sites for each in site.said}
    wanted = {"board": "cell", "dice": "die"} | (
        {"hand": "card", "row": "card"} if anywhere else {}
    )
    for part in parts:
        if part["owner"] in (None, asking.seat) and wanted.get(part["kind"]) in said:
            names.add(part["piece"])
    return dict.fromkeys(sorted(names - {""}), reason)


def _manner(taps: Taps) -> Shown:
    """Says whether the choice is a picking of several, or a reaction whose cause goes unsaid."""
    asking, found = taps.asking, Shown()
    if asking.picked:
        found["picked"] = _picks(taps)
    if asking.several and asking.most > 1:
        found["several"] = {
            "least": asking.least,
            "most": asking.most,
            "count": len(asking.picked),
            "done": for_view(asking.label(asking.options[-1])),
        }
    if reacts(taps.sight.state, asking.seat) and not asking.note(layout.PROMPT):
        found["reacts"] = True
    return found


def _sealed(sight: Sight) -> list[Shown]:
    state = sight.state
    done = [seat for seat in range(state.players) if (state.asked & ~state.waiting) >> seat & 1]
    return [
        {"seat": seat}
        | (_picks(Taps(Asking(sight, seat))) if sight.viewer in (seat, REFEREE) else {})
        for seat in done
    ]


def view_of(sight: Sight, taps: Taps | None) -> Shown:
    """`taps` are those of the viewer's own choice, if they are to move."""
    state, words = sight.state, sight.scene.words
    parts = _parts(sight, set(taps.laid_out if taps else ()))
    view: Shown = {"tabletop": [*_course(sight, parts), *parts]}
    if taps:
        view["tabletop"] += _offered(taps)
        view |= {"prompt": for_view(prompt_of(taps.asking)), "why_not": _why_not(taps, parts)}
        view |= _manner(taps)
    if state.seat != NOBODY:
        if state.sealed:
            view["sealed"] = _sealed(sight)
        if (current := state.mem[layout.CURRENT]) != NONE:
            view["turn"] = words.fact(current, layout.CODE)
    if out := [seat for seat, at in enumerate(state.image.seats) if state.mem[at + layout.OUT]]:
        view["out"] = out
    if len(state.image.teams) > 1:
        view["teams"] = [team.copy() for team in state.image.teams]
    return view
