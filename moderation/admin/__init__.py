from moderation.admin import games, hosting, log, players, reports, texts  # noqa: F401
