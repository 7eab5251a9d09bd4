"""A match as everyone sees it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import F

from games.models import Game
from games.rules.protocol import SEATS, other
from live.wire import Message, epoch_ms
from series.models import Match, SeriesGame
from series.scoring import MatchScore, SetResult

Row = dict[str, Any]

BOX_FIELDS = ("id", "starter", "score", "ending", "winner", "reason", "annulled")


def box_of(game: Row, number: int) -> Message:
    return {
        "game": game["id"],
        "number": number,
        "starter": game["starter"],
        "ending": game["ending"] or None,
        "winner": game["winner"],
        "reason": game["reason"],
        "annulled": game["annulled"],
        "score": game["score"] if game["ending"] else None,
    }


def match_states(match_ids: Iterable[int]) -> dict[int, Message]:
    """In the order in which they were played."""
    # In one query, so that a match and its sets are of one moment.
    rows = (
        Game.objects.filter(in_series__match__in=match_ids)
        .order_by("in_series__number")
        .values(
            *(*BOX_FIELDS, "initial_ms", "break_ends_at", "ready_seat", "paused"),
            match=F("in_series__match"),
            sets=F("in_series__match__sets"),
            match_ending=F("in_series__match__ending"),
            forfeited_by=F("in_series__match__forfeited_by"),
        )
    )
    sets: defaultdict[int, list[Row]] = defaultdict(list)
    for row in rows:
        sets[row["match"]].append(dict(row))
    return {match_id: _match_state(each) for match_id, each in sets.items()}


def matches_of(games: Iterable[Game]) -> dict[str, Message]:
    """The match of each game that has begun as a set of one."""
    ids = [game.pk for game in games if game.terms.in_match]
    theirs = SeriesGame.objects.filter(pk__in=ids).values_list("match", flat=True)
    states = match_states(theirs).values() if ids else ()
    return {box["game"]: state for state in states for box in state["boxes"]}


def summary_of(match: Message | None) -> Message | None:
    """Enough for a line in a list."""
    if match is None:
        return None
    facts = {name: match[name] for name in ("id", "score", "ending", "winner")}
    return facts | {"sets_begun": len(match["boxes"])}


def score_of(sets: int, games: Iterable[Row]) -> MatchScore:
    ended = (game for game in games if game["ending"] not in ("", *Game.VOID_ENDINGS))
    return MatchScore(sets, tuple(SetResult(game["winner"], game["annulled"]) for game in ended))


def _match_state(games: list[Row]) -> Message:
    last = games[-1]
    score = score_of(last["sets"], games)
    ending, loser = last["match_ending"] or None, last["forfeited_by"]
    left_in_vain = last["annulled"] and last["ending"] == Game.Ending.LEFT
    if left_in_vain or (ending and loser is None and all(game["annulled"] for game in games)):
        ending, loser = Match.Ending.STOPPED, None
    leader = score.leader if ending == Match.Ending.PLAYED_OUT else None
    due_at = last["break_ends_at"] if last["initial_ms"] and not last["paused"] else None
    return {
        "id": last["match"],
        "sets": score.sets,
        "score": [score.points(seat) for seat in SEATS],
        "match_point": [seat for seat in SEATS if not ending and score.has_match_point(seat)],
        "ending": ending,
        "winner": leader if loser is None else other(loser),
        "next_set": last["break_ends_at"] and {"at": epoch_ms(due_at), "ready": last["ready_seat"]},
        "boxes": [box_of(game, number) for number, game in enumerate(games, start=1)],
    }
