"""A game as browsers see it. It is the same for every viewer and at every moment."""

from games.deadlines import next_deadline
from games.models import Game
from games.rules.frames import frame_of
from games.rules.protocol import SEATS, Seat
from live.wire import Message, epoch_ms


def game_state(game: Game) -> Message:
    played = game.last_played()
    active = game.status == Game.Status.ACTIVE
    deadline = next_deadline(game)
    return {
        "type": "game",
        "id": game.id,
        "version": game.version,
        "rules": game.rules_key,
        "kind": game.kind,
        "at_leisure": game.terms.at_leisure,
        "sets": game.terms.sets,
        "set": game.terms.set_number,
        "status": game.status,
        "arranged": game.terms.arranged,
        "rated": game.terms.rated,
        "paused": game.paused,
        "seats": [_seat(game, seat, active and not game.terms.at_leisure) for seat in SEATS],
        "sharing": _sharing(game),
        "starter": game.starter,
        "set_up": game.set_up and list(game.set_up.board),
        "challenger": game.challenger,
        "moves": list(game.moves),
        **frame_of(game.rules, played),
        "score": game.score,
        "turn": game.turn,
        "legal": list(game.rules.legal_moves(played.position)) if active else [],
        "claim": game.rules.claim(played.position) if active else None,
        "clock": _clock(game),
        "deadline": deadline and {"kind": deadline.kind, "at": epoch_ms(deadline.at)},
        "draw_offer": _draw_offer(game),
        "take_back": _take_back(game),
        "outcome": outcome_state(game),
    }


def game_summary(game: Game) -> Message:
    """Enough to draw a game in a list."""
    return {
        "id": game.id,
        "rules": game.rules_key,
        "players": [player.view() for player in game.players if player],
        "time_control": game.time_control and str(game.time_control),
        "starter": game.starter,
        "moves": game.moves,
        "score": game.score,
        "outcome": outcome_state(game),
    }


def small_board(game: Game, seat: Seat | None) -> Message:
    """What a list needs to draw the board from one side, without reading the moves."""
    return {
        "rules": game.rules_key,
        "position": game.position,
        "starter": game.starter,
        "seat": seat,
    }


def _seat(game: Game, seat: Seat, live: bool) -> Message | None:
    if (player := game.players[seat]) is None:
        return None
    offline = live and not (game.device_owner(seat).online or player.is_bot)
    return {"player": player.view(), "offline": offline}


def _sharing(game: Game) -> Message | None:
    if game.sharing_seat is None:
        return None
    return {"seat": game.sharing_seat, "confirmed": game.shared_at is not None}


def _clock(game: Game) -> Message | None:
    control = game.time_control
    if control is None:
        return None
    return {
        "initial_ms": control.initial_ms,
        "increment_ms": control.increment_ms,
        "per_move": control.per_move,
        "extra_ms": list(control.extra_ms),
        "gifts": game.terms.time_gifts,
        "remaining_ms": [game.remaining0_ms, game.remaining1_ms],
        "starts_at": epoch_ms(game.turn_starts_at) if game.running_clock else None,
        "after_moves_ms": [left_ms for _, left_ms in game.move_times],
    }


def _draw_offer(game: Game) -> Message | None:
    if game.draw_offered_by is None:
        return None
    return {"seat": game.draw_offered_by, "open": game.draw_offer_open}


def _take_back(game: Game) -> Message | None:
    if not game.terms.take_backs:
        return None
    return {
        "counts": list(game.take_backs),
        "asked_by": game.take_back_asked_by,
        "open": game.take_back_open,
    }


def outcome_state(game: Game) -> Message | None:
    if not game.ending:
        return None
    return {
        "ending": game.ending,
        "winner": game.winner,
        "reason": game.reason,
        "at": epoch_ms(game.ended_at),
        "annulled": game.annulled,
        "note": game.moderator_note,
    }
