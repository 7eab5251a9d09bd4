"""What a member should know of messages that were not played, or did not go."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.titles import TITLES
from mesh.actions.inbox import letter_of
from mesh.models import Incoming, Note, Outgoing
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
    Note.Kind.TOO_MANY: _("This challenge wasn't played: too many are waiting for an answer."),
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
    usernames = {MESH_PREFIX + line.address for line in lines}
    peers = {peer.mesh_address: peer for peer in Player.objects.filter(username__in=usernames)}
    return [
        (line, None if line.kind == "unverified" else peers.get(line.address))
        for line in sorted(lines, key=lambda line: line.at, reverse=True)
    ]
