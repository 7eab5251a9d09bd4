from modeltranslation.translator import TranslationOptions, register

from players.models import BanReason, BotProfile


@register(BotProfile)
class BotProfileTexts(TranslationOptions):
    fields = ("name", "description")
    required_languages = ("en", "tr")


@register(BanReason)
class BanReasonTexts(TranslationOptions):
    fields = ("text",)
    required_languages = ("en", "tr")
