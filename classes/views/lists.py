"""From a teacher's list to pupils. Until it is confirmed, the list is only in the page."""

from collections import defaultdict
from dataclasses import astuple, dataclass
from datetime import datetime

from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classes.actions import roll, teaching
from classes.forms import ListForm
from classes.lists.readings import LONGEST_CLASS_NAME, ListedPupil, Reading
from classes.models import Classroom, Pupil
from games import uptime
from live.forms import form_page, number_in, posted
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.actions import lock_player
from players.guests import existing_member, refuse_if_banned
from players.models import Player

LISTS_A_MINUTE = 20
PREVIEW_KEPT_S = 24 * 60 * 60


@dataclass(frozen=True)
class Block:
    """The pupils of one class in a list, each with whoever they are already."""

    listed_as: str
    name: str
    existing: Classroom | None
    rows: list[tuple[ListedPupil, Pupil | None]]
    chosen: bool
    signed: str

    @property
    def new_count(self) -> int:
        return sum(known is None for _listed, known in self.rows)


def _class_key(name: str) -> str:
    """4/A, 4-a and 4A are one class, and 10/I and 10/İ are two."""
    return "".join(filter(str.isalnum, name.replace("i", "İ").upper()))


def _salt(teacher: Player) -> str:
    return f"class-list.1:{teacher.pk}"


def _blocks(
    reading: Reading, teacher: Player, into: Classroom | None, typed_name: str
) -> list[Block]:
    by_class = defaultdict[str, list[ListedPupil]](list)
    for pupil in reading.pupils:
        by_class[pupil.class_name or ""].append(pupil)
    own = {_class_key(each.name): each for each in teacher.teaching.filter(archived=False)}
    wanted = _class_key(into.name if into else typed_name)
    one_is_wanted = wanted and wanted in map(_class_key, by_class)
    taught, blocks = roll.Roll(teacher.pk), []
    for listed_as, pupils in by_class.items():
        name = (
            (typed_name if len(by_class) == 1 else "") or listed_as or typed_name or _("My class")
        )
        existing = into or own.get(_class_key(name))
        rows = list(
            zip(pupils, taught.known_as(pupils, existing.pk if existing else None), strict=True)
        )
        chosen = (
            _class_key(listed_as) == wanted if one_is_wanted else len(by_class) == 1 or not into
        )
        signed = signing.dumps(
            [existing and existing.pk, name, [astuple(p)[:2] for p in pupils]],
            salt=_salt(teacher),
            compress=True,
        )
        blocks.append(
            Block(listed_as, existing.name if existing else name, existing, rows, chosen, signed)
        )
    return blocks


@form_page
def read_list(request: HttpRequest) -> HttpResponse:
    teacher = existing_member(request)
    refuse_if_banned(request)
    class_id = number_in(request, "class")
    into = None if class_id is None else get_object_or_404(teacher.teaching, pk=class_id)
    if request.method == "POST":
        spend(f"lists:{teacher.pk}", limit=LISTS_A_MINUTE, window_s=60)
    form = ListForm(posted(request), request.FILES or None, for_new_class=into is None)
    if not form.is_valid():
        return render(request, "classes/list.html", {"form": form, "into": into})
    name = form.cleaned_data.get("name", "")
    if not form.readings:
        return redirect(teaching.open_class(by=teacher.pk, name=name, now=uptime.now()))
    readings = [(each, _blocks(each, teacher, into, name)) for each in form.readings]
    return render(request, "classes/preview.html", {"readings": readings, "into": into})


def _class_named(name: str, teacher: Player, now: datetime) -> Classroom:
    own = teacher.teaching.filter(archived=False, name=name).first()
    return own or teaching.open_class(by=teacher.pk, name=name, now=now)


@require_POST
def add_list(request: HttpRequest) -> HttpResponse:
    """Sending it twice adds nobody twice, and makes no class twice."""
    teacher, now = existing_member(request), uptime.now()
    try:
        chosen = [
            signing.loads(each, salt=_salt(teacher), max_age=PREVIEW_KEPT_S)
            for each in request.POST.getlist("block")
        ]
    except signing.BadSignature:
        raise RefusedError(Refusal.OUT_OF_DATE) from None
    if not chosen:
        raise RefusedError(Refusal.NOTHING_CHOSEN)
    added, class_ids = 0, set()
    with transaction.atomic():
        lock_player(teacher.pk)
        for class_id, name, pupils in sorted(chosen, key=lambda each: each[0] or 0):
            into = class_id or _class_named(name[:LONGEST_CLASS_NAME], teacher, now).pk
            listed = [ListedPupil(*each) for each in pupils]
            added += roll.add_pupils(class_id=into, by=teacher.pk, listed=listed, now=now)
            class_ids.add(into)
    text = ngettext("%(count)s pupil was added.", "%(count)s pupils were added.", added)
    messages.success(request, text % {"count": added})
    return redirect("lesson", *class_ids) if len(class_ids) == 1 else redirect("classes")
