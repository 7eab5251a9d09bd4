"""Every change to a game. Each is one transaction, and refuses with `RefusedError`.

Locks are taken in one order: players (by id), then games (by id).
"""

from games.actions.challenging import (
    answer_challenge,
    challenge,
    challenge_again,
    end_challenges_between,
    set_challenge_policy,
    withdraw_challenge,
)
from games.actions.handover import end_games_of, hand_over_games, refresh_games_of
from games.actions.moderating import abort_game, set_annulled
from games.actions.playing import answer_draw, claim_draw, leave, offer_draw, play_move, resign
from games.actions.searching import begin_search, end_search, renew_search
from games.actions.starting import (
    accept_invitation,
    cancel_invitation,
    invite_friend,
    limit_new_games,
    start_game,
)
from games.actions.timing import enforce_deadlines, stamp_uptime

__all__ = [
    "abort_game",
    "accept_invitation",
    "answer_challenge",
    "answer_draw",
    "begin_search",
    "cancel_invitation",
    "challenge",
    "challenge_again",
    "claim_draw",
    "end_challenges_between",
    "end_games_of",
    "end_search",
    "enforce_deadlines",
    "hand_over_games",
    "invite_friend",
    "leave",
    "limit_new_games",
    "offer_draw",
    "play_move",
    "refresh_games_of",
    "renew_search",
    "resign",
    "set_annulled",
    "set_challenge_policy",
    "stamp_uptime",
    "start_game",
    "withdraw_challenge",
]
