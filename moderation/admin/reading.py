"""Pages that show a model, and change nothing."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from moderation.conflicts import log_for
from players.guests import existing_player

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


COMPARISONS = ("", "exact", "gte", "lt", "year", "month", "day")


def link_to(subject: Any) -> SafeString | str:
    if subject is None:
        return "–"
    route = f"admin:{subject._meta.app_label}_{subject._meta.model_name}_change"
    return format_html('<a href="{}">{}</a>', reverse(route, args=[subject.pk]), subject)


def links_to(subjects: Iterable[Any], between: str = ", ") -> SafeString:
    return format_html_join(between, "{}", zip(map(link_to, subjects)))


class ReadOnlyAdmin(ModelAdmin):
    actions = None
    show_full_result_count = False
    list_per_page = 50
    # Columns that links from other pages filter by.
    linked_filters: Sequence[str] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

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

    def log_of(self, request: HttpRequest, subject: Any) -> QuerySet[LogEntry]:
        """The entries that this moderator may read, newest first."""
        entries = log_for(existing_player(request).pk).filter(
            content_type=get_content_type_for_model(subject), object_id=str(subject.pk)
        )
        return entries.order_by("-pk")

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Django's own would list every entry, whoever is reading."""
        response = super().history_view(request, object_id, extra_context)
        if context := getattr(response, "context_data", None):
            entries = self.log_of(request, context["object"]).select_related("user").reverse()
            pages = self.get_paginator(request, entries, 100)
            page = pages.get_page(request.GET.get(context["page_var"]))
            context["action_list"], context["pagination_required"] = page, page.has_other_pages()
            context["page_range"] = pages.get_elided_page_range(page.number)
        return response
