"""Making, checking and ending the tokens that programs sign in with."""

import hashlib
import re
import secrets
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Token
from live.refusals import Refusal, RefusedError
from players.actions import lock_player, recheck_sockets
from players.models import Player

MOST_TOKENS = 10
# It versions the format, and lets a scanner for leaked secrets recognise one.
PREFIX = "mangala1_"
_BEARER = re.compile(f"(?i:bearer) +({PREFIX}[0-9a-f]{{40}})")
# The page shows only the day, and every time zone's begins on a quarter of an hour.
_QUARTER_S = 15 * 60


def tokens_of(player: Player) -> QuerySet[Token]:
    """Those that still work, newest first."""
    tokens = Token.objects.filter(player=player, password_digest=_digest(player.password))
    return tokens.order_by("-pk")


@transaction.atomic
def create_token(*, member: Player, name: str, now: datetime) -> str:
    """Returns the secret. `member` has the password that was just confirmed."""
    player = lock_player(member.pk)
    if not player.is_member or player.password != member.password:
        raise RefusedError(Refusal.SIGN_IN_FIRST)
    working = tokens_of(player)
    Token.objects.filter(player=player).exclude(pk__in=working).delete()
    if working.filter(name=name).exists():
        raise RefusedError(Refusal.TOKEN_NAME_TAKEN)
    if working.count() >= MOST_TOKENS:
        raise RefusedError(Refusal.TOO_MANY_TOKENS)
    secret = PREFIX + secrets.token_hex(20)
    Token.objects.create(
        player=player,
        name=name,
        digest=_digest(secret),
        password_digest=_digest(player.password),
        created_at=now,
    )
    return secret


@transaction.atomic
def revoke_token(*, player_id: int, token_id: int) -> bool:
    """Whether the player had such a token."""
    lock_player(player_id)
    deleted, _ = Token.objects.filter(player=player_id, pk=token_id).delete()
    if deleted:
        recheck_sockets(player_id=player_id)
    return bool(deleted)


def drop_tokens_of(*, player_id: int, now: datetime) -> None:
    Token.objects.filter(player=player_id).delete()


def bearer_of(*, authorization: str, now: datetime) -> Player | None:
    """The member whose token is in this `Authorization` header."""
    offered = _BEARER.fullmatch(authorization.strip())
    if offered is None:
        return None
    # One query, so a socket never pairs a revoked token with the epoch that its revoking raised.
    found = Token.objects.select_related("player").filter(digest=_digest(offered[1]))
    token = found.first()
    if token is None or token.password_digest != _digest(token.player.password):
        return None
    if token.used_at is None or _quarter(now) != _quarter(token.used_at):
        found.update(used_at=now)
    return token.player


def _quarter(moment: datetime) -> float:
    return moment.timestamp() // _QUARTER_S


def _digest(text: str) -> str:
    """A slow hash would add nothing: 160 random bits can't be guessed."""
    return hashlib.sha256(text.encode()).hexdigest()
