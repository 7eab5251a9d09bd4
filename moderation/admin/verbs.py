"""Nothing is edited by hand. A moderator picks a verb and says why; an action does the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games import uptime
from live.forms import posted
from live.refusals import RefusedError

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


COMPARISONS = ("", "exact", "gte", "lt", "year", "month", "day")
FOR_THE_LOG = _("Only moderators see this, in the log.")


def why_field(help_text: "StrOrPromise" = FOR_THE_LOG) -> forms.CharField:
    widget = forms.Textarea(attrs={"class": "vLargeTextField", "rows": 3})
    return forms.CharField(label=_("Why"), max_length=200, help_text=help_text, widget=widget)


class VerbForm(forms.Form):
    why = why_field()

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


def log_text(request: HttpRequest, what: str, why: str) -> str:
    """Signed, since its author may later be renamed or delete their account."""
    return f"{what}: {why} ({request.user})"


def link_to(subject: Any) -> SafeString | str:
    if subject is None:
        return "–"
    route = f"admin:{subject._meta.app_label}_{subject._meta.model_name}_change"
    return format_html('<a href="{}">{}</a>', reverse(route, args=[subject.pk]), subject)


class ReadOnlyAdmin(ModelAdmin):
    actions = None
    show_full_result_count = False
    list_per_page = 50
    change_form_template = "admin/subject.html"
    verbs: Sequence[Verb] = ()
    # Columns that links from other pages filter by.
    linked_filters: Sequence[str] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def may(self, request: HttpRequest, verb: Verb, subject: Any) -> bool:
        judging_oneself = request.user.pk in self.parties(subject)
        return request.user.has_perm(verb.permission) and not judging_oneself

    def parties(self, subject: Any) -> Sequence[int]:
        """The players that the subject is about."""
        return ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets an address filter by any column, which would spell out a password's hash.
        column, _, comparison = lookup.partition("__")
        filters = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return column in [*filters, *self.linked_filters] and comparison in COMPARISONS

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        try:
            return super().changelist_view(request, extra_context)
        except (ValueError, OverflowError) as error:  # a year or an id that is out of range
            raise BadRequest from error

    def extras(self, subject: Any) -> dict[str, Any]:
        """More context for the subject's page."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        subject = context["original"]
        offered = [v for v in self.verbs if v.applies(subject) and self.may(request, v, subject)]
        context |= {"verbs": offered, **self.extras(subject)}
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
        if not self.may(request, verb, subject):
            raise PermissionDenied
        back = redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", subject.pk)
        form = verb.form(posted(request), subject=subject)
        try:
            if not verb.applies(subject):
                raise RefusedError("nothing_to_change")
            if form.is_valid():
                self._perform(request, verb, subject, form)
                messages.success(request, _("Done: %(verb)s.") % {"verb": verb.label})
                return back
        except RefusedError:
            messages.error(request, _("Nothing was changed: this is no longer possible."))
            return back
        context = {
            "title": f"{verb.label}: {subject}",
            "form": form,
            "verb": verb,
            "back": back.url,
        }
        return render(request, "admin/verb.html", self.admin_site.each_context(request) | context)

    def _perform(self, request: HttpRequest, verb: Verb, subject: Any, form: VerbForm) -> None:
        now = uptime.now()
        with transaction.atomic():
            verb.run(subject, form.cleaned_data, now)
            # One language for the log, whoever wrote the entry.
            with translation.override("en"):
                what = " ".join(filter(None, [str(verb.label), form.particulars()]))
                self.log_change(request, subject, log_text(request, what, form.cleaned_data["why"]))
