from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "mangala_site"

    def ready(self) -> None:
        from mangala_site import hooks  # noqa: F401
