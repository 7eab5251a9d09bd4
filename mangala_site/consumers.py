"""The one socket that every tab opens, as a table of each app's commands and feeds."""

from classes import consumers as classes
from classes.feeds import CLASS, CLASS_BOARDS
from games import consumers as games
from games.feeds import GAME, LISTING, PLAYING, SPECTATORS
from leisure import consumers as leisure
from leisure.feeds import MY_GAMES, WAITING
from live.commands import Commands
from mesh import consumers as mesh
from mesh.feeds import DELIVERY
from players import consumers as players
from players.feeds import ME
from ratings import consumers as ratings
from series import consumers as series
from series.feeds import REMATCHES, SERIES
from tournaments import consumers as tournaments
from tournaments.feeds import BOARDS, SEAT, TOURNAMENT
from tutorial import consumers as tutorial

FEEDS = (
    *(ME, GAME, SPECTATORS, PLAYING, LISTING, SERIES, REMATCHES, MY_GAMES, WAITING, DELIVERY),
    *(TOURNAMENT, SEAT, BOARDS, CLASS, CLASS_BOARDS),
)


class SiteConsumer(players.PlayerConsumer):
    commands = Commands.of(
        players.COMMANDS,
        games.COMMANDS,
        series.COMMANDS,
        leisure.COMMANDS,
        mesh.COMMANDS,
        ratings.COMMANDS,
        tutorial.COMMANDS,
        tournaments.COMMANDS,
        classes.COMMANDS,
    )
    own_feeds = (PLAYING, REMATCHES, WAITING)
    when_told = {
        PLAYING: games.note_search,
        REMATCHES: series.time_requests,
        WAITING: leisure.reload_list,
    }
    when_answering = (games.renew_search,)
    busy_if = (games.is_searching,)
    when_closed = (series.stop_timing_requests, games.leave_search)
