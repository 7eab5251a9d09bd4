"""A round, from the request for its pairs to its start."""

import random
from datetime import datetime

from django.db.models import Max

from games.actions.switches import require_game_on
from games.models import Game
from live.refusals import Refusal, RefusedError
from ratings.reading import current
from tournaments import hooks
from tournaments.actions.editing import Edit, editing, nudge, organising
from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.outcomes import final_result
from tournaments.sheet import Sheet, sheet_of
from tournaments.systems import records, swiss
from tournaments.systems.pairing import Draw
from tournaments.systems.records import System, pair_around

Status = Round.Status
_lots = random.SystemRandom()


def request_round(
    *, tournament_id: int, by: int, number: int, now: datetime, again: bool = False
) -> Round:
    """Asking twice is asking once, unless it is to be paired `again`."""
    with organising(tournament_id, by, now) as edit:
        tournament = edit.tournament
        edit.require_not_over()
        if number != edit.started.count() + 1:
            raise RefusedError(Refusal.OUT_OF_DATE)
        if edit.pairings.open().exists():
            raise RefusedError(Refusal.ROUND_OPEN)
        if not again and (coming := edit.coming.first()):
            return coming
        entrants = list(tournament.entrants.all())
        present = len(entrants) - len(_sitting_out(tournament, now))
        if present < 2 and (number == 1 or tournament.system is System.SWISS):
            raise RefusedError(Refusal.TOO_FEW_ENTRANTS)
        too_long = (tournament.rounds_chosen or 0) > swiss.most_rounds(len(entrants))
        if number == 1 and tournament.system is System.SWISS and too_long:
            raise RefusedError(Refusal.TOO_MANY_ROUNDS)
        edit.discard_coming()
        if number == 1 and tournament.seeded_by_lot:
            edit.seed(_lots.sample(entrants, len(entrants)))
        elif number == 1 and tournament.seeded_by_rating:
            ratings = _ratings(tournament, by)
            edit.seed(sorted(entrants, key=lambda each: -ratings.get(each.player_id or 0, 0)))
        return Round.objects.create(tournament=tournament, number=number)


def _ratings(tournament: Tournament, by: int) -> dict[int, float]:
    members = list(
        tournament.entrants.filter(player__kind="member").values_list("player", flat=True)
    )
    found = current(members, tournament.rules_key, in_school=False)
    ratings = {pk: each.rating for pk, each in found.items()}
    hooks.seeding(tournament=tournament, by=by, ratings=ratings)
    return ratings


def _sitting_out(tournament: Tournament, now: datetime) -> set[int]:
    """A ban keeps a child from the site, and not from a wooden board."""
    away = tournament.entrants.exclude(presence=Entrant.Presence.HERE)
    if not tournament.on_wood:
        away |= tournament.entrants.filter(player__banned_until__gt=now)
    return set(away.values_list("pk", flat=True))


def draw_for(*, round_id: int, now: datetime) -> tuple[Draw, list[int]] | None:
    """What decides a requested round, and the entrants' ids by seed. None if it is not wanted."""
    row = Round.objects.filter(pk=round_id, status=Status.REQUESTED).first()
    if row is None:
        return None
    sheet = sheet_of(row.tournament)
    away = _sitting_out(row.tournament, now)
    draw = Draw(
        sheet.event,
        sheet.total_rounds,
        frozenset(seed for pk, seed in sheet.seeds.items() if pk in away),
        row.tournament.third_place,
        top_seed_starts=_lots.random() < 0.5,
    )
    return draw, list(sheet.seeds)


def store_pairs(
    *, round_id: int, pairs: records.Round, ids: list[int], now: datetime, simplified: bool = False
) -> None:
    """Pairing took place outside the lock, so the round may have been dropped or paired since."""
    requested = Round.objects.filter(pk=round_id, status=Status.REQUESTED)
    if (row := requested.first()) is None:
        return
    with editing(row.tournament_id, None, now) as edit:
        if not requested.update(status=Status.PREVIEW, simplified=simplified):
            return
        if not {*ids} <= {*edit.tournament.entrants.values_list("pk", flat=True)}:
            return  # the removal has marked it as outdated
        numbers = iter(range(1, len(pairs) + 1))
        Pairing.objects.bulk_create(
            Pairing(
                round=row,
                number=next(numbers) if pair.b else None,
                place=pair.place,
                a_id=ids[pair.a - 1],
                b_id=ids[pair.b - 1] if pair.b else None,
                bye_point=pair.bye == 1,
                on_wood=edit.tournament.on_wood,
                result=pair.result or "",
                source=Pairing.Source.ABSENCE if pair.result else "",
            )
            for pair in pairs
        )


def _preview(edit: Edit, round_id: int) -> Round:
    row = edit.coming.filter(pk=round_id, status=Status.PREVIEW).first()
    if row is None:
        raise RefusedError(Refusal.OUT_OF_DATE)
    return row


def swap(
    *, tournament_id: int, by: int, round_id: int, one: int, another: int, now: datetime
) -> None:
    """Two entrants change places. At one board, that changes who starts."""
    with organising(tournament_id, by, now) as edit:
        row, pair = _preview(edit, round_id), [edit.entrant(one), edit.entrant(another)]
        pairings = list(edit.pairings.filter(round=row).of_entrants(pair))
        seated = {pk for pairing in pairings for pk in (pairing.a_id, pairing.b_id)}
        if one == another or not {one, another} <= seated or any(p.game_id for p in pairings):
            raise RefusedError(Refusal.OUT_OF_DATE)
        if edit.tournament.system is System.ROUND_ROBIN and len(pairings) == 2:
            if row.number > 1:
                raise RefusedError(Refusal.SCHEDULE_FIXED)
            # They change places in the whole schedule, or someone would be met twice.
            pair[0].order, pair[1].order = pair[1].order, pair[0].order
            Entrant.objects.bulk_update(pair, ["order"])
        other, away = {one: another, another: one}, frozenset(_sitting_out(edit.tournament, now))
        for pairing in pairings:
            pairing.a_id = other.get(pairing.a_id, pairing.a_id)
            if pairing.b_id:
                pairing.b_id = other.get(pairing.b_id, pairing.b_id)
                pairing.result = pair_around(pairing.a_id, pairing.b_id, away).result or ""
                pairing.source = Pairing.Source.ABSENCE if pairing.result else ""
            elif edit.tournament.system is not System.ROUND_ROBIN:
                pairing.bye_point = pairing.a_id not in away
            pairing.save()
        edit.log("swapped", round=row.number, entrant=one, other=another)


def start_round(*, tournament_id: int, by: int, round_id: int, now: datetime) -> None:
    """Starting it twice is starting it once."""
    with organising(tournament_id, by, now) as edit:
        tournament = edit.tournament
        if edit.started.filter(pk=round_id).exists():
            return
        row = _preview(edit, round_id)
        if row.outdated == Round.Outdated.FIELD:
            raise RefusedError(Refusal.FIELD_CHANGED)
        if row.pairings.filter(on_wood=False).exists():
            require_game_on(tournament.rules_key)
        tournament.total_rounds = tournament.total_rounds or Sheet(tournament).total_rounds
        tournament.paused = False
        row.status, row.outdated = Status.STARTED, ""
        row.save()
        edit.log("round_started", round=row.number)
        nudge(edit.pairings.open())


def undo_round(*, tournament_id: int, by: int, round_id: int, now: datetime) -> None:
    """A round without results goes back to its preview, and a preview is dropped."""
    with organising(tournament_id, by, now) as edit:
        if edit.coming.filter(pk=round_id).exists():
            edit.discard_coming()
            return
        row = edit.started.order_by("number").last()
        if row is None or row.pk != round_id:
            raise RefusedError(Refusal.OUT_OF_DATE)
        if row.pairings.exclude(result="").exclude(source=Pairing.Source.ABSENCE).exists():
            raise RefusedError(Refusal.ROUND_HAS_RESULTS)
        just_ended = Game.objects.filter(pairing__round=row, status=Game.Status.FINISHED)
        if any(final_result(edit.tournament, game) for game in just_ended):
            raise RefusedError(Refusal.ROUND_HAS_RESULTS)
        edit.discard_coming()
        row.status = Status.PREVIEW
        row.save()
        edit.tournament.ended_early = False
        if row.number == 1:
            edit.tournament.total_rounds = None
        edit.log("round_undone", round=row.number)
        nudge(edit.pairings.filter(round=row))


def pair_latecomer(*, tournament_id: int, by: int, entrant_id: int, now: datetime) -> None:
    with organising(tournament_id, by, now) as edit:
        edit.require_not_over()
        seat_opposite_bye(edit, edit.entrant(entrant_id))


def seat_opposite_bye(edit: Edit, entrant: Entrant) -> None:
    """Someone who missed the latest round's pairing plays whoever had no opponent."""
    row = edit.started.order_by("number").last()
    pairings = edit.pairings.filter(round=row)
    bye = pairings.filter(b=None, a__presence=Entrant.Presence.HERE).order_by("a__order").last()
    too_late = edit.tournament.system is System.KNOCKOUT and edit.started.count() > 1
    if bye is None or too_late:
        raise RefusedError(Refusal.NO_PLACE_LEFT)
    if not entrant.is_here or pairings.of_entrants([entrant]).exists():
        raise RefusedError(Refusal.OUT_OF_DATE)
    edit.discard_coming()
    bye.b, bye.bye_point = entrant, False
    bye.number = pairings.aggregate(last=Max("number", default=0))["last"] + 1
    bye.save()
    edit.log("paired_late", round=bye.round.number, entrant=entrant.pk, other=bye.a_id)
    nudge(pairings.filter(pk=bye.pk))
