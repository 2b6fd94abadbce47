"""Links a ruleset's rules, and remembers the results for a while.

Pages and studies ask for the conflicts of every number of players, again and again. So many
verdicts are kept, which are small, and only a few links, which may take megabytes.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from rules.drawing.templates.showing import play_fingerprint, sides_of, undressed
from rules.games.workshop.designs import Piece, pieces_of, wrong_sides
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.texts import RULES
from rules.workshop.language.reading import MAX_PROBLEMS, read_outline
from rules.workshop.leaks.probing import leaks
from rules.workshop.leaks.telltales import announcements
from rules.workshop.linking import Design, Linked, link


@dataclass
class _Kept:
    pieces: list[Piece] | None = None
    designs: list[Design] | None = None
    leaks: list[Problem] | None = None
    clues: list[Problem] | None = None
    # The latest link, by its number of players.
    links: dict[int, Linked] = field(default_factory=dict)


@lru_cache(16)
def _kept(fingerprint: str) -> _Kept:
    return _Kept()


@lru_cache(1024)
def _verdicts(fingerprint: str) -> dict[int, list[Problem]]:
    return {}


def pieces(ruleset: Ruleset) -> list[Piece]:
    kept = _kept(ruleset.fingerprint)
    if kept.pieces is None:
        kept.pieces = list(pieces_of(read_outline(ruleset.texts[RULES]), ruleset))
    return kept.pieces


def _designs(ruleset: Ruleset) -> list[Design]:
    """Returns the rows in play, with what views say of them."""
    kept = _kept(ruleset.fingerprint)
    if kept.designs is None:
        every = sides_of(ruleset)
        kept.designs = [
            replace(design, front=sides.front(design.front), back=sides.back(design.back))
            if (sides := every.get(design.front["face"]))
            else design
            for design in (piece.design for piece in pieces(ruleset))
        ]
    return kept.designs


def linked(ruleset: Ruleset, players: int) -> Linked:
    """Returns the rules joined to the settings and sheets, or raises Refused."""
    kept = _kept(ruleset.fingerprint)
    if (found := kept.links.get(players)) is None:
        text, designs = ruleset.texts[RULES], _designs(ruleset)
        if problems := list(islice(wrong_sides(read_outline(text), designs), MAX_PROBLEMS)):
            raise Refused(*problems)
        found = link(text, dict(ruleset.settings), designs, players)
        kept.links = {players: found}
    return found


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    # So an edit of the templates compiles nothing anew.
    ruleset = undressed(ruleset)
    verdicts = _verdicts(ruleset.fingerprint)
    if players not in verdicts:
        try:
            linked(ruleset, players)
            verdicts[players] = []
        except Refused as refusal:
            verdicts[players] = refusal.problems
    return list(verdicts[players])


def kept_secrets(ruleset: Ruleset) -> list[Problem]:
    """Lists the lines that keep a secret where bots would read it."""
    kept = _kept(ruleset.once(play_fingerprint))
    if kept.leaks is None:
        kept.leaks = leaks(ruleset)
    return list(kept.leaks)


def clues(ruleset: Ruleset) -> list[Problem]:
    """Lists the lines that tell players of a secret, and not bots."""
    kept = _kept(ruleset.once(play_fingerprint))
    if kept.clues is None:
        kept.clues = announcements(linked(ruleset, ruleset.usual_players()))
    return list(kept.clues)
