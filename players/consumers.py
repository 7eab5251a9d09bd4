import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ClassVar

from django.utils import timezone

from live import background
from live.commands import Commands
from live.consumers import LiveConsumer
from live.database import in_thread
from live.feeds import Feed
from live.refusals import Refusal, RefusedError
from players import presence
from players.feeds import ME, NOBODY

CLOSE_SESSION_CHANGED = 4401
COMMANDS = Commands()

Step = Callable[["PlayerConsumer"], Awaitable[None]]


class PlayerConsumer(LiveConsumer):
    """A socket that knows whose it is, and keeps them online. A subclass fills in its table."""

    own_feeds: ClassVar[Sequence[Feed]]
    """Followed from the start, under the player's id."""
    when_told: ClassVar[Mapping[Feed, Callable[["PlayerConsumer", str], None]]]
    when_answering: ClassVar[Sequence[Step]]
    when_closed: ClassVar[Sequence[Step]]
    busy_if: ClassVar[Sequence[Callable[["PlayerConsumer"], bool]]]
    """Unless one holds, `when_answering` may be skipped."""

    def __init__(self) -> None:
        super().__init__()
        self._banned = False
        self.kept: dict[str, Any] = {}
        """What the table's functions keep for as long as this socket lasts."""

    @property
    def player_id(self) -> int | None:
        player_id: int | None = self.scope["user"].pk
        return player_id

    def require_player(self) -> int:
        if self.player_id is None:
            raise RefusedError(Refusal.NOT_A_PLAYER)
        if self._banned:
            raise RefusedError(Refusal.BANNED)
        return self.player_id

    async def opened(self) -> None:
        if self.player_id is None:
            await self.send_message(NOBODY)
            return
        self.still_here()
        if not self.scope["user"].online:
            await in_thread(presence.arrive, [self.player_id], timezone.now())
        for feed in (ME, *self.own_feeds):
            await self.follow(feed, str(self.player_id))

    async def tell(self, feed: Feed, text: str) -> None:
        if feed is ME:
            me = json.loads(text)
            self._banned = me["ban"] is not None
            if me["epoch"] != self.scope["user"].socket_epoch:
                # Not awaited: closing may wait for the database, and others are waiting to be told.
                background.spawn(self.drop(CLOSE_SESSION_CHANGED))
                return
        await super().tell(feed, text)
        if self.is_open and (react := self.when_told.get(feed)):
            react(self, text)

    async def answered(self) -> None:
        self.still_here()
        for step in self.when_answering:
            await step(self)

    def is_busy(self) -> bool:
        return any(busy(self) for busy in self.busy_if)

    async def closed(self, *, silent: bool) -> None:
        if not silent:
            self.still_here()
        for step in self.when_closed:
            await step(self)

    def still_here(self) -> None:
        if (player_id := self.player_id) is not None:
            presence.hear(player_id, timezone.now())


@COMMANDS.add
async def pong(socket: PlayerConsumer) -> None:
    await socket.answered()
