from typing import Any

from django.db import migrations, models


def forget_what_was_not_varied(apps: Any, schema_editor: Any) -> None:
    """All against all ignored `vary` where it had no random sets. Now that would ask for some."""
    jobs = apps.get_model("simulations", "Job").objects.filter(study="matchups")
    for job in jobs.only("options"):
        if not job.options.get("sets") and job.options.pop("vary", None):
            job.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("simulations", "0004_turns")]

    operations = [
        migrations.AddField("keptrows", "columns", models.TextField(default="")),
        migrations.RunPython(forget_what_was_not_varied, migrations.RunPython.noop),
    ]
