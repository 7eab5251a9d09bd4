import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BotSeat",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="bot_seat",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("strength", models.PositiveSmallIntegerField()),
            ],
        ),
    ]
