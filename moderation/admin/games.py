import re
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from games import actions
from games.models import GAME_ID_PATTERN, Game
from live.wire import Message
from moderation.admin.reading import ReadOnlyAdmin, link_to, links_to
from moderation.admin.replay import replay_of
from moderation.admin.search import players_matching
from moderation.admin.verbs import Verb, VerbAdmin, VerbForm, why_field
from moderation.site import site
from series.feeds import series_states
from series.match_states import match_states, matches_of
from series.models import Match, Series
from series.scoring import points_text


def _ending_of(game: Game) -> str:
    ending = game.ending_label or "–"
    return " · ".join([ending, str(_("Annulled"))]) if game.annulled else ending


def _match_text(match: Message) -> str:
    score = " – ".join(map(points_text, match["score"]))
    ending = Match.Ending(match["ending"]).label if match["ending"] else _("Under way")
    return " · ".join([_("Match of %(sets)s sets") % match, score, str(ending)])


class PublicReasonForm(VerbForm):
    why = why_field(_("The players and spectators see this, as you write it."))


@admin.register(Game, site=site)
class GameAdmin(VerbAdmin):
    list_display = ("id", "title", "players", "status", "kind", "result", "created_at")
    list_filter = ("status", "kind", "ending", "annulled", "created_at")
    date_hierarchy = "created_at"
    list_select_related = ("player0", "player1")
    ordering = ("-created_at",)
    search_fields = ("id",)
    search_help_text = _("A player's name or id, a guest's number, or a game's id or address.")
    fieldsets = (
        (None, {"fields": ("title", "players", "status", "result", "won_by", "stores")}),
        (
            _("More"),
            {
                "fields": (
                    *("series", "match", "kind", "clock", "taken_back"),
                    *("moderator_note", "created_at"),
                ),
                "classes": ["collapse"],
            },
        ),
    )
    decided = ("annulled", "moderator_note")
    verbs = (
        Verb(
            "abort",
            _("Abort"),
            "games.abort_game",
            lambda game: game.status != Game.Status.FINISHED,
            lambda game, said, now: actions.abort_game(game_id=game.pk, note=said["why"], now=now),
            PublicReasonForm,
        ),
        Verb(
            "annul",
            _("Annul"),
            "games.annul_game",
            lambda game: game.has_result and not game.annulled,
            lambda game, said, now: actions.set_annulled(
                game_id=game.pk, annulled=True, note=said["why"], now=now
            ),
            PublicReasonForm,
        ),
        Verb(
            "restore",
            _("Restore the result"),
            "games.annul_game",
            lambda game: game.annulled,
            lambda game, said, now: actions.set_annulled(
                game_id=game.pk, annulled=False, note="", now=now
            ),
        ),
    )

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term.strip():
            return queryset, False
        players = players_matching(search_term).values("pk")
        ids = re.findall(rf"\b{GAME_ID_PATTERN}\b", search_term.lower())
        return queryset.filter(
            Q(pk__in=ids) | Q(player0__in=players) | Q(player1__in=players)
        ), False

    def parties(self, subject: Game) -> list[int]:
        return subject.player_ids

    def extras(self, subject: Game) -> dict[str, Any]:
        if subject.started_at is None:
            return {}
        players = [player.view() for player in subject.players if player]
        played = {"moves": subject.moves, "move_times": subject.move_times}
        start = {"rules": subject.rules_key, "starter": subject.starter}
        set_up = subject.set_up and subject.set_up.board
        return replay_of({"players": players, "set_up": set_up, **start, **played})

    @admin.display(description=_("game"), ordering="rules_key")
    def title(self, game: Game) -> str:
        return game.title

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return links_to(filter(None, game.players), " – ")

    @admin.display(description=_("series"))
    def series(self, game: Game) -> str:
        return link_to(Series.objects.filter(games__game=game).first())

    @admin.display(description=_("Clock"))
    def clock(self, game: Game) -> str:
        return game.clock_label

    @admin.display(description=_("Match"))
    def match(self, game: Game) -> str:
        found = matches_of([game]).get(game.pk)
        place = _("Set %(number)s") % {"number": game.terms.set_number}
        return f"{place} · {_match_text(found)}" if found else "–"

    @admin.display(description=_("Turns taken back"))
    def taken_back(self, game: Game) -> str:
        return " – ".join(map(str, game.take_backs))

    @admin.display(description=_("winner"))
    def won_by(self, game: Game) -> str:
        return link_to(None if game.winner is None else game.players[game.winner])

    @admin.display(description=_("stores"))
    def stores(self, game: Game) -> str:
        return "–".join(map(str, game.score or ()))

    @admin.display(description=_("ending"), ordering="ending")
    def result(self, game: Game) -> str:
        return _ending_of(game)


@admin.register(Series, site=site)
class SeriesAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "players", "length")
    ordering = ("-pk",)
    search_fields = ("id",)
    search_help_text = _("A player's name or id, or a guest's number.")
    fields = ("players", "score", "matches", "games")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Series]:
        return Series.objects.annotate(length=Count("games", distinct=True))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Series], search_term: str
    ) -> tuple[QuerySet[Series], bool]:
        if not search_term.strip():
            return queryset, False
        players = players_matching(search_term).values("pk")
        games = Game.objects.filter(Q(player0__in=players) | Q(player1__in=players))
        return queryset.filter(pk__in=games.values("in_series__series")), False

    @admin.display(description=_("Players"))
    def players(self, series: Series) -> str:
        game = Game.objects.with_players().get(in_series__series=series, in_series__number=1)
        return links_to(game.players, " – ")

    @admin.display(description=_("games"), ordering="length")
    def length(self, series: Any) -> int:
        return int(series.length)

    @admin.display(description=_("score"))
    def score(self, series: Series) -> str:
        (state,) = series_states([str(series.pk)]).values()
        return " – ".join(map(str, state["score"]))

    @admin.display(description=_("Matches"))
    def matches(self, series: Series) -> str:
        found = match_states(series.games.values_list("match", flat=True)).values()
        lines = ((_match_text(match),) for match in found)
        return format_html_join(mark_safe("<br>"), "{}", lines) or "–"

    @admin.display(description=_("games"))
    def games(self, series: Series) -> str:
        games = Game.objects.filter(in_series__series=series).order_by("in_series__number")
        rows = (
            (
                link_to(game),
                "–".join(map(str, game.score or ())),
                _ending_of(game),
            )
            for game in games
        )
        return format_html_join(mark_safe("<br>"), "{} · {} · {}", rows)
