"""A written game as its editor holds it: all text, and none of it checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.drawing.templates.effort import require_quick_templates
from rules.fields import Row, takes_none
from rules.game import Game
from rules.loading.registry import game_named
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, check_settings, text_named
from rules.texts import RULES

# In all its texts, settings and sheets together. Each also has a limit of its own.
MAX_CHARACTERS = 2_000_000

Named = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Draft:
    """A setting that it lacks has the rules' default, and a sheet that it lacks is empty.

    Settings and sheets that its rules do not declare are ignored.
    """

    slug: str
    texts: Named
    settings: Named = ()
    # Each as CSV.
    sheets: Named = ()

    @classmethod
    def posted(cls, slug: str, form: Mapping[str, object]) -> "Draft":
        """Takes the editor's fields. Raises Refused for too much text, but reads none of it."""

        def named(prefix: str) -> Named:
            keys = sorted(key for key in form if key.startswith(prefix))
            return tuple((key.removeprefix(prefix), str(form[key])) for key in keys)

        draft = cls(slug, named("text-"), named("set-"), named("rows-"))
        size = sum(len(a) + len(b) for a, b in (*draft.texts, *draft.settings, *draft.sheets))
        if size > MAX_CHARACTERS:
            raise Refused(
                f"The rules, settings and sheets hold {size:,} characters, "
                f"over the limit of {MAX_CHARACTERS:,}."
            )
        game = game_named(slug)
        for name, text in draft.texts:
            if len(text) > (slot := text_named(game, name)).limit:
                slot.checked(text)
        return draft

    def with_settings(self, settings: Mapping[str, str]) -> "Draft":
        return replace(self, settings=tuple(sorted({**dict(self.settings), **settings}.items())))

    def game(self) -> Game:
        """Reads what the rules declare. Only a child process may call this, or `ruleset`."""
        installed = game_named(self.slug)
        rules = text_named(installed, RULES).checked(dict(self.texts).get(RULES, ""))
        return installed.for_rules(rules)

    def ruleset(self) -> Ruleset:
        """Returns the playable ruleset, or raises Refused with all that can be found wrong."""
        return _ruleset(self)

    def unchecked(self) -> Ruleset | None:
        """Returns the ruleset if all of it can be read. It may still be unplayable."""
        ruleset, problems = _read(self)
        return None if problems else ruleset


def _read(draft: Draft) -> tuple[Ruleset, list[Problem]]:
    game, problems = draft.game(), list[Problem]()
    texts = {}
    for slot in game.texts:
        try:
            texts[slot.name] = slot.checked(dict(draft.texts).get(slot.name, ""))
        except Refused as refusal:
            problems += refusal.problems
            texts[slot.name] = ""

    values = {
        name: None if typed == "" and takes_none(game.settings, name) else typed
        for name, typed in draft.settings
        if name in game.settings.model_fields
    }
    try:
        settings = check_settings(game, values)
    except Refused as refusal:
        problems += refusal.problems
        settings = check_settings(game, {})

    sheets: dict[str, tuple[Row, ...]] = {}
    for sheet in game.sheets:
        typed = dict(draft.sheets).get(sheet.name, "")
        try:
            sheets[sheet.name] = sheet.read(typed.encode()).all_rows
        except Refused as refusal:
            problems += refusal.problems
            sheets[sheet.name] = sheet.salvaged(typed)

    # With defaults in place of what is wrong, mistakes in the rules and other cells still show.
    return Ruleset(game, settings, {}, texts=texts).with_sheets(sheets), problems


@lru_cache(8)
def _ruleset(draft: Draft) -> Ruleset:
    ruleset, problems = _read(draft)
    try:
        ruleset.playable()
        if not problems:
            require_quick_templates(ruleset)
            problems += ruleset.game.excesses(ruleset)
    except Refused as refusal:
        placed = [each for each in refusal.problems if each.line or each.row]
        problems += placed if problems else refusal.problems
    if problems:
        raise Refused(*problems)
    return ruleset
