"""What this process counts for Prometheus. Labels come from the code, never from a client."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

SOCKETS = Gauge("mangala_sockets", "Open sockets")
DROPPED = Counter("mangala_sockets_dropped", "Sockets that the server gave up on", ["reason"])
COMMANDS = Histogram(
    "mangala_command_seconds", "Socket commands that were done", ["command"], buckets=_SECONDS
)
REFUSALS = Counter("mangala_refusals", "Socket messages that were refused", ["code"])
RESPONSES = Histogram("mangala_response_seconds", "HTTP responses", ["status"], buckets=_SECONDS)
NEWS_HEARD = Counter("mangala_news_heard", "Announcements that came from other processes")
LOOP_FAILURES = Counter("mangala_loop_failures", "Failed rounds of background work", ["loop"])
LOOP_LAG = Histogram(
    "mangala_loop_lag_seconds", "How late background work was woken", buckets=_SECONDS
)
