"""What tournaments hold on one player. Others' names are not theirs to take."""

from live.wire import Message
from players.models import Player
from tournaments import tables
from tournaments.models import Entrant, Tournament
from tournaments.sheet import sheet_of


def tournaments_for_download(player: Player) -> list[Message]:
    entries = {each.tournament_id: each for each in player.entries.all()}
    organised = set(player.organising.values_list("pk", flat=True))
    return [
        {"name": each.name, "system": each.format, "rules": each.rules_key}
        | {"state": each.state, "created_at": each.created_at.isoformat()}
        | {"organiser": each.pk in organised, "entry": _entry(each, entries.get(each.pk))}
        for each in Tournament.objects.filter(pk__in=[*entries, *organised]).order_by("pk")
    ]


def _entry(tournament: Tournament, entrant: Entrant | None) -> Message | None:
    if entrant is None:
        return None
    sheet = sheet_of(tournament)
    standing = next((each for each in sheet.standings if each.entrant == entrant), None)
    met = [tables.meeting(each, entrant) for each in sheet.rounds]
    kept = ("name", "school", "category", "presence", "extra_time")
    return {name: getattr(entrant, name) for name in kept} | {
        "rank": standing.rank if standing and met else None,
        "rounds": [{"points": m.points, "game": m.pairing and m.pairing.game_id} for m in met],
    }
