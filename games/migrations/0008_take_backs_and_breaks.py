from typing import Any

from django.db import migrations, models

import games.models


def allow_favours(apps: Any, schema_editor: Any) -> None:
    """Or a series that began earlier would never have them, since a rematch keeps the terms."""
    stored = apps.get_model("games", "Game").objects.exclude(kind="lobby").filter(over_mesh=False)
    for terms in list(stored.order_by().values_list("stored_terms", flat=True).distinct()):
        favours = {"take_backs": True, "time_gifts": terms["absence_loses"]}
        stored.filter(stored_terms=terms).update(stored_terms=terms | favours)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_position")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="break_ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ready_seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="take_back_asked_by",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="take_back_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="take_backs",
            field=models.JSONField(default=games.models.no_take_backs),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("break_ends_at__isnull", False)),
                fields=["break_ends_at"],
                name="breaks",
            ),
        ),
        migrations.RunPython(allow_favours, migrations.RunPython.noop),
    ]
