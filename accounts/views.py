from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import forms, tokens
from games import uptime
from live.forms import form_page, posted
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players import actions, hooks
from players.actions.accounts import require_sign_up_on
from players.guests import (
    acting_player,
    address_of,
    current_member,
    current_player,
    existing_member,
    log_in,
    log_out,
    refuse_if_banned,
)
from players.models import Player

# A whole school shares one address.
SIGN_UPS_AN_ADDRESS, SIGN_UPS_WINDOW_S = 1000, 5 * 60


def _onward(request: HttpRequest, default: str = "/") -> str:
    wanted = request.GET.get("next", "")
    local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if local and wanted.isprintable() else default


def _show(request: HttpRequest, name: str, form: BaseForm, **extra: Any) -> HttpResponse:
    limits = [code for code in Refusal if code.status == 429]
    limited = any(form.has_error(field, code) for field in form.errors for code in limits)
    context = {"form": form, "next": _onward(request), **extra}
    return render(request, f"accounts/{name}.html", context, status=429 if limited else 200)


@form_page
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if current_member(request):
        return redirect(_onward(request))
    form = forms.SignInForm(request, posted(request))
    if not form.is_valid():
        return _show(request, "sign_in", form)
    log_in(request, form.get_user())
    return redirect(_onward(request))


@form_page
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if current_member(request):
        return redirect(_onward(request))
    require_sign_up_on()
    if request.user.pk:
        hooks.before_sign_up(player_id=request.user.pk)
    form = forms.SignUpForm(posted(request))
    if form.is_valid():
        try:
            refuse_if_banned(request)
            _count_sign_up(request)
            member = actions.sign_up(
                guest_id=request.user.pk,
                name=form.cleaned_data["name"],
                password_hash=make_password(form.cleaned_data["password"]),
                now=uptime.now(),
            )
        except RefusedError as refusal:
            form.add_error(None, forms.form_error(refusal))
        else:
            log_in(request, member)
            return redirect(_onward(request))
    return _show(request, "sign_up", form)


def _count_sign_up(request: HttpRequest) -> None:
    key = f"sign-ups:{address_of(request)}"
    spend(
        key, limit=SIGN_UPS_AN_ADDRESS, window_s=SIGN_UPS_WINDOW_S, code=Refusal.MANY_SIGN_UPS_HERE
    )


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest could never sign in again.
    if current_member(request):
        log_out(request)
    return redirect("home")


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("sign_in")
    blocked = Player.objects.filter(blocked_by__blocker=player).order_by("-blocked_by")
    return render(request, "accounts/account.html", {"blocked": blocked})


@form_page
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    member = existing_member(request)
    form = forms.PasswordChangeForm(posted(request), player=member)
    if not form.is_valid():
        return _show(request, "password", form)
    password_hash = make_password(form.cleaned_data["password"])
    update_session_auth_hash(
        request, actions.set_password(player_id=member.pk, password_hash=password_hash)
    )
    messages.success(request, _("Your password has been changed."))
    return redirect("account")


@form_page
@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    member = existing_member(request)
    form = forms.ConfirmingForm(posted(request), player=member)
    if not form.is_valid():
        last = actions.is_last_administrator(member, uptime.now())
        return _show(request, "delete", form, last_administrator=last)
    try:
        actions.delete_account(player_id=member.pk, now=uptime.now())
    except RefusedError as refusal:
        if refusal.code != Refusal.LAST_ADMINISTRATOR:
            raise
        return _show(request, "delete", form, last_administrator=True)
    log_out(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")


@form_page
@never_cache
def manage_tokens(request: HttpRequest) -> HttpResponse:
    member = existing_member(request)
    form = forms.TokenForm(posted(request), player=member)
    if form.is_valid():
        try:
            name = form.cleaned_data["name"]
            secret = tokens.create_token(member=member, name=name, now=uptime.now())
        except RefusedError as refusal:
            form.add_error(None, forms.form_error(refusal))
        else:
            # No redirect: the secret would have to wait somewhere for the next request.
            return _show(request, "tokens", form, secret=secret)
    return _show(request, "tokens", form, tokens=tokens.tokens_of(member))


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if tokens.revoke_token(player_id=existing_member(request).pk, token_id=token_id):
        messages.success(request, _("The token has been revoked."))
    return redirect("tokens")


@require_POST
def block(request: HttpRequest, player_id: int) -> HttpResponse:
    other = get_object_or_404(Player, pk=player_id)
    player = acting_player(request)
    spend(f"blocks:{player.pk}", limit=30, window_s=60)
    actions.block(player_id=player.pk, other_id=other.pk, now=uptime.now())
    return redirect(other)


@require_POST
def unblock(request: HttpRequest, player_id: int) -> HttpResponse:
    other = get_object_or_404(Player, pk=player_id)
    if player := current_player(request):
        actions.unblock(player_id=player.pk, other_id=other.pk)
    return redirect(_onward(request, other.get_absolute_url()))
