"""An event in FIDE's Tournament Report File format, whose fields have fixed columns."""

from collections.abc import Mapping, Sequence

from tournaments.systems.records import Event, Pair

_ABSENT = "0000 - Z"
_BYES = {1: "U", 0.5: "H", 0: "Z"}


def write(
    event: Event,
    *,
    heading: Sequence[str] = (),
    names: Mapping[int, str] | None = None,
    ranks: Mapping[int, int] | None = None,
) -> str:
    """`heading` is whole records, such as `012 Spring Cup`."""
    cells = {player: [_ABSENT] * len(event.rounds) for player in event.numbers}
    for index, pairs in enumerate(event.rounds):
        for pair in pairs:
            for player in pair.players:
                cells[player][index] = _cell(pair, player)
    lines = list(heading)
    for player, points in event.points().items():
        name, rank = (names or {}).get(player, str(player)), (ranks or {}).get(player, player)
        # It has four columns. A reader can add up a score that needs more.
        total = f"{points:.1f}" if points < 100 else ""
        lead = f"001 {player:4}      {name:33.33}{'':33}{total:>4} {rank:4}"
        lines.append("  ".join([lead, *cells[player]]))
    return "\r\n".join(lines) + "\r\n"


def _cell(pair: Pair, player: int) -> str:
    if pair.b is None:
        return f"0000 - {_BYES[pair.bye]}"
    signs: dict[float, str] = {1: "1", 0.5: "=", 0: "0"} if pair.played else {1: "+", 0: "-"}
    sign = signs[pair.points_of(player)] if pair.result else " "
    return f"{pair.opponent_of(player):4} {'w' if player == pair.a else 'b'} {sign}"
