"""python-chess's drawings of the pieces, as one sprite in the site's ivory and ebony."""

import re
from functools import cache

import chess.svg

# A browser's forced dark mode turns dark fills white, but leaves pale ones and filters alone. So
# each channel is squeezed into its top fifth here, and `.piece` in chess.css stretches it back.
_IVORY, _EBONY = "#fffefa", "#d3d0ce"
_COLOURS = {"#fff": _IVORY, "#ffffff": _IVORY, "#ececec": _IVORY, "#000": _EBONY, "#000000": _EBONY}


@cache
def sprite() -> str:
    """A symbol for each piece, named by its letter in FEN."""
    symbols = "".join(
        f'<symbol id="{letter}" viewBox="0 0 45 45" fill="#000">{drawing}</symbol>'
        for letter, drawing in chess.svg.PIECES.items()
    )
    # The content security policy would drop a style attribute.
    symbols = re.sub(r'style="([^"]*)"', _as_attributes, symbols)
    symbols = re.sub(r"#\w+", lambda found: _COLOURS.get(found[0], found[0]), symbols)
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'


def _as_attributes(style: re.Match[str]) -> str:
    pairs = re.findall(r"([\w-]+):\s*([^;]+)", style[1])
    return " ".join(f'{name}="{value}"' for name, value in pairs)
