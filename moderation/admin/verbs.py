"""Nothing is edited by hand. A moderator picks a verb and says why; an action does the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games import uptime
from live.forms import posted
from live.refusals import Refusal, RefusedError
from moderation.admin.reading import ReadOnlyAdmin
from moderation.admin.stale import STALE, StampedForm, stamp_of
from moderation.conflicts import has_played_any
from moderation.wording import message_of
from players.actions import lock_players
from players.guests import existing_player

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


FOR_THE_LOG = _("Only moderators see this, in the log.")


def why_field(help_text: "StrOrPromise" = FOR_THE_LOG) -> forms.CharField:
    widget = forms.Textarea(attrs={"class": "vLargeTextField", "rows": 3})
    return forms.CharField(label=_("Why"), max_length=200, help_text=help_text, widget=widget)


class VerbForm(StampedForm):
    why = why_field()
    # A template to show above the fields.
    preface = ""

    def __init__(self, *args: Any, subject: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.subject = subject
        self.fields["why"] = self.fields.pop("why")

    def particulars(self) -> str:
        """What the log should say besides the verb and the reason."""
        return ""


@dataclass(frozen=True)
class Verb:
    name: str
    label: "StrOrPromise"
    permission: str
    applies: Callable[[Any], bool]
    run: Callable[[Any, dict[str, Any], datetime], object]
    form: type[VerbForm] = VerbForm
    # Choosing moderators judges nobody, so it is open to someone who has played them.
    judges: bool = True


def log_text(request: HttpRequest, what: str, why: str) -> str:
    """Signed, since its author may later be renamed or delete their account."""
    return f"{what}: {why} ({request.user})"


class VerbAdmin(ReadOnlyAdmin):
    change_form_template = "admin/subject.html"
    verbs: Sequence[Verb] = ()
    # Columns that the verbs decide on. A form is stale once one of them has changed.
    decided: Sequence[str] = ()

    def may(self, request: HttpRequest, verb: Verb, subject: Any) -> bool:
        return request.user.has_perm(verb.permission)

    def _in_conflict(self, request: HttpRequest, verb: Verb, subject: Any) -> bool:
        me, parties = existing_player(request).pk, self.parties(subject)
        return me in parties or (verb.judges and has_played_any(me, parties))

    def parties(self, subject: Any) -> Sequence[int]:
        """The players that the subject is about."""
        return ()

    def extras(self, subject: Any) -> dict[str, Any]:
        """More context for the subject's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        subject = context["original"]
        allowed = [v for v in self.verbs if v.applies(subject) and self.may(request, v, subject)]
        offered = [verb for verb in allowed if not self._in_conflict(request, verb, subject)]
        context |= {"verbs": offered, **self.extras(subject)}
        context["conflict"] = Refusal.CONFLICT.text if offered != allowed else ""
        return super().render_change_form(request, context, *args, **options)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._verb_view)
        name = f"{self.opts.app_label}_{self.opts.model_name}_verb"
        return [path("<str:object_id>/do/<slug:name>/", view, name=name), *super().get_urls()]

    def _verb_view(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        verb = next((verb for verb in self.verbs if verb.name == name), None)
        subject = self.get_object(request, unquote(object_id))
        if verb is None or subject is None:
            raise Http404
        back = redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", subject.pk)
        context = self.admin_site.each_context(request)
        context |= {"title": f"{verb.label}: {subject}", "verb": verb, "back": back.url}
        try:
            self._require_possible(request, verb, subject)
            stamp = self._stamp(request, subject)
            form = verb.form(posted(request), subject=subject, initial={"seen": stamp})
            if form.is_valid() and self._perform(request, verb, subject, form):
                messages.success(request, _("Done: %(verb)s.") % {"verb": verb.label})
                return back
        except RefusedError as refusal:
            if refusal.code == Refusal.CONFLICT:
                context["conflict"] = Refusal.CONFLICT.text
                return render(request, "admin/conflict.html", context, status=403)
            messages.error(request, Refusal.NOTHING_TO_CHANGE.text)
            return back
        return render(request, "admin/verb.html", context | {"form": form})

    def _require_possible(self, request: HttpRequest, verb: Verb, subject: Any) -> None:
        if not self.may(request, verb, subject):
            raise PermissionDenied
        if self._in_conflict(request, verb, subject):
            raise RefusedError(Refusal.CONFLICT)
        if not verb.applies(subject):
            raise RefusedError(Refusal.NOTHING_TO_CHANGE)

    def _stamp(self, request: HttpRequest, subject: Any) -> str:
        """With the log in it, since a decision and its undoing leave the columns as they were."""
        latest = self.log_of(request, subject).values_list("pk", flat=True).first()
        return stamp_of(latest, *(getattr(subject, column) for column in self.decided))

    def _perform(self, request: HttpRequest, verb: Verb, subject: Any, form: VerbForm) -> bool:
        """False if the form is stale, which it then says."""
        now, my_id = uptime.now(), existing_player(request).pk
        with transaction.atomic():
            # Decisions on one subject queue here, and so do two administrators banning each other.
            me = lock_players(my_id, *self.parties(subject))[my_id]
            if not me.is_staff or me.is_banned(now):
                raise PermissionDenied
            subject.refresh_from_db()
            self._require_possible(request, verb, subject)
            if form.is_stale(stamp := self._stamp(request, subject)):
                form.warn(stamp, self._what_changed(request, subject))
                return False
            verb.run(subject, form.cleaned_data, now)
            # Stored in one language, and translated for each reader.
            with translation.override("en"):
                what = " ".join(filter(None, [str(verb.label), form.particulars()]))
                self.log_change(request, subject, log_text(request, what, form.cleaned_data["why"]))
        return True

    def _what_changed(self, request: HttpRequest, subject: Any) -> str:
        latest = self.log_of(request, subject).first()
        if latest is None:
            return str(STALE)
        decision = _("The latest decision: %(entry)s") % {"entry": message_of(latest)}
        return f"{STALE} {decision}"
