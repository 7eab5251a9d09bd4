from moderation.admin import games, log, players, reports, texts  # noqa: F401
