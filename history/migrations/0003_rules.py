from typing import Any

from django.db import migrations, models

FILTERS: list[list[str]] = [
    [],
    ["verdict"],
    ["kind"],
    ["kind", "verdict"],
    ["opponent"],
    ["opponent", "verdict"],
]


def copy_rules(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.filter(pk=models.OuterRef("game"))
    others = apps.get_model("history", "Result").objects.exclude(game__rules_key="mangala.1")
    others.update(rules_key=models.Subquery(games.values("rules_key")))


class Migration(migrations.Migration):
    dependencies = [("history", "0002_challenges"), ("games", "0007_position")]

    operations = [
        migrations.AddField(
            model_name="result",
            name="rules_key",
            field=models.CharField(default="mangala.1", max_length=32),
            preserve_default=False,
        ),
        *(
            migrations.AddIndex(
                model_name="result",
                index=models.Index(
                    fields=["player", "rules_key", *filters, "id"],
                    name="_".join(["result_rules", *filters]),
                ),
            )
            for filters in FILTERS
        ),
        migrations.RunPython(copy_rules, migrations.RunPython.noop),
    ]
