"""What is left of challenges that were never played."""

from datetime import timedelta

import pytest

from games import actions as games
from games.models import Game
from leisure.models import ListedGame, Mute
from mesh.actions import upkeep
from mesh.models import KEPT_FOR, Incoming, Nonce, Note, Outgoing, Peer, Session
from moderation.models import Report
from players import actions as players
from players.models import Player
from tests.mesh.letters import Pair, mesh_member
from tests.scripted import T0

pytestmark = pytest.mark.django_db

LATER = T0 + KEPT_FOR + timedelta(days=2)
TABLES = (Game, ListedGame, Session, Nonce, Outgoing, Incoming, Note, Peer)


def tidy(now):
    upkeep.expire_games(now=T0 + timedelta(hours=26))
    upkeep.tidy(now=now)


def peers():
    return set(Player.objects.filter(kind="mesh").values_list("pk", flat=True))


def test_strangers_and_their_challenges_are_forgotten_after_eight_days():
    member = mesh_member()
    Pair(player=member).say("challenge")
    Pair(player=member).say("challenge").say("resign").say("decline").deliver()
    Pair(player=member).say("challenge").do(games.answer_challenge, accept=False).deliver()
    Pair(player=member).challenge()
    tidy(T0 + KEPT_FOR)
    assert (Game.objects.count(), len(peers())) == (4, 4)
    tidy(LATER)
    assert [scripted.__name__ for scripted in TABLES if scripted.objects.exists()] == []
    assert list(Player.objects.all()) == [member]


def test_a_played_game_and_its_player_stay():
    played = Pair().begin().say("resign")
    Pair(player=played.member, peer=played.contact.address).say("challenge")
    tidy(LATER)
    assert (list(Game.objects.all()), Nonce.objects.count()) == ([played.game], 2)
    assert Peer.objects.get().player == played.peer


def test_a_stranger_stays_while_blocked_muted_banned_or_reported():
    member = mesh_member()
    pairs = [Pair(player=member).say("challenge") for _ in range(5)]
    blocked, muted, banned, reported, _ = (pair.peer.pk for pair in pairs)
    players.block(player_id=member.pk, other_id=blocked, now=T0)
    Mute.objects.create(player=member, muted_id=muted)
    Player.objects.filter(pk=banned).update(banned_until=LATER + KEPT_FOR)
    evidence = pairs[3].game
    Report.objects.create(
        reporter=member, reported_id=reported, game=evidence, evidence={}, created_at=T0
    )
    tidy(LATER)
    assert (peers(), list(Game.objects.all())) == ({blocked, muted, banned, reported}, [evidence])
