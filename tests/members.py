import uuid

from django.contrib.auth.hashers import make_password
from django.test import Client

from moderation.actions import set_moderator
from players import actions
from players.models import BanReason
from tests.scripted import T0

PASSWORD = "kuyu-hazine-48"


def member(name=None, guest=None):
    return actions.sign_up(
        guest_id=guest and guest.pk,
        name=name or f"P{uuid.uuid4().hex[:12]}",
        password_hash=make_password(PASSWORD),
        now=T0,
    )


def moderator():
    player = member()
    set_moderator(player=player, moderator=True)
    player.refresh_from_db()
    return player


def browser_of(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


def ban(player_id, until=None, now=T0):
    actions.ban(player_id=player_id, reason=BanReason.objects.first(), until=until, now=now)


def sign_up_fields(name, password=PASSWORD):
    return {"name": name, "password": password, "again": password}
