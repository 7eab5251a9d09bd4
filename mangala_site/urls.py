from django.templatetags.static import static
from django.urls import path, re_path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from games.models import GAME_ID_PATTERN
from mangala_site.views import game, lobby, offline, service
from tutorial import views as tutorial

_game = f"^game/(?P<game_id>{GAME_ID_PATTERN})/"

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
    path("rules/", tutorial.rules, name="rules"),
    path("learn/", tutorial.learn, name="learn"),
    path("offline/", offline.offline_page, name="offline"),
    path("offline/files/", offline.kept_files),
    path("worker.js", offline.worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("catalogue/<slug:release>/<slug:language>.js", service.catalogue, name="catalogue"),
    path("healthz", service.health, name="health"),
    path("favicon.ico", RedirectView.as_view(url=static("img/logo.svg"))),
]

handler400 = "mangala_site.errors.bad_request"
handler404 = "mangala_site.errors.not_found"
handler500 = "mangala_site.errors.server_error"
