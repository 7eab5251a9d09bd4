"""Sent inside the transaction that makes the change, for the apps above this one."""

from django.dispatch import Signal

# Arguments: game, now, and previous (the game that this one is a rematch of, or None).
game_started = Signal()
# Arguments: game. Sent for every stored change, the start and the end among them.
game_changed = Signal()
# Arguments: game.
game_ended = Signal()
# Arguments: player_ids. Several games of theirs, all locked, are about to end.
games_ending = Signal()
# Arguments: game, whose result has been annulled or restored.
game_annulled = Signal()
# Arguments: player_id (locked), now. Inviting a friend is a search too.
search_began = Signal()
