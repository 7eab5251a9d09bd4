from django.apps import AppConfig


class LeisureConfig(AppConfig):
    name = "leisure"

    def ready(self) -> None:
        from leisure import receivers  # noqa: F401
