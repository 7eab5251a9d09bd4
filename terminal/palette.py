"""The site's colours. They only decorate: every fact is also in the characters."""

from rich.style import Style
from textual.theme import Theme

THEME = Theme(
    name="mangala",
    primary="#66d6d0",
    secondary="#8d7a62",
    warning="#f3c766",
    foreground="#f5ead7",
    background="#1c1611",
    surface="#2a211a",
    panel="#43362a",
    dark=True,
)

PLAIN = Style()
STRONG = Style(bold=True)
SOFT = Style(color="#c0ad93")
KEY = Style(color="#66d6d0", bold=True)
ATTENTION = Style(color="#f3c766", bold=True)
PICKED = Style(bgcolor="#16393a", bold=True)
SEATS = (Style(color="#9dbcff", bold=True), Style(color="#ffa08a", bold=True))
ICONS = tuple(
    Style(color="#fff3da", bgcolor=glaze, bold=True)
    for glaze in ("#1f47a6", "#0a7378", "#bc3f28", "#2f7040", "#5b3a86", "#8a5418", "#8f2750")
)

WOOD = Style(color="#d9b77c", bgcolor="#57331c")
WELL = Style(color="#fff3da", bgcolor="#25130a")
CURSOR = Style(color="#6fe6de", bold=True)
GLASS = tuple(
    Style(color=colour)
    for colour in ("#6b98ff", "#f2ad2b", "#1fc4c8", "#e9e2d6", "#f05a40", "#55b858")
)

SQUARES = (Style(color="#120a04", bgcolor="#f0d9ae"), Style(color="#120a04", bgcolor="#c99868"))
LAST_MOVE = Style(bgcolor="#f3c766")
POINTED_AT = Style(bgcolor="#6fe6de")
HELD = Style(bgcolor="#9dbcff")
CHECK = Style(bgcolor="#ff8a70")
