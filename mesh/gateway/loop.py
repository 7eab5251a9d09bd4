"""The gateway's one thread of work. It finds what the site has done by polling the database."""

import logging
import multiprocessing
import os
import signal
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.db import close_old_connections
from django.utils import timezone

from games.uptime import site_time
from mesh.actions import upkeep
from mesh.gateway import reticulum
from mesh.gateway.addresses import Addresses
from mesh.gateway.receiving import Receiver, keep
from mesh.gateway.sending import Sender
from mesh.models import Gateway

logger = logging.getLogger(__name__)

TICK_S = 0.2


class AnotherGatewayError(Exception):
    pass


@dataclass
class _Job:
    run: Callable[[], object]
    every_s: float = 0
    due_s: float = 0
    failing: bool = False


class Loop:
    """Times are the plain clock's: `games.uptime` would make this pass for a running site."""

    def __init__(self, *, config: Path, storage: Path, node: str | None) -> None:
        self._config, self._storage, self._node = config, storage, node
        self._holder = uuid.uuid4().hex
        self._stopping = False

    def run(self, *, collect_s: float, patience_s: float, started: Callable[[], None]) -> None:
        self._take_place()
        try:
            network = reticulum.Network(
                config=self._config, storage=self._storage, node=self._node, keep=keep
            )
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, self._stop)
            jobs = self._jobs(network, collect_s, patience_s)
            self._tick(jobs)
            started()
            while not self._stopping:
                time.sleep(TICK_S)
                self._tick(jobs)
        finally:
            upkeep.leave_gateway(holder=self._holder)

    def _jobs(self, network: reticulum.Network, collect_s: float, patience_s: float) -> list[_Job]:
        addresses = Addresses(network, collect_s=collect_s, patience_s=patience_s)
        sender = Sender(network, addresses, patience_s=patience_s)
        receiver = Receiver(network, addresses)
        return [
            _Job(self._stamp, every_s=1),
            _Job(lambda: upkeep.expire_games(now=site_time()), every_s=10),
            _Job(addresses.refresh, every_s=1),
            _Job(receiver.listen),
            _Job(receiver.step),
            _Job(sender.step),
            _Job(addresses.announce_next),
            _Job(addresses.collect_next),
            _Job(receiver.look_for_keys, every_s=30),
            _Job(lambda: upkeep.tidy(now=timezone.now()), every_s=60),
        ]

    def _tick(self, jobs: list[_Job]) -> None:
        """A run of failures, as while the database is away, is logged once."""
        for job in jobs:
            if time.monotonic() < job.due_s:
                continue
            job.due_s = time.monotonic() + job.every_s
            try:
                job.run()
                job.failing = False
            except AnotherGatewayError:
                raise
            except Exception:
                if not job.failing:
                    logger.exception("%s failed and will be retried", job.run.__qualname__)
                job.failing = True
        close_old_connections()

    def _take_place(self) -> None:
        """Waits out the stamp of a gateway that was killed, but not of one that stamps on."""
        stamps = set()
        while not upkeep.take_gateway(
            holder=self._holder, has_node=self._node is not None, now=timezone.now()
        ):
            stamps.add(Gateway.objects.get().stamped_at)
            if len(stamps) > 1:
                raise AnotherGatewayError("Another gateway is running on this database.")
            time.sleep(TICK_S)

    def _stamp(self) -> None:
        if not upkeep.stamp_gateway(holder=self._holder, now=timezone.now()):
            raise AnotherGatewayError("Another gateway has taken over this database.")

    def _stop(self, *args: object) -> None:
        if multiprocessing.parent_process():
            os._exit(0)  # a stamp worker, which was forked with this handler
        self._stopping = True
