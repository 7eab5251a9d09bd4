from django.utils import timezone

from live.consumers import LiveConsumer
from live.database import in_thread
from live.refusals import RefusedError
from players import presence


class PlayerConsumer(LiveConsumer):
    """A socket that knows whose it is, and keeps them online."""

    @property
    def player_id(self) -> int | None:
        player_id: int | None = self.scope["user"].pk
        return player_id

    def require_player(self) -> int:
        if self.player_id is None:
            raise RefusedError("not_a_player")
        return self.player_id

    async def opened(self) -> None:
        if self.player_id is not None:
            self._hear()
            await in_thread(presence.arrive, [self.player_id], timezone.now())

    async def answered(self) -> None:
        self._hear()

    async def closed(self, *, silent: bool) -> None:
        if not silent:
            self._hear()

    def _hear(self) -> None:
        if self.player_id is not None:
            presence.hear(self.player_id, timezone.now())
