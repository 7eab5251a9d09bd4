from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from live.refusals import Refusal
from mesh.models import Account
from mesh.text import parse_address


class AddressForm(forms.Form):
    address = forms.CharField(
        label=_("Their LXMF address"),
        max_length=200,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )

    def clean_address(self) -> str:
        if found := parse_address(self.cleaned_data["address"]):
            return found
        raise ValidationError(Refusal.BAD_ADDRESS.text)


class DeliveryForm(forms.Form):
    route = forms.ChoiceField(
        label=_("Send my moves"), choices=Account.Route.choices, widget=forms.RadioSelect
    )
    resends = forms.BooleanField(label=_("Resend when they announce"), required=False)

    def __init__(self, *args: Any, has_node: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not has_node:
            del self.fields["route"]
