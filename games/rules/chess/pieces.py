"""python-chess's drawings of the pieces, as one sprite in the site's ivory and ebony."""

import re
from functools import cache

import chess.svg

_COLOURS = {"#fff": "#fff8e8", "#ffffff": "#fff8e8", "#000": "#22130a", "#000000": "#22130a"}


@cache
def sprite() -> str:
    """A symbol for each piece, named by its letter in FEN."""
    symbols = "".join(
        f'<symbol id="{letter}" viewBox="0 0 45 45">{drawing}</symbol>'
        for letter, drawing in chess.svg.PIECES.items()
    )
    # The content security policy would drop a style attribute.
    symbols = re.sub(r'style="([^"]*)"', _as_attributes, symbols)
    symbols = re.sub(r"#\w+", lambda found: _COLOURS.get(found[0], found[0]), symbols)
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'


def _as_attributes(style: re.Match[str]) -> str:
    pairs = re.findall(r"([\w-]+):\s*([^;]+)", style[1])
    return " ".join(f'{name}="{value}"' for name, value in pairs)
