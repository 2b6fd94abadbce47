"""Makes a version of values that a study has tried."""

from django.db import transaction

from rules.problems import Refused
from simulations.dials import turned
from simulations.models import Job
from simulations.wording import values_text
from variants.models import Designer, Version
from variants.versions import add_version, create_variant


@transaction.atomic
def save(job: Job, designer: Designer, trial: int | None = None) -> Version:
    """The best, or the trial with this number. Saving the same again gives the same version."""
    trials = job.result.get("trials", [])
    chosen = job.result.get("best") if trial is None else dict(enumerate(trials)).get(trial)
    if not chosen or not chosen["values"]:
        raise Refused("This job has no such values to save.")
    base = job.parts.select_related("version__variant").get().version
    ruleset = turned(base.ruleset, chosen["values"])
    # Two clicks take turns, and the second finds the first one's version.
    Job.objects.select_for_update().only("pk").get(pk=job.pk)
    for earlier in Version.objects.filter(parent=base, author=designer):
        if earlier.data == ruleset.to_data():
            return earlier
    which = "The best" if trial is None else f"Number {trial}"
    note = f"{which} of simulation {job.pk}: {values_text(chosen['values'])}."[:500]
    if base.variant.is_edited_by(designer) and not base.variant.archived:
        return add_version(base.variant, ruleset, designer, note, base)
    return create_variant(designer, f"{base.variant.name[:70]}, tuned", ruleset, note, base)
