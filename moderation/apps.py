from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from moderation.actions import prepare_moderators

        # This app is listed after those whose permissions the group needs.
        post_migrate.connect(prepare_moderators, sender=self)
