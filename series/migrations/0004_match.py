import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("series", "0003_series_game"),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sets", models.PositiveSmallIntegerField()),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played out"),
                            ("given_up", "Given up"),
                            ("left", "Left the game"),
                            ("no_show", "Didn't show up"),
                            ("stopped", "Stopped"),
                        ],
                        max_length=16,
                    ),
                ),
                ("forfeited_by", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.AddField(
            model_name="seriesgame",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="series.match",
            ),
        ),
    ]
