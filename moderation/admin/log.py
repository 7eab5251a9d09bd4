from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from moderation.admin.reading import ReadOnlyAdmin
from moderation.site import site
from moderation.wording import message_of, subject_of


@admin.register(LogEntry, site=site)
class LogAdmin(ReadOnlyAdmin):
    list_display = fields = ("action_time", "who", "subject", "what")
    list_filter = ("action_time",)
    list_select_related = ("user", "content_type")
    search_fields = ("object_repr", "change_message", "user__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return site.get_log_entries(request)

    @admin.display(description=_("who"))
    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        return format_html('<a href="{}">{}</a>', entry.get_admin_url() or "", subject_of(entry))

    @admin.display(description=_("what and why"))
    def what(self, entry: LogEntry) -> str:
        return message_of(entry)
