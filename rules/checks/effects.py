"""The check that no setting is silently ignored."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle

from rules.checks.bench import NAMES, Bench, Case, Play, text_of, viewers
from rules.checks.variations import changes_of, random_ruleset
from rules.checks.watchdog import Fault
from rules.checks.written import is_workshop
from rules.drawing.printed import illustrated_faces
from rules.drawing.sizes import CARD_SIZE
from rules.engine.state import REFEREE, State
from rules.problems import Problem
from rules.rulesets import Ruleset, preset
from rules.tabletop.game import TabletopGame
from rules.texts import RULES
from rules.versions.setting_labels import hint
from rules.viewing import position_for, result_of
from rules.workshop.leaks.probing import linked_of

# The moves to play for each setting. Only a setting that seems to do nothing uses them all.
BUDGET = 30_000
# Extra opening deals to compare: a setting may affect few, and they cost far less than games.
DEALS = 20


def _surroundings(bench: Bench) -> Iterator[Case]:
    """Yields cases in which to try a setting: this preset, the others, and random settings.

    A setting may have an effect only when another one is on.
    """
    for other in cycle(bench.siblings() or [bench.preset]):
        bench.trail.begin()
        ours = bench.ruleset
        theirs = ours if other == bench.preset else preset(bench.game, other)
        for name, checked, ruleset in (
            (bench.preset, ours, ours),
            (other, theirs, theirs),
            (bench.preset, ours, random_ruleset(ours, bench.random)),
            (other, theirs, random_ruleset(theirs, bench.random)),
        ):
            players = bench.random.choice(ruleset.player_counts())
            yield Case(name, ruleset, players, bench.seed(), checked=checked)


def _shown(state: State) -> str:
    positions = [position_for(state, viewer, NAMES) for viewer in [*viewers(state), REFEREE]]
    return text_of([positions, result_of(state)])


def _seen(play: Play) -> Iterator[object]:
    """Yields what viewers are shown of a game, move by move, and none of its internal fields."""
    logged = 0
    for made, step in enumerate(play.moves()):
        yield step, text_of(play.events[logged:]), made % 5 == 0 and _shown(play.state)
        logged = len(play.events)
    yield text_of(play.events[logged:]), _shown(play.state)


def _openings(play: Play) -> Iterator[str]:
    for index in range(1, DEALS + 1):
        dealt = Play(replace(play.case, index=index), play.trail, play.setup)
        yield text_of([dealt.events, dealt.state.view(REFEREE)])


def _printed(ruleset: Ruleset) -> object:
    game = ruleset.game
    return game.rulebook(ruleset), list(illustrated_faces(ruleset)), game.designer_of(ruleset)


def _has_effect(name: str, bench: Bench) -> bool | None:
    """Whether changing a setting changes anything shown; None if it has no other valid value."""
    if hint(bench.game.settings, name, "printed"):
        presets = (preset(bench.game, each) for each in bench.siblings())
        return any(
            _printed(other) != _printed(ruleset)
            for ruleset in chain([bench.ruleset], presets)
            for other in changes_of(ruleset, name, bench.random)
        )
    spent, tried = 0.0, False
    for case in _surroundings(bench):
        if spent >= BUDGET * bench.effort:
            break
        changes = changes_of(case.ruleset, name, bench.random)
        if name == "turn_limit":
            # Try the lowest limit first, since a game is likeliest to reach it.
            changes = iter(sorted(changes, key=lambda each: each.settings.turn_limit))
        changed = next(changes, None)
        if changed is None or case.players not in changed.player_counts():
            spent += BUDGET / 600
            continue
        tried = True
        play = Play(case, bench.trail)
        usual = list(_seen(play))
        twin = Play(replace(case, ruleset=changed), bench.trail)
        pairs = zip(usual, _seen(twin), strict=False)
        deals = zip(_openings(play), _openings(twin), strict=True)
        if any(ours != theirs for ours, theirs in chain(pairs, deals)):
            return True
        spent += play.cost + DEALS
    return False if tried else None


def _unread(ignored: list[str], bench: Bench) -> str:
    """Fails a setting that written rules never read. One that they read may matter only rarely."""
    program = linked_of(bench.ruleset, bench.ruleset.usual_players()).program
    texts = [bench.ruleset.texts[RULES], *map(str, bench.ruleset.sheets.values())]
    words = Counter(re.findall(r"\w+", re.sub(r"#.*", "", "\n".join(texts))))
    for name, setting in program.unit.outline.settings.items():
        if name in ignored and name != "turn_limit" and words[name] < 2:
            message = f'Nothing reads the setting "{name}". Use it in the rules, or remove it.'
            raise Fault(Problem(message, text=RULES, line=setting.line))
    return f"Changing {', '.join(ignored)} changed none of these games." if ignored else ""


def settings(bench: Bench) -> str:
    # A template would hide the effect of the settings that are for the plain face.
    bench, names = bench.undressed(), list(bench.game.settings.model_fields)
    cards = bench.game.plain_cards(bench.ruleset)
    if any(card.drawn for card in cards) or all(card.shape != "card" for card in cards):
        # Playbench adds that setting, and tiles and a game's own faces have sizes of their own.
        names = [name for name in names if not hint(bench.game.settings, name, CARD_SIZE)]
    effects = {name: _has_effect(name, bench) for name in names}
    bench.trail.begin()
    ignored = [name for name, effect in effects.items() if effect is False]
    if is_workshop(bench.game):
        return _unread(ignored, bench)
    if isinstance(bench.game, TabletopGame):
        # The engine applies that one, and a game of one turn cannot reach it.
        ignored = [name for name in ignored if name != "turn_limit"]
    if ignored:
        raise Fault(
            f"Changing {', '.join(ignored)} changed no move, view, event or result in about "
            f"{BUDGET * bench.effort:,.0f} moves, over all presets and random settings."
        )
    if stuck := [name for name, effect in effects.items() if effect is None]:
        raise Fault(
            f"No other valid value was found for {', '.join(stuck)}. "
            "Name one with Field(examples=[...]), or in a preset."
        )
    return ""
