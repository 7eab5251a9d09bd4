"""/join/, where any code is typed: a tournament's, a seat's, an open class's or a pupil's card."""

import re

from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from classes.actions import door
from classes.activity import room_of
from classes.models import CARD_CODE_LENGTH, DOOR_CODE_LENGTH
from games import uptime
from live.codes import read_code
from live.forms import form_page
from live.refusals import Refusal, RefusedError
from players.guests import current_player, log_out
from players.models import ID_PATTERN, Player
from tournaments.models import PUBLIC_PREFIX
from tournaments.views import joining
from tournaments.views.visiting import asker_of

# A school day. A child who forgets "Next pupil" is not still there the next morning.
SESSION_S = 12 * 60 * 60


@form_page
def ask_for_code(request: HttpRequest) -> HttpResponse:
    """A card's code counts only in a POST, which leaves no address for the next child to find."""
    typed = (request.POST.get("code") or request.GET.get("code") or "")[:200]
    code = read_code(typed.rpartition("#")[2])
    if len(code) != CARD_CODE_LENGTH:
        if code:
            return redirect("join_tournament", code)
        return joining.code_page(request, typed, Refusal.UNKNOWN_CODE if typed.strip() else None)
    if request.method != "POST":
        return joining.code_page(request, typed, None)
    guess = asker_of(request).guess
    try:
        guess.count()
        pupil = door.sign_in_by_card(code=code, now=uptime.now())
    except RefusedError as refusal:
        return joining.code_page(request, typed, refusal.code)
    guess.was_right()
    return _begin_as(request, pupil)


def _begin_as(request: HttpRequest, pupil: Player) -> HttpResponse:
    """Unlike a member, a pupil takes over nothing from whoever had the browser before."""
    if (last := current_player(request)) and last.is_pupil and last != pupil:
        door.leave_device(pupil_id=last.pk, now=uptime.now())
    logout(request)
    login(request, pupil)
    request.session.set_expiry(SESSION_S)
    return redirect("classes")


@form_page
def join(request: HttpRequest, key: str) -> HttpResponse:
    code = "" if key.startswith(PUBLIC_PREFIX) else read_code(key)
    if len(code) == CARD_CODE_LENGTH:
        return joining.code_page(request, code, None)
    if len(code) != DOOR_CODE_LENGTH:
        return joining.join(request, key)
    guess, now, problem = asker_of(request).guess, timezone.now(), None
    try:
        guess.count()
    except RefusedError as refusal:
        return joining.code_page(request, code, refusal.code)
    if (classroom := door.open_class_with(code, now)) is None:
        return joining.code_page(request, code, Refusal.UNKNOWN_CODE)
    guess.was_right()
    if re.fullmatch(ID_PATTERN, tapped := request.POST.get("pupil", "")):
        try:
            return _begin_as(
                request, door.sign_in_by_name(code=code, pupil_id=int(tapped), now=uptime.now())
            )
        except RefusedError as refusal:
            problem = refusal.code.text
    context = {"classroom": classroom, "room": room_of(classroom.pk, now), "problem": problem}
    response = render(request, "classes/names.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@require_POST
def next_pupil(request: HttpRequest) -> HttpResponse:
    """While the class is open, the next child has only to tap their name."""
    player = current_player(request)
    if player is None or not player.is_pupil:
        return redirect("enter_code")
    classroom = door.leave_device(pupil_id=player.pk, now=uptime.now())
    log_out(request)
    if classroom and classroom.is_open(timezone.now()):
        return redirect("join_tournament", classroom.door_code)
    return redirect("enter_code")
