"""The organiser's pages."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games import uptime
from games.models import Game
from live.forms import form_page, number_in, posted
from live.refusals import Refusal, RefusedError
from live.sharing import shared_link, to_share
from players.typed_names import alphabetical
from tournaments import tables
from tournaments.access import Visit
from tournaments.actions import entering, results
from tournaments.forms import EntrantForm, ListForm, ResultForm
from tournaments.lengths import length_text
from tournaments.models import Entrant, Pairing
from tournaments.sheet import Sheet
from tournaments.situations import situations
from tournaments.systems.records import System
from tournaments.views.pages import ROWS_A_PAGE, chosen_round
from tournaments.views.visiting import boards_matching, matching, organisers_view, page_of, show

BOARDS_A_PAGE = 64


@require_safe
@organisers_view
def desk(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet, players = visit.sheet, len(visit.sheet.entrants)
    previewing = sheet.coming is not None and number_in(request, "round") is None
    shown = sheet.coming if previewing else chosen_round(request, sheet)
    pairings = boards_matching(request, shown.pairings if shown else [])
    only_open = request.GET.get("show") == "open" and not previewing
    pairings = [each for each in pairings if each.is_open] if only_open else pairings
    # Any two of a preview can be swapped, so it has one page.
    page = page_of(request, pairings, len(pairings) + 1 if previewing else BOARDS_A_PAGE)
    found = {} if previewing else situations(visit.tournament, list(page), timezone.now())
    return show(
        request,
        visit,
        "desk",
        round=shown,
        previewing=previewing,
        only_open=only_open,
        page=page,
        rows=[(each, found.get(each.pk)) for each in page],
        on_screens=bool(found),
        to_confirm=[each.to_confirm for each in found.values() if each.to_confirm],
        on_wood=any(each.on_wood for each in page),
        irregular=sheet.irregular(shown) if shown else [],
        sitting_out=[
            e for e in sheet.entrants if shown and e.pk not in shown.by_entrant and e.name
        ],
        latecomers=_latecomers(sheet),
        online=None if sheet.rounds or visit.tournament.on_wood else _online(visit),
        can_undo=sheet.latest
        and all(p.source in ("", Pairing.Source.ABSENCE) for p in sheet.latest.boards),
        length=players > 1 and length_text(visit.tournament, players),
        podium=tables.podium(sheet),
    )


def _online(visit: Visit) -> set[int]:
    return set(visit.tournament.entrants.filter(player__online=True).values_list("pk", flat=True))


def _latecomers(sheet: Sheet) -> list[Entrant]:
    """Those who could still play whoever has the running round's bye."""
    running = sheet.running
    if not running or sheet.tournament.system is System.KNOCKOUT:
        return []
    if not any(bye.a.is_here for bye in running.byes):
        return []
    return [each for each in sheet.entrants if each.is_here and each.pk not in running.by_entrant]


@form_page
@organisers_view
def board(request: HttpRequest, visit: Visit, pairing_id: int) -> HttpResponse:
    sheet, tournament = visit.sheet, visit.tournament
    pairing = next((p for each in sheet.rounds for p in each.boards if p.pk == pairing_id), None)
    if pairing is None:
        raise Http404
    form = ResultForm(posted(request), pairing=pairing, tournament=tournament)
    back = reverse("desk", args=[visit.key])
    back += "" if pairing.round.number == len(sheet.rounds) else f"?round={pairing.round.number}"
    if form.is_valid():
        try:
            results.set_result(
                tournament_id=tournament.pk,
                by=visit.player_id or 0,
                pairing_id=pairing.pk,
                now=uptime.now(),
                **form.cleaned_data,
            )
            return redirect(back)
        except RefusedError as refusal:
            form.add_error(None, refusal.code.text)
            if refusal.code == Refusal.RESULT_CHANGED:
                # The page now shows that result, so saving again replaces it knowingly.
                form.data = request.POST.dict() | {"seen": str(pairing.version)}
    return show(
        request,
        visit,
        "board",
        pairing=pairing,
        form=form,
        back=back,
        on_screen=Game.objects.filter(pairing=pairing.pk).first(),
        situation=situations(tournament, [pairing], timezone.now()).get(pairing.pk),
    )


@form_page
@organisers_view
def entrants(request: HttpRequest, visit: Visit) -> HttpResponse:
    form, sheet = ListForm(posted(request)), visit.sheet
    if form.is_valid():
        names = form.cleaned_data["names"]
        try:
            added = entering.add_entrants(
                tournament_id=visit.tournament.pk,
                by=visit.player_id or 0,
                names=names,
                now=uptime.now(),
            )
            messages.success(request, _added_text(added, len(names) - added))
            return redirect("desk" if visit.tournament.has_begun else "entrants", visit.key)
        except RefusedError as refusal:
            form.add_error("names", refusal.code.text)
    in_seed_order = not (visit.tournament.seeded_by_lot or visit.tournament.has_begun)
    listed = sheet.entrants if in_seed_order else sorted(sheet.entrants, key=alphabetical)
    page = page_of(request, matching(request, listed, lambda each: [each]), ROWS_A_PAGE)
    rows = [(each, sheet.seeds[each.pk]) for each in page]
    return show(
        request,
        visit,
        "entrants",
        form=form,
        page=page,
        rows=rows,
        online=_online(visit),
        in_seed_order=in_seed_order,
    )


def _added_text(added: int, known: int) -> str:
    text = ngettext("%(count)s player was added.", "%(count)s players were added.", added)
    more = ngettext(
        "%(count)s was in the list already.", "%(count)s were in the list already.", known
    )
    return f"{text % {'count': added}} {more % {'count': known} if known else ''}".strip()


@form_page
@organisers_view
def entrant(request: HttpRequest, visit: Visit, entrant_id: int) -> HttpResponse:
    if (shown := visit.sheet.by_id.get(entrant_id)) is None:
        raise Http404
    initial = {name: getattr(shown, name) for name in EntrantForm.base_fields}
    form, now = EntrantForm(posted(request), initial=initial, label_suffix=""), uptime.now()
    has_card = shown.player_id in visit.pupils and not shown.typed
    if has_card:  # their class holds the name
        form.fields["name"].disabled, form.fields["name"].widget = True, forms.HiddenInput()
    if form.is_valid():
        entering.edit_entrant(
            tournament_id=visit.tournament.pk,
            by=visit.player_id or 0,
            entrant_id=entrant_id,
            named=form.named,
            extra_time=form.cleaned_data["extra_time"],
            now=now,
        )
        name = shown if has_card else form.named.name
        messages.success(request, _("Saved: %(name)s") % {"name": name})
        return redirect("entrants", visit.key)
    offered = shown.seat_code_until is not None and now < shown.seat_code_until
    link = offered and shared_link(request, reverse("join_tournament", args=[shown.seat_code]))
    return show(
        request,
        visit,
        "entrant",
        entrant=shown,
        form=form,
        seed=visit.sheet.seeds[entrant_id],
        seat=link and to_share(link),
        has_card=has_card,
    )
