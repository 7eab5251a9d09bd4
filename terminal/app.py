"""The application around the Games tab."""

import os

from textual import events
from textual.app import App

from terminal import palette
from terminal.dialogs import Dialog
from terminal.site import Site
from terminal.tab import GamesTab


class GamesApp(App[str]):
    """Exits with a refusal's code if the site ends the sitting."""

    TITLE = "Mangala"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, site: Site) -> None:
        colour = "NO_COLOR" not in os.environ
        # With this, Textual leaves the terminal's own two colours alone instead of using greys.
        super().__init__(ansi_color=not colour)
        self.register_theme(palette.THEME)
        self.theme = palette.THEME.name
        self.tab = GamesTab(site, colour=colour)

    def get_default_screen(self) -> GamesTab:
        return self.tab

    async def on_event(self, event: events.Event) -> None:
        # Keys are taken here, one at a time, so that each meets the screen that the last one left.
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.key in ("ctrl+c", "ctrl+q"):
                self.exit()
                return
            screen = self.screen
            if isinstance(screen, GamesTab | Dialog) and await screen.press(event.key):
                return
        await super().on_event(event)
