"""Finds the games: installed packages, ours among them, and those in the games folder."""

import hashlib
import importlib
import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from rules import own_games
from rules.game import Game
from rules.loading.blame import load_error
from rules.problems import Refused, quoted, suggestion
from rules.texts import RULES
from rules.written_game import WrittenGame

logger = logging.getLogger(__name__)

GROUP = "playbench.games"
SLUG = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
MAX_SLUG = 40
# Why each game that is left out failed to load, by its entry point's or folder's name.
failures: dict[str, str] = {}
# The package name of each outside game, with a dot at its end.
outside_packages: set[str] = set()
# A hash of each outside game's code as it was loaded, by slug.
_sources: dict[str, str] = {}


def _entries() -> Iterator[EntryPoint]:
    # The built-in games come first, so that no outside game can take their slugs.
    yield from sorted(entry_points(group=GROUP), key=lambda entry: not _is_ours(entry))
    folder = own_games.games_folder()
    own_games.__path__[:] = [str(folder)]
    importlib.invalidate_caches()
    if os.environ.get("PLAYBENCH_GAMES") and not os.path.isdir(folder):  # noqa: PTH112 (Path may raise)
        logger.warning("PLAYBENCH_GAMES is %s, which is no folder.", folder)
    for file in sorted(folder.glob("[!._]*/game.py")):
        name = file.parent.name
        yield EntryPoint(name.replace("_", "-"), f"{own_games.__name__}.{name}.game:GAME", GROUP)


def _is_ours(entry: EntryPoint) -> bool:
    return entry.value.startswith("rules.games.")


def _source(module_name: str) -> str:
    """Hashes the Python files of the module's package, or the module alone if it is in none."""
    module, digest = sys.modules[module_name], hashlib.sha256()
    own = Path(module.__file__ or "")
    files = [*own.parent.glob("*.py"), *own.parent.glob("[!.]*/*.py")]
    for file in sorted(files) if module.__package__ else [own]:
        with suppress(OSError):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def source_of(game: Game) -> str:
    """Tells an outside game's code from its edits, whose author may not have raised `revision`."""
    return _sources.get(game.slug, "") if game.slug in games() else ""


def _loaded(entry: EntryPoint) -> Game:
    from rules.rulesets import preset

    module, _, name = entry.value.partition(":")
    game = getattr(importlib.import_module(module.strip()), name.strip(), None)
    if not isinstance(game, Game):
        raise Refused(f"Its module must end with {name} = playbench.Game(...).")
    if not SLUG.fullmatch(game.slug) or len(game.slug) > MAX_SLUG:
        raise Refused(f"Its slug must be like my-game, in at most {MAX_SLUG} characters.")
    if not _is_ours(entry):
        outside_packages.add(f"{module.strip().rpartition('.')[0] or module.strip()}.")
        _sources[game.slug] = _source(module.strip())
        # Pages that list every game need its presets and rulebook, so a fault there leaves it out.
        for each in {"standard", *game.presets}:
            ruleset = preset(game, each).playable()
            ruleset.game.rulebook(ruleset)
    return game


class _Games(MutableMapping[str, Game]):
    """Imports a built-in game when it is first asked for, since most processes need only one."""

    def __init__(self, found: dict[str, Game | EntryPoint]) -> None:
        self._found = found

    def __getitem__(self, slug: str) -> Game:
        if isinstance(game := self._found[slug], EntryPoint):
            game = self._found[slug] = _loaded(game)
        return game

    def __setitem__(self, slug: str, game: Game) -> None:
        self._found[slug] = game

    def __delitem__(self, slug: str) -> None:
        del self._found[slug]

    def __contains__(self, slug: object) -> bool:
        return slug in self._found

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)


@cache
def games() -> MutableMapping[str, Game]:
    """Returns the installed games by slug. Where a version is at hand, use `game_of` instead."""
    found: dict[str, Game | EntryPoint] = {}
    failures.clear()
    for entry in _entries():
        if _is_ours(entry):
            found[entry.name] = entry
            continue
        try:
            game = _loaded(entry)
            if found.setdefault(game.slug, game) is not game:
                raise Refused(f"Another game has the slug {quoted(game.slug)}.")
        except (Exception, SystemExit) as error:
            failures[entry.name] = load_error(error)
            logger.error("The game %s is left out. %s", entry.name, failures[entry.name])
    return _Games(dict(sorted(found.items())))


def is_outside(game: Game) -> bool:
    """Says whether the game is not built in, and so runs code that may hang."""
    return game.slug not in _our_entries()


def may_be_slow(game: Game) -> bool:
    """Says whether somebody else wrote its rules, so that they must not hold up other tables."""
    return isinstance(game, WrittenGame) or is_outside(game)


@cache
def _our_entries() -> dict[str, EntryPoint]:
    """Each built-in game's entry point is named by its slug."""
    return {entry.name: entry for entry in entry_points(group=GROUP) if _is_ours(entry)}


def game_of(data: Mapping[str, Any]) -> Game:
    """Returns the game that a version's data plays, which may depend on its rules text.

    Raises Refused if the game is not installed, or no longer accepts that text.
    """
    installed, rules = game_named(str(data.get("game"))), data.get("texts", {}).get(RULES)
    installed.check_language(data)
    return installed if rules is None else installed.for_rules(rules)


def games_with_bots() -> dict[str, Game]:
    return {slug: game for slug, game in games().items() if game.has_bots}


def installed_game(slug: str) -> Game | None:
    """Returns `games().get(slug)`. A built-in game does not wait for the outside ones."""
    if not games.cache_info().currsize and (entry := _our_entries().get(slug)):
        return _loaded(entry)
    return games().get(slug)


def game_named(slug: str) -> Game:
    if game := installed_game(slug):
        return game
    if slug in failures:
        raise Refused(f"The game {quoted(slug)} does not load. {failures[slug]}")
    raise Refused(f"There is no game {quoted(slug)}. {suggestion(slug, games())}")
