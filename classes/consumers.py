"""The socket's commands for following a class."""

from django.db.models import Q

from classes.feeds import CLASS, CLASS_BOARDS
from classes.models import Classroom
from live.commands import Commands
from live.database import in_thread
from live.refusals import Refusal, RefusedError
from players.consumers import PlayerConsumer

COMMANDS = Commands()


@COMMANDS.add
async def watch_class(socket: PlayerConsumer, *, id: int, boards: bool) -> None:
    """For its teachers and its pupils."""
    player_id = socket.require_player()
    theirs = Classroom.objects.filter(Q(teachers=player_id) | Q(pupils=player_id), pk=id)
    if not await in_thread(theirs.exists):
        raise RefusedError(Refusal.NOT_FOUND)
    await socket.follow(CLASS, str(id), onlooker=True)
    if boards:
        await socket.follow(CLASS_BOARDS, str(id), onlooker=True)
