"""The games that a player has entered or played on one device, and kept. Nobody else sees them."""

import json
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from bots.analysis.lines import Line
from bots.analysis.one_device import PlayedOnOneDevice
from bots.models import KeptGame
from games.rules.position_text import write_position
from games.rules.protocol import Json
from live.refusals import Refusal, RefusedError
from players.actions import lock_player
from players.models import Player
from players.typed_names import tidy

MOST_KEPT = 200
LONGEST_NAME = 60


def kept_by(player_id: int | None) -> QuerySet[KeptGame]:
    return KeptGame.objects.filter(player=player_id).order_by("-kept_at", "-pk")


def kept_as(player_id: int | None, line: Line) -> QuerySet[KeptGame]:
    return kept_by(player_id).filter(position=write_position(line.start), moves=line.moves)


def played_by(player_id: int) -> list[tuple[KeptGame, PlayedOnOneDevice]]:
    """Those from one device, which the player's history lists."""
    games = kept_by(player_id).filter(one_device__isnull=False).only("one_device", "kept_at")
    return [(game, PlayedOnOneDevice.from_stored(game.one_device or {})) for game in games]


def keep_game(*, player_id: int, name: str, line: Line, now: datetime) -> None:
    """Keeping the same moves again renames them, so a second press or tab adds nothing."""
    if len(name) > 4 * LONGEST_NAME or not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise RefusedError(Refusal.BAD_GAME_NAME)
    _keep(player_id, line, name=name, variations=",".join(line.variations), kept_at=now)


@transaction.atomic
def keep_played_game(
    *, player_id: int, line: Line, played: PlayedOnOneDevice, now: datetime
) -> None:
    """It is no `Game`, so no rating, record or list can count it."""
    lock_player(player_id)
    stored, kept = json.loads(json.dumps(played.stored())), kept_as(player_id, line).first()
    if kept and kept.one_device not in (None, stored):
        raise RefusedError(Refusal.SAME_MOVES_KEPT)
    _keep(player_id, line, name=kept.name if kept else played.title, one_device=stored, kept_at=now)


@transaction.atomic
def _keep(player_id: int, line: Line, **facts: object) -> None:
    if lock_player(player_id).kind == Player.Kind.DELETED:
        raise RefusedError(Refusal.SIGN_IN_FIRST)
    if kept_as(player_id, line).update(**facts):
        return
    if kept_by(player_id).count() >= MOST_KEPT:
        raise RefusedError(Refusal.TOO_MANY_KEPT)
    position = write_position(line.start)
    KeptGame.objects.create(player_id=player_id, position=position, moves=line.moves, **facts)


def remove_kept_game(*, player_id: int, kept_id: int) -> None:
    kept_by(player_id).filter(pk=kept_id).delete()


def hand_over_kept_games(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Also past the limit, since signing in must lose nothing."""
    own = set(kept_by(member_id).values_list("position", "moves"))
    new = [each.pk for each in kept_by(guest_id) if (each.position, each.moves) not in own]
    KeptGame.objects.filter(pk__in=new).update(player=member_id)
    forget_kept_games(player_id=guest_id, now=now)


def forget_kept_games(*, player_id: int, now: datetime) -> None:
    kept_by(player_id).delete()


def kept_for_download(player: Player) -> list[Json]:
    fields = ("name", "position", "moves", "variations", "one_device", "kept_at")
    return [dict(row) for row in kept_by(player.pk).values(*fields)]
