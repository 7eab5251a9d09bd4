from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.clock import DEFAULT_TIME_CONTROL, TIME_CONTROLS, TimeControl
from games.models import Game
from games.rules.mangala import MANGALA
from games.titles import TITLES, clock_label
from live.codes import derived_code, new_code
from players.models import Player
from players.typed_names import LONGEST_NAME, numbered, plain_key
from tournaments.systems import knockout, swiss
from tournaments.systems.fide import TieBreak
from tournaments.systems.pairing import cycle_length
from tournaments.systems.ranking import USUAL_ORDER, applying_to
from tournaments.systems.records import Result, System

CODE_LENGTH, SEAT_CODE_LENGTH, OWN_CODE_LENGTH = 6, 8, 6
PUBLIC_PREFIX = "open-"

# What a page's reader calls its pupils, by player. Sheets are shared, so they can't hold it.
readers_names: ContextVar[Mapping[int | None, str]] = ContextVar("readers_names")


def new_tournament_code() -> str:
    return new_code(CODE_LENGTH)


def usual_tie_breaks() -> list[str]:
    return [each.value for each in USUAL_ORDER]


class Tournament(models.Model):
    """Change it, and all that belongs to it, only through `tournaments.actions`."""

    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss system")
        ROUND_ROBIN = "round_robin", _("Round robin")
        DOUBLE_ROUND_ROBIN = "double_round_robin", _("Double round robin")
        KNOCKOUT = "knockout", _("Knockout")

    class State(models.TextChoices):
        ENTRY = "entry", _("Not started")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")

    code = models.CharField(
        _("code"), max_length=CODE_LENGTH, unique=True, default=new_tournament_code
    )
    name = models.CharField(_("name"), max_length=80)
    organisers = models.ManyToManyField(Player, related_name="organising")
    # An organiser's pupils may enter, so nobody is made one without agreeing.
    invited = models.ManyToManyField(Player, related_name="invited_to_organise")
    rules_key = models.CharField(max_length=32, default=MANGALA.key)
    format = models.CharField(_("system"), max_length=20, choices=Format, default=Format.SWISS)
    # The Swiss system's. Without it, round one fixes a number that suits the field.
    rounds_chosen = models.PositiveSmallIntegerField(null=True)
    sets = models.PositiveSmallIntegerField(default=1)
    clock = models.CharField(max_length=8, default=DEFAULT_TIME_CONTROL)
    on_wood = models.BooleanField(default=False)
    tie_breaks = models.JSONField(default=usual_tie_breaks)
    seeded_by_lot = models.BooleanField(default=True)
    # Unless it is seeded by lot. Those who can have no rating follow, in their order.
    seeded_by_rating = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    third_place = models.BooleanField(default=False)

    # Follows from the rounds, and is kept for lists.
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.ENTRY)
    # From the start of round one.
    total_rounds = models.PositiveSmallIntegerField(null=True)
    ended_early = models.BooleanField(default=False)
    entry_locked = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    listed = models.BooleanField(_("listed"), default=False)
    closed = models.BooleanField(_("closed"), default=False)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"))
    changed_at = models.DateTimeField()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        permissions = [("moderate_tournament", "Can list and close a tournament")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def public_key(self) -> str:
        """Opens a listed event without the names that were typed for it."""
        return f"{PUBLIC_PREFIX}{self.pk}"

    @property
    def system(self) -> System:
        return System(self.format.removeprefix("double_"))

    @property
    def tie_break_order(self) -> tuple[TieBreak, ...]:
        return applying_to(self.system, map(TieBreak, self.tie_breaks))

    @property
    def time_control(self) -> TimeControl | None:
        return TIME_CONTROLS.get(self.clock)

    @property
    def clock_label(self) -> str:
        return clock_label(self.time_control)

    @property
    def title(self) -> str:
        return str(TITLES[self.rules_key])

    @property
    def has_stones(self) -> bool:
        return self.rules_key == MANGALA.key

    @property
    def counts_sets(self) -> bool:
        """Whether set difference is its last tie-break."""
        return self.sets > 1 and self.system is not System.KNOCKOUT

    @property
    def has_begun(self) -> bool:
        return self.state != self.State.ENTRY

    @property
    def is_over(self) -> bool:
        return self.closed or self.state == self.State.FINISHED

    @property
    def takes_entries(self) -> bool:
        """From the players themselves. Only the Swiss system has room for any who come late."""
        in_time = not self.has_begun or self.system is System.SWISS
        return in_time and not (self.entry_locked or self.is_over)

    def rounds_for(self, players: int) -> int:
        if self.total_rounds:
            return self.total_rounds
        if self.system is System.SWISS:
            return self.rounds_chosen or swiss.suggested_rounds(players)
        if self.system is System.KNOCKOUT:
            return knockout.rounds_for(players)
        return cycle_length(players) * (2 if self.format == self.Format.DOUBLE_ROUND_ROBIN else 1)


class Entrant(models.Model):
    """A name in one event. On screens, its games are played by whoever holds its seat."""

    class Presence(models.TextChoices):
        HERE = "here", _("Here")
        ABSENT = "absent", _("Absent")
        WITHDRAWN = "withdrawn", pgettext_lazy("an entrant", "Withdrawn")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    # No device is signed in as its player, who was made so that it can play on an opponent's.
    stand_in = models.BooleanField(default=False, db_default=False)
    # Empty once it has been erased.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Otherwise it is its player's public name, and follows that.
    typed = models.BooleanField(default=True)
    # 2 for the second with this name.
    namesake = models.PositiveSmallIntegerField(default=1)
    school = models.CharField(max_length=LONGEST_NAME, blank=True)
    category = models.CharField(max_length=LONGEST_NAME, blank=True)
    # The order of seeding. It has gaps where entrants were removed.
    order = models.PositiveIntegerField()
    presence = models.CharField(max_length=10, choices=Presence, default=Presence.HERE)
    extra_time = models.BooleanField(default=False)
    # Someone who came through the public list is never shown the code.
    knows_code = models.BooleanField(default=True)
    seat_code = models.CharField(max_length=SEAT_CODE_LENGTH, blank=True, db_index=True)
    seat_code_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_seat_a_player")
        ]

    def __str__(self) -> str:
        return numbered(self.shown_name or str(_("Anonymous")), self.namesake)

    @property
    def shown_name(self) -> str:
        return self.name if self.typed else readers_names.get({}).get(self.player_id, self.name)

    @property
    def search_key(self) -> str:
        return f"{plain_key(self.shown_name)} {plain_key(self.school)}"

    @property
    def is_here(self) -> bool:
        return self.presence == self.Presence.HERE

    @property
    def has_device(self) -> bool:
        return self.player_id is not None and not self.stand_in

    @property
    def own_code(self) -> str:
        """What they type on somebody else's device. It is good in this event alone."""
        return derived_code(f"entrant {self.tournament_id} {self.pk}", OWN_CODE_LENGTH)


class Round(models.Model):
    class Status(models.TextChoices):
        REQUESTED = "requested"
        PREVIEW = "preview"
        STARTED = "started"

    class Outdated(models.TextChoices):
        """What has changed since a preview was paired."""

        RESULTS = "results"
        FIELD = "field"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.REQUESTED)
    outdated = models.CharField(max_length=8, choices=Outdated, blank=True)
    # FIDE's rules took too long, so it was paired by the scores alone.
    simplified = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]
        indexes = [
            models.Index(fields=["id"], condition=Q(status="requested"), name="rounds_to_pair")
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of tournament {self.tournament_id}"


class PairingQuerySet(models.QuerySet["Pairing"]):
    def open(self) -> Self:
        """Boards that are waiting for their result."""
        return self.filter(round__status=Round.Status.STARTED, result="", b__isnull=False)

    def of_entrants(self, entrants: Any) -> Self:
        return self.filter(Q(a__in=entrants) | Q(b__in=entrants))


class Pairing(models.Model):
    """A board, or a bye. `a` starts, and has seat 0."""

    class Source(models.TextChoices):
        ABSENCE = "absence"
        GAME = "game"
        ORGANISER = "organiser"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    # The board's, from 1. A bye has none.
    number = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(default=0)
    a = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    b = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    bye_point = models.BooleanField(default=False)
    on_wood = models.BooleanField(default=False)

    result = models.CharField(
        max_length=3, choices=[(r.value, r.value) for r in Result], blank=True
    )
    source = models.CharField(max_length=10, choices=Source, blank=True)
    # Each is null, or a figure for each seat.
    sets = models.JSONField(null=True)
    stones = models.JSONField(null=True)
    # Rises with each result, so that nobody replaces one that they have not seen.
    version = models.PositiveIntegerField(default=0)

    # The latest set on screens.
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="pairing")
    # When the timer has to bring the game and this row into line again.
    due_at = models.DateTimeField(null=True)

    objects = PairingQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due_boards")
        ]

    def __str__(self) -> str:
        return f"Board {self.number} of round {self.round_id}"

    @property
    def entrants(self) -> list[Entrant]:
        return [self.a] if self.b is None else [self.a, self.b]

    @property
    def is_open(self) -> bool:
        return self.b_id is not None and not self.result

    @property
    def outcome(self) -> Result | None:
        return Result(self.result) if self.result else None

    @property
    def winner(self) -> Entrant | None:
        points = self.outcome.points if self.outcome else (self.bye_point, 0)
        return next((e for e, won in zip(self.entrants, points, strict=False) if won == 1), None)


class Change(models.Model):
    """A line of an event's log. It points at entrants, so that a name is erased in one place."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField()
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # tournaments/log.py has each kind's sentence and facts. A kind keeps its meaning for good.
    kind = models.CharField(max_length=24)
    facts = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.kind
