from contextlib import suppress
from itertools import islice
from typing import Any

from django.db import migrations

from bots.analysis.openings import opening_moves

BATCH = 500
NO_RESULT = ("", "aborted", "expired", "declined", "withdrawn")


def file_openings(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("bots", "OpeningMove")
    games = apps.get_model("games", "Game").objects.filter(rules_key="mangala.1", annulled=False)
    columns = ("pk", "moves", "starter", "winner", "stored_terms", "take_backs")
    found = games.exclude(ending__in=NO_RESULT).values_list(*columns).iterator(BATCH)
    while batch := list(islice(found, BATCH)):
        rows = []
        for pk, moves, starter, winner, terms, take_backs in batch:
            bot_seat = terms.get("bot_seat")
            if not terms.get("set_up") and (bot_seat is None or not any(take_backs)):
                # A damaged game is left out, rather than keep the site from starting.
                with suppress(ValueError):
                    its = opening_moves(moves, starter, winner, bot_seat)
                    rows += [model(game_id=pk, **row) for row in its]
        model.objects.bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [("bots", "0003_analysis"), ("games", "0012_position_key")]

    operations = [migrations.RunPython(file_openings, migrations.RunPython.noop)]
