from moderation.admin import (  # noqa: F401 - each registers its pages
    analysis,
    classes,
    games,
    hosting,
    log,
    offline,
    players,
    puzzles,
    ratings,
    reports,
    texts,
    tournaments,
)
