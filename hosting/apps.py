from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class HostingConfig(AppConfig):
    name = "hosting"
    verbose_name = _("Site")

    def ready(self) -> None:
        from hosting.models import create_settings

        post_migrate.connect(create_settings, sender=self)
