"""The site's groups. Their links are in templates/site/navigation.html and more.html."""

from django.http import HttpRequest

# A group's routes. Its own link leads to the first.
GROUPS = {
    "play": (
        "home",
        "search",
        "local",
        "bots",
        "leaderboard",
        "tournaments",
        "new_tournament",
        "enter_code",
        "classes",
    ),
    "learn": ("learn", "rules", "analysis", "puzzles", "sprint", "mistakes"),
    "games": ("games", "my_game", "new_game", "games_settings", "mesh", "history"),
    "watch": ("watch",),
}


def current_group(request: HttpRequest) -> dict[str, str]:
    """The `aria-current` of the group that holds this page, by the group's name."""
    route = request.resolver_match and request.resolver_match.url_name
    return {
        group: "page" if route == routes[0] else "true"
        for group, routes in GROUPS.items()
        if route in routes
    }
