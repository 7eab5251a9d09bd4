from datetime import datetime

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils import translation

from games.actions import lock_game
from games.rules.protocol import other
from live.refusals import Refusal, RefusedError
from moderation.models import Report
from players.models import Player

MODERATORS = "Moderators"
PERMISSIONS = {
    "admin": ["view_logentry"],
    "classes": ["view_classroom", "archive_classroom"],
    "games": ["view_game", "abort_game", "annul_game"],
    "moderation": ["view_report", "close_report", "add_notice", "change_notice"],
    "players": [
        "view_player",
        "ban_player",
        "rename_player",
        "reset_password",
        "add_banreason",
        "change_banreason",
        "change_botprofile",
    ],
    "history": ["view_offlinewin"],
    "puzzles": ["view_puzzlerecord"],
    "ratings": ["view_rating"],
    "series": ["view_series"],
    "tournaments": ["view_tournament", "moderate_tournament"],
}


def prepare_moderators(**signal: object) -> Group:
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    for app, names in PERMISSIONS.items():
        group.permissions.add(
            *Permission.objects.filter(content_type__app_label=app, codename__in=names)
        )
    return group


@transaction.atomic
def set_moderator(*, player: Player, moderator: bool) -> None:
    group = prepare_moderators()
    (player.groups.add if moderator else player.groups.remove)(group)
    Player.objects.filter(pk=player.pk).update(is_staff=moderator)


@transaction.atomic
def report_opponent(
    *, game_id: str, player_id: int, category: str, details: str, now: datetime
) -> Report:
    """A second report of the same game adds to the first, and puts it back in the queue."""
    game = lock_game(game_id)
    seat = game.seat_of(player_id)
    if seat is None or game.started_at is None or game.player_at(other(seat)).is_bot:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    evidence = {
        "format": 1,
        "players": [player.view() for player in game.players if player],
        "reported_seat": other(seat),
        "rules": game.rules_key,
        "starter": game.starter,
        **({"set_up": game.set_up.board} if game.set_up else {}),
        "moves": game.moves,
        "move_times": game.move_times,
        "ending": game.ending,
    }
    defaults = {"category": category, "details": details, "evidence": evidence, "created_at": now}
    report, _ = Report.objects.get_or_create(
        game=game, reporter_id=player_id, reported=game.player_at(other(seat)), defaults=defaults
    )
    if addition := addition_to(report, category=category, details=details):
        report.details = "\n\n".join(filter(None, [report.details, addition]))
        report.status = Report.Status.OPEN
        report.save(update_fields=["details", "status"])
    return report


def addition_to(report: Report, *, category: str, details: str) -> str:
    """Empty if the report already says this, as after a double press."""
    if category != report.category:
        # In the log's language, since any moderator may read it.
        with translation.override("en"):
            details = f"[{Report.Category(category).label}] {details}".strip()
    return "" if f"\n\n{details}\n\n" in f"\n\n{report.details}\n\n" else details


def close_report(*, report_id: int, status: Report.Status) -> None:
    if not Report.objects.filter(pk=report_id, status=Report.Status.OPEN).update(status=status):
        raise RefusedError(Refusal.NOTHING_TO_CHANGE)


def hand_over_reports(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Reports follow their games, which stay the guest's when they were against the member."""
    Report.objects.filter(reporter=guest_id).exclude(reported=member_id).update(reporter=member_id)
    Report.objects.filter(reported=guest_id).exclude(reporter=member_id).update(reported=member_id)
