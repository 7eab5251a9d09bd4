from moderation.admin import (  # noqa: F401 - each registers its pages
    analysis,
    classes,
    games,
    hosting,
    log,
    players,
    ratings,
    reports,
    texts,
    tournaments,
)
