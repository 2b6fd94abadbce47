"""Saves and finds the strategies that designers have written for a variant."""

from collections.abc import Iterable

from django.db import transaction

from rules.bots.strategies.lists import ListStrategy, read_list
from rules.bots.strategies.naming import name_from
from rules.bots.table import mistakes_in
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset
from variants.models import Designer, Strategy, Variant

# For one variant, of its team or of one other designer.
MAX_STRATEGIES = 50


class Overwrites(Refused):
    """A save would replace a text that its designer has not seen."""

    def __init__(self, there: Strategy) -> None:
        super().__init__(
            f"{there.author} has saved another strategy called {quoted(there.name)}. "
            "Choose another name, or save again to replace it."
        )
        self.there = there


def by_name(variant: Variant, designer: Designer) -> dict[str, Strategy]:
    """Where one of the team's has the name of the designer's own, it is the own one."""
    found = Strategy.objects.visible_to(designer).filter(variant=variant).select_related("author")
    ordered = sorted(found, key=lambda each: (each.name, bool(each.private_to_id)))
    return {e.name: e for e in ordered if e.private_to_id in (None, designer.pk)}


def texts_for(variants: Iterable[Variant], designer: Designer) -> dict[str, str]:
    """Returns the texts by their names. Of two with one name, the first variant's counts."""
    found = [by_name(variant, designer) for variant in dict.fromkeys(variants)]
    return {name: each.text for own in reversed(found) for name, each in own.items()}


def checked(text: str, ruleset: Ruleset) -> ListStrategy:
    ruleset.game.require_bots()
    strategy = read_list(text)
    if problems := mistakes_in(strategy, ruleset):
        raise Refused(*problems)
    return strategy


def save(
    variant: Variant, designer: Designer, name: str, text: str, seen: str | None = None
) -> Strategy:
    """Adds or replaces one. With `seen`, it replaces no other text than that.

    Whoever does not work on the variant gets a strategy that is theirs alone.
    """
    if not (name := name_from(name)):
        raise Refused("Give the strategy a name, with a letter or a digit in it.")
    text = checked(text, variant.newest().ruleset).text
    with transaction.atomic():
        Variant.objects.select_for_update(no_key=True).only("pk").get(pk=variant.pk)
        there = by_name(variant, designer)
        if name not in there and len(there) >= MAX_STRATEGIES:
            raise Refused(f"A variant has at most {MAX_STRATEGIES} strategies. Delete one first.")
        if name in there and seen is not None and there[name].text not in (seen, text):
            raise Overwrites(there[name])
        private_to = None if variant.is_edited_by(designer) else designer
        saved = there.get(name) or Strategy(variant=variant, name=name, private_to=private_to)
        saved.text, saved.author = text, designer
        saved.save()
    return saved
