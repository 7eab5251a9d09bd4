import uuid
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from live.refusals import RefusedError
from players.models import MESH_PREFIX, Block, Player
from players.signals import player_renamed, presence_changed

CLAIM_LIFETIME = timedelta(minutes=1)


def create_guest(*, claim: str = "") -> Player:
    """A second call with the same claim, moments later, finds the same guest."""
    defaults = {"kind": Player.Kind.GUEST, "password": make_password(None), "online": True}
    username = f"guest:{claim or uuid.uuid4().hex}"
    guest, _ = Player.objects.get_or_create(username=username, defaults=defaults)
    return guest if timezone.now() - guest.created_at < CLAIM_LIFETIME else create_guest()


def find_bot(*, level: str) -> Player:
    defaults = {"kind": Player.Kind.BOT, "bot_level": level, "password": make_password(None)}
    return Player.objects.get_or_create(username=f"bot:{level}", defaults=defaults)[0]


def find_mesh_player(*, address: str) -> Player:
    defaults = {"kind": Player.Kind.MESH, "password": make_password(None)}
    return Player.objects.get_or_create(username=MESH_PREFIX + address, defaults=defaults)[0]


@transaction.atomic
def name_mesh_player(*, player_id: int, name: str, now: datetime) -> None:
    """A ban hides the name, which may be what it was for."""
    player = lock_player(player_id)
    name = "" if player.is_banned(now) else name
    if player.name != name:
        player.name = name
        player.save(update_fields=["name"])
        player_renamed.send(Player, player=player, now=now)


def lock_players(*player_ids: int) -> dict[int, Player]:
    """Locks the people among these players. Take these locks before any game's.

    A bot plays many games at once, so there is nothing about it to guard.
    """
    people = Player.objects.filter(pk__in=player_ids).exclude(kind=Player.Kind.BOT)
    # NO KEY leaves other transactions free to insert rows that point at these players.
    return {player.pk: player for player in people.select_for_update(no_key=True).order_by("pk")}


@transaction.atomic
def set_online(*, player_id: int, online: bool, now: datetime) -> None:
    player = lock_players(player_id).get(player_id)
    if player is None or player.online == online:
        return
    player.online = online
    player.save(update_fields=["online"])
    presence_changed.send(Player, player=player, now=now)


def lock_player(player_id: int) -> Player:
    player = lock_players(player_id).get(player_id)
    if player is None:
        raise RefusedError("not_a_player")
    return player


def require_may_play(*players: Player, now: datetime) -> None:
    """Refuses unless these players may sit at one board. Hold their locks to rely on it."""
    if any(player.is_banned(now) or player.kind == Player.Kind.DELETED for player in players):
        raise RefusedError("banned" if len(players) == 1 else "cannot_meet")
    people = [player.pk for player in players if not player.is_bot]
    if len(people) == 2 and Block.objects.between(*people).exists():
        raise RefusedError("cannot_meet")
