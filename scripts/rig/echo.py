"""The floor: a bare Channels consumer on Daphne, both as they come, that echoes."""

import sys

from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server
from django.conf import settings


class Echo(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data=text_data)


if __name__ == "__main__":
    settings.configure()
    Server(
        Echo.as_asgi(),
        # The site's backlog. With Twisted's 50, a crowd would mostly wait for TCP to try again.
        endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=1024"],
        # Its keep-alive pings would be charged to the floor, and flatter the site.
        ping_interval=3600,
        ready_callable=lambda: print("Echo is running at its port", flush=True),
    ).run()
