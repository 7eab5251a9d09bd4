from live.wire import Message
from players.models import Player
from ratings.models import Entry, SolverMatch
from ratings.reading import are_hidden_from


def ratings_for_download(player: Player) -> Message:
    entries = Entry.objects.filter(account__player=player).select_related("account")
    matches = SolverMatch.objects.filter(player=player, choices__isnull=False).order_by("pk")
    return {
        "hidden": are_hidden_from(player.pk),
        "entries": [
            {
                "rules": each.account.rules_key,
                "in_school": each.account.in_school,
                "game": each.game_id,
                "kind": each.kind,
                "at": each.at,
                "change": each.change,
                **vars(each.after),
            }
            for each in entries.order_by("at_ms", "pk")
        ],
        "solver_matches": list(matches.values("game", "choices", "best")),
    }
