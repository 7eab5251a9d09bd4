import secrets
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.clock import Clock, TimeControl
from games.positions import with_mover
from games.queries import GameQuerySet
from games.rules import RULES
from games.rules.mangala import Position
from games.rules.mesh import MESH_RULES
from games.rules.position_text import read_position
from games.rules.protocol import SEATS, Played, Rules, Seat
from games.rules.replays import played_after
from games.terms import Terms
from games.titles import REASONS, TITLES, clock_label, slug_of
from players.models import Player

GAME_ID_PATTERN = "[a-z0-9]{12}"


def new_game_id() -> str:
    """Unguessable, since a friend game's link is its only lock. No look-alike characters."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


def plain_terms() -> dict[str, Any]:
    return Terms().stored()


def no_take_backs() -> list[int]:
    return [0, 0]


class Game(models.Model):
    """One game of any rules. Change it only through `games.actions`."""

    class Kind(models.TextChoices):
        LOBBY = "lobby", _("Stranger")
        FRIEND = "friend", _("Friend")
        BOT = "bot", _("Bot")
        CHALLENGE = "challenge", _("Challenge")
        TOURNAMENT = "tournament", _("Tournament")
        CLASS = "class", _("In class")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Invitation")
        ACTIVE = "active", _("Live")
        FINISHED = "finished", _("Finished")

    class Ending(models.TextChoices):
        PLAYED_OUT = "played_out", _("Played out")
        RESIGNED = "resigned", _("Resigned")
        ON_TIME = "on_time", _("On time")
        LEFT = "left", _("Left the game")
        DRAW_AGREED = "draw_agreed", _("Draw agreed")
        ABORTED = "aborted", _("Aborted")
        EXPIRED = "expired", _("Expired")
        DRAW_CLAIMED = "draw_claimed", _("Draw claimed")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    VOID_ENDINGS = (Ending.ABORTED, Ending.EXPIRED, Ending.DECLINED, Ending.WITHDRAWN)

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    version = models.PositiveIntegerField(default=0)
    rules_key = models.CharField(max_length=32)
    # How its players met, for people and programs to read. How it is played is in `terms`.
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    stored_terms = models.JSONField(default=plain_terms)
    status = models.CharField(_("state"), max_length=16, choices=Status)
    player0 = models.ForeignKey(Player, models.PROTECT, related_name="+")
    player1 = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    starter = models.PositiveSmallIntegerField()
    # The seat that sent a challenge. Unlike an invitation, it has both seats filled as it waits.
    challenger = models.PositiveSmallIntegerField(null=True)
    # The game whose series a challenge would continue.
    rematch_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # One seat is a mesh player's, so the game is judged by LRGP's rules.
    over_mesh = models.BooleanField(default=False, db_default=False)

    moves = models.JSONField(default=list)
    # For each move: milliseconds since the start, and the mover's time left (null without a clock).
    move_times = models.JSONField(default=list)
    # Copies of what the rules say about `moves`, for queries and lists.
    turn = models.PositiveSmallIntegerField(null=True)
    score = models.JSONField(null=True)
    position = models.JSONField(null=True)
    # Mangala's alone, for keeping engine help out of it. An index would cost every move.
    position_key = models.CharField(max_length=24, blank=True, default="", db_default="")

    initial_ms = models.PositiveIntegerField(null=True)
    increment_ms = models.PositiveIntegerField(default=0)
    remaining0_ms = models.PositiveIntegerField(default=0)
    remaining1_ms = models.PositiveIntegerField(default=0)
    both_moved = models.BooleanField(default=False)
    # The wait for each move until both have moved: the terms' patience, fixed at the start.
    first_move_ms = models.PositiveIntegerField(null=True)
    turn_starts_at = models.DateTimeField()
    # Nobody can act in it, its clock or its break stands still, and its players are free.
    paused = models.BooleanField(default=False, db_default=False)
    absent_since = models.DateTimeField(null=True)
    deadline_at = models.DateTimeField(null=True)
    # It does not expire before this, because an outage or a ban kept its players from it.
    spared_until = models.DateTimeField(null=True)

    # The seat stays after a refusal, so that it cannot offer again before the next move.
    draw_offered_by = models.PositiveSmallIntegerField(null=True)
    draw_offer_open = models.BooleanField(default=False)
    # When a draw was last offered or declined.
    draw_offer_at = models.DateTimeField(null=True)

    # As with a draw offer, the seat stays after a refusal.
    take_back_asked_by = models.PositiveSmallIntegerField(null=True)
    take_back_open = models.BooleanField(default=False)
    # How many turns each seat has taken back.
    take_backs = models.JSONField(default=no_take_backs)

    # It is over, and the next set is still to come. The seat has asked for that already.
    break_ends_at = models.DateTimeField(null=True)
    ready_seat = models.PositiveSmallIntegerField(null=True)

    # This seat's player has asked to make both players' moves on their device. From `shared_at`,
    # when the opponent or a teacher confirmed it, they may.
    sharing_seat = models.PositiveSmallIntegerField(null=True)
    shared_at = models.DateTimeField(null=True)

    ending = models.CharField(_("ending"), max_length=16, choices=Ending, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    # What the rules add to the ending, such as "checkmate".
    reason = models.CharField(max_length=24, blank=True, default="")
    annulled = models.BooleanField(_("annulled"), default=False)
    # Why a moderator aborted or annulled it.
    moderator_note = models.CharField(_("moderator's note"), max_length=200, blank=True)
    # When it was rated, then refunded, restored and so on, in milliseconds since 1970.
    rated_at = models.JSONField(null=True)

    created_at = models.DateTimeField(_("created"), db_index=True)
    started_at = models.DateTimeField(null=True)
    moved_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        permissions = [
            ("abort_game", "Can abort a live game"),
            ("annul_game", "Can annul a result and restore it"),
        ]
        indexes = [
            models.Index(
                fields=["deadline_at"], condition=Q(deadline_at__isnull=False), name="deadlines"
            ),
            models.Index(
                fields=["break_ends_at"], condition=Q(break_ends_at__isnull=False), name="breaks"
            ),
            models.Index(fields=["status", "ended_at"], name="games_by_status"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(player0=F("player1")), name="two_players"),
            models.CheckConstraint(
                condition=Q(status="finished", deadline_at=None, turn=None) & ~Q(ending="")
                | Q(ending="", winner=None, deadline_at__isnull=False) & ~Q(status="finished"),
                name="ended_or_has_deadline",
            ),
            models.CheckConstraint(
                condition=~Q(status="active") | Q(player1__isnull=False, turn__isnull=False),
                name="active_game_is_playable",
            ),
            models.UniqueConstraint(
                fields=["rematch_of"], condition=Q(status="waiting"), name="one_waiting_rematch"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def rules(self) -> Rules[Any]:
        return (MESH_RULES if self.over_mesh else RULES)[self.rules_key]

    @property
    def title(self) -> str:
        return str(TITLES[self.rules_key])

    @property
    def slug(self) -> str:
        return slug_of(self.rules_key)

    @property
    def ending_label(self) -> str:
        return str(REASONS.get(self.reason) or self.get_ending_display())

    @cached_property
    def terms(self) -> Terms:
        clock = None if self.initial_ms is None else TimeControl(self.initial_ms, self.increment_ms)
        return Terms.from_stored(self.stored_terms, clock)

    def set_terms(self, terms: Terms) -> None:
        """Before the game is first stored."""
        self.terms, self.stored_terms = terms, terms.stored()
        if terms.clock:
            self.initial_ms, self.increment_ms = terms.clock.initial_ms, terms.clock.increment_ms
            self.remaining0_ms, self.remaining1_ms = Clock.start(terms.clock).remaining_ms

    def unrate(self) -> None:
        meant = self.terms.rated or self.terms.meant_rated
        self.terms = replace(self.terms, rated=False, in_school=False, meant_rated=meant)
        self.stored_terms = self.terms.stored()

    def drop_offers(self) -> None:
        self.draw_offered_by, self.draw_offer_open = None, False
        self.take_back_asked_by, self.take_back_open = None, False

    @property
    def last_action_at(self) -> datetime:
        return max(
            filter(None, (self.created_at, self.started_at, self.moved_at, self.draw_offer_at))
        )

    @property
    def players(self) -> tuple[Player, Player | None]:
        return self.player0, self.player1

    @property
    def player_ids(self) -> list[int]:
        return [pk for pk in (self.player0_id, self.player1_id) if pk is not None]

    @property
    def goes_on(self) -> bool:
        """It is being played, or another set will follow it."""
        return self.status == self.Status.ACTIVE or self.break_ends_at is not None

    @property
    def has_result(self) -> bool:
        return self.ending not in ("", *self.VOID_ENDINGS)

    @property
    def result_stands(self) -> bool:
        return self.has_result and not self.annulled

    @property
    def counts_in_records(self) -> bool:
        """A person agreed to each take-back. A bot had no say."""
        return not self.terms.set_up and (self.terms.bot_seat is None or not any(self.take_backs))

    @property
    def set_up(self) -> Position | None:
        """Its first position, if that is not the usual one."""
        text = self.terms.set_up
        return with_mover(read_position(text), cast(Seat, self.starter)) if text else None

    @property
    def first_position(self) -> Any:
        return self.set_up or self.rules.start(cast(Seat, self.starter))

    @property
    def seat_to_move(self) -> Seat:
        assert self.turn is not None
        return cast(Seat, self.turn)

    @property
    def time_control(self) -> TimeControl | None:
        return self.terms.clock

    @property
    def clock_label(self) -> str:
        return clock_label(self.time_control)

    @property
    def clock(self) -> Clock | None:
        """None until each side has moved, and once the game is over."""
        control = self.terms.clock
        if control is None or not self.both_moved or self.status != self.Status.ACTIVE:
            return None
        paused = Clock(control, (self.remaining0_ms, self.remaining1_ms))
        stands_still = self.paused or self.turn == self.terms.bot_seat or self.shared_device_is_away
        return paused if stands_still else paused.resume(self.turn_starts_at)

    @property
    def running_clock(self) -> Clock | None:
        clock = self.clock
        return clock if clock and clock.starts_at else None

    @property
    def asks_to_share(self) -> bool:
        return self.sharing_seat is not None and self.shared_at is None

    @property
    def shared_device_is_away(self) -> bool:
        return self.shared_at is not None and not self.device_owner(0).online

    def device_seat(self, seat: Seat) -> Seat:
        """The seat of the player on whose device this seat plays."""
        return seat if self.shared_at is None else cast(Seat, self.sharing_seat)

    def device_owner(self, seat: Seat) -> Player:
        return self.player_at(self.device_seat(seat))

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next(
            (s for s, pk in zip(SEATS, self.player_ids, strict=False) if pk == player_id), None
        )

    def player_at(self, seat: Seat) -> Player:
        player = self.players[seat]
        assert player is not None
        return player

    def last_played(self) -> Played[Any]:
        return played_after(self.rules, cast(Seat, self.starter), self.moves, self.set_up)


class ChallengePolicy(models.Model):
    """Whose challenges a player takes. Without a row, anybody's."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    from_strangers = models.BooleanField()

    class Meta:
        verbose_name_plural = "challenge policies"

    def __str__(self) -> str:
        return f"policy of {self.player_id}"


class Search(models.Model):
    """A player who waits for an opponent. Their sockets keep it alive."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    time_control = models.CharField(max_length=8)
    # The socket of the page that waits. Empty once the player has gone to another page.
    holder = models.CharField(max_length=32, blank=True)
    # It outlasts that page, and its player is asked before a game that they may not expect.
    roams = models.BooleanField(default=False, db_default=False)
    rating = models.IntegerField(default=1500, db_default=1500)
    wants_id = models.BigIntegerField(null=True)
    began_at = models.DateTimeField()
    alive_until = models.DateTimeField(db_index=True)
    # The player who was found, while either has yet to say yes.
    offered_id = models.BigIntegerField(null=True)
    answer_by = models.DateTimeField(null=True)
    confirmed = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"{self.player_id} at {self.time_control}"


class Uptime(models.Model):
    """One row that every server stamps each second. A gap in the stamps is an outage."""

    stamped_at = models.DateTimeField()
    # The start and the end of the last outage.
    down_since = models.DateTimeField(null=True)
    up_since = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.up_since}"
