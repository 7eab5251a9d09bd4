import uuid
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from players import hooks
from players.actions.locking import lock_player, lock_players
from players.models import BOTS_FIRST_GAME, MESH_PREFIX, Player, bot_username

CLAIM_LIFETIME = timedelta(minutes=1)


def create_guest(*, claim: str = "") -> Player:
    """A second call with the same claim, moments later, finds the same guest."""
    defaults = {"kind": Player.Kind.GUEST, "password": make_password(None), "online": True}
    username = f"guest:{claim or uuid.uuid4().hex}"
    guest, created = Player.objects.get_or_create(username=username, defaults=defaults)
    fresh = created or timezone.now() - guest.created_at < CLAIM_LIFETIME
    return guest if fresh else create_guest()


def create_stand_in() -> Player:
    """A guest whom no browser is signed in as, for someone who plays on another's device."""
    username = f"guest:{uuid.uuid4().hex}"
    return Player.objects.create(
        username=username, kind=Player.Kind.GUEST, password=make_password(None)
    )


def create_pupils(count: int, *, now: datetime) -> list[Player]:
    facts = {"kind": Player.Kind.PUPIL, "password": make_password(None), "created_at": now}
    pupils = (Player(username=f"pupil:{uuid.uuid4().hex}", **facts) for _ in range(count))
    return Player.objects.bulk_create(pupils)


def find_bot(*, level: str, rules_key: str = BOTS_FIRST_GAME) -> Player:
    defaults = {"kind": Player.Kind.BOT, "bot_level": level, "password": make_password(None)}
    username = bot_username(level, rules_key)
    return Player.objects.get_or_create(username=username, defaults=defaults)[0]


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
        hooks.renamed(player_id=player_id, now=now)


@transaction.atomic
def set_online(*, player_id: int, online: bool, now: datetime) -> None:
    player = lock_players(player_id).get(player_id)
    if player is None or player.online == online:
        return
    player.online = online
    player.save(update_fields=["online"])
    (hooks.came_online if online else hooks.went_offline)(player_id=player_id, now=now)
