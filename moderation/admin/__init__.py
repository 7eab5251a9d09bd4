from moderation.admin import (  # noqa: F401 - each registers its pages
    analysis,
    classes,
    games,
    hosting,
    log,
    players,
    puzzles,
    ratings,
    reports,
    texts,
    tournaments,
)
