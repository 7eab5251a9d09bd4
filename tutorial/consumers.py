"""The socket's command for keeping lessons."""

from games.uptime import act
from live.commands import Commands
from live.refusals import Refusal, RefusedError
from players.consumers import PlayerConsumer
from tutorial.progress import merge_lessons

COMMANDS = Commands()


@COMMANDS.add
async def keep_lessons(socket: PlayerConsumer, *, lessons: str) -> None:
    """`lessons` has commas between them. A banned player may still learn."""
    if socket.player_id is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    kept = await act(merge_lessons, player_id=socket.player_id, slugs=lessons.split(","))
    await socket.send_message({"type": "lessons", "player": socket.player_id, "completed": kept})
