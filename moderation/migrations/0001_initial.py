import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0002_moderation"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200, verbose_name="text")),
                ("text_en", models.CharField(max_length=200, null=True, verbose_name="text")),
                ("text_tr", models.CharField(max_length=200, null=True, verbose_name="text")),
                ("shown", models.BooleanField(default=True, verbose_name="shown")),
                ("until", models.DateTimeField(blank=True, null=True, verbose_name="until (UTC)")),
            ],
            options={
                "verbose_name": "site notice",
                "verbose_name_plural": "site notices",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[
                            ("cheating", "Cheating"),
                            ("stalling", "Stalling or leaving on purpose"),
                            ("name", "An offensive name"),
                            ("other", "Something else"),
                        ],
                        max_length=16,
                        verbose_name="subject",
                    ),
                ),
                ("details", models.TextField(blank=True, max_length=500, verbose_name="details")),
                ("evidence", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting"),
                            ("upheld", "Upheld"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="state",
                    ),
                ),
                ("created_at", models.DateTimeField(verbose_name="created")),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "reported",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reported by",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "permissions": [("close_report", "Can uphold or dismiss a report")],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "reporter"), name="one_report_a_game")
                ],
            },
        ),
    ]
