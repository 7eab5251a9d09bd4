"""What sockets can follow of a class. Neither has a name in it, and both are polled."""

from collections.abc import Collection
from zlib import crc32

from django.utils import timezone

from classes.activity import games_of_class, room_of
from classes.models import Classroom
from games.state import small_board
from live.feeds import Feed
from live.wire import Message
from tournaments.models import Entrant
from tutorial.models import CompletedLesson


def stamp_of(classroom: Classroom) -> int:
    """It changes whenever the class's pages would."""
    now = timezone.now()
    room = room_of(classroom.pk, now)
    pupils = [(a.pupil.pk, a.pupil.label, a.here, a.page, a.banned) for a in room.activities]
    games = [(g.pk, g.paused, g.status, g.sharing_seat, g.shared_at) for g in room.games]
    entries = Entrant.objects.filter(player__pupil__classroom=classroom).order_by("pk")
    newest_entry = entries.values_list("pk", flat=True).last()
    lessons = CompletedLesson.objects.filter(player__pupil__classroom=classroom).count()
    homework = list(classroom.homework.order_by("pk").values_list("pk", flat=True))
    facts = [homework, classroom.name, classroom.is_open(now), pupils, games, newest_entry, lessons]
    return crc32(repr(facts).encode())


def _classes(ids: Collection[str]) -> dict[str, Message]:
    found = Classroom.objects.filter(pk__in=map(int, ids))
    return {str(each.pk): {"type": "class", "stamp": stamp_of(each)} for each in found}


def _boards(ids: Collection[str]) -> dict[str, Message]:
    return {
        pk: {
            "type": "boards",
            "boards": {
                game.pk: small_board(game, 0) | {"game": game.pk, "turn": game.turn}
                for game in games_of_class(int(pk), timezone.now()).order_by("pk")
            },
        }
        for pk in ids
    }


CLASS = Feed("class", _classes, poll_s=2, about="class")
CLASS_BOARDS = Feed("class_boards", _boards)
