"""Buttons that each run one action, with the fields that it takes."""

from collections.abc import Callable, Mapping

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from live.parts import is_from_script
from live.refusals import Refusal, RefusedError

Verbs = Mapping[str, tuple[Callable[..., object], Mapping[str, forms.Field]]]

NUMBER = forms.IntegerField(min_value=0, max_value=2**53)
FLAG = forms.BooleanField(required=False)


class WordsField(forms.RegexField):
    """Several ids in one field, with spaces between them."""

    def __init__(self) -> None:
        super().__init__(r"^[a-z0-9 ]+\Z", max_length=10_000)

    def clean(self, value: object) -> list[str]:
        return str(super().clean(value)).split()


def perform(
    request: HttpRequest, verbs: Verbs, name: str, /, **facts: object
) -> HttpResponse | None:
    """The answer for a page's script, which shows a refusal in place. None for a plain form."""
    if name not in verbs:
        raise Http404
    action, fields = verbs[name]
    form = forms.Form(request.POST)
    form.fields.update(fields)
    try:
        if not form.is_valid():
            unchosen = any(form.has_error(each, "required") for each in form.errors)
            raise RefusedError(Refusal.NOTHING_CHOSEN if unchosen else Refusal.BAD_FILTER)
        action(**facts, **form.cleaned_data)
    except RefusedError as refusal:
        if not is_from_script(request):
            raise
        answer, headers = {"text": refusal.code.text}, {"Mangala-Refusal": refusal.code}
        return JsonResponse(answer, status=refusal.code.status, headers=headers)
    return JsonResponse({}) if is_from_script(request) else None
