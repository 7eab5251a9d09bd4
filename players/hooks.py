"""Moments in a player's life. `mangala_site/hooks.py` lists what happens at each.

The players are locked, and but for `before_merge` their change is saved.
"""

from datetime import datetime

from live.hooks import Hook


@Hook
def came_online(*, player_id: int, now: datetime) -> None: ...


@Hook
def went_offline(*, player_id: int, now: datetime) -> None: ...


@Hook
def renamed(*, player_id: int, now: datetime) -> None: ...


@Hook
def blocked(*, one_id: int, another_id: int, now: datetime) -> None: ...


@Hook
def banned(*, player_id: int, now: datetime) -> None: ...


@Hook
def account_deleted(*, player_id: int, now: datetime) -> None: ...


@Hook
def before_merge(*, guest_id: int, member_id: int) -> None:
    """A guest is signing in as this member. A step may refuse."""


@Hook
def guest_merged(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Steps hand what the guest had to the member."""
