"""What was done offline, judged again and filed. Filing any of it a second time changes nothing."""

from concurrent.futures.process import BrokenProcessPool
from datetime import datetime
from typing import Any

from asgiref.sync import async_to_sync
from django import forms

from bots import pool, worker
from bots.offline import OFFLINE_STRENGTHS, OfflineGame
from games.rules.mangala import MANGALA
from history.ladder import ladders_of
from history.offline_wins import file_offline_win, is_filed
from live.limits import spend
from live.refusals import Refusal, RefusedError
from live.wire import Message
from mangala_site.offline.puzzles import kept_puzzles
from players.actions import require_may_play
from players.models import Player
from puzzles import shipped
from puzzles.actions import report_try
from puzzles.progress import attempts_of, record_of
from tutorial.progress import merge_lessons

# Each takes the bots' search through a whole game. A school shares one address.
WINS_AN_ADDRESS, WINS_WINDOW_S = 1500, 5 * 60


class _TryForm(forms.Form):
    puzzle = forms.CharField(max_length=8)
    moves = forms.RegexField(r"^[1-6]{1,12}\Z", required=False)
    slipped = forms.BooleanField(required=False)


class _WinForm(forms.Form):
    strength = forms.TypedChoiceField(choices=[(n, n) for n in OFFLINE_STRENGTHS], coerce=int)
    seed = forms.IntegerField(min_value=0, max_value=2**32 - 1)
    starter = forms.IntegerField(min_value=0, max_value=1)
    moves = forms.RegexField(r"^[1-6]{1,500}\Z")


def standing_of(player: Player | None) -> Message:
    """What the kept pages need to go on from where this player is."""
    player_id = player.pk if player else None
    tries = attempts_of(player_id).filter(puzzle__in=[each.id for each in kept_puzzles()])
    rungs = ladders_of(player)[MANGALA.key].rungs if player else []
    return {
        "player": player_id,
        "kind": player.kind if player else "",
        "rating": round(record_of(player_id).rating),
        "tries": {puzzle: bool(at) for puzzle, at in tries.values_list("puzzle", "solved_at")},
        "beaten": [rung.bot.level for rung in rungs if rung.climbed],
    }


def file_deed(*, player: Player, deed: Any, address: str, now: datetime) -> bool:
    """False for one that is not what it claims. A refusal means that it should be sent again."""
    match deed:
        case {"kind": "lessons", "slugs": [*slugs]}:
            merge_lessons(player_id=player.pk, slugs=[*map(str, slugs)], now=now)
            return True
        case {"kind": "puzzle"} if (tried := _TryForm(deed)).is_valid():
            if puzzle := shipped.by_id().get(tried.cleaned_data.pop("puzzle")):
                report_try(player_id=player.pk, puzzle=puzzle, now=now, **tried.cleaned_data)
            return puzzle is not None
        case {"kind": "win"} if (won := _WinForm(deed)).is_valid():
            return _file_win(player, OfflineGame(**won.cleaned_data), address, now)
    return False


def _file_win(player: Player, game: OfflineGame, address: str, now: datetime) -> bool:
    require_may_play(player, now=now)
    if is_filed(player.pk, game):
        return True
    if not game.was_won():
        return False
    spend(f"offline-wins:{address}", limit=WINS_AN_ADDRESS, window_s=WINS_WINDOW_S)
    try:
        genuine: bool = async_to_sync(pool.behind_bots)(worker.is_the_bots_play, game)
    except BrokenProcessPool:
        raise RefusedError(Refusal.UNAVAILABLE) from None
    if genuine:
        file_offline_win(player_id=player.pk, game=game, now=now)
    return genuine
