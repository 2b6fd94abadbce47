"""The list of checks, and the loop that runs them over a game's presets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rules.bots import Bot, bot_named
from rules.bots.table import BOTS
from rules.checks import (
    asking,
    chance,
    copies,
    effects,
    logs,
    memories,
    moves,
    places,
    printing,
    repeats,
    secrecy,
    whole_games,
    written,
    yields,
)
from rules.checks.bench import Bench
from rules.checks.watchdog import Example, Trail, Verdict, judge, watch
from rules.game import Game
from rules.problems import Problem, Refused, quoted, suggestion
from rules.rulesets import Ruleset, preset
from rules.tabletop.game import TabletopGame
from rules.workshop.faults import RulesFault

MAX_EFFORT = 1000
MAX_PATIENCE = 3600
# A short MCTS search is enough: it can read secrets in all the ways that a long one can.
CHECKED_BOTS = tuple(kind.with_budget(20) for kind in BOTS.values() if not kind.learns)


@dataclass(frozen=True)
class Check:
    title: str
    # Raises Fault, or returns a note.
    run: Callable[[Bench], str | None]
    # True if only games that are written with `playbench.State` get it unasked.
    python_only: bool = False
    # True if the later checks would only repeat its failure.
    basic: bool = False
    # True if only the Workshop's games get it unasked, and False if only the others do.
    for_written: bool | None = None
    # What the Workshop's games get in place of `run`.
    run_written: Callable[[Bench], str | None] | None = None

    def on(self, bench: Bench) -> str | None:
        if self.run_written and written.is_workshop(bench.game):
            return self.run_written(bench)
        return self.run(bench)


@dataclass(frozen=True)
class Result:
    check: str
    title: str
    preset: str
    failure: str = ""
    note: str = ""
    crashed: bool = False
    # Of a failure: its sentence, with any line; the game that shows it; and any fault of the rules.
    problem: Problem | None = None
    example: Example | None = None
    fault: RulesFault | None = None
    # No further check is worth running.
    stops: bool = False


CHECKS = {
    "places": Check("No card is in two zones", places.one_place, python_only=True),
    "endings": Check(
        "Random games end, with a result and metrics", whole_games.endings, basic=True
    ),
    "yields": Check("Each helper with choices is run", yields.awaited, python_only=True),
    "json": Check("Views, moves and events are plain JSON", whole_games.plain_json),
    "pieces": Check("No piece appears or vanishes", whole_games.pieces),
    "legal-moves": Check("The legal moves agree with why_not", moves.legal_moves),
    "random-move": Check("A random move is legal and uniform", moves.random_move),
    "read-only": Check("Looking at a game leaves it unchanged", copies.read_only),
    "clones": Check("A clone shares nothing, and plays on alike", copies.clones),
    "kept": Check("No variable keeps a secret for the bots", written.kept, for_written=True),
    "options": Check("A choice's options tell no secret", written.options, for_written=True),
    "redeal": Check("A redeal forgets the secrets, and only those", secrecy.redeal),
    "views": Check("Views, moves, refusals and results hold no secret", secrecy.views),
    "log": Check("The log holds no secret", logs.log, run_written=written.log),
    "asking": Check(
        "Who is asked to move tells no secret", asking.asking, run_written=written.asking
    ),
    "known": Check("Cards shown as known tell no secret", memories.memories, python_only=True),
    "bots": Check("Bots play fair, and leave the game unchanged", secrecy.bots),
    "replay": Check("One seed gives one game, listened to or not", repeats.replay),
    "processes": Check("One seed gives one game in other processes", repeats.processes),
    "seeds": Check("Other seeds give other games", chance.seeds),
    "chance": Check("Chance follows the declared odds", chance.declared_odds, for_written=False),
    "settings": Check("Every setting changes some game or view", effects.settings),
    "print": Check("The rulebook and the faces can be made", printing.printable),
}
# The titles that would mean nothing to an author of written rules, in that author's words.
WRITTEN_TITLES = {
    "json": "Every table and log can be sent to a browser",
    "legal-moves": "Every option can be taken, and nothing else",
    "random-move": "The random bot takes each option equally often",
    "clones": "A bot's trial games leave the real one alone",
    "redeal": "A bot's guesses fit all that it has seen",
    "views": "What a player is shown holds no secret",
    "replay": "A replay gives the same game",
    "processes": "A replay gives the same game after a restart",
    "settings": "Every setting is used",
    "print": "The rulebook and the cards can be printed",
}


def codes_for(game: Game) -> list[str]:
    """Returns the checks that a game gets unasked."""
    python, workshop = isinstance(game, TabletopGame), written.is_workshop(game)
    return [
        code
        for code, check in CHECKS.items()
        if (python or not check.python_only) and check.for_written in (None, workshop)
    ]


def _checked_bots(game: Game) -> dict[str, Bot]:
    return {name: bot_named(name) for name in CHECKED_BOTS if game.has_bots}


def _result(code: str, bench: Bench, verdict: Verdict) -> Result:
    titles = WRITTEN_TITLES if written.is_workshop(bench.game) else {}
    title = titles.get(code, CHECKS[code].title)
    stops = verdict.ends_run or bool(verdict.failure and CHECKS[code].basic)
    note = "No further check was run." if stops else verdict.note
    found = verdict.crashed, verdict.problem, verdict.example, verdict.fault
    return Result(code, title, bench.preset, verdict.failure, note, *found, stops)


def check_here(ruleset: Ruleset, code: str, effort: float, most_seconds: float) -> Result:
    """Runs one check of written rules, which cannot hang, in this process and with no watchdog.

    It stops at its first move after `most_seconds` of the processor, and says so in its note.
    """
    trail = Trail(0, most_seconds)
    bench = Bench("draft", ruleset, _checked_bots(ruleset.game), trail, effort, seed=code)
    return _result(code, bench, judge(partial(CHECKS[code].on, bench), trail))


def check_game(
    game: Game,
    presets: Sequence[str] | None = None,
    *,
    rulesets: Mapping[str, Ruleset] | None = None,
    checks: Sequence[str] | None = None,
    bots: Mapping[str, Bot] | None = None,
    effort: float = 1.0,
    patience: float = 30.0,
) -> Iterator[Result]:
    """Runs the checks on each preset; by default all of them, with every built-in bot.

    Any `rulesets`, by the names to report them under, are checked in place of the presets.
    `effort` scales how many moves are played. A game that spends `patience` seconds on one move has
    hung, which ends the run, as do a card in two zones and a game that does not end properly.
    Bad arguments are refused before any check starts.
    """
    if not 0 < effort <= MAX_EFFORT:
        raise Refused(f"The effort must be above 0 and at most {MAX_EFFORT}.")
    if not 0 < patience <= MAX_PATIENCE:
        raise Refused(f"The patience must be above 0 and at most {MAX_PATIENCE} seconds.")
    for code in checks or ():
        if code not in CHECKS:
            raise Refused(f"There is no check {quoted(code)}. {suggestion(code, CHECKS)}")
    given = rulesets or {name: preset(game, name) for name in presets or game.presets}
    playable = {name: ruleset.playable() for name, ruleset in given.items()}

    def results() -> Iterator[Result]:
        for name, ruleset in playable.items():
            players = _checked_bots(ruleset.game) if bots is None else bots
            for code in checks or codes_for(ruleset.game):
                trail = Trail(patience)
                bench = Bench(name, ruleset, players, trail, effort, seed=f"{name}/{code}")
                result = _result(code, bench, watch(partial(CHECKS[code].on, bench), trail))
                yield result
                if result.stops:
                    return

    return results()
