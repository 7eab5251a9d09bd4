from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from players.actions import recheck_sockets
from players.models import Player


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user is not None:
        # Django signals before it ends the session, in which time a socket could come back.
        request.session.delete()
        recheck_sockets(player_id=user.pk)
