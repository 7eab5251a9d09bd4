from moderation.admin import games, hosting, log, players, reports, texts, tournaments  # noqa: F401
