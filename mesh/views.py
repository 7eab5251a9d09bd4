"""A member's mesh page: their address, a challenge to another, notes and settings."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import uptime
from games.actions.switches import have_played, require_strangers_on
from hosting.current import host
from live.forms import form_page, posted
from live.limits import spend
from live.refusals import Refusal, RefusedError
from mesh import notes
from mesh.actions import accounts
from mesh.forms import AddressForm, DeliveryForm
from mesh.models import Account, Gateway
from players.guests import current_player, existing_member, refuse_if_banned
from players.models import Player


def _gateway() -> Gateway:
    if gateway := Gateway.recent(timezone.now()):
        return gateway
    raise Http404


@form_page
def mesh_page(request: HttpRequest) -> HttpResponse:
    gateway = _gateway()
    form = AddressForm(posted(request))
    if form.is_bound and (response := _challenge(request, form)):
        return response
    account = Account.objects.filter(pk=request.user.pk).defer("private_key").first()
    chosen = {"route": account.route, "resends": account.resends} if account else {}
    context = {
        "running": gateway.is_running(timezone.now()),
        "account": account,
        "address_form": form,
        "form": DeliveryForm(has_node=gateway.has_node, initial=chosen),
        "notes": notes.lines_for(account.pk) if account else [],
    }
    return render(request, "mesh/page.html", context, status=400 if form.errors else 200)


def _user(request: HttpRequest) -> Player:
    """A member, or a pupil, whose teacher decides whether the mesh can be turned on."""
    player = current_player(request)
    return player if player and player.is_pupil else existing_member(request)


def opponent_at(request: HttpRequest, form: AddressForm) -> Player:
    """Limited, since an address that is new to the site makes a player."""
    member = _user(request)
    refuse_if_banned(request)
    if Gateway.recent(timezone.now()) is None:
        raise RefusedError(Refusal.NO_MESH)
    if not Account.objects.filter(pk=member.pk, enabled=True).exists():
        raise RefusedError(Refusal.MESH_OFF)
    if not form.is_valid():
        raise RefusedError(Refusal.BAD_ADDRESS)
    spend(f"addresses:{member.pk}", limit=20, window_s=60)
    return accounts.player_at(address=form.cleaned_data["address"], player_id=member.pk)


def _challenge(request: HttpRequest, form: AddressForm) -> HttpResponse | None:
    try:
        opponent = opponent_at(request, form)
    except RefusedError as refusal:
        if refusal.code == Refusal.MESH_OFF:
            return redirect("mesh")
        if refusal.code in (Refusal.OWN_ADDRESS, Refusal.CANNOT_CHALLENGE):
            form.add_error("address", refusal.code.text)
        elif refusal.code != Refusal.BAD_ADDRESS:
            raise
        return None
    if not host().strangers and not have_played(_user(request).pk, opponent.pk):
        form.add_error("address", Refusal.STRANGERS_OFF.text)
        return None
    chosen = {"rules": rules} if (rules := request.GET.get("rules")) else {}
    return redirect(reverse("new_game", query={"with": opponent.pk, **chosen}))


@require_POST
def change_settings(request: HttpRequest) -> HttpResponse:
    gateway, member, now = _gateway(), _user(request), uptime.now()
    # Turning on is announced to the whole mesh.
    spend(f"mesh:{member.pk}", limit=10, window_s=60)
    form = DeliveryForm(request.POST, has_node=gateway.has_node)
    if request.POST.get("turn") == "on":
        require_strangers_on()
        accounts.turn_on(player_id=member.pk, now=now)
    elif request.POST.get("turn") == "off":
        accounts.turn_off(player_id=member.pk, now=now)
    elif form.is_valid():
        accounts.set_delivery(player_id=member.pk, **form.cleaned_data)
        messages.success(request, _("Your settings have been saved."))
    else:
        raise RefusedError(Refusal.BAD_FILTER)
    return redirect("mesh")
