"""Every change to a game. Each is stored whole or not at all, and refuses with `RefusedError`.

Locks are taken in one order: players (by id), then games (by id), then those of the hooks.
"""

from games.actions.banning import LONGEST_HELD_BAN, BanEffects, ban_effects, end_games_of
from games.actions.challenging import (
    answer_challenge,
    challenge,
    challenge_again,
    end_challenges_between,
    end_mesh_challenges_of,
    set_challenge_policy,
    takes_strangers,
    withdraw_challenge,
)
from games.actions.favours import answer_take_back, ask_take_back, give_time
from games.actions.handover import hand_over_games, refresh_games_of
from games.actions.inviting import accept_invitation, cancel_invitation, invite_friend
from games.actions.moderating import abort_game, set_annulled
from games.actions.moving import play_move
from games.actions.playing import (
    answer_draw,
    claim_draw,
    leave,
    leaving_for_another,
    offer_draw,
    resign,
)
from games.actions.searching import begin_search, end_search, renew_search
from games.actions.starting import GAMES_A_MINUTE, limit_new_games, start_game
from games.actions.storing import (
    checked_id,
    finish,
    finish_if_overdue,
    lock_game,
    read_game,
    require_seat,
    with_players,
)
from games.actions.timing import enforce_deadlines, stamp_uptime

__all__ = [
    "GAMES_A_MINUTE",
    "LONGEST_HELD_BAN",
    "BanEffects",
    "abort_game",
    "accept_invitation",
    "answer_challenge",
    "answer_draw",
    "answer_take_back",
    "ask_take_back",
    "ban_effects",
    "begin_search",
    "cancel_invitation",
    "challenge",
    "challenge_again",
    "checked_id",
    "claim_draw",
    "end_challenges_between",
    "end_games_of",
    "end_mesh_challenges_of",
    "end_search",
    "enforce_deadlines",
    "finish",
    "finish_if_overdue",
    "give_time",
    "hand_over_games",
    "invite_friend",
    "leave",
    "leaving_for_another",
    "limit_new_games",
    "lock_game",
    "offer_draw",
    "play_move",
    "read_game",
    "refresh_games_of",
    "renew_search",
    "require_seat",
    "resign",
    "set_annulled",
    "set_challenge_policy",
    "stamp_uptime",
    "start_game",
    "takes_strangers",
    "with_players",
    "withdraw_challenge",
]
