from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("cards", "0004_last_seen")]

    operations = [
        migrations.AddField(
            model_name="preview", name="faces", field=models.JSONField(default=dict)
        )
    ]
