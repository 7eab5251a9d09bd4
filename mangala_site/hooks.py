"""All that follows from a change to a game or a player, in the order in which it happens.

Steps run inside the change's transaction. Only those of a `before_` hook may refuse.

Their order keeps to the order of locks: players, classes, tournaments, games, history's records,
ratings, series, and last a tournament's boards.
"""

from accounts import tokens
from bots import actions as bots
from bots.analysis import keeping, openings
from classes import privacy
from classes.actions import teaching
from games import hooks as game
from games.actions import banning, challenging, handover, searching, sharing, switches
from history import actions as history
from history import offline_wins
from leisure import actions as leisure
from mesh.actions import accounts as mesh_accounts
from mesh.actions import admitting, outbox
from moderation import actions as moderation
from players import hooks as player
from puzzles import actions as puzzles
from ratings import actions as ratings
from ratings import eligibility
from series import actions as series
from series import feeds as series_feeds
from series import hooks as match
from series import matches
from tournaments import hooks as tournament
from tournaments.actions import boards
from tournaments.actions import people as tournaments
from tournaments.actions import sharing as shared_boards
from tutorial import progress

game.before_challenge.runs(
    privacy.refuse_meeting,
    switches.refuse_if_off,
    admitting.admit_to_mesh,
    privacy.rate_only_within_school,
    eligibility.settle_terms,
)
game.before_start.runs(
    privacy.refuse_meeting,
    switches.refuse_start_if_off,
    bots.refuse_without_engine,
    bots.refuse_strongest_during_play,
    bots.ask_before_help,
    privacy.rate_only_within_school,
    eligibility.settle_terms,
)
game.before_search.runs(ratings.rate_search)
game.before_help.runs(tournaments.refuse_help_in_round)
game.game_started.runs(bots.draw_strength_of_bot, series.add_to_series, boards.follow_next_set)
game.players_moved_on.runs(series.mark_elsewhere)
game.game_changed.runs(bots.wake_bot, leisure.update_lists, outbox.tell_peer)
game.game_reseated.runs(leisure.follow_seats)
game.before_sharing.runs(shared_boards.seat_companion, teaching.sign_companion_out)
game.game_shared.runs(eligibility.unrate_if_shared, boards.nudge_board_of)
game.games_ending.runs(history.lock_records)
game.game_ended.runs(
    history.file_results,
    ratings.rate_game,
    matches.go_on_after_set,
    series.close_if_no_rematch,
    series_feeds.announce,
    boards.nudge_board_of,
    openings.file_opening,
)
game.break_left.runs(matches.lose_by_leaving)
game.break_called_off.runs(matches.call_off)
match.ended_in_break.runs(boards.nudge_board_of)
game.game_annulled.runs(
    history.file_results,
    ratings.follow_annulment,
    series_feeds.announce,
    boards.nudge_board_of,
    openings.follow_annulment,
)

player.came_online.runs(
    handover.refresh_live_games_of,
    sharing.restart_shared_clocks,
    series.announce_return,
    boards.nudge_paused_boards,
)
player.went_offline.runs(
    handover.refresh_live_games_of, sharing.stop_shared_clocks, series.end_requests_of
)
player.renamed.runs(
    teaching.release_new_member,
    tournaments.show_new_name,
    handover.show_new_name,
    handover.refresh_games_of,
    leisure.show_new_name,
    mesh_accounts.announce_name,
)
player.blocked.runs(
    searching.drop_offer_between, challenging.end_challenges_between, series.close_series_between
)
player.banned.runs(mesh_accounts.hide_name, banning.settle_games_of_banned, series.close_series)
player.before_deletion.runs(teaching.refuse_leaving_classes_behind)
player.account_deleted.runs(
    teaching.forget_player,
    tournaments.lock_tournaments,
    handover.show_new_name,
    banning.end_games_of,
    ratings.forget_ratings,
    series.close_series,
    leisure.show_new_name,
    leisure.drop_mutes_of,
    mesh_accounts.close_account,
    tokens.drop_tokens_of,
    progress.forget_lessons,
    keeping.forget_kept_games,
    puzzles.forget_puzzles,
    offline_wins.forget_offline_wins,
    tournaments.forget_player,
)
player.before_merge.runs(handover.refuse_impossible_handover)
player.guest_merged.runs(
    tournaments.lock_guests_tournaments,
    handover.hand_over_games,
    leisure.hand_over_list,
    history.hand_over_history,
    series.close_series_with_oneself,
    moderation.hand_over_reports,
    progress.hand_over_lessons,
    keeping.hand_over_kept_games,
    puzzles.hand_over_puzzles,
    offline_wins.hand_over_offline_wins,
    tournaments.hand_over_entries,
)
player.before_sign_up.runs(privacy.refuse_sign_up)
player.before_strangers.runs(privacy.refuse_strangers)
player.before_mesh.runs(privacy.refuse_mesh)

tournament.before_entry.runs(privacy.refuse_others_tournament)
tournament.naming.runs(privacy.name_entrants)
tournament.linking.runs(privacy.link_own_classes)
tournament.seeding.runs(privacy.rate_own_pupils)
