"""A new designer's checklist. Whether a step is done is read from what they have stored."""

from dataclasses import dataclass

from django.http import HttpRequest

from simulations.models import Purpose
from variants.accounts import signed_in
from variants.models import Version

HIDING_COOKIE = "playbench_steps_hidden"
TITLES = {
    "play": "Play a game",
    "vary": "Make a variant",
    "compare": "See what it changed",
    "invite": "Invite playtesters",
}


@dataclass(frozen=True)
class FirstSteps:
    done: dict[str, bool]
    current: str
    # The designer's newest version, if they have one.
    version: Version | None

    @property
    def heading(self) -> str:
        return f"Step {list(TITLES).index(self.current) + 1} of {len(TITLES)}"

    @property
    def listed(self) -> list[tuple[str, str, bool]]:
        return [(name, title, self.done[name]) for name, title in TITLES.items()]


def first_steps(request: HttpRequest) -> FirstSteps | None:
    """Returns None once the designer has done every step, or has hidden the checklist."""
    designer = signed_in(request)
    if request.COOKIES.get(HIDING_COOKIE) == str(designer.pk):
        return None
    own = Version.objects.filter(variant__owner=designer, variant__archived=False)
    version = own.select_related("variant").order_by("pk").last()
    asked = designer.jobs.exclude(purpose=Purpose.TABLES)
    done = {
        "play": designer.tables.exists(),
        "vary": version is not None,
        "compare": asked.filter(parts__version__variant__owner=designer).exists(),
        "invite": designer.tables.filter(version__variant__owner=designer).exists(),
    }
    if version is None:
        if designer.variants.exists():
            return None
        current = "vary" if done["play"] else "play"
    elif not done["compare"] and version.game and version.game.has_bots:
        current = "compare"
    elif not done["invite"]:
        current = "invite"
    else:
        return None
    return FirstSteps(done, current, version)
