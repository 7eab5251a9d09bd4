"""Every change to a player. Each is one transaction, and refuses with `RefusedError`."""

from players.actions.accounts import (
    delete_account,
    merge_guest,
    recheck_sockets,
    rename,
    set_password,
    sign_up,
)
from players.actions.conduct import ban, block, lift_ban, unblock
from players.actions.seating import (
    create_guest,
    find_bot,
    find_mesh_player,
    lock_players,
    name_mesh_player,
    require_may_play,
    set_online,
)

__all__ = [
    "ban",
    "block",
    "create_guest",
    "delete_account",
    "find_bot",
    "find_mesh_player",
    "lift_ban",
    "lock_players",
    "merge_guest",
    "name_mesh_player",
    "recheck_sockets",
    "rename",
    "require_may_play",
    "set_online",
    "set_password",
    "sign_up",
    "unblock",
]
