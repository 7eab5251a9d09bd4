"""For the apps above this one. They are sent inside the change's transaction, if it has one."""

from django.dispatch import Signal

# Arguments: game, now, and previous (the game that this one is a rematch of, or None).
game_started = Signal()
# Arguments: game. Sent for every stored change, the start and the end among them.
# A move that does not end a quick game has no transaction, so write nothing in answer to one.
game_changed = Signal()
# Arguments: game.
game_ended = Signal()
# Arguments: player_ids. Several games of theirs, all locked, are about to end.
games_ending = Signal()
# Arguments: game, whose result has been annulled or restored.
game_annulled = Signal()
# Arguments: player_id (locked), now. They have begun a search, or invited a friend.
player_moved_on = Signal()
