"""Every change to a Games tab. A listed game changes only under its game's lock."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.actions import lock_game
from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from leisure.feeds import announce
from leisure.models import AFTER_THE_END, WAITING_ON_ME, ListedGame, Mute, Situation
from leisure.situations import is_asked_to_take_back, news_of, situation_of, stage_of
from live import statements
from live.prepared import prepared
from live.refusals import Refusal, RefusedError


def update_lists(*, game: Game) -> None:
    """Call in the transaction that changes the game."""
    if game.moves and situation_of(game, 0) == Situation.LIVE:
        return
    listed_games = {listed.player_id: listed for listed in _listings_of(game.pk)}
    for seat, player in zip(SEATS, game.players, strict=True):
        if player is None or player.is_bot or player.is_mesh:
            continue
        listed = listed_games.get(player.pk) or ListedGame(player=player, game=game, plies=0)
        situation, moved = situation_of(game, seat), len(game.moves) != listed.plies
        # A request to take back leaves the situation as it is, so only the news shows it.
        asked = situation != Situation.LIVE and is_asked_to_take_back(game, seat)
        news_holds = asked == (listed.news == "take_back_asked")
        if situation == listed.situation and not moved and news_holds:
            if game.terms.in_match and game.ending:
                announce(player.pk)  # its row tells how the match stands
            continue
        on_badge = listed.waiting or listed.news
        if listed.situation not in AFTER_THE_END:
            listed.news = news_of(game, seat, before=listed.situation, plies=listed.plies)
            listed.news_at = timezone.now() if listed.news else None
        began = game.status == Game.Status.ACTIVE and listed.stage != stage_of(game)
        comes_back = moved or began or asked or situation == Situation.DRAW_OFFERED
        listed.forgotten = _is_litter(game, seat) or (listed.forgotten and not comes_back)
        listed.opponent = game.players[other(seat)]
        listed.stage, listed.situation = stage_of(game), situation
        listed.waiting, listed.plies = situation in WAITING_ON_ME, len(game.moves)
        listed.changed_at = game.ended_at or game.last_action_at
        statements.save(listed)
        announce(player.pk, badge=bool(on_badge or listed.waiting or listed.news))


@prepared
def _listings_of(game_id: str) -> Iterable[ListedGame]:
    return ListedGame.objects.filter(game=game_id)


def follow_seats(*, game: Game) -> None:
    listed_games = ListedGame.objects.filter(game=game)
    concerned = {*game.player_ids, *listed_games.values_list("player", flat=True)}
    listed_games.exclude(player__in=game.player_ids).delete()
    for player_id, opponent_id in (game.player_ids, game.player_ids[::-1]):
        facts = {"opponent_id": opponent_id, "stage": stage_of(game), "plies": len(game.moves)}
        facts |= {"situation": Situation.LIVE, "waiting": False, "changed_at": game.last_action_at}
        ListedGame.objects.update_or_create(game=game, player_id=player_id, defaults=facts)
    for player_id in concerned:
        announce(player_id)


def _is_litter(game: Game, seat: Seat) -> bool:
    """An unused link, or a challenge that was taken back: with those, anyone could fill a list."""
    if not game.ending or game.started_at:
        return False
    taken_back = game.ending in (Game.Ending.WITHDRAWN, Game.Ending.ABORTED)
    return game.challenger is None or (taken_back and seat != game.challenger)


@transaction.atomic
def forget_game(*, game_id: str, player_id: int) -> None:
    """Hides it from this player alone. The game goes on, and the opponent is not told."""
    game = lock_game(game_id)
    listed = ListedGame.objects.filter(game=game, player=player_id).first()
    if listed is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    if game.terms.clock and game.status == Game.Status.ACTIVE:
        raise RefusedError(Refusal.CLOCK_RUNNING)
    listed.forgotten = True
    listed.save(update_fields=["forgotten"])
    announce(player_id)


def set_muted(*, player_id: int, other_id: int, muted: bool) -> None:
    if player_id == other_id:
        raise RefusedError(Refusal.CANNOT_MUTE)
    if muted:
        Mute.objects.get_or_create(player_id=player_id, muted_id=other_id)
    else:
        Mute.objects.filter(player=player_id, muted=other_id).delete()
    announce(player_id)


def hand_over_list(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Games between the two stay the guest's, as they do in `games`."""
    guests = ListedGame.objects.filter(player=guest_id).exclude(opponent=member_id)
    # `games` has already stored those under way in the member's name, and so filed them afresh.
    ListedGame.objects.filter(player=member_id, game__in=guests.values("game")).delete()
    guests.update(player=member_id)
    ListedGame.objects.filter(opponent=guest_id).exclude(player=member_id).update(
        opponent=member_id
    )
    pairs = Mute.objects.filter(Q(player=guest_id) | Q(muted=guest_id)).values_list(
        "player", "muted"
    )
    handed = ([member_id if pk == guest_id else pk for pk in pair] for pair in pairs)
    Mute.objects.bulk_create(
        [Mute(player_id=one, muted_id=another) for one, another in handed if one != another],
        ignore_conflicts=True,
    )
    announce(member_id)


def show_new_name(*, player_id: int, now: datetime) -> None:
    """In the lists that their opponents may have open."""
    listed_games = ListedGame.objects.shown().filter(opponent=player_id, player__online=True)
    for opponent_id in listed_games.values_list("player", flat=True).distinct():
        announce(opponent_id)


def drop_mutes_of(*, player_id: int, now: datetime) -> None:
    Mute.objects.filter(Q(player=player_id) | Q(muted=player_id)).delete()
