"""Call these in the transaction that changes the games."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from history.models import Record, Result
from live import statements
from live.prepared import prepared, prepared_update
from players.models import Player

Verdict = Result.Verdict


def lock_records(*, player_ids: Iterable[int]) -> None:
    """A person's overall record guards all of theirs. Take these before changing any."""
    people = Player.objects.filter(pk__in=player_ids).exclude(kind=Player.Kind.BOT)
    for player_id in people.order_by("pk").values_list("pk", flat=True):
        Record.objects.select_for_update().get_or_create(player_id=player_id, opponent=None)


def file_results(*, game: Game) -> None:
    """Files a game that has ended, or files it again after its annulment has changed."""
    if game.started_at is None:
        return
    filed = {result.player_id: result for result in _results_of(game.pk)}
    # By id, which is the order in which every transaction locks records.
    for seat in sorted(SEATS, key=lambda seat: game.player_ids[seat]):
        player, opponent = game.player_at(seat), game.player_at(other(seat))
        if player.is_bot:
            continue
        result = filed.get(player.pk) or Result(
            game=game,
            player=player,
            opponent=opponent,
            rules_key=game.rules_key,
            kind=game.kind,
            verdict=Verdict.VOID,
        )
        verdict = _verdict(game, seat)
        if result.pk and verdict == result.verdict:
            continue
        changes = {result.verdict: -1, verdict: 1}
        changes.pop(Verdict.VOID, None)
        result.verdict = verdict
        statements.save(result)
        for against in (None, opponent.pk) if changes and game.counts_in_records else ():
            _add(player.pk, against, changes, result.pk)


@prepared
def _results_of(game_id: str) -> Iterable[Result]:
    return Result.objects.filter(game=game_id)


def hand_over_history(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Games between the two stay the guest's, as they do in `games`."""
    opponents = Record.objects.filter(opponent=guest_id).values_list("player", flat=True)
    lock_records(player_ids=[guest_id, member_id, *opponents])
    Result.objects.filter(player=guest_id).exclude(opponent=member_id).update(player=member_id)
    Result.objects.filter(opponent=guest_id).exclude(player=member_id).update(opponent=member_id)
    mine = Record.objects.filter(player=guest_id, opponent__isnull=False).exclude(
        opponent=member_id
    )
    for record in mine:
        counts = _counts(record)
        _add(guest_id, None, {verdict: -count for verdict, count in counts.items()}, 0)
        for against in (None, record.opponent_id):
            _add(member_id, against, counts, record.latest)
    theirs = Record.objects.filter(opponent=guest_id).exclude(player=member_id)
    for record in theirs:
        _add(record.player_id, member_id, _counts(record), record.latest)
    mine.delete()
    theirs.delete()


def _verdict(game: Game, seat: Seat) -> str:
    if not game.result_stands:
        return Verdict.VOID
    if game.winner is None:
        return Verdict.DRAWN
    return Verdict.WON if game.winner == seat else Verdict.LOST


def _counts(record: Record) -> dict[str, int]:
    return {"won": record.won, "drawn": record.drawn, "lost": record.lost}


def _add(player_id: int, opponent_id: int | None, counts: dict[str, int], latest: int) -> None:
    won, drawn, lost = (counts.get(verdict, 0) for verdict in ("won", "drawn", "lost"))
    while not _add_to_record(player_id, opponent_id, won, drawn, lost, latest):
        first = Record(player_id=player_id, opponent_id=opponent_id, latest=latest, **counts)
        # Another of this player's games may be ending too.
        if statements.insert([first], ignore_conflicts=True):
            return


@prepared_update
def _add_to_record(
    player_id: int, opponent_id: int | None, won: int, drawn: int, lost: int, latest: int
) -> tuple[QuerySet[Record], dict[str, Any]]:
    sums = {"won": F("won") + won, "drawn": F("drawn") + drawn, "lost": F("lost") + lost}
    record = Record.objects.filter(player=player_id, opponent=opponent_id)
    return record, {**sums, "latest": Greatest("latest", latest)}
