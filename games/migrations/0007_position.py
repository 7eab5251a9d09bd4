from contextlib import suppress
from typing import Any

from django.db import migrations, models

from games.rules import RULES

BATCH = 500


def replay_games(apps: Any, schema_editor: Any) -> None:
    """Today's rules will do, since a key's rules replay its moves in the same way for good."""
    stored = apps.get_model("games", "Game").objects
    games, last = stored.only("rules_key", "starter", "moves").order_by("pk"), ""
    while batch := list(games.filter(pk__gt=last)[:BATCH]):
        for game in batch:
            rules, game.position = RULES[game.rules_key], None
            # A damaged game goes without a picture, rather than keep the site from starting.
            with suppress(ValueError, AssertionError):
                end = rules.fast_forward(rules.start(game.starter), game.moves)
                game.position = rules.view(end)
        stored.bulk_update(batch, ["position"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("games", "0006_terms")]

    operations = [
        migrations.AddField(model_name="game", name="position", field=models.JSONField(null=True)),
        migrations.RunPython(replay_games, migrations.RunPython.noop),
    ]
