"""What a draft in the Workshop begins from: a version of its own, or a Free Table version."""

from dataclasses import dataclass, field

from django.http import Http404

from rules.loading.registry import games
from rules.rulesets import Ruleset
from rules.workshop.editing.form_shape import is_workshop
from rules.written_game import WrittenGame
from variants.models import Designer, Version
from variants.presets import preset_version


@dataclass(frozen=True)
class Beginning:
    version: Version
    ruleset: Ruleset
    # What a conversion could not carry over as it was.
    losses: list[str] = field(default_factory=list)

    @property
    def is_converted(self) -> bool:
        return self.version.variant.game != self.ruleset.game.slug

    @property
    def title(self) -> str:
        """Names a starter as the gallery does."""
        variant = self.version.variant
        starter = variant.is_preset and the_workshop().starters.get(variant.name)
        if not starter or self.is_converted:
            return str(self.version)
        return ", ".join(filter(None, [starter.title, starter.draft.lower()]))

    def host(self) -> Version:
        """Returns a version at whose addresses the draft can be checked and tried.

        Those take the whole draft with each request, so any version of the Workshop will do.
        """
        if not self.is_converted:
            return self.version
        workshop = the_workshop()
        return preset_version(workshop, workshop.standard_preset)


def the_workshop() -> WrittenGame:
    return next(filter(is_workshop, games().values()))


def converts(version: Version) -> bool:
    return version.variant.game in the_workshop().converts


def beginning_or_404(version: Version, designer: Designer) -> Beginning:
    """Raises Refused if the version cannot be read, or cannot be converted."""
    if converts(version):
        variant = version.variant
        credit = (variant.owner or designer).username
        ruleset, losses = the_workshop().convert(version.ruleset, str(variant), credit)
        return Beginning(version, ruleset, losses)
    if not is_workshop(version.ruleset.game):
        raise Http404
    return Beginning(version, version.ruleset)
