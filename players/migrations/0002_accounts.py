import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import players.names


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BanReason",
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
                ("offered", models.BooleanField(default=True, verbose_name="in use")),
            ],
            options={
                "verbose_name": "ban reason",
                "verbose_name_plural": "ban reasons",
            },
        ),
        migrations.CreateModel(
            name="BotProfile",
            fields=[
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                        verbose_name="level",
                    ),
                ),
                ("name", models.CharField(max_length=20, verbose_name="name")),
                ("name_en", models.CharField(max_length=20, null=True, verbose_name="name")),
                ("name_tr", models.CharField(max_length=20, null=True, verbose_name="name")),
                ("description", models.CharField(max_length=200, verbose_name="description")),
                (
                    "description_en",
                    models.CharField(max_length=200, null=True, verbose_name="description"),
                ),
                (
                    "description_tr",
                    models.CharField(max_length=200, null=True, verbose_name="description"),
                ),
            ],
            options={
                "verbose_name": "bot",
                "verbose_name_plural": "bots",
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "permissions": [
                    ("ban_player", "Can ban a player and lift a ban"),
                    ("rename_player", "Can rename a member"),
                    ("reset_password", "Can reset a member's password"),
                ],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.AddField(
            model_name="player",
            name="banned_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="is_staff",
            field=models.BooleanField(default=False, verbose_name="moderator"),
        ),
        migrations.AddField(
            model_name="player",
            name="name",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="player",
            name="socket_epoch",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="player",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[
                    ("guest", "Guest"),
                    ("member", "Member"),
                    ("bot", "Bot"),
                    ("deleted", "Deleted"),
                ],
                max_length=8,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="online",
            field=models.BooleanField(default=False, verbose_name="online"),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                max_length=64,
                unique=True,
                validators=[players.names.validate_name],
                verbose_name="name",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="ban_reason",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="players.banreason",
            ),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocked_by",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("blocker", "blocked"), name="one_block_a_pair"),
                    models.CheckConstraint(
                        condition=models.Q(("blocker", models.F("blocked")), _negated=True),
                        name="blocks_another",
                    ),
                ],
            },
        ),
    ]
