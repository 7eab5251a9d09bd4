import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0001_initial"),
        ("games", "0002_moderation"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("line", models.CharField(blank=True, max_length=400)),
                ("study", models.JSONField()),
                ("stage", models.PositiveSmallIntegerField(default=0)),
                ("steps", models.PositiveIntegerField(default=0)),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("held_until", models.DateTimeField()),
                ("requested_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["stage"], name="reviews_by_stage")],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "line"), name="one_review_a_line")
                ],
            },
        ),
    ]
