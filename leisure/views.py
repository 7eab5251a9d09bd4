"""Starting a game from the Games tab, and the tab's settings."""

import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import actions as games
from games import uptime
from games.actions import takes_strangers
from games.clock import chosen_control
from games.models import Game
from leisure import actions, people
from leisure.forms import GameChoice, NameSearch
from leisure.models import ListedGame
from live.forms import form_page, posted
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.guests import acting_player, current_player
from players.models import ID_PATTERN, Player

BY_LINK = "link"


@form_page
def new_game(request: HttpRequest) -> HttpResponse:
    whom = request.GET.get("with")
    if whom is None:
        return _ask_who(request)
    opponent = opponent_meant(request, whom)
    form = GameChoice(posted(request), opponent=opponent, rules=request.GET.get("rules"))
    code = Refusal.BAD_CHOICE
    if form.is_valid():
        try:
            return redirect("my_game", send_challenge(request, opponent, **form.cleaned_data).pk)
        except RefusedError as refusal:
            if refusal.code in (Refusal.BANNED, Refusal.MANY_GUESTS_HERE):  # pages of their own
                raise
            code = refusal.code
            form.add_error(None, code.text)
    response = render(request, "leisure/which_game.html", {"form": form, "opponent": opponent})
    if form.errors:
        response.status_code = code.status
        response["Mangala-Refusal"] = code
    return response


def opponent_meant(request: HttpRequest, whom: str) -> Player | None:
    """None stands for whoever opens a link."""
    if whom == BY_LINK:
        return None
    if not re.fullmatch(ID_PATTERN, whom):
        raise Http404
    return get_object_or_404(people.challengeable(request.user.pk), pk=whom)


def _ask_who(request: HttpRequest) -> HttpResponse:
    form = NameSearch(request.GET, label_suffix="")
    name = form.cleaned_data["name"] if form.is_valid() else ""
    me = request.user.pk
    if name:
        found = people.opponents_named(name, me) + people.members_named(name, me)
    else:
        found = people.recent_opponents(me)
    context = {
        "form": form,
        "name": name,
        "people": found,
        "is_address": people.looks_like_address(name),
    }
    return render(request, "leisure/who_with.html", context)


def send_challenge(
    request: HttpRequest,
    opponent: Player | None,
    *,
    rules: str,
    clock: str,
    sets: int,
    extra_time: str,
    rated: bool = False,
) -> Game:
    player, control = acting_player(request), chosen_control(clock, extra_time)
    games.limit_new_games(player.pk)
    if opponent is None:
        return games.invite_friend(
            host=player,
            kind=Game.Kind.CHALLENGE,
            rules_key=rules,
            time_control=control,
            sets=sets,
            rated=rated,
            now=uptime.now(),
        )
    return games.challenge(
        player_id=player.pk,
        opponent_id=opponent.pk,
        rules_key=rules,
        time_control=control,
        sets=sets,
        rated=rated,
        now=uptime.now(),
    )


@require_safe
def games_with(request: HttpRequest, player_id: int) -> HttpResponse:
    if game_id := ListedGame.objects.game_between(request.user.pk, player_id):
        return redirect("my_game", game_id)
    return redirect(f"{reverse('new_game')}?with={player_id}")


@require_POST
def mute(request: HttpRequest, player_id: int) -> HttpResponse:
    other, player = get_object_or_404(Player, pk=player_id), acting_player(request)
    spend(f"mutes:{player.pk}", limit=30, window_s=60)
    actions.set_muted(player_id=player.pk, other_id=other.pk, muted="unmute" not in request.POST)
    return redirect("games_settings" if request.POST.get("unmute") == "settings" else other)


@form_page
def games_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        games.set_challenge_policy(
            player_id=acting_player(request).pk, from_strangers="from_strangers" in request.POST
        )
        messages.success(request, _("Your settings have been saved."))
        return redirect("games_settings")
    player = current_player(request)
    context = {
        "from_strangers": player is None or takes_strangers(player.pk),
        "muted": Player.objects.filter(muted_by__player=player).order_by("-muted_by")
        if player
        else [],
    }
    return render(request, "leisure/settings.html", context)
