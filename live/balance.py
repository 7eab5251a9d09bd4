"""Spreads sockets over the workers of one port. The system would give most to the same one."""

import os
from typing import Any

from live import heartbeat, line, processes

# Long enough for another worker to take the connection.
GIVES_WAY_S = 0.005
SLACK = 2


def facts() -> dict[str, Any]:
    """For this process's report."""
    return {"supervisor": line.supervisor and os.getppid(), "sockets": heartbeat.open_sockets()}


def has_more_than_its_share() -> bool:
    own = facts()
    siblings = [each for each in processes.reports() if each.get("supervisor") == own["supervisor"]]
    if not own["supervisor"] or len(siblings) < 2:
        return False
    return bool(own["sockets"] > sum(each["sockets"] for each in siblings) / len(siblings) + SLACK)
