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
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("won", models.IntegerField(default=0)),
                ("drawn", models.IntegerField(default=0)),
                ("lost", models.IntegerField(default=0)),
                ("latest", models.BigIntegerField(default=0)),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "latest"], name="records_by_recency")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "opponent"), name="one_record_a_pair"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("opponent", None)),
                        fields=("player",),
                        name="one_overall_record",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("lobby", "Stranger"), ("friend", "Friend"), ("bot", "Bot")],
                        max_length=16,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("drawn", "Drawn"),
                            ("lost", "Lost"),
                            ("void", "No result"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.game",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "id"], name="result"),
                    models.Index(fields=["player", "verdict", "id"], name="result_verdict"),
                    models.Index(fields=["player", "kind", "id"], name="result_kind"),
                    models.Index(
                        fields=["player", "kind", "verdict", "id"], name="result_kind_verdict"
                    ),
                    models.Index(fields=["player", "opponent", "id"], name="result_opponent"),
                    models.Index(
                        fields=["player", "opponent", "verdict", "id"],
                        name="result_opponent_verdict",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "player"), name="one_result_a_seat")
                ],
            },
        ),
    ]
