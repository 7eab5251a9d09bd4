from leisure import actions
from leisure.feeds import FILTERS, LAST_PAGE, MY_GAMES, WAITING, list_key
from live import background
from live.commands import command
from live.database import in_thread
from live.feeds import Feed
from live.hub import hub
from live.refusals import RefusedError
from players.consumers import PlayerConsumer


class LeisureConsumer(PlayerConsumer):
    """The Games tab, and its badge on every page."""

    _list: str | None = None

    async def opened(self) -> None:
        await super().opened()
        if self.player_id is not None:
            await self.follow(WAITING, str(self.player_id))

    async def tell(self, feed: Feed, text: str) -> None:
        await super().tell(feed, text)
        if feed is WAITING:
            self._reload_list()

    def _reload_list(self) -> None:
        if self._list:
            background.spawn(hub.refresh(MY_GAMES, [self._list]))

    @command
    async def list_my_games(self, *, show: str, page: int) -> None:
        if self.player_id is None:
            raise RefusedError("not_a_player")
        if show not in FILTERS or not 0 <= page <= LAST_PAGE:
            raise RefusedError("bad_filter")
        self._list = list_key(self.player_id, show, page)
        await self.follow(MY_GAMES, self._list)

    @command
    async def forget_game(self, *, game: str) -> None:
        await in_thread(actions.forget_game, game_id=game, player_id=self.require_player())
        self._reload_list()
