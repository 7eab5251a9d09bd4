from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.actions.switches import require_lists_on
from games.rules.mangala import MANGALA
from games.titles import TITLES, offered_titles
from live.refusals import Refusal, RefusedError
from players.guests import current_player, existing_player
from ratings import actions, reading


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    require_lists_on()
    titles, me = offered_titles(), current_player(request)
    rules_key = request.GET.get("rules", next(iter(titles), MANGALA.key))
    if rules_key not in TITLES:
        raise RefusedError(Refusal.BAD_FILTER)
    rows = reading.leaderboard(rules_key, timezone.now())
    mine = reading.ratings_of(me, me.pk) if me and me.is_member else []
    context = {
        "titles": titles,
        "rules_key": rules_key,
        "rows": rows,
        "hidden": reading.are_hidden_from(request.user.pk),
        "mine": next((each for each in mine if each.rules_key == rules_key), None),
        "listed": any(each.player_id == request.user.pk for each in rows),
    }
    return render(request, "ratings/leaderboard.html", context)


@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    actions.set_hidden(player_id=existing_player(request).pk, hidden="show" not in request.POST)
    return redirect("leaderboard" if request.POST.get("from") == "leaderboard" else "account")
