import uuid

from games import actions, feeds
from games.uptime import act, act_first
from live.commands import command
from live.database import in_thread
from players.consumers import PlayerConsumer


class GameConsumer(PlayerConsumer):
    """Watching and playing."""

    async def opened(self) -> None:
        await super().opened()
        if self.player_id is not None:
            await self.follow(feeds.PLAYING, str(self.player_id))

    @command
    async def watch(self, *, game: str) -> None:
        found = await in_thread(actions.read_game, game)
        await self.follow(feeds.GAME, game, onlooker=found.seat_of(self.player_id) is None)
        await self.follow(feeds.SPECTATORS, game)

    @command
    async def list_games(self) -> None:
        await self.follow(feeds.LISTING, "all")

    @command
    async def move(self, *, game: str, ply: int, move: str) -> None:
        await act_first(
            actions.play_move, game_id=game, player_id=self.require_player(), ply=ply, move=move
        )

    @command
    async def resign(self, *, game: str) -> None:
        await act(actions.resign, game_id=game, player_id=self.require_player())

    @command
    async def leave(self, *, game: str) -> None:
        await act(actions.leave, game_id=game, player_id=self.require_player())

    @command
    async def cancel_invitation(self, *, game: str) -> None:
        await act(actions.cancel_invitation, game_id=game, player_id=self.require_player())

    @command
    async def offer_draw(self, *, game: str) -> None:
        await act(actions.offer_draw, game_id=game, player_id=self.require_player())

    @command
    async def claim_draw(self, *, game: str) -> None:
        await act(actions.claim_draw, game_id=game, player_id=self.require_player())

    @command
    async def answer_challenge(self, *, game: str, accept: bool) -> None:
        player_id = self.require_player()
        await act(actions.answer_challenge, game_id=game, player_id=player_id, accept=accept)

    @command
    async def withdraw_challenge(self, *, game: str) -> None:
        await act(actions.withdraw_challenge, game_id=game, player_id=self.require_player())

    @command
    async def answer_draw(self, *, game: str, accept: bool) -> None:
        await act(actions.answer_draw, game_id=game, player_id=self.require_player(), accept=accept)


class SearchConsumer(PlayerConsumer):
    """Looking for an opponent, for as long as this socket stays open and answers."""

    _holder: str | None = None

    @command
    async def search(self, *, time_control: str) -> None:
        holder = uuid.uuid4().hex
        await act(
            actions.begin_search,
            player_id=self.require_player(),
            time_control=time_control,
            holder=holder,
        )
        self._holder = holder

    @command
    async def cancel_search(self) -> None:
        holder, self._holder = self._holder, None
        if holder and self.player_id is not None:
            await in_thread(actions.end_search, player_id=self.player_id, holder=holder)

    async def answered(self) -> None:
        await super().answered()
        if self._holder and not await act(
            actions.renew_search, player_id=self.player_id, holder=self._holder
        ):
            self._holder = None
            await self.send_message({"type": "search_ended"})

    async def closed(self, *, silent: bool) -> None:
        await super().closed(silent=silent)
        await self.cancel_search()
