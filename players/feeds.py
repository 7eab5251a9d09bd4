from collections.abc import Collection

from django.conf import settings
from django.utils import timezone

from hosting.current import host
from live.feeds import Feed, always
from live.wire import Message, epoch_ms
from players.models import FOR_GOOD, Player
from players.rows import players_with_ids

NOBODY: Message = {"type": "me", "player": None, "ban": None, "epoch": None}


def ban_state(player: Player) -> Message | None:
    if not player.is_banned(timezone.now()):
        return None
    return {
        "until": None if player.banned_until == FOR_GOOD else epoch_ms(player.banned_until),
        "reason": {
            code: getattr(player.ban_reason, f"text_{code}") for code, _ in settings.LANGUAGES
        },
    }


def _identities(player_ids: Collection[str]) -> dict[str, Message]:
    found, games_off = dict.fromkeys(player_ids, NOBODY), sorted(host().games_off)
    for player in players_with_ids([*map(int, player_ids)]):
        found[str(player.pk)] = {
            "type": "me",
            "player": player.view(),
            "ban": ban_state(player),
            "games_off": games_off,
            "epoch": player.socket_epoch,
        }
    return found


ME = Feed("me", _identities, about="player", is_calm=always)
