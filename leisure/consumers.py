"""The socket's commands for the Games tab."""

from leisure import actions
from leisure.feeds import FILTERS, LAST_PAGE, MY_GAMES, list_key
from live import background
from live.commands import Commands
from live.database import in_thread
from live.hub import hub
from live.refusals import Refusal, RefusedError
from players.consumers import PlayerConsumer

COMMANDS = Commands()


@COMMANDS.add
async def list_my_games(socket: PlayerConsumer, *, show: str, page: int) -> None:
    if socket.player_id is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    if show not in FILTERS or not 0 <= page <= LAST_PAGE:
        raise RefusedError(Refusal.BAD_FILTER)
    await socket.follow(MY_GAMES, list_key(socket.player_id, show, page))


@COMMANDS.add
async def forget_game(socket: PlayerConsumer, *, game: str) -> None:
    await in_thread(actions.forget_game, game_id=game, player_id=socket.require_player())
    reload_list(socket)


def reload_list(socket: PlayerConsumer, told: str = "") -> None:
    if key := socket.following.get(MY_GAMES):
        background.spawn(hub.refresh(MY_GAMES, [key]))
