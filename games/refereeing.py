"""The rules' word on a game that is kept in a browser, which has Mangala's rules alone."""

from dataclasses import asdict
from typing import Any

from games.rules import RULES
from games.rules.frames import frame_of
from games.rules.pacing import let_others_run
from games.rules.protocol import SEATS, IllegalMoveError, Json, Rules, Seat
from games.rules.replays import is_remembered, played_after
from hosting.current import host
from live.limits import spend
from live.refusals import Refusal, RefusedError

# The longest game of chess has 2,000 moves of up to five characters, with spaces between them.
LONGEST_TEXT = 12_000
# For one address, which may be a whole school's.
STEPS_A_MINUTE = 3000
REPLAYED_HUNDREDS_A_MINUTE = 200


def step_after(*, rules_key: str, starter: str, moves: str, address: str) -> Json:
    """The frame after `moves`, and all that the page needs until the next one."""
    if len(moves) > LONGEST_TEXT:
        raise RefusedError(Refusal.TOO_LARGE)
    if rules_key not in RULES or starter not in ("0", "1"):
        raise RefusedError(Refusal.BAD_CHOICE)
    rules, first, path = RULES[rules_key], SEATS[int(starter)], moves.split()
    # A game that has begun is played to its end.
    if not path and rules_key in host().games_off:
        raise RefusedError(Refusal.GAME_OFF)
    spend(f"steps:{address}", limit=STEPS_A_MINUTE, window_s=60)
    try:
        if not is_remembered(rules, first, path[:-1]):
            _check(rules, first, path[:-1], address)
        played = played_after(rules, first, path)
    except IllegalMoveError:
        raise RefusedError(Refusal.BAD_LINE) from None
    position, outcome = played.position, rules.outcome(played.position)
    return {
        **frame_of(rules, played),
        "legal": list(rules.legal_moves(position)),
        "claim": None if outcome else rules.claim(position),
        "outcome": outcome and asdict(outcome),
        "time_outs": [asdict(rules.time_out(position, seat)) for seat in SEATS],
    }


def _check(rules: Rules[Any], starter: Seat, moves: list[str], address: str) -> None:
    """`played_after` judges only the last move."""
    position = rules.start(starter)
    for ply, move in enumerate(moves, start=1):
        if ply % 100 == 0:
            spend(f"replays:{address}", limit=REPLAYED_HUNDREDS_A_MINUTE, window_s=60)
        position = rules.play(position, move).position
        let_others_run()
