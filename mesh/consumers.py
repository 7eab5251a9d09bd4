"""The socket's commands for the delivery of a member's moves to a mesh player."""

from games.actions import checked_id
from games.consumers import on_a_game
from live.database import in_thread
from live.refusals import Refusal, RefusedError
from mesh.actions import outbox
from mesh.feeds import DELIVERY
from mesh.models import Session
from players.consumers import PlayerConsumer

COMMANDS = on_a_game(outbox.send_again)


@COMMANDS.add
async def watch_delivery(socket: PlayerConsumer, *, game: str) -> None:
    mine = Session.objects.filter(pk=checked_id(game), account=socket.player_id)
    if not await in_thread(mine.exists):
        raise RefusedError(Refusal.NOT_A_PLAYER)
    await socket.follow(DELIVERY, game)
