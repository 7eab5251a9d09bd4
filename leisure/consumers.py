from leisure import actions
from leisure.feeds import FILTERS, LAST_PAGE, MY_GAMES, WAITING, list_key
from live.consumers import command
from live.database import in_thread
from live.refusals import RefusedError
from players.consumers import PlayerConsumer


class LeisureConsumer(PlayerConsumer):
    """The Games tab, and its badge on every page."""

    async def opened(self) -> None:
        await super().opened()
        if self.player_id is not None:
            await self.follow(WAITING, str(self.player_id))

    @command
    async def list_my_games(self, *, show: str, page: int) -> None:
        if self.player_id is None:
            raise RefusedError("not_a_player")
        if show not in FILTERS or not 0 <= page <= LAST_PAGE:
            raise RefusedError("bad_filter")
        await self.follow(MY_GAMES, list_key(self.player_id, show, page))

    @command
    async def forget_game(self, *, game: str) -> None:
        await in_thread(actions.forget_game, game_id=game, player_id=self.require_player())
