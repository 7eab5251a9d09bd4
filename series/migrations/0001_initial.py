import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "series",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="series_entry",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "rematch",
                    models.CharField(
                        choices=[
                            ("unasked", "Unasked"),
                            ("asked", "Asked"),
                            ("started", "Started"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                            ("gone", "Gone"),
                            ("elsewhere", "Elsewhere"),
                            ("unanswered", "Unanswered"),
                            ("restarted", "Restarted"),
                        ],
                        default="unasked",
                        max_length=16,
                    ),
                ),
                ("rematch_seat", models.PositiveSmallIntegerField(null=True)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="successor",
                        to="series.entry",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="series.series",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "number"), name="one_game_a_place_in_series"
                    )
                ],
            },
        ),
    ]
