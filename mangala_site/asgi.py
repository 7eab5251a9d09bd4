"""The application that `mangala serve` runs. Import it only once Django is set up."""

from typing import Any

from channels.auth import get_user
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from accounts import cleanup
from accounts.sockets import TokenSockets
from bots import runner
from games import feeds as game_feeds
from games import timers
from leisure import feeds as leisure_feeds
from live import background, heartbeat, memory
from live.database import in_thread_first
from live.hub import hub
from mangala_site.consumers import SiteConsumer
from mangala_site.proxies import BehindProxies
from mesh import feeds as mesh_feeds
from players import feeds as player_feeds
from series import feeds as series_feeds


async def _refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _serve_socket(scope: Any, receive: Any, send: Any) -> None:
    # Channels' middleware would wrap the user in a lazy object, which slows every use of it.
    user = await in_thread_first(lambda: get_user.func(scope))
    await SiteConsumer()({**scope, "user": user}, receive, send)


_pages: Any = get_asgi_application()
_by_session = SessionMiddlewareStack(_serve_socket)
_sockets = URLRouter(
    [
        path("api/v1/socket/", TokenSockets(SiteConsumer.as_asgi(), otherwise=_by_session)),  # type: ignore[arg-type]
        re_path("", _refuse_socket),  # type: ignore[arg-type]
    ]
)
_site = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            _pages,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=".",
            allow_all_origins=False,
        ),
        "websocket": _sockets,
    }
)
application = BehindProxies(_site, settings.TRUSTED_PROXIES)


def start_background_work() -> None:
    """Call on the running loop. Daphne sends no lifespan events."""
    background.attach()
    hub.start(
        [
            *player_feeds.FEEDS,
            *game_feeds.FEEDS,
            *series_feeds.FEEDS,
            *leisure_feeds.FEEDS,
            *mesh_feeds.FEEDS,
        ]
    )
    heartbeat.start()
    memory.start()
    timers.start()
    runner.start()
    cleanup.start()
