from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from games import uptime
from games.models import Game
from games.rules.protocol import other
from live.forms import form_page, posted
from live.limits import spend
from live.refusals import RefusedError
from moderation import actions
from moderation.models import Report
from players.actions import block
from players.guests import acting_player, address_of

HOUR_S = 60 * 60
REPORTS_AN_HOUR, REPORTS_AN_HOUR_BY_ADDRESS = 5, 100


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
    game = get_object_or_404(Game.objects.with_players(), pk=game_id)
    seat = game.seat_of(request.user.pk)
    if seat is None or game.started_at is None or game.kind == Game.Kind.BOT:
        raise RefusedError("not_your_opponent")
    player, opponent = acting_player(request), game.player_at(other(seat))
    form = ReportForm(posted(request))
    sent = Report.objects.filter(game=game, reporter=player).exists()
    if not sent and form.is_valid():
        for key, limit in (
            (player.pk, REPORTS_AN_HOUR),
            (address_of(request), REPORTS_AN_HOUR_BY_ADDRESS),
        ):
            spend(f"reports:{key}", limit=limit, window_s=HOUR_S, code="too_many_reports")
        now, wanted = uptime.now(), form.cleaned_data
        actions.report_opponent(
            game_id=game_id,
            player_id=player.pk,
            category=wanted["category"],
            details=wanted["details"],
            now=now,
        )
        if wanted["block"]:
            block(player_id=player.pk, other_id=opponent.pk, now=now)
        sent = True
    context = {"form": form, "reported_game": game, "opponent": opponent, "sent": sent}
    return render(request, "moderation/report.html", context)
