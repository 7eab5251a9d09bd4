import json

from django.utils import timezone

from live import background
from live.consumers import LiveConsumer
from live.database import in_thread
from live.feeds import Feed
from live.refusals import RefusedError
from players import presence
from players.feeds import ME, NOBODY

CLOSE_SESSION_CHANGED = 4401


class PlayerConsumer(LiveConsumer):
    """A socket that knows whose it is, and keeps them online."""

    _banned = False

    @property
    def player_id(self) -> int | None:
        player_id: int | None = self.scope["user"].pk
        return player_id

    def require_player(self) -> int:
        if self.player_id is None:
            raise RefusedError("not_a_player")
        if self._banned:
            raise RefusedError("banned")
        return self.player_id

    async def opened(self) -> None:
        if self.player_id is None:
            await self.send_message(NOBODY)
            return
        self._hear()
        if not self.scope["user"].online:
            await in_thread(presence.arrive, [self.player_id], timezone.now())
        await self.follow(ME, str(self.player_id))

    async def tell(self, feed: Feed, text: str) -> None:
        if feed is ME:
            me = json.loads(text)
            self._banned = me["ban"] is not None
            if me["epoch"] != self.scope["user"].socket_epoch:
                # Not awaited: closing may wait for the database, and others are waiting to be told.
                background.spawn(self.drop(CLOSE_SESSION_CHANGED))
                return
        await super().tell(feed, text)

    async def answered(self) -> None:
        self._hear()

    async def closed(self, *, silent: bool) -> None:
        if not silent:
            self._hear()

    def _hear(self) -> None:
        if self.player_id is not None:
            presence.hear(self.player_id, timezone.now())
