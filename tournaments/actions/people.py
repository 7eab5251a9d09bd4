"""What happens to a player's tournaments when something happens to them. Hold their lock."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from live.refusals import Refusal, RefusedError
from players.models import Player
from tournaments.actions import entering, seats
from tournaments.actions.editing import Edit
from tournaments.actions.organising import close
from tournaments.models import Entrant, Pairing, Tournament

# An organiser may walk away from a round for good.
ABANDONED_AFTER = timedelta(hours=12)


def _locked(player_id: int) -> list[Tournament]:
    entered = Entrant.objects.filter(player=player_id).values_list("tournament", flat=True)
    organised = Tournament.objects.filter(organisers=player_id).values_list("pk", flat=True)
    theirs = Tournament.objects.filter(pk__in=[*entered, *organised])
    return list(theirs.select_for_update(no_key=True).order_by("pk"))


def lock_tournaments(*, player_id: int, now: datetime) -> None:
    """Before their games, for the step that changes these tournaments' boards afterwards."""
    _locked(player_id)


def lock_guests_tournaments(*, guest_id: int, member_id: int, now: datetime) -> None:
    _locked(guest_id)


def _editing_all_of(player_id: int, now: datetime) -> Iterator[Edit]:
    for tournament in _locked(player_id):
        yield (edit := Edit(tournament, None, now))
        edit.store()


def show_new_name(*, player_id: int, now: datetime) -> None:
    name = Player.objects.get(pk=player_id).name
    for edit in _editing_all_of(player_id, now):
        for entrant in edit.tournament.entrants.filter(player=player_id, typed=False):
            entering.rename(edit, entrant, name)
            entrant.save()


def hand_over_entries(*, guest_id: int, member_id: int, now: datetime) -> None:
    """If the member has a seat there already, the guest's name is left without one."""
    for edit in _editing_all_of(guest_id, now):
        entrants = edit.tournament.entrants
        edit.tournament.log.filter(by=guest_id).update(by=member_id)
        if entrants.filter(player=member_id).exists():
            seats.give_seat(edit, entrants.get(player=guest_id), None)
        else:
            entrants.filter(player=guest_id).update(player=member_id)


def forget_player(*, player_id: int, now: datetime) -> None:
    """An event that is left without an organiser is closed, and loses the names typed for it."""
    for edit in _editing_all_of(player_id, now):
        tournament = edit.tournament
        for entrant in tournament.entrants.filter(player=player_id):
            entering.erase(edit, entrant)
        tournament.organisers.remove(player_id)
        if not tournament.organisers.exists():
            tournament.entrants.filter(typed=True).update(name="", namesake=1)
            tournament.entrants.update(school="", category="")
            close(edit)
    Tournament.invited.through.objects.filter(player=player_id).delete()


def refuse_help_in_round(*, player_id: int, now: datetime) -> None:
    """Also once their own board is over, since their neighbours' are not."""
    entries = Entrant.objects.filter(
        Exists(Pairing.objects.open().filter(round__tournament=OuterRef("tournament"))),
        player=player_id,
        presence=Entrant.Presence.HERE,
        tournament__paused=False,
        tournament__closed=False,
        tournament__changed_at__gt=now - ABANDONED_AFTER,
    )
    if entries.exists():
        raise RefusedError(Refusal.ROUND_RUNNING)
