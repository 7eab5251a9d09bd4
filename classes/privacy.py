"""Who sees a pupil's real name, and whom a pupil may meet. Nothing else decides either."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from classes.models import Classroom, Pupil
from games.actions.switches import have_played, require_strangers_on
from games.models import Game
from leisure.models import ListedGame
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.models import Player
from players.typed_names import alphabetical, numbered
from ratings.reading import current
from tournaments.models import Tournament


def pupils_known_to(viewer_id: int | None) -> QuerySet[Pupil]:
    """A teacher's own, unless the teacher is banned, and a pupil's classmates."""
    if viewer_id is None:
        return Pupil.objects.none()
    teacher = Player.objects.filter(pk=viewer_id).exclude(banned_until__gt=Now())
    taught = Classroom.objects.filter(teachers__in=teacher).values("pk")
    attended = Pupil.objects.filter(pk=viewer_id).values("classroom")
    return Pupil.objects.filter(Q(classroom__in=taught) | Q(classroom__in=attended))


def real_names(pupils: QuerySet[Pupil]) -> dict[int, str]:
    return _numbered(pupils.values_list("pk", "name", "namesake"))


def names_known_to(viewer: Player | None, *, only_met: bool = False) -> dict[int, str]:
    if viewer and (viewer.is_member or viewer.is_pupil):
        return _numbered(_known(viewer.pk, only_met))
    return {}


@prepared
def _known(viewer_id: int, only_met: bool) -> Iterable[tuple[int, str, int]]:
    known, listed = pupils_known_to(viewer_id), ListedGame.objects.filter(player=viewer_id)
    if only_met:
        known = known.filter(Exists(listed.filter(opponent=OuterRef("pk"))))
    return known.values_list("pk", "name", "namesake")


def _numbered(rows: Iterable[tuple[int, str, int]]) -> dict[int, str]:
    return {pk: numbered(name, namesake) for pk, name, namesake in rows}


@prepared
def _entered(tournament_id: int) -> Iterable[tuple[int, str, str]]:
    entered = Pupil.objects.filter(player__entries__tournament=tournament_id)
    return entered.values_list("pk", "name", "classroom__names_outside")


def name_entrants(
    *, tournament_id: int, viewer_id: int | None, to_keep: bool, names: dict[int, str]
) -> None:
    """What the teacher shows to outsiders is for the event's pages, and in no file."""
    if not (entered := _entered(tournament_id)):
        return
    for pk, name, how in entered:
        first, _, last = name.rpartition(" ")
        if to_keep or how == Classroom.NamesOutside.HIDDEN:
            names[pk] = str(Player(pk=pk, kind=Player.Kind.PUPIL))
        else:
            short = how == Classroom.NamesOutside.SHORT and first
            names[pk] = f"{first} {last[0]}." if short else name
    seen = Counter[str]()
    for pk, name in sorted(names.items()):
        seen[name] += 1
        names[pk] = numbered(name, seen[name])
    known = pupils_known_to(viewer_id).filter(player__entries__tournament=tournament_id)
    names |= real_names(known.filter(classroom__teachers=viewer_id or 0) if to_keep else known)


def link_own_classes(*, tournament_id: int, viewer_id: int, classes: dict[str, str]) -> None:
    taught = Classroom.objects.filter(teachers=viewer_id, archived=False)
    entered = taught.filter(pupils__player__entries__tournament=tournament_id).distinct()
    classes |= {each.get_absolute_url(): each.name for each in sorted(entered, key=alphabetical)}


def rate_own_pupils(*, tournament: Tournament, by: int, ratings: dict[int, float]) -> None:
    """Seeding shows the order of ratings, so only a pupil's teacher may choose it for them."""
    entered = Pupil.objects.filter(classroom__teachers=by, player__entries__tournament=tournament)
    found = current(
        list(entered.values_list("pk", flat=True)), tournament.rules_key, in_school=True
    )
    ratings |= {pk: each.rating for pk, each in found.items()}


def is_sheltered(player_id: int) -> bool:
    return Pupil.objects.filter(pk=player_id, classroom__strangers=False).exists()


def refuse_strangers(*, player_id: int) -> None:
    if is_sheltered(player_id):
        raise RefusedError(Refusal.CLASS_ONLY)


def refuse_mesh(*, player_id: int) -> None:
    if Pupil.objects.filter(pk=player_id, classroom__mesh=False).exists():
        raise RefusedError(Refusal.CLASS_ONLY)


def refuse_meeting(*, game: Game, now: datetime) -> None:
    """A later set, or a game that an organiser arranged, was allowed when it was agreed to."""
    if game.terms.binding:
        return
    players = [player for player in game.players if player]
    for pupil, other in zip(players, reversed(players), strict=True):
        if pupil.is_pupil and other.is_mesh:
            refuse_mesh(player_id=pupil.pk)
        elif pupil.is_pupil and not (other.is_bot or _knows(other, pupil)):
            refuse_strangers(player_id=pupil.pk)
            if game.challenger is not None and not have_played(pupil.pk, other.pk):
                require_strangers_on()


def rate_only_within_school(*, game: Game, now: datetime) -> None:
    """Two pupils are of one school if someone teaches both."""
    if game.terms.rated and all(each and each.is_pupil for each in game.players):
        one, another = game.player_ids
        if (
            not Player.objects.filter(teaching__pupils=one)
            .filter(teaching__pupils=another)
            .exists()
        ):
            game.unrate()


def _knows(player: Player, pupil: Player) -> bool:
    return pupils_known_to(player.pk).filter(pk=pupil.pk).exists()


def refuse_others_tournament(*, player_id: int, tournament: Tournament) -> None:
    if not tournament.organisers.filter(teaching__pupils=player_id).exists():
        refuse_strangers(player_id=player_id)


def refuse_sign_up(*, player_id: int) -> None:
    if Pupil.objects.filter(pk=player_id, released=False).exists():
        raise RefusedError(Refusal.NOT_RELEASED)
