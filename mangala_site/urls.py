from django.templatetags.static import static
from django.urls import path, register_converter
from django.urls.converters import IntConverter, StringConverter
from django.views.generic import RedirectView
from django.views.i18n import set_language

from accounts import views as accounts
from bots import views as bots
from bots.analysis import reviewing
from bots.analysis import views as analysis
from bots.analysis.playing import play_from_position
from classes.views import home as classes
from classes.views import homework, lists
from classes.views import joining as door
from classes.views import pages as classroom
from classes.views import verbs as teach
from games import views as games
from games.models import GAME_ID_PATTERN
from history import views as history
from hosting import views as hosting
from leisure import views as leisure
from mangala_site import api
from mangala_site.views import (
    game,
    games_tab,
    home,
    ladder,
    learn,
    lobby,
    local,
    offline,
    offline_progress,
    old_browser,
    own_data,
    pictures,
    service,
    sharing,
    watch,
)
from mesh import views as mesh
from moderation import views as moderation
from moderation.site import site as admin_site
from players.models import ID_PATTERN
from puzzles.puzzle import ID_PATTERN as PUZZLE_ID_PATTERN
from puzzles.views import pages as puzzles
from puzzles.views import reports as puzzle_reports
from ratings import views as ratings
from series import views as series
from tournaments.views import api as tournament_api
from tournaments.views import desk, downloads, joining, printing, projector, setup, verbs
from tournaments.views import pages as tournament
from tournaments.views import sharing as devices
from tutorial import views as tutorial


class _GameId(StringConverter):
    regex = GAME_ID_PATTERN


class _Id(IntConverter):
    regex = ID_PATTERN


class _PuzzleId(StringConverter):
    regex = PUZZLE_ID_PATTERN


register_converter(_PuzzleId, "puzzle")
register_converter(_GameId, "game")
register_converter(_Id, "id")

urlpatterns = [
    path("", home.home, name="home"),
    path("watch/", watch.watch, name="watch"),
    path("play/opponent/", lobby.play_opponent, name="play_opponent"),
    path("play/friend/", lobby.play_friend, name="play_friend"),
    path("play/bot/", lobby.play_bot, name="play_bot"),
    path("play/practice/", lobby.play_practice, name="play_practice"),
    path("search/", lobby.search, name="search"),
    path("local/", local.two_players, name="local"),
    path("local/step/", local.step, name="local_step"),
    path("local/keep/", local.keep, name="keep_local_game"),
    path("local/kept/<id:kept_id>/", local.review, name="local_game"),
    path("local/kept/<id:kept_id>/remove/", local.remove, name="remove_local_game"),
    path("bots/", ladder.ladder, name="bots"),
    path("leaderboard/", ratings.leaderboard, name="leaderboard"),
    path("account/ratings/", ratings.hide, name="hide_ratings"),
    path("game/<game:game_id>/", game.game_page, name="game"),
    path("game/<game:game_id>/join/", lobby.join, name="join"),
    path("game/<game:game_id>/report/", moderation.report, name="report"),
    path("game/<game:game_id>/rematch/", series.rematch, name="rematch"),
    path("game/<game:game_id>/share/<slug:name>/", sharing.do, name="share"),
    path("game/<game:game_id>/frames/", games.frames),
    path("game/<game:game_id>/notation/", games.notation, name="notation"),
    path("games/", games_tab.games_tab, name="games"),
    path("games/<game:game_id>/", games_tab.my_game, name="my_game"),
    path("games/next/", games_tab.next_game, name="next_game"),
    path("games/new/", leisure.new_game, name="new_game"),
    path("games/settings/", leisure.games_settings, name="games_settings"),
    path("game/<game:game_id>/review/", bots.review_page, name="review"),
    path("game/<game:game_id>/review/values/", bots.review_values, name="review_values"),
    path("game/<game:game_id>/analysis/", analysis.analyse_game, name="analyse_game"),
    path("analysis/", analysis.analysis, name="analysis"),
    path("analysis/values/", analysis.position_values, name="position_values"),
    path("analysis/keep/", analysis.keep, name="keep_game"),
    path("analysis/kept/<id:kept_id>/remove/", analysis.remove_kept, name="remove_kept_game"),
    path(
        "analysis/review/<str:position>/<str:moves>/",
        reviewing.review_entered,
        name="review_entered",
    ),
    path(
        "analysis/review/<str:position>/<str:moves>/values/",
        reviewing.entered_values,
        name="entered_values",
    ),
    path("analysis/play/", play_from_position, name="play_from_position"),
    path("solver/", bots.readiness, name="solver"),
    path("games/mesh/", mesh.mesh_page, name="mesh"),
    path("games/mesh/settings/", mesh.change_settings, name="mesh_settings"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/next/", puzzles.next_puzzle, name="next_puzzle"),
    path("puzzles/daily/", puzzles.daily, name="daily_puzzle"),
    path("puzzles/sheet/", puzzles.worksheet, name="worksheet"),
    path("puzzles/sprint/", puzzles.sprint, name="sprint"),
    path("puzzles/sprint/start/", puzzle_reports.start_sprint, name="start_sprint"),
    path("puzzles/sprint/<puzzle:puzzle_id>/", puzzle_reports.answer_in_sprint),
    path("puzzles/<puzzle:puzzle_id>/", puzzles.puzzle_page, name="puzzle"),
    path("puzzles/<puzzle:puzzle_id>/try/", puzzle_reports.report_try, name="report_try"),
    path("game/<game:game_id>/puzzles/", puzzles.mistakes, name="mistakes"),
    path(
        "game/<game:game_id>/puzzles/ask/", puzzle_reports.ask_for_mistakes, name="ask_for_mistakes"
    ),
    path("join/", door.ask_for_code, name="enter_code"),
    path("join/<str:key>/", door.join, name="join_tournament"),
    path("tournaments/", setup.index, name="tournaments"),
    path("tournaments/new/", setup.new, name="new_tournament"),
    path("tournaments/length/", setup.length, name="tournament_length"),
    path(
        "tournaments/invitations/<id:tournament_id>/",
        verbs.answer_invitation,
        name="organiser_invitation",
    ),
    path("tournaments/<str:key>/", tournament.overview, name="tournament"),
    path("tournaments/<str:key>/rounds/", tournament.rounds, name="pairings"),
    path("tournaments/<str:key>/standings/", tournament.standings, name="standings"),
    path("tournaments/<str:key>/table/", tournament.table, name="cross_table"),
    path("tournaments/<str:key>/boards/", tournament.wall, name="wall"),
    path("tournaments/<str:key>/log/", tournament.log, name="tournament_log"),
    path("tournaments/<str:key>/players/<id:entrant_id>/", tournament.card, name="entrant"),
    path("tournaments/<str:key>/projector/", projector.projector, name="projector"),
    path("tournaments/<str:key>/print/<slug:what>/", printing.printout, name="printout"),
    path("tournaments/<str:key>/standings.xlsx", downloads.spreadsheet, name="spreadsheet"),
    path("tournaments/<str:key>/event.trf", downloads.report_file, name="trf"),
    path("tournaments/<str:key>/withdraw/", joining.withdraw, name="withdraw"),
    path("tournaments/<str:key>/share/", devices.share_board, name="share_board"),
    path("tournaments/<str:key>/device/", devices.take_device, name="take_device"),
    path("tournaments/<str:key>/desk/", desk.desk, name="desk"),
    path("tournaments/<str:key>/boards/<id:pairing_id>/", desk.board, name="board"),
    path("tournaments/<str:key>/players/", desk.entrants, name="entrants"),
    path("tournaments/<str:key>/players/<id:entrant_id>/edit/", desk.entrant, name="edit_entrant"),
    path("tournaments/<str:key>/tools/", setup.tools, name="tournament_tools"),
    path("tournaments/<str:key>/settings/", setup.settings, name="tournament_settings"),
    path("tournaments/<str:key>/do/<slug:name>/", verbs.do, name="organise"),
    path("classes/", classes.index, name="classes"),
    path("classes/guide/", classes.text_page, {"page": "guide"}, name="guide"),
    path("classes/privacy/", classes.text_page, {"page": "privacy"}, name="pupils_privacy"),
    path("classes/list/", lists.read_list, name="class_list"),
    path("classes/list/add/", lists.add_list, name="add_class_list"),
    path("classes/tournament/", teach.start_tournament, name="class_tournament"),
    path("classes/next-pupil/", door.next_pupil, name="next_pupil"),
    path("classes/<id:class_id>/", classroom.lesson, name="lesson"),
    path("classes/<id:class_id>/projector/", classroom.projector, name="class_projector"),
    path("classes/<id:class_id>/pupils/", classroom.pupils, name="pupils"),
    path("classes/<id:class_id>/pupils/<id:pupil_id>/", classroom.pupil, name="pupil"),
    path(
        "classes/<id:class_id>/pupils/<id:pupil_id>/data/", own_data.pupils_data, name="pupils_data"
    ),
    path("classes/<id:class_id>/invitation/", teach.answer_invitation, name="teacher_invitation"),
    path("classes/<id:class_id>/cards/", classroom.cards, name="cards"),
    path("classes/<id:class_id>/homework/", homework.homework, name="homework"),
    path("classes/<id:class_id>/progress/", classroom.progress, name="progress"),
    path("classes/<id:class_id>/progress.xlsx", classroom.spreadsheet, name="progress_spreadsheet"),
    path("classes/<id:class_id>/settings/", classroom.settings, name="class_settings"),
    path("classes/<id:class_id>/do/<slug:name>/", teach.do, name="teach"),
    path("history/", history.history, name="history"),
    path("history/download/", history.download, name="download"),
    path("player/<id:player_id>/", history.profile, name="profile"),
    path("player/<id:player_id>/block/", accounts.block, name="block"),
    path("player/<id:player_id>/unblock/", accounts.unblock, name="unblock"),
    path("player/<id:player_id>/games/", leisure.games_with, name="games_with"),
    path("player/<id:player_id>/mute/", leisure.mute, name="mute"),
    path("player/<id:player_id>/icon.svg", pictures.player_icon, name="player_icon"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/delete/", own_data.delete_account, name="delete_account"),
    path("account/data/", own_data.own_data, name="own_data"),
    path("account/tokens/", accounts.manage_tokens, name="tokens"),
    path("account/tokens/<id:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
    path("api/v1/me/", api.route("GET", api.me)),
    path("api/v1/players/", api.route("GET", api.players)),
    path("api/v1/player/<id:player_id>/", api.route("GET", api.player)),
    path("api/v1/mesh/player/", api.route("POST", api.mesh_player)),
    path("api/v1/games/new/", api.route("POST", api.new_game)),
    path("api/v1/games/bot/", api.route("POST", api.bot_game)),
    path("api/v1/bots/", api.route("GET", api.bots)),
    path("api/v1/game/<game:game_id>/rematch/", api.route("POST", api.rematch)),
    path("api/v1/tournament/<str:key>/", api.route("GET", tournament_api.read)),
    path("api/v1/tournament/<str:key>/join/", api.route("POST", tournament_api.join)),
    path("api/v1/tournament/<str:key>/withdraw/", api.route("POST", tournament_api.withdraw)),
    path("admin/", admin_site.urls),
    path("rules/", tutorial.rules, name="rules"),
    path("learn/", learn.learn, name="learn"),
    path("about/", hosting.text_page, {"page": "about"}, name="about"),
    path("privacy/", hosting.text_page, {"page": "privacy"}, name="privacy"),
    path("logo/<slug:stem>.<slug:extension>", hosting.logo, name="logo"),
    path("offline/", offline.offline_page, name="offline"),
    path("offline/bots/", offline.offline_bot, name="offline_bot"),
    path("offline/puzzles/", offline.offline_puzzles, name="offline_puzzles"),
    path("offline/standing/", offline_progress.standing),
    path("offline/progress/", offline_progress.deliver),
    path("offline/files/", offline.kept_files),
    path("worker.js", offline.worker),
    path("old-browser/", old_browser.notice),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("catalogue/<slug:release>/<slug:language>.js", service.catalogue, name="catalogue"),
    path("healthz", service.health, name="health"),
    path("metrics", service.metrics),
    path("pieces.svg", pictures.chess_pieces),
    path("favicon.ico", RedirectView.as_view(url=static("img/logo.svg"))),
]

handler400 = "mangala_site.errors.bad_request"
handler403 = "mangala_site.errors.forbidden"
handler404 = "mangala_site.errors.not_found"
handler500 = "mangala_site.errors.server_error"
