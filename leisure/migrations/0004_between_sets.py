from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leisure", "0003_listed_game"),
    ]

    operations = [
        migrations.AlterField(
            model_name="listedgame",
            name="situation",
            field=models.CharField(
                choices=[
                    ("inviting", "Invitation"),
                    ("challenging", "You challenged them"),
                    ("challenged", "They challenged you"),
                    ("your_move", "Your move"),
                    ("their_move", "Their move"),
                    ("draw_offered", "They offer a draw"),
                    ("live", "Live"),
                    ("over", "Over"),
                    ("next_set", "Next set"),
                    ("ready", "Ready for the next set"),
                ],
                db_column="standing",
                max_length=16,
            ),
        ),
    ]
