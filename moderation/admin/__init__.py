from moderation.admin import classes, games, hosting, log, players, reports, texts, tournaments  # noqa: F401
