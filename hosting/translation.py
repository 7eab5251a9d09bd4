from modeltranslation.translator import TranslationOptions, register

from hosting.models import SiteSettings


@register(SiteSettings)
class SiteTexts(TranslationOptions):
    fields = ("name", "about", "privacy")
    required_languages = {"en": ("name",), "tr": ("name",)}
    # A page that was left as it is has its standard text, not the other language's.
    fallback_languages = {"default": ()}
    fallback_undefined = {"name": ""}
