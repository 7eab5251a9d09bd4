"""Files the games that were played before there was a Games tab."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import migrations

STAGES = {"waiting": "pending", "active": "active", "finished": "completed"}


def _standing(game: Any, seat: int) -> str:
    if game.status != "active":
        return "inviting" if game.status == "waiting" else "over"
    if game.initial_ms is not None:
        return "live"
    if game.draw_offer_open and game.draw_offered_by != seat:
        return "draw_offered"
    return "your_move" if game.turn == seat else "their_move"


def _items(apps: Any) -> Iterator[Any]:
    item = apps.get_model("leisure", "Item")
    players = apps.get_model("players", "Player").objects
    bots = set(players.filter(kind="bot").values_list("pk", flat=True))
    for game in apps.get_model("games", "Game").objects.iterator():
        seated = (game.player0_id, game.player1_id)
        for seat, player_id in enumerate(seated):
            if player_id is None or player_id in bots:
                continue
            standing = _standing(game, seat)
            yield item(
                player_id=player_id,
                opponent_id=seated[1 - seat],
                game_id=game.pk,
                stage=STAGES[game.status],
                standing=standing,
                waiting=standing in ("your_move", "draw_offered"),
                plies=len(game.moves),
                changed_at=game.ended_at or game.moved_at or game.started_at or game.created_at,
                forgotten=standing == "over" and game.player1_id is None,
            )


def file_games(apps: Any, schema_editor: Any) -> None:
    items = _items(apps)
    while batch := list(islice(items, 1000)):
        apps.get_model("leisure", "Item").objects.bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("leisure", "0001_initial")]

    operations = [migrations.RunPython(file_games, migrations.RunPython.noop)]
