"""The application that `mangala serve` runs. Import it only once Django is set up."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from accounts import cleanup
from accounts.sockets import TokenSockets
from bots import runner
from games import timers
from hosting import current
from hosting.readers import known_zones
from live import background, heartbeat, memory
from live.adapter.consumer import session_user
from live.admission import Admission
from live.batches import Batched
from live.database import in_thread_first
from live.hub import hub
from mangala_site.consumers import FEEDS, SiteConsumer
from mangala_site.handler import Pages
from mangala_site.probes import Probes
from mangala_site.proxies import BehindProxies
from mangala_site.sessions import signed_in
from mangala_site.startup import earlier_static_files
from puzzles import own as own_puzzles
from puzzles import shipped as shipped_puzzles
from ratings import studying
from series import timers as series_timers
from tournaments import timers as tournament_timers


async def _refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_signed_in = Batched(signed_in)


async def _serve_socket(scope: Any, receive: Any, send: Any) -> None:
    key = scope["session"].session_key
    user = (key and await _signed_in(key)) or await in_thread_first(lambda: session_user(scope))
    await SiteConsumer()({**scope, "user": user}, receive, send)


_pages: Any = Pages()
_by_session = SessionMiddlewareStack(_serve_socket)
_sockets = URLRouter(
    [
        path("api/v1/socket/", TokenSockets(SiteConsumer.as_asgi(), otherwise=_by_session)),  # type: ignore[arg-type]
        re_path("", _refuse_socket),  # type: ignore[arg-type]
    ]
)
_files = ServeStaticASGI(
    _pages,
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=".",
    allow_all_origins=False,
)
for _folder in earlier_static_files():
    _files.add_files(_folder, f"/static/{_folder.name}/")
_site = ProtocolTypeRouter({"http": Probes(_files), "websocket": Admission(_sockets)})
application = BehindProxies(_site, settings.TRUSTED_PROXIES)


def start_background_work() -> None:
    """Call on the running loop."""
    background.attach()
    current.start()
    hub.start(FEEDS)
    heartbeat.start()
    memory.start()
    timers.start()
    series_timers.start()
    tournament_timers.start()
    runner.start()
    studying.start()
    own_puzzles.start()
    # Now, or the first visitors would all read them at once, and hold up every game.
    shipped_puzzles.by_rating()
    known_zones()
    cleanup.start()
