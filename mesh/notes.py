"""What a member should know of messages that were not played or did not go, and of differences."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.titles import TITLES
from mesh.actions.inbox import letter_of
from mesh.lrgp.crossings import End
from mesh.lrgp.machine import SessionStage
from mesh.models import Incoming, Note, Outgoing, Session
from players.models import MESH_PREFIX, Player

SHOWN = 40
_TEXTS = {
    "unverified": _(
        "A message couldn't be verified, since its sender's key isn't known yet. "
        "It will be played once it can be."
    ),
    "failed": _("Your last message wasn't delivered. Open the game to send it again."),
    Note.Kind.THEY_REFUSED: _("Their client refused what you sent."),
    Note.Kind.WE_REFUSED: _("They sent something that the rules don't allow, and were told."),
    Note.Kind.TOO_MANY: _("This challenge wasn't played: too many have come, or are waiting."),
    End.PLAYING: _("Their client seems to have missed this ending, and plays on."),
    End.DRAW: _("Their client has this game as a draw."),
    End.YOUR_WIN: _("Their client has this game as your win."),
    End.THEIR_WIN: _("Their client has this game as their win."),
    End.NO_RESULT: _("Their client has ended this game without a result."),
}


@dataclass(frozen=True)
class Line:
    kind: str
    address: str
    rules_key: str
    at: datetime
    game_id: str | None = None
    said: str = ""

    @property
    def text(self) -> str:
        return str(_TEXTS[self.kind])

    @property
    def title(self) -> str:
        return str(TITLES[self.rules_key])


def count_for(player_id: int) -> int:
    """Of those that still wait for something."""
    failed = Outgoing.objects.filter(account=player_id, status=Outgoing.Status.FAILED)
    return failed.count() + Incoming.objects.filter(account=player_id, held=True).count()


def lines_for(player_id: int) -> list[tuple[Line, Player | None]]:
    """Newest first, each with its sender unless that is only a claim."""
    held = Incoming.objects.filter(account=player_id, held=True)
    failed = Outgoing.objects.filter(account=player_id, status=Outgoing.Status.FAILED)
    lines = [Line("unverified", m.sender, letter_of(m).envelope.app, m.arrived_at) for m in held]
    lines += [
        Line("failed", *row)
        for row in failed.values_list(
            "recipient", "session__game__rules_key", "queued_at", "session"
        )
    ]
    lines += [
        Line(note.kind, note.sender, note.rules_key, note.noted_at, note.session_id, note.said)
        for note in Note.objects.filter(account=player_id).order_by("-pk")[:SHOWN]
    ]
    lines += _differences(player_id)
    usernames = {MESH_PREFIX + line.address for line in lines}
    peers = {peer.mesh_address: peer for peer in Player.objects.filter(username__in=usernames)}
    return [
        (line, None if line.kind == "unverified" else peers.get(line.address))
        for line in sorted(lines, key=lambda line: line.at, reverse=True)
    ]


def _differences(player_id: int) -> list[Line]:
    """Among the newest games, those that the peer has ended in another way."""
    sessions = Session.objects.filter(account=player_id).select_related("game")
    played = sessions.exclude(stage__in=(SessionStage.PENDING, SessionStage.DECLINED))
    lines = []
    for session in played.order_by("-game__created_at")[:SHOWN]:
        game = session.game
        if end := session.differing_end(game):
            at = game.ended_at or game.last_action_at
            lines.append(Line(end, session.peer_address, game.rules_key, at, game.pk))
    return lines
