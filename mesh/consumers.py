from games.actions import checked_id
from games.uptime import act
from live.commands import command
from live.database import in_thread
from live.refusals import RefusedError
from mesh.actions import outbox
from mesh.feeds import DELIVERY
from mesh.models import Session
from players.consumers import PlayerConsumer


class MeshConsumer(PlayerConsumer):
    """The delivery of a member's moves to a mesh player."""

    @command
    async def watch_delivery(self, *, game: str) -> None:
        mine = Session.objects.filter(pk=checked_id(game), account=self.player_id)
        if not await in_thread(mine.exists):
            raise RefusedError("not_a_player")
        await self.follow(DELIVERY, game)

    @command
    async def send_again(self, *, game: str) -> None:
        await act(outbox.send_again, game_id=game, player_id=self.require_player())
