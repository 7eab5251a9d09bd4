"""The other server processes, as their roll calls tell of them, and which of all runs the sweeps.

Every sweep is safe to run twice, so two leaders only waste work. A process that hears none leads.
"""

from collections.abc import Callable
from dataclasses import dataclass

from live import background
from live.processes import BOOT_ID
from live.wire import Message

CALL_EVERY_S = 1 / 3
# A process that is silent for this long has died or stalled, and its players are on their way back.
SILENCE_S = 1
FORGET_S = 5
# A call is overdue after this long, which may be the first sign of a loss.
LATE_S = CALL_EVERY_S + 0.05


@dataclass
class _Peer:
    number: int
    unsent: int
    leads_since: float | None
    heard_s: float
    lost: bool = False


class Peers:
    def __init__(self) -> None:
        self.gaps = 0
        """Rises whenever an announcement may have been missed."""
        self.is_fit: Callable[[], bool] = lambda: True
        """A leader whose sweeps fail lets another try."""
        self.on_loss: Callable[[str, float], object] = lambda boot_id, silent_s: None
        self._peers: dict[str, _Peer] = {}
        self._leads_since: float | None = 0.0
        self._calls = 0
        self._excused_s = self._own_call_s = 0.0

    def __len__(self) -> int:
        return len(self._peers)

    def leads(self) -> bool:
        return self._leads_since is not None

    def elect(self, *, now_s: float, epoch_s: float) -> None:
        """Whoever has led longest stays."""
        since = self._leads_since if self._leads_since and self.is_fit() else epoch_s
        outranked = any(
            (peer.leads_since, boot_id) < (since, BOOT_ID)
            for boot_id, peer in self._peers.items()
            if peer.leads_since is not None and now_s - peer.heard_s <= SILENCE_S
        )
        self._leads_since = None if outranked else since

    def call(self, *, unsent: int) -> Message:
        """This process's next roll call. `unsent` rises when some of its news was not sent."""
        self._calls += 1
        claim = (self._leads_since or None) if self.is_fit() else None
        return {"from": BOOT_ID, "number": self._calls, "unsent": unsent, "leads_since": claim}

    def hear(self, call: Message, now_s: float) -> None:
        sender = call["from"]
        if sender == BOOT_ID:
            self._own_call_s = now_s
            self._count_the_silent(now_s)
        elif call.get("leaving"):
            self._peers.pop(sender, None)
            self.on_loss(sender, 0)
        else:
            known = self._peers.get(sender)
            if not known or (known.number + 1, known.unsent) != (call["number"], call["unsent"]):
                self.gaps += 1
            self._peers[sender] = _Peer(call["number"], call["unsent"], call["leads_since"], now_s)

    def overdue(self, now_s: float) -> dict[str, float]:
        """How long each has been silent that may be lost, or has just been. For any thread.

        Our own call must have come since theirs was due, or it may be Redis that is silent.
        """
        return {
            boot_id: now_s - peer.heard_s
            for boot_id, peer in self._peers.copy().items()
            if self._own_call_s - max(peer.heard_s, self._excused_s) > LATE_S
            and now_s - peer.heard_s <= FORGET_S
        }

    def excuse_all(self, now_s: float) -> None:
        """After this process has stalled or been without Redis, their silence says nothing."""
        self._excused_s = now_s

    def _count_the_silent(self, now_s: float) -> None:
        """On hearing our own call, which came the same way as theirs would have."""
        for boot_id, peer in list(self._peers.items()):
            silent_s = now_s - max(peer.heard_s, self._excused_s)
            if silent_s > SILENCE_S and not peer.lost:
                peer.lost = True
                self.on_loss(boot_id, now_s - peer.heard_s)
            if silent_s > FORGET_S:
                del self._peers[boot_id]
                self.gaps += 1  # it may have died with news unsent


peers = Peers()


def sweep(step: background.Step, *, every_s: float, may_take_s: float = 0) -> None:
    """Repeats work that is for the whole site, while this process leads."""
    background.repeat(step, every_s=every_s, may_take_s=may_take_s, only_if=peers.leads)
