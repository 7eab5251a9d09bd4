from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games import uptime
from games.rules.protocol import other
from games.views import game_or_404
from live.forms import form_page, posted
from live.limits import Limit, spend_all
from live.refusals import Refusal, RefusedError
from moderation import actions
from moderation.models import Report
from players.actions import block
from players.guests import acting_player, address_of
from players.models import Block

HOUR_S = 60 * 60
REPORTS_AN_HOUR, REPORTS_AN_HOUR_BY_ADDRESS = 5, 600


class ReportForm(forms.Form):
    category = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Category.choices, widget=forms.RadioSelect
    )
    details = forms.CharField(
        label=_("Tell us more, if you like"),
        max_length=500,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    block = forms.BooleanField(label=_("Also block this player"), required=False)


@form_page
def report(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    seat = game.seat_of(request.user.pk)
    if seat is None or game.started_at is None or game.terms.bot_seat is not None:
        raise RefusedError(Refusal.NOT_YOUR_OPPONENT)
    player, opponent = acting_player(request), game.player_at(other(seat))
    form = ReportForm(posted(request))
    earlier = Report.objects.filter(game=game, reporter=player).first()
    refused = ""
    if form.is_valid():
        now, wanted = uptime.now(), form.cleaned_data
        # First, so that no limit on reports leaves someone exposed.
        if wanted["block"]:
            block(player_id=player.pk, other_id=opponent.pk, now=now)
        said = {"category": wanted["category"], "details": wanted["details"]}
        try:
            if earlier is None or actions.addition_to(earlier, **said):
                _count_report(player.pk, address_of(request))
                actions.report_opponent(game_id=game_id, player_id=player.pk, now=now, **said)
        except RefusedError as refusal:
            if refusal.code.status != 429:
                raise
            refused = refusal.code
            form.add_error(None, refusal.code.text)
    context = {
        "form": form,
        "reported_game": game,
        "opponent": opponent,
        "sent": form.is_valid() if form.is_bound else earlier is not None,
        "blocked": Block.objects.filter(blocker=player, blocked=opponent).exists(),
    }
    response = render(request, "moderation/report.html", context)
    if refused:
        response.status_code, response["Mangala-Refusal"] = 429, refused
    return response


def _count_report(player_id: int, address: str) -> None:
    spend_all(
        Limit(f"reports:{player_id}", REPORTS_AN_HOUR, HOUR_S, Refusal.TOO_MANY_REPORTS),
        Limit(f"reports:{address}", REPORTS_AN_HOUR_BY_ADDRESS, HOUR_S, Refusal.MANY_REPORTS_HERE),
    )
