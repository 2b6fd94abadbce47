from typing import Any

from django.db import migrations


def restart(apps: Any, schema_editor: Any) -> None:
    """An unfinished job has no runs yet. One chunk is left, as the step that plans them."""
    for job in apps.get_model("simulations", "Job").objects.exclude(status="done"):
        job.chunks.exclude(pk=job.chunks.values_list("pk", flat=True).first()).delete()
        job.seeds_done = 0
        job.save()


class Migration(migrations.Migration):
    dependencies = [("simulations", "0002_studies")]
    operations = [migrations.RunPython(restart, migrations.RunPython.noop)]
