import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("time_control", models.CharField(max_length=8)),
                ("holder", models.CharField(max_length=32)),
                ("began_at", models.DateTimeField()),
                ("alive_until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamped_at", models.DateTimeField()),
                ("up_since", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("rules_key", models.CharField(max_length=32)),
                (
                    "kind",
                    models.CharField(
                        choices=[("lobby", "Lobby"), ("friend", "Friend"), ("bot", "Bot")],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                        ],
                        max_length=16,
                    ),
                ),
                ("starter", models.PositiveSmallIntegerField()),
                ("moves", models.JSONField(default=list)),
                ("move_times", models.JSONField(default=list)),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("score", models.JSONField(null=True)),
                ("initial_ms", models.PositiveIntegerField(null=True)),
                ("increment_ms", models.PositiveIntegerField(default=0)),
                ("remaining0_ms", models.PositiveIntegerField(default=0)),
                ("remaining1_ms", models.PositiveIntegerField(default=0)),
                ("both_moved", models.BooleanField(default=False)),
                ("first_move_ms", models.PositiveIntegerField(null=True)),
                ("turn_starts_at", models.DateTimeField()),
                ("absent_since", models.DateTimeField(null=True)),
                ("deadline_at", models.DateTimeField(null=True)),
                ("draw_offered_by", models.PositiveSmallIntegerField(null=True)),
                ("draw_offer_open", models.BooleanField(default=False)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played Out"),
                            ("resigned", "Resigned"),
                            ("on_time", "On Time"),
                            ("left", "Left"),
                            ("draw_agreed", "Draw Agreed"),
                            ("aborted", "Aborted"),
                            ("expired", "Expired"),
                        ],
                        max_length=16,
                    ),
                ),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("moved_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "player0",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player1",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("deadline_at__isnull", False)),
                        fields=["deadline_at"],
                        name="deadlines",
                    ),
                    models.Index(fields=["status", "ended_at"], name="games_by_status"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("player0", models.F("player1")), _negated=True),
                        name="two_players",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("deadline_at", None),
                                ("status", "finished"),
                                ("turn", None),
                                models.Q(("ending", ""), _negated=True),
                            ),
                            models.Q(
                                ("deadline_at__isnull", False),
                                ("ending", ""),
                                ("winner", None),
                                models.Q(("status", "finished"), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="ended_or_has_deadline",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "active"), _negated=True),
                            models.Q(("player1__isnull", False), ("turn__isnull", False)),
                            _connector="OR",
                        ),
                        name="active_game_is_playable",
                    ),
                ],
            },
        ),
    ]
