import django.db.models.deletion
from django.db import migrations, models

SITUATIONS = [
    ("inviting", "Invitation"),
    ("challenging", "You challenged them"),
    ("challenged", "They challenged you"),
    ("your_move", "Your move"),
    ("their_move", "Their move"),
    ("draw_offered", "They offer a draw"),
    ("live", "Live"),
    ("over", "Over"),
]


class Migration(migrations.Migration):
    """New names in the code. The table stays as it is."""

    dependencies = [("leisure", "0002_file_games")]

    operations = [
        migrations.AlterModelTable("item", "leisure_item"),
        migrations.RenameModel("Item", "ListedGame"),
        migrations.AlterField(
            "listedgame",
            "standing",
            models.CharField(choices=SITUATIONS, db_column="standing", max_length=16),
        ),
        migrations.RenameField("listedgame", "standing", "situation"),
        migrations.AlterField(
            "listedgame",
            "game",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="in_lists",
                to="games.game",
            ),
        ),
    ]
