"""Moments in a player's life. `mangala_site/hooks.py` lists what happens at each.

The players are locked, and but for a `before_` hook their change is saved.
A question locks nothing.
"""

from datetime import datetime

from live.hooks import Hook, Question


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


@Hook
def before_deletion(*, player_id: int) -> None:
    """A member is deleting their account. A step may refuse."""


@Question
def before_sign_up(*, player_id: int) -> None:
    """This player would become a member. A step may refuse."""


@Question
def before_strangers(*, player_id: int) -> None:
    """They would look for an opponent among everyone. A step may refuse."""


@Question
def before_mesh(*, player_id: int) -> None:
    """They would turn the mesh on. A step may refuse."""
