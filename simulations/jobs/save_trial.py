"""Saves values that a study has tried as a new version of the variant."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from rules.problems import Refused
from rules.rulesets import Ruleset
from simulations.models import Job
from simulations.studies.parameters import turned
from simulations.studies.printed_texts import stale_texts
from simulations.studies.tried_values import cells_of, changed
from simulations.wording import values_text
from variants.models import Designer, Version
from variants.versions import Saved, save_step


def save(job: Job, designer: Designer, trial: int | None = None) -> Saved:
    """Saves the numbered trial, or else the best. Saving it again returns the same version."""
    trials = job.result.get("trials", [])
    chosen = job.result.get("best") if trial is None else dict(enumerate(trials)).get(trial)
    if not chosen or not chosen["values"]:
        raise Refused("This job has no such values to save.")
    base = job.parts.select_related("version__variant").get().version
    ruleset = turned(base.ruleset, chosen["values"])
    which = "The best" if trial is None else f"Number {trial}"
    note = f"{which} of simulation {job.pk}: {values_text(chosen['values'])}."[:500]
    saved = _save_once(job, base, ruleset, designer, note)
    data = base.ruleset.to_data()
    changes = changed(cells_of(data, sorted(chosen["values"])), chosen["values"])
    return replace(saved, notices=[*saved.notices, *stale_texts(data, (e.name for e in changes))])


@transaction.atomic
def _save_once(job: Job, base: Version, ruleset: Ruleset, designer: Designer, note: str) -> Saved:
    # Lock the job, so that the second request of a double click finds the first one's version.
    Job.objects.select_for_update().only("pk").get(pk=job.pk)
    own = Version.objects.visible_to(designer).filter(author=designer)
    for earlier in own.filter(Q(parent=base) | Q(variant=base.variant, note=note)):
        if earlier.note == note or earlier.stores(ruleset):
            return Saved(earlier, [], is_new=False)
    saved = save_step(base, ruleset, designer, note, "tuned")
    if saved.is_new and not saved.version.stores(ruleset):
        untried = "The bots played these values without those changes. Simulate it again."
        return replace(saved, notices=[*saved.notices, untried])
    return saved
