"""A tile for each player, in the manner of İznik. It depends on nothing but their id."""

import hashlib

_GLAZES = ("#1f47a6", "#0a7378", "#bc3f28", "#2f7040", "#5b3a86", "#8a5418", "#17325f", "#8f2750")
_ACCENTS = ("#f3c766", "#6fe6de", "#ffac96", "#9dbcff")
_IVORY = "#fff3da"
# Each points up from the middle of a tile that is 48 wide.
_PETALS = (
    "M0-3C7-8 5-15 0-20-5-15-7-8 0-3z",
    "M0-3l5-9-5-8-5 8z",
    "M0-4C6-7 4-13 7-18 3-17 2-15 2-15L0-20-2-15S-3-17-7-18C-4-13-6-7 0-4z",
    "M0-3C2-8 5-10 5-14a5 5 0 0 0-10 0C-5-10-2-8 0-3z",
    "M0-8l6-5v-6L0-15-6-19v6z",
)
_BUDS = (
    "M0-12l2.5-4L0-20-2.5-16z",
    "M0-19a2.2 2.2 0 1 0 .01 0z",
    "M-1-8h2v-10h-2z",
    "M0-10C3-13 2-17 0-20-2-17-3-13 0-10z",
)


def icon_of(player_id: int) -> str:
    glaze, accent, petal, bud, count, turn, heart = hashlib.sha256(b"%d" % player_id).digest()[:7]
    ground, second = _GLAZES[glaze % len(_GLAZES)], _ACCENTS[accent % len(_ACCENTS)]
    leaves = (4, 5, 6)[count % 3]
    step = 360 // leaves

    def ring(path: str, colour: str, offset: int) -> str:
        turns = (offset + step * index + turn % 2 * step // 2 for index in range(leaves))
        return "".join(f'<path d="{path}" fill="{colour}" transform="rotate({t})"/>' for t in turns)

    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-24 -24 48 48">'
        f'<path d="M-24-24h48v48h-48z" fill="{ground}"/>'
        f"{ring(_BUDS[bud % len(_BUDS)], second, step // 2)}"
        f"{ring(_PETALS[petal % len(_PETALS)], _IVORY, 0)}"
        f'<circle r="{3 + heart % 3}" fill="{second}" stroke="{ground}" stroke-width="1.5"/></svg>'
    )
