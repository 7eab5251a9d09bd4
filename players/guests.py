from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from live.limits import spend
from players.actions import create_guest
from players.models import Player

# Whole schools share one address.
GUESTS_A_MINUTE = 300


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def acting_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is the first thing that they do."""
    if player := current_player(request):
        return player
    spend(f"guests:{request.META.get('REMOTE_ADDR')}", limit=GUESTS_A_MINUTE, window_s=60)
    # A second press may cancel the answer that carried the session, and with it a seat.
    secret = request.META.get("CSRF_COOKIE", "")
    guest = create_guest(claim=secret and salted_hmac("guest", secret).hexdigest())
    login(request, guest)
    if secret:
        # Signing in changes it, which would break the forms in other tabs and behind Back.
        request.META["CSRF_COOKIE"] = secret
    return guest
