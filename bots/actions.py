import random
from dataclasses import replace
from datetime import datetime
from functools import partial

from bots import runner
from bots.levels import draw_strength
from bots.models import BotSeat
from bots.review.access import games_in_play_of, refuse_help_with
from bots.tools import has_engine
from games import hooks
from games.actions import start_game
from games.clock import TimeControl
from games.models import Game
from games.rules.mangala import MANGALA, Position
from games.rules.protocol import SEATS, other
from games.terms import usual_terms
from live import background
from live.refusals import Refusal, RefusedError
from players.actions import find_bot
from players.models import BotLevel, Player


def start_bot_game(
    *,
    player: Player,
    level: str,
    time_control: TimeControl | None,
    now: datetime,
    sets: int = 1,
    rules_key: str = MANGALA.key,
    set_up: Position | None = None,
) -> Game:
    """The player has seat 0."""
    terms = usual_terms(Game.Kind.BOT, time_control, bot_seat=1, sets=sets)
    # The lists of games to watch draw only Mangala.
    terms = replace(terms, listed=rules_key == MANGALA.key)
    return start_game(
        players=(player, find_bot(level=level, rules_key=rules_key)),
        kind=Game.Kind.BOT,
        rules_key=rules_key,
        terms=terms.starting_from(set_up) if set_up else terms,
        starter=set_up.side if set_up else None,
        now=now,
    )


def refuse_without_engine(*, game: Game, now: datetime) -> None:
    """A later set starts all the same, and waits for the engine as a game under way does."""
    first_set = game.terms.set_number == 1
    if game.terms.bot_seat is not None and first_set and not has_engine(game.rules_key):
        raise RefusedError(Refusal.NO_ENGINE)


def refuse_strongest_during_play(*, game: Game, now: datetime) -> None:
    """Its answers could be relayed into the other game."""
    for seat in SEATS:
        level, person_id = game.player_at(seat).bot_level, game.player_ids[other(seat)]
        if level == BotLevel.PERFECT and games_in_play_of(person_id, now).exists():
            raise RefusedError(Refusal.PLAYING_LIVE)
        if level and runner.could_be_relayed(level, game.rules_key, person_id, now):
            raise RefusedError(Refusal.ALREADY_PLAYING)


def ask_before_help(*, game: Game, now: datetime) -> None:
    """A bot's moves are help too."""
    if game.terms.bot_seat is not None:
        person_id = game.player_ids[other(game.terms.bot_seat)]
        hooks.before_help(player_id=person_id, now=now)
        if game.set_up:
            refuse_help_with(positions=[game.set_up], viewer_id=person_id, now=now)


def draw_strength_of_bot(*, game: Game, previous: Game | None) -> None:
    for seat in SEATS:
        if (player := game.player_at(seat)).is_bot:
            strength = draw_strength(player.bot_level, random.Random())
            BotSeat.objects.create(game=game, seat=seat, strength=strength)


def wake_bot(*, game: Game) -> None:
    if game.status == Game.Status.ACTIVE and game.player_at(game.seat_to_move).is_bot:
        background.after_commit(partial(runner.take_turn, game.id, len(game.moves)))
