from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="game",
            options={
                "permissions": [
                    ("abort_game", "Can abort a live game"),
                    ("annul_game", "Can annul a result and restore it"),
                ],
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="annulled",
            field=models.BooleanField(default=False, verbose_name="annulled"),
        ),
        migrations.AddField(
            model_name="game",
            name="moderator_note",
            field=models.CharField(blank=True, max_length=200, verbose_name="moderator's note"),
        ),
        migrations.AlterField(
            model_name="game",
            name="created_at",
            field=models.DateTimeField(db_index=True, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="game",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played_out", "Played out"),
                    ("resigned", "Resigned"),
                    ("on_time", "On time"),
                    ("left", "Left the game"),
                    ("draw_agreed", "Draw agreed"),
                    ("aborted", "Aborted"),
                    ("expired", "Expired"),
                ],
                max_length=16,
                verbose_name="ending",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[("lobby", "Stranger"), ("friend", "Friend"), ("bot", "Bot")],
                max_length=16,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="status",
            field=models.CharField(
                choices=[("waiting", "Invitation"), ("active", "Live"), ("finished", "Finished")],
                max_length=16,
                verbose_name="state",
            ),
        ),
    ]
