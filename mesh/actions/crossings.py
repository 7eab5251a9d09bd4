"""Brings a game to its peer's end when actions have crossed, or records that the two differ.

Call these with the game locked.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from games import actions as games
from games.models import Game
from mesh.actions import outbox
from mesh.lrgp import machine
from mesh.lrgp.crossings import End, claimed_reason, end_shown_by, has_moved, moved_last
from mesh.lrgp.machine import Action, Command, RejectedError, SessionStage, State
from mesh.models import Note, Session

# The action of ours that tells the peer of each ending, and that they may refuse.
_TOLD_BY: dict[str, str] = {
    Game.Ending.PLAYED_OUT: Command.MOVE,
    Game.Ending.DRAW_AGREED: Command.DRAW_ACCEPT,
    Game.Ending.DRAW_CLAIMED: Command.DRAW_OFFER,
}


def take_crossed(*, session: Session, game: Game, action: Action, now: datetime) -> bool:
    """Takes an action that was in order when it was sent. False leaves it to the state machine."""
    state = session.state_in(game)
    if state.stage == SessionStage.ACTIVE and action.command == Command.DRAW_OFFER:
        return _take_offer(session, game, action, now)
    if state.stage == SessionStage.ACTIVE:
        return not action.payload and _take_answer(session, game, action.command, now)
    if (
        action.command == Command.ACCEPT
        and state.stage == SessionStage.DECLINED
        and not session.peer_end
    ):
        # They will refuse our withdrawal, and only a resignation can now stop their game.
        begun = machine.apply(replace(state, stage=SessionStage.PENDING), session.peer_seat, action)
        _catch_up(session, replace(begun, stage=SessionStage.COMPLETED), action.command)
        outbox.queue(session, game, Action(Command.RESIGN), now)
        return True
    agrees = end_shown_by(state, session.peer_seat, action) == session.own_end(game)
    return agrees and not session.peer_has_ended


def _take_offer(session: Session, game: Game, action: Action, now: datetime) -> bool:
    state, peer = session.state_in(game), session.peer_seat
    if machine.apply(replace(state, offered_by=None), peer, action).stage == SessionStage.COMPLETED:
        return False
    if reason := claimed_reason(state, peer, action):
        _end(session, game, action.command, Game.Ending.DRAW_CLAIMED, reason, now)
        # A client that counts as we do has only made an offer, and needs this to end too.
        outbox.queue(session, game, Action(Command.DRAW_ACCEPT), now)
        return True
    if state.offered_by == session.own_seat:
        # They refuse ours and keep their own open, so it is ours to accept.
        session.record(replace(state, offered_by=peer))
        games.offer_draw(game_id=game.pk, player_id=game.player_ids[peer], now=now)
        return True
    # On their side, our move cleared the offer that still stands here.
    return state.offered_by == peer and moved_last(state) == session.own_seat


def _take_answer(session: Session, game: Game, command: str, now: datetime) -> bool:
    state, peer = session.state_in(game), session.peer_seat
    if command == Command.DECLINE and peer == state.challenger and not has_moved(state, peer):
        _end(session, game, command, Game.Ending.ABORTED, "challenge_withdrawn", now)
        return True
    # A move has cleared our offer here, but it reached them after theirs or before ours.
    cleared = bool(session.offer_plies) and state.offered_by != session.own_seat
    if cleared and command == Command.DRAW_ACCEPT:
        _end(session, game, command, Game.Ending.DRAW_AGREED, "", now)
    return cleared and command in (Command.DRAW_ACCEPT, Command.DRAW_DECLINE)


def _end(
    session: Session, game: Game, command: str, ending: Game.Ending, reason: str, now: datetime
) -> None:
    stage = SessionStage.DECLINED if command == Command.DECLINE else SessionStage.COMPLETED
    _catch_up(session, replace(session.state_in(game), stage=stage, offered_by=None), command)
    games.finish(game, ending, winner=None, reason=reason, now=now)


def _catch_up(session: Session, state: State, command: str) -> None:
    session.record(state)
    outbox.catch_up_with_peer(session=session, command=command)


def learn_from(*, session: Session, game: Game, before: State, action: Action, taken: bool) -> None:
    """Notes how the game stands for the peer, and which of our offers they can still answer."""
    session.refresh_from_db()
    if end := end_shown_by(before, session.peer_seat, action):
        session.peer_end = end
        Note.objects.filter(session=session, kind=Note.Kind.THEY_REFUSED).update(session=None)
    elif taken and action.command != Command.ACCEPT:  # which their resignation may have overtaken
        session.peer_end = ""
    elif not session.peer_end and _undoes_our_draw(before, session, game, action):
        session.peer_end = End.PLAYING
    elif session.peer_end == End.PLAYING and _awaits_our_accept(session, action):
        session.peer_end = ""
    if taken and action.command == Command.MOVE:
        session.offer_plies = [ply for ply in session.offer_plies if ply == len(before.moves)]
    elif taken and action.command == Command.DRAW_DECLINE:
        session.offer_plies = session.offer_plies[1:]
    session.save(update_fields=["peer_end", "offer_plies"])


def _undoes_our_draw(state: State, session: Session, game: Game, action: Action) -> bool:
    """A move clears the offer that we accepted, and may leave the position that we claimed in."""
    drawn = game.ending in (Game.Ending.DRAW_AGREED, Game.Ending.DRAW_CLAIMED)
    if drawn and action.command == Command.MOVE:
        with suppress(RejectedError):
            after = machine.apply(
                replace(state, stage=SessionStage.ACTIVE), session.peer_seat, action
            )
            return state.dialect.rules.claim(after.position) != game.reason
    return False


def _awaits_our_accept(session: Session, action: Action) -> bool:
    """An acceptance that they have not refused yet will answer this newer offer."""
    unrefused = outbox.last_command(session) == Command.DRAW_ACCEPT
    return unrefused and action.command == Command.DRAW_OFFER


def take_error(*, session: Session, game: Game, code: str, refused: str, now: datetime) -> bool:
    """Returns whether the member has anything to learn from the error itself."""
    if session.peer_has_ended:
        return False
    if code == "session_expired":
        session.record_peer_end(End.NO_RESULT)
        return True
    if refused == _TOLD_BY.get(game.ending):
        session.record_peer_end(End.PLAYING)
    if refused == Command.DRAW_ACCEPT == outbox.last_command(session):
        # A move had cleared their offer. With ours, they can still come to the same end.
        outbox.queue(session, game, Action(Command.DRAW_OFFER), now)
    over = session.stage == SessionStage.COMPLETED
    moot = (Command.DECLINE, Command.DRAW_OFFER, Command.DRAW_ACCEPT) if over else ()
    return refused not in (Command.DRAW_DECLINE, *moot)
