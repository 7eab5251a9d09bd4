"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

# Arguments: player (locked, with `online` already changed), now.
presence_changed = Signal()
