from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from moderation.admin.verbs import ReadOnlyAdmin
from moderation.site import site


@admin.register(LogEntry, site=site)
class LogAdmin(ReadOnlyAdmin):
    list_display = fields = ("action_time", "who", "subject", "what")
    list_filter = ("action_time",)
    list_select_related = ("user", "content_type")
    search_fields = ("object_repr", "change_message", "user__name")

    @admin.display(description=_("who"))
    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        return format_html('<a href="{}">{}</a>', entry.get_admin_url() or "", entry.object_repr)

    @admin.display(description=_("what and why"))
    def what(self, entry: LogEntry) -> str:
        return entry.change_message
