"""Who is behind a request."""

from ipaddress import IPv6Address, IPv6Network

from django.contrib.auth import login, logout
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.actions import BannedError, create_guest
from players.models import Player

# Whole schools share one address.
GUESTS_AN_ADDRESS, GUESTS_WINDOW_S = 1500, 5 * 60
_BANNED_AS = "_banned_as"


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def current_member(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_member else None


def existing_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise RefusedError(Refusal.SIGN_IN_FIRST)


def existing_member(request: HttpRequest) -> Player:
    if member := current_member(request):
        return member
    is_pupil = (player := current_player(request)) and player.is_pupil
    raise RefusedError(Refusal.NOT_FOR_PUPILS if is_pupil else Refusal.SIGN_IN_FIRST)


def address_of(request: HttpRequest) -> str:
    return counted_address(str(request.META.get("REMOTE_ADDR")))


def counted_address(address: str) -> str:
    """What limits count by. With IPv6, one subscriber can pick any address of a /64."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def log_in(request: HttpRequest, player: Player) -> None:
    """Django empties a guest's session, in which the home page keeps their last settings."""
    ours = {key: value for key, value in request.session.items() if not key.startswith("_")}
    login(request, player)
    request.session.update(ours)
    request.session.set_expiry(None)


def log_out(request: HttpRequest) -> None:
    """A ban stays with the browser for a day: the next pupil at it must not inherit it for good."""
    player = current_player(request)
    logout(request)
    if player and player.is_banned(timezone.now()):
        request.session[_BANNED_AS] = player.pk
        request.session.set_expiry(24 * 60 * 60)


def refuse_if_banned(request: HttpRequest) -> None:
    player = current_player(request)
    if player is None and _BANNED_AS in request.session:
        player = Player.objects.filter(pk=request.session[_BANNED_AS]).first()
    if player and player.is_banned(timezone.now()):
        raise BannedError(player)


def acting_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is the first thing that they do."""
    refuse_if_banned(request)
    if player := current_player(request):
        return player
    key = f"guests:{address_of(request)}"
    spend(key, limit=GUESTS_AN_ADDRESS, window_s=GUESTS_WINDOW_S, code=Refusal.MANY_GUESTS_HERE)
    # A second press may cancel the answer that carried the session, and with it a seat.
    secret = request.META.get("CSRF_COOKIE", "")
    guest = create_guest(claim=secret and salted_hmac("guest", secret).hexdigest())
    log_in(request, guest)
    if secret:
        # Signing in changes it, which would break the forms in other tabs and behind Back.
        request.META["CSRF_COOKIE"] = secret
    return guest
