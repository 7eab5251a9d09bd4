"""What `games/move_sql.py` saves: the CPU of a move with it, and with the ORM in its place.

It makes a database of its own: SQLite, or a test database beside the one in DATABASE_URL.
"""

import os
import random
import tempfile
import time
from unittest.mock import patch

import django


def cpu_ms_a_move(games: int) -> float:
    """Without starts and endings."""
    from django.utils import timezone

    from games import actions
    from games.clock import TIME_CONTROLS
    from games.rules.mangala import MANGALA
    from players.actions import create_guest

    chance, spent_s, clock = random.Random(1), [], TIME_CONTROLS["5+3"]
    for _ in range(games):
        players, now = (create_guest(), create_guest()), timezone.now()
        game = actions.start_game(
            players=players, kind="lobby", time_control=clock, starter=0, now=now
        )
        position = MANGALA.start(0)
        for ply in range(1000):
            mover = game.player_ids[MANGALA.turn(position) or 0]
            move = chance.choice(MANGALA.legal_moves(position))
            if MANGALA.outcome(position := MANGALA.play(position, move).position):
                break
            began_s, now = time.process_time(), timezone.now()
            actions.play_move(game_id=game.pk, player_id=mover, ply=ply, move=move, now=now)
            spent_s.append(time.process_time() - began_s)
    return 1000 * sum(spent_s) / len(spent_s)


def compare() -> None:
    from games import move_sql
    from games.models import Game

    locked = Game.objects.with_players().select_for_update(no_key=True, of=["self"])
    cpu_ms_a_move(30)  # so that both find the positions already worked out
    ours_ms = cpu_ms_a_move(30)
    with patch.multiple(
        move_sql,
        read_locked=lambda game_id: locked.get(pk=game_id),
        write_move=lambda game: game.save(update_fields=move_sql.MOVED),
    ):
        print(f"{ours_ms:.2f} ms a move; by the ORM, {cpu_ms_a_move(30) / ours_ms:.1f} times that")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MANGALA_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "mangala_site.settings"
        django.setup()
        from django.test.utils import setup_databases, teardown_databases

        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
        try:
            compare()
        finally:
            teardown_databases(made, verbosity=0)
