"""A ticket lets a device add offline progress to one player, and do nothing else.

So a child's work reaches them although their sign-in has run out, or the next child has the tablet.
"""

from datetime import timedelta

from django.core import signing

from live.refusals import Refusal, RefusedError
from players.models import Player

# A summer holiday.
LASTS = timedelta(days=120)
_SALT = "offline-progress.1"


def ticket_of(player: Player) -> str:
    return signing.dumps(_identity(player), salt=_SALT)


def holder_of(ticket: str) -> Player | None:
    """None if they have gone since."""
    try:
        identity = signing.loads(ticket, salt=_SALT, max_age=LASTS)
    except signing.BadSignature:
        raise RefusedError(Refusal.OUT_OF_DATE) from None
    player = Player.objects.exclude(kind=Player.Kind.DELETED).filter(pk=identity[0]).first()
    return player if player and _identity(player) == identity else None


def _identity(player: Player) -> list[int]:
    """After a restore, an id may come to be somebody else's."""
    return [player.pk, int(player.created_at.timestamp())]
