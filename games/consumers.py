"""The socket's commands for watching, playing and finding an opponent."""

import json
import uuid
from collections.abc import Callable, Collection, Iterable
from functools import partial

from games import actions, feeds
from games.actions import searching, sharing
from games.models import Game
from games.uptime import act, act_first
from hosting.current import host
from live.batches import Batched
from live.commands import Command, Commands
from live.database import in_thread
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.consumers import PlayerConsumer


def on_a_game(action: Callable[..., object], shared: bool = False, **fields: type) -> Commands:
    """The command that is named after an action of a player's on one game, and only runs it.

    A `shared` one can also be given for an opponent at the same device.
    """

    async def run(
        socket: PlayerConsumer, *, game: str, for_opponent: bool = False, **others: object
    ) -> None:
        chosen = _for_whom(action, for_opponent)
        await act(chosen, game_id=game, player_id=socket.require_player(), **others)

    optional: dict[str, type] = {"for_opponent": bool} if shared else {}
    return Commands({action.__name__: Command(run, {"game": str, **fields}, optional)})


def _for_whom(action: Callable[..., object], for_opponent: bool | None) -> Callable[..., object]:
    return partial(sharing.for_opponent, action) if for_opponent else action


COMMANDS = Commands.of(
    on_a_game(actions.resign, shared=True),
    on_a_game(actions.leave),
    on_a_game(actions.offer_draw, shared=True),
    on_a_game(actions.answer_draw, accept=bool),
    on_a_game(actions.claim_draw),
    on_a_game(actions.ask_take_back, take_backs=int),
    on_a_game(actions.answer_take_back, accept=bool),
    on_a_game(actions.give_time),
    on_a_game(actions.answer_challenge, accept=bool),
    on_a_game(actions.withdraw_challenge),
    on_a_game(actions.cancel_invitation),
)


@prepared
def _seats(game_ids: Collection[str]) -> Iterable[tuple[str, int, int | None]]:
    return Game.objects.filter(pk__in=game_ids).values_list("pk", "player0", "player1")


@Batched
def _players_of(game_ids: Collection[str]) -> dict[str, set[int]]:
    return {game_id: set(filter(None, seated)) for game_id, *seated in _seats(game_ids)}


@COMMANDS.add
async def watch(socket: PlayerConsumer, *, game: str) -> None:
    if (seated := await _players_of(actions.checked_id(game))) is None:
        raise RefusedError(Refusal.UNKNOWN_GAME)
    await socket.follow(feeds.GAME, game, onlooker=socket.player_id not in seated)
    await socket.follow(feeds.SPECTATORS, game)


@COMMANDS.add
async def list_games(socket: PlayerConsumer) -> None:
    await socket.follow(feeds.LISTING, "all", onlooker=True)


@COMMANDS.add
async def move(
    socket: PlayerConsumer,
    *,
    game: str,
    ply: int,
    move: str,
    take_backs: int | None = None,
    for_opponent: bool | None = None,
) -> None:
    played = {"ply": ply, "move": move, "take_backs": take_backs}
    action = _for_whom(actions.play_move, for_opponent)
    await act_first(action, game_id=game, player_id=socket.require_player(), **played)


@COMMANDS.add
async def search(
    socket: PlayerConsumer,
    *,
    time_control: str,
    roams: bool | None = None,
    wants: int | None = None,
) -> None:
    """It lasts while this socket answers, or if it roams, while any of the player's does."""
    player_id, holder = socket.require_player(), uuid.uuid4().hex
    wishes = {"roams": bool(roams), "wants_id": wants if wants and 0 < wants < 2**63 else None}
    await act(
        actions.begin_search,
        player_id=player_id,
        time_control=time_control,
        holder=holder,
        **wishes,
    )
    socket.kept["search"] = holder


@COMMANDS.add
async def cancel_search(socket: PlayerConsumer) -> None:
    if holder := socket.kept.pop("search", None):
        await in_thread(actions.end_search, player_id=socket.scope["user"].pk, holder=holder)
    if socket.player_id is not None:
        await in_thread(searching.end_roaming_search, player_id=socket.player_id)


@COMMANDS.add
async def confirm_opponent(socket: PlayerConsumer) -> None:
    await act(searching.confirm_opponent, player_id=socket.require_player())


def is_searching(socket: PlayerConsumer) -> bool:
    return "search" in socket.kept or bool(socket.kept.get("roaming"))


async def leave_search(socket: PlayerConsumer) -> None:
    if holder := socket.kept.pop("search", None):
        await in_thread(searching.leave_search, player_id=socket.scope["user"].pk, holder=holder)


def note_search(socket: PlayerConsumer, playing: str) -> None:
    """So that only the sockets of a player who searches write at each heartbeat."""
    socket.kept["roaming"] = "search" in json.loads(playing)


async def renew_search(socket: PlayerConsumer) -> None:
    holder = socket.kept.get("search")
    if holder and not await act(actions.renew_search, player_id=socket.player_id, holder=holder):
        socket.kept.pop("search", None)
        off = not (await in_thread(host)).strangers
        why = {"code": Refusal.STRANGERS_OFF} if off else {}
        await socket.send_message({"type": "search_ended", **why})
    elif not holder and socket.kept.get("roaming"):
        await act(searching.renew_roaming_search, player_id=socket.player_id)
