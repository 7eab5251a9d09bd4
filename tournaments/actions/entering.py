"""Who is in an event."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Max

from live.refusals import Refusal, RefusedError
from players.actions import lock_player, require_may_play
from players.models import Player
from players.typed_names import plain_key
from tournaments import hooks
from tournaments.actions import results
from tournaments.actions.editing import Edit, editing, organising
from tournaments.actions.rounds import seat_opposite_bye
from tournaments.actions.seats import give_seat
from tournaments.models import Entrant
from tournaments.names import Named
from tournaments.systems.records import MOST_IN_ROUND_ROBIN, MOST_PLAYERS, System

Presence = Entrant.Presence


def add_entrants(*, tournament_id: int, by: int, names: Sequence[Named], now: datetime) -> int:
    """Returns how many were new. Of a list that is pasted again, only its new names are added."""
    with organising(tournament_id, by, now) as edit:
        edit.require_not_over()
        there = Counter(
            _same(*each) for each in edit.tournament.entrants.values_list("name", "school")
        )
        new = []
        for named in names:
            there[_same(named.name, named.school)] -= 1
            if there[_same(named.name, named.school)] < 0 or len(names) == 1:
                new.append(named)
        return len(enter_names(edit, new))


def _same(name: str, school: str) -> tuple[str, str]:
    return plain_key(name), plain_key(school)


def enter_names(
    edit: Edit, names: Sequence[Named], players: Sequence[Player] = ()
) -> list[Entrant]:
    tournament, entrants = edit.tournament, edit.tournament.entrants
    if not names:
        return []
    before = entrants.count()
    if before + len(names) > MOST_PLAYERS:
        raise RefusedError(Refusal.TOURNAMENT_FULL)
    if tournament.system is System.ROUND_ROBIN:
        if before + len(names) > MOST_IN_ROUND_ROBIN:
            raise RefusedError(Refusal.ROUND_ROBIN_FULL)
        if tournament.has_begun and len(names) > before % 2:
            raise RefusedError(Refusal.NO_PLACE_LEFT)
    namesakes, made = _namesakes(edit), []
    first = entrants.aggregate(last=Max("order", default=0))["last"] + 1
    for order, named in enumerate(names, start=first):
        namesakes[key := plain_key(named.name)] += 1
        made.append(
            Entrant(tournament=tournament, order=order, namesake=namesakes[key], **named._asdict())
        )
    for entrant, player in zip(made, players, strict=False):
        entrant.player, entrant.typed = player, False
    Entrant.objects.bulk_create(made)
    edit.field_changed()
    if tournament.has_begun:
        for entrant in made:
            edit.log("entered_late", entrant=entrant.pk)
            if tournament.system is System.KNOCKOUT:
                seat_opposite_bye(edit, entrant)
    return made


def _namesakes(edit: Edit, but: int | None = None) -> Counter[str]:
    """The highest number that each name has been given."""
    highest = Counter[str]()
    others = edit.tournament.entrants.exclude(pk=but or 0).order_by("namesake")
    for name, namesake in others.values_list("name", "namesake"):
        highest[plain_key(name)] = namesake
    return highest


@transaction.atomic
def join(
    *, tournament_id: int, player_id: int, named: Named, now: datetime, knows_code: bool = True
) -> Entrant:
    """Joining again is joining once, and brings back someone who had withdrawn."""
    player = lock_player(player_id)
    require_may_play(player, now=now)
    with editing(tournament_id, player_id, now) as edit:
        entrant = edit.tournament.entrants.filter(player=player).first()
        if entrant and entrant.presence != Presence.WITHDRAWN:
            return entrant
        _require_open(edit)
        hooks.before_entry(player_id=player_id, tournament=edit.tournament)
        if player.is_pupil:
            named = named._replace(name=player.public_name)
        if entrant:
            mark(edit, entrant, Presence.HERE)
            return entrant
        (entrant,) = enter_names(edit, [named])
        entrant.player, entrant.knows_code = player, knows_code
        entrant.typed = named.name != player.public_name
        entrant.save()
        return entrant


def enter_players(
    *, tournament_id: int, by: int, seats: Sequence[tuple[Player, str]], now: datetime
) -> None:
    """For a teacher who answers for them. Each comes with their school."""
    with organising(tournament_id, by, now) as edit:
        names = [Named(player.public_name, school) for player, school in seats]
        enter_names(edit, names, [player for player, _school in seats])


def add_friend(*, tournament_id: int, player_id: int, named: Named, now: datetime) -> Entrant:
    """A name without a seat, from a tablet that several children share."""
    with editing(tournament_id, player_id, now) as edit:
        _require_open(edit)
        return enter_names(edit, [named])[0]


def _require_open(edit: Edit) -> None:
    edit.require_not_over()
    if not edit.tournament.takes_entries:
        raise RefusedError(Refusal.ENTRY_CLOSED)


def edit_entrant(
    *, tournament_id: int, by: int, entrant_id: int, named: Named, extra_time: bool, now: datetime
) -> None:
    with organising(tournament_id, by, now) as edit:
        entrant = edit.entrant(entrant_id)
        if named.name != entrant.name:
            rename(edit, entrant, named.name)
            entrant.typed = True
            edit.log("renamed", entrant=entrant.pk)
        if extra_time != entrant.extra_time:
            edit.log("extra_time" if extra_time else "usual_time", entrant=entrant.pk)
        entrant.school, entrant.category = named.school, named.category
        entrant.extra_time = extra_time
        entrant.save()


def rename(edit: Edit, entrant: Entrant, name: str) -> None:
    if plain_key(name) != plain_key(entrant.name):
        entrant.namesake = _namesakes(edit, but=entrant.pk)[plain_key(name)] + 1
    entrant.name = name


def set_seed(*, tournament_id: int, by: int, entrant_id: int, seed: int, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        if edit.tournament.has_begun:
            raise RefusedError(Refusal.OUT_OF_DATE)
        moved = edit.entrant(entrant_id)
        entrants = list(edit.tournament.entrants.exclude(pk=moved.pk).order_by("order", "pk"))
        entrants.insert(max(0, seed - 1), moved)
        edit.seed(entrants)
        edit.field_changed()


def remove_entrant(*, tournament_id: int, by: int, entrant_id: int, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        entrant = edit.entrant(entrant_id)
        edit.log("removed", entrant=entrant.pk)
        erase(edit, entrant)


def erase(edit: Edit, entrant: Entrant) -> None:
    """Someone who has been paired stays without a name, since others' scores depend on theirs."""
    paired = edit.pairings.of_entrants([entrant])
    if paired.filter(round__in=edit.started).exists() or paired.exclude(game=None).exists():
        mark(edit, entrant, Presence.WITHDRAWN)
        entrant.name = entrant.school = entrant.category = ""
        entrant.namesake = 1
        give_seat(edit, entrant, None)
        return
    # Not the round, which may be about to call its games off.
    paired.delete()
    edit.field_changed()
    entrant.delete()


def set_presence(
    *, tournament_id: int, by: int, entrant_id: int, presence: str, now: datetime
) -> None:
    with organising(tournament_id, by, now) as edit:
        edit.require_not_over()
        mark(edit, edit.entrant(entrant_id), presence)


def withdraw(*, tournament_id: int, player_id: int, now: datetime) -> None:
    """Before round one, that leaves nothing behind."""
    with editing(tournament_id, player_id, now) as edit:
        edit.require_not_over()
        entrant = edit.tournament.entrants.filter(player=player_id).first()
        if entrant is None:
            raise RefusedError(Refusal.NOT_ENTERED)
        if edit.tournament.has_begun:
            mark(edit, entrant, Presence.WITHDRAWN)
        else:
            erase(edit, entrant)


def mark(edit: Edit, entrant: Entrant, presence: str) -> None:
    """An absence holds from the next round. A withdrawal also forfeits the board that is open."""
    if entrant.presence == presence:
        return
    entrant.presence = presence
    entrant.save()
    edit.field_changed()
    edit.log(presence, entrant=entrant.pk)
    if presence == Presence.WITHDRAWN:
        for pairing in edit.pairings.open().of_entrants([entrant]):
            results.forfeit(edit, pairing, loser=int(pairing.b_id == entrant.pk))
