"""The socket's commands for watching, playing and finding an opponent."""

import uuid
from collections.abc import Callable

from games import actions, feeds
from games.uptime import act, act_first
from hosting.current import host
from live.commands import Command, Commands
from live.database import in_thread
from live.refusals import Refusal
from players.consumers import PlayerConsumer


def on_a_game(action: Callable[..., object], **fields: type) -> Commands:
    """The command that is named after an action of a player's on one game, and only runs it."""

    async def run(socket: PlayerConsumer, *, game: str, **others: object) -> None:
        await act(action, game_id=game, player_id=socket.require_player(), **others)

    return Commands({action.__name__: Command(run, {"game": str, **fields})})


COMMANDS = Commands.of(
    on_a_game(actions.resign),
    on_a_game(actions.leave),
    on_a_game(actions.offer_draw),
    on_a_game(actions.answer_draw, accept=bool),
    on_a_game(actions.claim_draw),
    on_a_game(actions.ask_take_back, take_backs=int),
    on_a_game(actions.answer_take_back, accept=bool),
    on_a_game(actions.give_time),
    on_a_game(actions.answer_challenge, accept=bool),
    on_a_game(actions.withdraw_challenge),
    on_a_game(actions.cancel_invitation),
)


@COMMANDS.add
async def watch(socket: PlayerConsumer, *, game: str) -> None:
    found = await in_thread(actions.read_game, game)
    await socket.follow(feeds.GAME, game, onlooker=found.seat_of(socket.player_id) is None)
    await socket.follow(feeds.SPECTATORS, game)


@COMMANDS.add
async def list_games(socket: PlayerConsumer) -> None:
    await socket.follow(feeds.LISTING, "all")


@COMMANDS.add
async def move(
    socket: PlayerConsumer, *, game: str, ply: int, move: str, take_backs: int | None = None
) -> None:
    played = {"ply": ply, "move": move, "take_backs": take_backs}
    await act_first(actions.play_move, game_id=game, player_id=socket.require_player(), **played)


@COMMANDS.add
async def search(socket: PlayerConsumer, *, time_control: str) -> None:
    """It lasts for as long as this socket stays open and answers."""
    player_id, holder = socket.require_player(), uuid.uuid4().hex
    await act(actions.begin_search, player_id=player_id, time_control=time_control, holder=holder)
    socket.kept["search"] = holder


@COMMANDS.add
async def cancel_search(socket: PlayerConsumer) -> None:
    if holder := socket.kept.pop("search", None):
        await in_thread(actions.end_search, player_id=socket.scope["user"].pk, holder=holder)


async def renew_search(socket: PlayerConsumer) -> None:
    holder = socket.kept.get("search")
    if holder and not await act(actions.renew_search, player_id=socket.player_id, holder=holder):
        socket.kept.pop("search", None)
        off = not (await in_thread(host)).strangers
        why = {"code": Refusal.STRANGERS_OFF} if off else {}
        await socket.send_message({"type": "search_ended", **why})
