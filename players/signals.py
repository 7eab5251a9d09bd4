"""Sent inside the transaction that makes the change, with the players locked and saved."""

from django.dispatch import Signal

# Arguments: player, now.
presence_changed = Signal()
# Arguments: player, now. They have a new name.
player_renamed = Signal()
# Arguments: player, now. They were banned, or deleted their account.
player_removed = Signal()
# Arguments: player_ids, now.
players_blocked = Signal()
# Arguments: guest, member, now. Receivers hand over what the guest had, or refuse.
guest_signed_in = Signal()
