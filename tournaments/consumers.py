"""The socket's commands for following an event."""

from live.commands import Commands
from live.database import in_thread
from players.consumers import PlayerConsumer
from players.guests import counted_address
from tournaments.access import Asker, visit_by
from tournaments.feeds import BOARDS, SEAT, TOURNAMENT, seat_key

COMMANDS = Commands()


async def _find(socket: PlayerConsumer, code: str) -> int:
    asker = Asker(socket.player_id, counted_address(str(socket.scope["client"][0])))
    return (await in_thread(visit_by, code, asker)).tournament.pk


@COMMANDS.add
async def watch_tournament(socket: PlayerConsumer, *, code: str) -> None:
    tournament_id = await _find(socket, code)
    await socket.follow(TOURNAMENT, str(tournament_id), onlooker=True)
    if socket.player_id is not None:
        await socket.follow(SEAT, seat_key(tournament_id, socket.player_id))


@COMMANDS.add
async def watch_boards(socket: PlayerConsumer, *, code: str) -> None:
    await socket.follow(BOARDS, str(await _find(socket, code)), onlooker=True)
