"""Who is behind a request."""

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from live.limits import spend
from live.refusals import RefusedError
from players.actions import create_guest
from players.models import Player

# Whole schools share one address.
GUESTS_A_MINUTE = 300


class BannedError(RefusedError):
    """Carries the player, whose ban the page explains."""

    def __init__(self, player: Player) -> None:
        super().__init__("banned")
        self.player = player


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def current_member(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_member else None


def existing_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise RefusedError("sign_in_first")


def existing_member(request: HttpRequest) -> Player:
    if member := current_member(request):
        return member
    raise RefusedError("sign_in_first")


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def acting_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is the first thing that they do."""
    if player := current_player(request):
        if player.is_banned(timezone.now()):
            raise BannedError(player)
        return player
    spend(f"guests:{address_of(request)}", limit=GUESTS_A_MINUTE, window_s=60)
    # A second press may cancel the answer that carried the session, and with it a seat.
    secret = request.META.get("CSRF_COOKIE", "")
    guest = create_guest(claim=secret and salted_hmac("guest", secret).hexdigest())
    login(request, guest)
    if secret:
        # Signing in changes it, which would break the forms in other tabs and behind Back.
        request.META["CSRF_COOKIE"] = secret
    return guest
