from typing import Any

from django.db import migrations


def name_the_rungs(apps: Any, schema_editor: Any) -> None:
    """The usual ladder now has another rung, which a job that named none never played."""
    for job in apps.get_model("simulations", "Job").objects.filter(study="ladder"):
        job.options.setdefault("rungs", ["random", "greedy", "mcts:25", "mcts:100", "mcts:400"])
        job.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("simulations", "0006_trainings")]
    operations = [migrations.RunPython(name_the_rungs, migrations.RunPython.noop)]
