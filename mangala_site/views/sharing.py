"""Asking to share a device, and the opponent's code, which is a pupil's card or an entrant's."""

from datetime import datetime
from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from classes.actions.door import is_card_of
from games import uptime
from games.actions import sharing
from games.rules.protocol import SEATS, other
from live.codes import CodeGuess, read_code
from live.limits import refund, spend
from live.refusals import Refusal, RefusedError
from live.verbs import Verbs, perform
from players.guests import existing_player
from tournaments.actions.sharing import is_own_code
from tournaments.views.visiting import asker_of

# By player, since a browser's own count starts again with its cookies.
GUESSES_A_PLAYER, GUESSES_WINDOW_S = 10, 10 * 60


def _confirm(guess: CodeGuess, *, game_id: str, player_id: int, code: str, now: datetime) -> None:
    """Only the opponent's code is compared, so a guess says nothing of anybody else's."""
    game = sharing.ask_to_share(game_id=game_id, player_id=player_id, now=now)
    seat, key = other(SEATS[game.sharing_seat or 0]), f"sharing:{player_id}"
    spend(key, limit=GUESSES_A_PLAYER, window_s=GUESSES_WINDOW_S, code=Refusal.MANY_WRONG_CODES)
    guess.count()
    code = read_code(code.rpartition("#")[2])
    if not (is_card_of(game.player_ids[seat], code) or is_own_code(game, seat, code)):
        raise RefusedError(Refusal.WRONG_CODE)
    guess.was_right()
    refund(key)
    sharing.confirm_sharing(game_id=game_id, asked_by=player_id, now=now)


@require_POST
def do(request: HttpRequest, game_id: str, name: str) -> HttpResponse:
    code = {"code": forms.CharField(max_length=200)}
    verbs: Verbs = {
        "ask": (sharing.ask_to_share, {}),
        "confirm": (partial(_confirm, asker_of(request).guess), code),
        "stop": (sharing.stop_sharing, {}),
    }
    facts = {"game_id": game_id, "player_id": existing_player(request).pk, "now": uptime.now()}
    return perform(request, verbs, name, **facts) or redirect("game", game_id)
