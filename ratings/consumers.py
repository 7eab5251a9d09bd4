from games.actions import read_game
from games.uptime import act
from live.commands import Commands
from players.consumers import PlayerConsumer
from ratings import reading

COMMANDS = Commands()


@COMMANDS.add
async def read_ratings(socket: PlayerConsumer, *, game: str) -> None:
    """Not in the game's state, which is the same for every viewer."""
    found = await act(lambda now: reading.of_game(read_game(game), socket.player_id, now))
    await socket.send_message(found)
