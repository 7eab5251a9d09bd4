from datetime import UTC, datetime

from django.apps.registry import Apps
from django.db import migrations, models


def clear_far_ends(apps: Apps, schema_editor: object) -> None:
    """East of Greenwich, the last hours of the year 9999 can't be shown."""
    far = datetime(9000, 1, 1, tzinfo=UTC)
    apps.get_model("moderation", "Notice").objects.filter(until__gte=far).update(until=None)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="until",
            field=models.DateTimeField(blank=True, null=True, verbose_name="until"),
        ),
        migrations.RunPython(clear_far_ends, migrations.RunPython.noop),
    ]
