from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        from series import receivers  # noqa: F401
