"""Finding, making and setting up events."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from games import uptime
from live.forms import form_page, number_in, posted
from live.refusals import RefusedError
from players.guests import current_player, existing_member, refuse_if_banned
from tournaments import tables
from tournaments.access import Visit
from tournaments.actions import organising
from tournaments.forms import NewForm, SettingsForm
from tournaments.lengths import length_text
from tournaments.lists import LONGEST_LIST, listed_tournaments, tournaments_of
from tournaments.models import Tournament
from tournaments.views.visiting import organisers_view, show

USUAL_FIELD = 16


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    mine = tournaments_of(player) if player else []
    context = {
        "going_on": [each for each in mine if not each.tournament.is_over],
        "over": [each for each in mine if each.tournament.is_over],
        "listed": listed_tournaments(),
    }
    invited = (
        player
        and player.invited_to_organise.filter(closed=False).prefetch_related("organisers")[
            :LONGEST_LIST
        ]
    )
    return render(request, "tournaments/index.html", context | {"invited": invited})


@form_page
def new(request: HttpRequest) -> HttpResponse:
    member = existing_member(request)
    refuse_if_banned(request)
    old = member.organising.filter(pk=number_in(request, "copy") or 0).first()
    like = Tournament(**{name: getattr(old, name) for name in organising.SETTINGS} if old else {})
    form = NewForm(posted(request), like=like)
    if old and not form.is_bound:
        form.initial["names"] = _as_list(old)
    if form.is_valid():
        names = form.cleaned_data["names"]
        try:
            made = organising.create_tournament(
                by=member.pk, names=names, now=uptime.now(), **form.settings
            )
            return redirect("desk", made.code)
        except RefusedError as refusal:
            form.add_error(None, refusal.code.text)
    return render(request, "tournaments/new.html", {"form": form, "copied": old})


def _as_list(old: Tournament) -> str:
    rows = list(
        old.entrants.exclude(name="")
        .exclude(player__kind="pupil", typed=False)
        .order_by("pk")
        .values_list("name", "school", "category")
    )
    heading = [(pgettext("a person", "Name"), _("School"), _("Category"))] if rows else []
    # With a heading and tabs, nothing in a name can be taken for a separator or a title.
    return "\n".join("\t".join(row) for row in [*heading, *rows])


@require_POST
def length(request: HttpRequest) -> HttpResponse:
    """For the form, as it is filled in. It also tells what is wrong with the list so far."""
    existing_member(request)
    form = NewForm(request.POST, like=Tournament())
    if problems := [errors[0] for name, errors in form.errors.items() if name != "name"]:
        return JsonResponse({"text": problems[0]})
    players = len(form.cleaned_data["names"])
    text = length_text(Tournament(**form.settings), players if players > 1 else USUAL_FIELD)
    return JsonResponse({"text": text})


@form_page
@organisers_view
def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = SettingsForm(posted(request), like=visit.tournament)
    if form.is_valid():
        try:
            organising.change_settings(
                tournament_id=visit.tournament.pk,
                by=request.user.pk or 0,
                now=uptime.now(),
                **form.settings,
            )
            messages.success(request, _("The settings are saved."))
            return redirect("desk", visit.key)
        except RefusedError as refusal:
            form.add_error(None, refusal.code.text)
    return show(request, visit, "settings", form=form)


@require_safe
@organisers_view
def tools(request: HttpRequest, visit: Visit) -> HttpResponse:
    organisers = visit.tournament.organisers.order_by("name")
    return show(
        request,
        visit,
        "tools",
        organisers=organisers,
        invited=visit.tournament.invited.order_by("name"),
        categories=tables.categories(visit.sheet),
    )
