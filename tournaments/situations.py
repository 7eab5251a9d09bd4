"""How each open board on screens stands, for its organiser."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.rules.protocol import SEATS
from players.models import Player
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.outcomes import needs_deciding_set

NO_SHOW_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class Situation:
    text: str
    needs_organiser: bool = False
    # The one seat that is holding the board up, if the other has done all that it could.
    missing_seat: int | None = None
    stopped: bool = False
    # A game starts without a new version of the event, so a sheet's pairing may not know of it.
    has_game: bool = False
    # The game whose players wait for the organiser to confirm that they share a device.
    to_confirm: str = ""


def situations(
    tournament: Tournament, pairings: list[Pairing], now: datetime
) -> dict[int, Situation]:
    """By pairing. The games are read afresh, since a move makes no new version of the event."""
    on_screens = [each for each in pairings if each.is_open and not each.on_wood]
    ids = [entrant.player_id for each in on_screens for entrant in each.entrants]
    players = Player.objects.in_bulk([pk for pk in ids if pk])
    found = Game.objects.filter(pairing__in=[each.pk for each in on_screens])
    games = {game.pairing.pk: game for game in found.select_related("pairing")}
    held = Game.objects.active().exclusive().played_by(*players).exclude(pk__in=found)
    busy = {pk for seated in held.values_list("player0", "player1") for pk in seated}
    return {
        each.pk: replace(
            _Board(each.entrants, games.get(each.pk), players, busy, now).situation(tournament),
            has_game=each.pk in games,
        )
        for each in on_screens
    }


@dataclass
class _Board:
    entrants: list[Entrant]
    game: Game | None
    players: dict[int, Player]
    busy: set[int]
    now: datetime

    def situation(self, tournament: Tournament) -> Situation:
        game = self.game
        if game and not game.goes_on and not needs_deciding_set(tournament, game):
            if game.pairing.due_at:
                return Situation(_("The game has just ended."))
            return Situation(
                _("The game stopped without a result."), needs_organiser=True, stopped=True
            )
        if game and game.asks_to_share and game.goes_on:
            named = {"name": self.entrants[game.sharing_seat or 0]}
            text = _("They want to share a device. It is this player's: %(name)s") % named
            return Situation(text, needs_organiser=True, to_confirm=game.pk)
        if tournament.paused:
            return Situation(_("Paused"))
        if game is None or game.paused or not game.goes_on:
            return self._kept_waiting()
        if game.status != Game.Status.ACTIVE:
            return Situation(_("Between two sets"))
        return self._under_way(game)

    def _kept_waiting(self) -> Situation:
        reasons = {
            seat: why for seat, each in enumerate(self.entrants) if (why := self._away(each))
        }
        if not reasons:
            return Situation(_("Starting…"))
        missing_seat = next(iter(reasons)) if len(reasons) == 1 else None
        return Situation(" ".join(reasons.values()), True, missing_seat)

    def _away(self, entrant: Entrant) -> str:
        player, named = self.players.get(entrant.player_id or 0), {"name": entrant}
        shared = self.game and self.game.shared_at
        if player is None or (entrant.stand_in and not shared):
            return _("%(name)s has no device yet.") % named
        if player.is_banned(self.now):
            return _("%(name)s can't play on this site just now.") % named
        if player.pk in self.busy:
            return _("%(name)s is in another game.") % named
        if self.game is None:
            return ""
        seat = self.game.device_seat(SEATS[self.entrants.index(entrant)])
        owner = self.players.get(self.entrants[seat].player_id or 0)
        return "" if owner and owner.online else _("%(name)s is offline.") % named

    def _under_way(self, game: Game) -> Situation:
        seat, idle = game.seat_to_move, self.now - game.turn_starts_at
        mover, other = (self._away(self.entrants[each]) for each in (seat, 1 - seat))
        clock_runs = game.running_clock is not None
        if idle >= NO_SHOW_AFTER and (mover or not game.both_moved):
            minutes = idle // timedelta(minutes=1)
            text = ngettext(
                "%(name)s hasn't moved for %(minutes)s minute.",
                "%(name)s hasn't moved for %(minutes)s minutes.",
                minutes,
            ) % {"name": self.entrants[seat], "minutes": minutes}
            nobody_came = other and not game.moves
            return Situation(f"{text} {other}".strip(), True, None if nobody_came else seat)
        if mover or other:
            return Situation(f"{mover} {other}".strip(), not clock_runs)
        if not game.both_moved:
            return Situation(_("Waiting for the first moves"))
        if game.terms.in_match:
            return Situation(_("Playing set %(number)s") % {"number": game.terms.set_number})
        return Situation(_("Playing on one device") if game.shared_at else _("Playing"))
