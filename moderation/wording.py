"""The log is stored in English, as `Verb (particulars): why (who)`, and read in any language."""

import re

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.core.exceptions import FieldDoesNotExist
from django.utils.translation import gettext as _

from players.models import BanReason

_ENTRY = re.compile(r"([\w ]+?)(?: \((.*?)\))?: (.*)", re.DOTALL)


def message_of(entry: LogEntry) -> str:
    """The reason stays in its author's words."""
    found = _ENTRY.fullmatch(entry.change_message)
    if found is None:
        return entry.get_change_message()
    verb, particulars, signed_reason = found.groups()
    if particulars and verb == "Ban":
        length, __, reason = particulars.partition("; ")
        same = BanReason.objects.filter(**{"text_en": reason}).first()
        particulars = f"{_translated(length)}; {same or reason}"
    elif particulars and verb in ("Add", "Edit"):
        particulars = ", ".join(_column(entry, each) for each in particulars.split(", "))
    what = f"{_translated(verb)} ({particulars})" if particulars else _translated(verb)
    return f"{what}: {signed_reason}"


def subject_of(entry: LogEntry) -> str:
    """As it was called then."""
    kind = entry.content_type.model if entry.content_type else ""
    if kind == "sitesettings":
        return _("Site settings")
    if kind == "report":
        return _("Report %(number)s") % {"number": entry.object_id}
    if kind == "player" and (guest := re.fullmatch(r"Guest (\d+)", entry.object_repr)):
        return _("Guest %(number)s") % {"number": guest[1]}
    if kind == "player" and (pupil := re.fullmatch(r"Pupil (\d+)", entry.object_repr)):
        return _("Pupil %(number)s") % {"number": pupil[1]}
    return entry.object_repr


def _translated(words: str) -> str:
    """Verbs and lengths are in the catalogue for their buttons."""
    own = {"Add": _("Add"), "Edit": _("Edit"), "on": _("on"), "off": _("off")}
    return own.get(words) or _(words)


def _column(entry: LogEntry, change: str) -> str:
    """`change` is a column's name, with `=on` or `=off` for a switch."""
    name, __, value = change.partition("=")
    stem, __, code = name.rpartition("_")
    language = dict(settings.LANGUAGES).get(code)
    model = entry.content_type and entry.content_type.model_class()
    try:
        field = model and model._meta.get_field(stem if language else name)
    except FieldDoesNotExist:
        return change
    label = getattr(field, "verbose_name", name)
    return " ".join(
        map(str, filter(None, [label, language and f"[{language}]", value and _translated(value)]))
    )
