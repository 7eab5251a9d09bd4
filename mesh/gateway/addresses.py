"""Keeps members' addresses on the mesh: makes them, announces them and collects their mail."""

import time
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from mesh.actions import accounts
from mesh.gateway import reticulum
from mesh.models import Account
from players.models import Player

# Reticulum holds back announces that come faster, and their messages then arrive unverified.
ANNOUNCE_GAP = timedelta(seconds=2)
ANNOUNCE_EVERY = timedelta(hours=6)
# A member with no mesh game can only be challenged, which is less pressing.
IDLE_COLLECTING = 10


class Addresses:
    def __init__(self, network: reticulum.Network, *, collect_s: float, patience_s: float) -> None:
        self._network, self._collect_s, self._patience_s = network, collect_s, patience_s
        self._served: dict[str, bool] = {}
        """Whether each has an unfinished game."""
        self._announced: dict[str, datetime] = {}
        self._last_announce = timezone.now() - ANNOUNCE_GAP
        self._urgent: dict[str, None] = {}
        self._wanted: list[str] = []
        self._collected_s: dict[str, float] = {}
        self.collecting_for: str | None = None

    def refresh(self) -> None:
        keyless = Account.objects.filter(address=None, enabled=True)
        for player_id in keyless.values_list("pk", flat=True):
            address, private_key = reticulum.new_key()
            accounts.give_key(player_id=player_id, address=address, private_key=private_key)
        fields = (
            "address",
            "private_key",
            "name",
            "player",
            "player__kind",
            "playing",
            "enabled",
            "announce_wanted",
        )
        served = Account.objects.served().annotate(name=F("player__name"))
        rows = {row["address"]: row for row in served.values(*fields)}
        for address in self._served.keys() - rows.keys():
            self._network.stop_serving(address)
            self._urgent.pop(address, None)
            del self._served[address]
        for address, row in rows.items():
            if address not in self._served:
                self._network.serve(row["private_key"])
            owner = Player(pk=row["player"], kind=row["player__kind"], name=row["name"])
            self._network.set_name(address, owner.public_name)
            self._served[address] = row["playing"]
        stale = timezone.now() - ANNOUNCE_EVERY
        self._wanted = [
            address
            for address, row in rows.items()
            if (row["enabled"] and row["announce_wanted"])
            or (row["playing"] and self._announced.get(address, stale) <= stale)
        ]

    def announced_at(self, address: str, *, since: datetime | None) -> datetime | None:
        """When it was last announced. If that was not in this run, or not `since`, it will be."""
        announced_at = self._announced.get(address)
        if address not in self._served:
            return None
        if announced_at is None or (since is not None and announced_at < since):
            self._urgent[address] = None
            return None
        return announced_at

    def announce_next(self) -> None:
        address = next(iter([*self._urgent, *self._wanted]), None)
        if address is None or timezone.now() - self._last_announce < ANNOUNCE_GAP:
            return
        accounts.mark_announced(address=address)
        self._network.announce(address)
        self._announced[address] = self._last_announce = timezone.now()
        self._urgent.pop(address, None)
        self._wanted = [each for each in self._wanted if each != address]

    def collect_next(self) -> None:
        """Visits the propagation node for one address at a time."""
        now_s = time.monotonic()
        if self.collecting_for:
            began_s = self._collected_s[self.collecting_for]
            if self._network.collecting and now_s - began_s < self._patience_s:
                return
            self.collecting_for = None
        elif self._network.node and self._served:
            address = min(self._served, key=self._next_visit)
            if self._next_visit(address)[0] <= now_s and self._network.start_collecting(address):
                self.collecting_for, self._collected_s[address] = address, now_s

    def _next_visit(self, address: str) -> tuple[float, bool]:
        """When, and for a tie such as at the start, whether it can wait."""
        idle = not self._served[address]
        rest_s = self._collect_s * (IDLE_COLLECTING if idle else 1)
        return self._collected_s.get(address, float("-inf")) + rest_s, idle
