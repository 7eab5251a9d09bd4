"""Every change to a player. Each is one transaction, and refuses with `RefusedError`."""

from players.actions.accounts import (
    delete_account,
    erase_player,
    is_last_administrator,
    merge_guest,
    recheck_sockets,
    rename,
    set_password,
    sign_up,
)
from players.actions.conduct import ban, block, lift_ban, unblock
from players.actions.locking import (
    BannedError,
    lock_player,
    lock_players,
    require_may_play,
)
from players.actions.seating import (
    create_guest,
    create_pupils,
    create_stand_in,
    find_bot,
    find_mesh_player,
    name_mesh_player,
    set_online,
)

__all__ = [
    "BannedError",
    "ban",
    "block",
    "create_guest",
    "create_pupils",
    "create_stand_in",
    "delete_account",
    "erase_player",
    "find_bot",
    "find_mesh_player",
    "is_last_administrator",
    "lift_ban",
    "lock_player",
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
