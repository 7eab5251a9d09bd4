from modeltranslation.translator import TranslationOptions, register

from moderation.models import Notice


@register(Notice)
class NoticeTexts(TranslationOptions):
    fields = ("text",)
    required_languages = ("en", "tr")
