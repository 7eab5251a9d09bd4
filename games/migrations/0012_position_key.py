from typing import Any

from django.db import migrations, models

from games.positions import position_key
from games.rules.mangala import Position


def key_games_in_progress(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("games", "Game").objects
    active = stored.filter(status="active", rules_key="mangala.1")
    games = [game for game in active.only("position", "turn") if game.position]
    for game in games:
        game.position_key = position_key(Position(tuple(game.position["board"]), game.turn))
    stored.bulk_update(games, ["position_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_ratings")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="position_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=24),
        ),
        migrations.RunPython(key_games_in_progress, migrations.RunPython.noop),
    ]
