from datetime import datetime, timedelta
from typing import Self, cast

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.rules.protocol import Seat, other
from mesh.lrgp.crossings import End
from mesh.lrgp.machine import UNFINISHED, SessionStage, State
from players.models import Player

# Longer than any mesh game can rest.
KEPT_FOR = timedelta(days=8)
LRGP_ENDINGS = (
    Game.Ending.PLAYED_OUT,
    Game.Ending.RESIGNED,
    Game.Ending.DRAW_AGREED,
    Game.Ending.DRAW_CLAIMED,
)


class Gateway(models.Model):
    """One row, which the running gateway stamps. Without it the site shows nothing of the mesh."""

    SILENCE = timedelta(seconds=10)

    holder = models.CharField(max_length=32, blank=True)
    stamped_at = models.DateTimeField()
    has_node = models.BooleanField()

    def __str__(self) -> str:
        return f"gateway {self.holder}"

    @classmethod
    def recent(cls, now: datetime) -> Self | None:
        return cls.objects.filter(stamped_at__gt=now - KEPT_FOR).first()

    def is_running(self, now: datetime) -> bool:
        return bool(self.holder) and now - self.stamped_at < self.SILENCE


class AccountQuerySet(models.QuerySet["Account"]):
    def with_activity(self) -> Self:
        unfinished = Session.objects.filter(account=OuterRef("pk"), stage__in=UNFINISHED)
        unsent = Outgoing.objects.unsent().filter(account=OuterRef("pk"))
        return self.annotate(playing=Exists(unfinished), sending=Exists(unsent))

    def served(self) -> Self:
        """Those that are on, or that have something to finish."""
        active = Q(enabled=True) | Q(playing=True) | Q(sending=True)
        return self.exclude(private_key="").with_activity().filter(active)


class Account(models.Model):
    """A member's place on the mesh. The gateway makes its key and address."""

    class Route(models.TextChoices):
        EITHER = "either", _("Directly, or else through the propagation node")
        DIRECT = "direct", _("Only directly")
        NODE = "node", _("Always through the propagation node")

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
    enabled = models.BooleanField(default=True)
    address = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # In hex. It is all that reading a message takes, since these addresses announce no ratchets.
    private_key = models.CharField(max_length=128, blank=True)
    route = models.CharField(max_length=8, choices=Route, default=Route.EITHER)
    resends = models.BooleanField(default=True)
    announce_wanted = models.BooleanField(default=True)

    objects = AccountQuerySet.as_manager()

    def __str__(self) -> str:
        return self.address or f"account of {self.player_id}"


class Peer(models.Model):
    """What a mesh player last announced, so that we can write to them while they are away."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    public_key = models.CharField(max_length=128)
    stamp_cost = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"peer {self.player_id}"


class SessionQuerySet(models.QuerySet["Session"]):
    def played(self, account_id: int, peer_address: str) -> Self:
        sessions = self.filter(account=account_id, peer_address=peer_address)
        return sessions.exclude(game__started_at=None)


class Session(models.Model):
    """A game as far as LRGP has been told of it. Whatever the game has beyond that is to send."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    account = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=16)
    peer_address = models.CharField(max_length=32)
    seat = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=16, default=SessionStage.PENDING.value)
    plies = models.PositiveIntegerField(default=0)
    offered_by = models.PositiveSmallIntegerField(null=True)
    # The size of our last message, while it may still lie at the propagation node.
    left_bytes = models.PositiveIntegerField(default=0)
    # When we made each draw offer that the peer may yet answer, even if a move has cleared it here.
    offer_plies = models.JSONField(default=list)
    # An `End` that the peer's messages have shown. While it is empty, they have what we told them.
    peer_end = models.CharField(max_length=16, blank=True, default="")

    objects = SessionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "key"], name="one_session_a_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def own_seat(self) -> Seat:
        return cast(Seat, self.seat)

    @property
    def peer_seat(self) -> Seat:
        return other(self.own_seat)

    def state_in(self, game: Game) -> State:
        ours, theirs = self.account.address or "", self.peer_address
        return State(
            app=game.rules_key,
            addresses=(theirs, ours) if self.seat else (ours, theirs),
            challenger=cast(Seat, game.challenger),
            starter=cast(Seat, game.starter),
            stage=SessionStage(self.stage),
            moves=tuple(game.moves[: self.plies]),
            offered_by=cast(Seat | None, self.offered_by),
        )

    def record(self, state: State) -> None:
        self.stage, self.plies, self.offered_by = state.stage, len(state.moves), state.offered_by
        self.save(update_fields=["stage", "plies", "offered_by"])

    def record_peer_end(self, end: End | None) -> None:
        self.peer_end = end or ""
        self.save(update_fields=["peer_end"])

    @property
    def peer_has_ended(self) -> bool:
        return self.peer_end not in ("", End.PLAYING)

    def own_end(self, game: Game) -> End:
        if not game.has_result:
            return End.NO_RESULT if game.ending else End.PLAYING
        if game.winner is None:
            return End.DRAW
        return End.YOUR_WIN if game.winner == self.seat else End.THEIR_WIN

    def differing_end(self, game: Game) -> End | None:
        """The peer's, if it is not the game's."""
        theirs = End(self.peer_end) if self.peer_end else None
        sayable = game.ending in LRGP_ENDINGS and game.reason != "move_limit"
        if theirs is None and self.stage == SessionStage.COMPLETED and not sayable:
            theirs = End.THEIR_WIN  # they were sent a resignation
        return None if theirs == self.own_end(game) else theirs


class Nonce(models.Model):
    """One that a peer has used. Those of applied actions are kept as long as their game."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    session_key = models.CharField(max_length=16)
    value = models.CharField(max_length=16)
    applied = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "session_key", "value"], name="nonce_once")
        ]
        indexes = [
            models.Index(fields=["account", "id"], condition=Q(applied=False), name="spent_nonces")
        ]

    def __str__(self) -> str:
        return self.value


class OutgoingQuerySet(models.QuerySet["Outgoing"]):
    def unsent(self) -> Self:
        return self.filter(status__in=Outgoing.UNSENT)


class Outgoing(models.Model):
    """A message in the outbox. Of those gone, a session keeps its newest move and offer."""

    class Status(models.TextChoices):
        SENDING = "sending"
        SENT = "sent"  # to the propagation node
        DELIVERED = "delivered"
        FAILED = "failed"

    UNSENT = (Status.SENDING, Status.FAILED)

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    # None for an error, which waits for nothing, holds nothing up and is tried once.
    session = models.ForeignKey(Session, models.CASCADE, related_name="+", null=True)
    recipient = models.CharField(max_length=32)
    command = models.CharField(max_length=16)
    envelope = models.BinaryField()
    text = models.CharField(max_length=64)
    status = models.CharField(max_length=16, choices=Status, default=Status.SENDING, db_index=True)
    failure = models.CharField(max_length=16, blank=True)
    queued_at = models.DateTimeField()

    objects = OutgoingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.command} to {self.recipient}"


class Incoming(models.Model):
    """A message as it arrived, until it has been judged."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    sender = models.CharField(max_length=32)
    packed = models.BinaryField()
    from_node = models.BooleanField()
    # Until the sender's key is known.
    held = models.BooleanField(default=False)
    arrived_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"from {self.sender}"


class Note(models.Model):
    """Something that a member should know was not played."""

    class Kind(models.TextChoices):
        THEY_REFUSED = "they_refused"
        WE_REFUSED = "we_refused"
        TOO_MANY = "too_many"

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    session = models.ForeignKey(Session, models.CASCADE, related_name="+", null=True)
    sender = models.CharField(max_length=32)
    kind = models.CharField(max_length=16, choices=Kind)
    rules_key = models.CharField(max_length=32)
    command = models.CharField(max_length=16, blank=True)
    code = models.CharField(max_length=32, blank=True)
    # A peer's own words.
    said = models.CharField(max_length=120, blank=True)
    noted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} from {self.sender}"

    def refuses(self, message: Outgoing) -> bool:
        gone = message.status not in Outgoing.UNSENT
        return gone and (self.kind, self.command) == (self.Kind.THEY_REFUSED, message.command)
