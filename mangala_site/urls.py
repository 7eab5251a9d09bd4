from django.templatetags.static import static
from django.urls import path, re_path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from accounts import views as accounts
from bots import urls as bots
from games import views as games
from games.models import GAME_ID_PATTERN
from history import views as history
from leisure import views as leisure
from mangala_site import api
from mangala_site.views import game, games_tab, lobby, offline, pictures, service
from mesh import views as mesh
from moderation import views as moderation
from moderation.site import site as admin_site
from series import views as series
from tutorial import views as tutorial

_game = f"^game/(?P<game_id>{GAME_ID_PATTERN})/"
_player = "^player/(?P<player_id>[0-9]{1,15})/"

urlpatterns = [
    path("", lobby.home, name="home"),
    path("watch/", lobby.watch, name="watch"),
    path("play/opponent/", lobby.play_opponent, name="play_opponent"),
    path("play/friend/", lobby.play_friend, name="play_friend"),
    path("play/bot/", lobby.play_bot, name="play_bot"),
    path("play/practice/", lobby.play_practice, name="play_practice"),
    path("search/", lobby.search, name="search"),
    re_path(f"{_game}$", game.game_page, name="game"),
    re_path(f"{_game}join/$", lobby.join, name="join"),
    re_path(f"{_game}report/$", moderation.report, name="report"),
    re_path(f"{_game}rematch/$", series.rematch, name="rematch"),
    re_path(f"{_game}frames/$", games.frames),
    re_path(f"{_game}notation/$", games.notation, name="notation"),
    path("games/", games_tab.games_tab, name="games"),
    re_path(f"^games/(?P<game_id>{GAME_ID_PATTERN})/$", games_tab.my_game, name="my_game"),
    path("games/new/", leisure.new_game, name="new_game"),
    path("games/settings/", leisure.games_settings, name="games_settings"),
    *bots.urlpatterns,
    path("games/mesh/", mesh.mesh_page, name="mesh"),
    path("games/mesh/settings/", mesh.change_settings, name="mesh_settings"),
    path("history/", history.history, name="history"),
    path("history/download/", history.download, name="download"),
    re_path(f"{_player}$", history.profile, name="profile"),
    re_path(f"{_player}block/$", accounts.block, name="block"),
    re_path(f"{_player}unblock/$", accounts.unblock, name="unblock"),
    re_path(f"{_player}games/$", leisure.games_with, name="games_with"),
    re_path(f"{_player}mute/$", leisure.mute, name="mute"),
    re_path(rf"{_player}icon\.svg$", pictures.player_icon, name="player_icon"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-up/", accounts.sign_up, name="sign_up"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/delete/", accounts.delete_account, name="delete_account"),
    path("account/tokens/", accounts.manage_tokens, name="tokens"),
    re_path(
        "^account/tokens/(?P<token_id>[0-9]{1,15})/revoke/$",
        accounts.revoke_token,
        name="revoke_token",
    ),
    *api.urlpatterns,
    path("admin/", admin_site.urls),
    path("rules/", tutorial.rules, name="rules"),
    path("learn/", tutorial.learn, name="learn"),
    path("offline/", offline.offline_page, name="offline"),
    path("offline/files/", offline.kept_files),
    path("worker.js", offline.worker),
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
