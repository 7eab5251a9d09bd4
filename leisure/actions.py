"""Every change to a Games tab. An item changes only under its game's lock."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.actions import lock_game
from games.models import Game
from games.rules.protocol import SEATS, Seat, other
from leisure.feeds import announce
from leisure.models import WAITING_ON_ME, Item, Mute, Standing
from leisure.standings import STAGES, news_of, standing_of
from live.refusals import RefusedError


def update_items(*, game: Game) -> None:
    """Call in the transaction that changes the game."""
    if game.moves and standing_of(game, 0) == Standing.LIVE:
        return
    items = {item.player_id: item for item in Item.objects.filter(game=game)}
    for seat, player in zip(SEATS, game.players, strict=True):
        if player is None or player.is_bot or player.is_mesh:
            continue
        item = items.get(player.pk) or Item(player=player, game=game, plies=0)
        standing, moved = standing_of(game, seat), len(game.moves) != item.plies
        if standing == item.standing and not moved:
            continue
        on_badge = item.waiting or item.news
        item.news = news_of(game, seat, before=item.standing, moved=moved)
        item.news_at = timezone.now() if item.news else None
        began = game.status == Game.Status.ACTIVE and item.stage != STAGES[game.status]
        item.forgotten = _is_litter(game, seat) or (item.forgotten and not (moved or began))
        item.opponent = game.players[other(seat)]
        item.stage, item.standing = STAGES[game.status], standing
        item.waiting, item.plies = standing in WAITING_ON_ME, len(game.moves)
        item.changed_at = game.ended_at or game.moved_at or game.started_at or game.created_at
        item.save()
        announce(player.pk, badge=bool(on_badge or item.waiting or item.news))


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
    item = Item.objects.filter(game=game, player=player_id).first()
    if item is None:
        raise RefusedError("not_a_player")
    if game.time_control and game.status == Game.Status.ACTIVE:
        raise RefusedError("clock_running")
    item.forgotten = True
    item.save(update_fields=["forgotten"])
    announce(player_id)


def set_muted(*, player_id: int, other_id: int, muted: bool) -> None:
    if player_id == other_id:
        raise RefusedError("cannot_mute")
    if muted:
        Mute.objects.get_or_create(player_id=player_id, muted_id=other_id)
    else:
        Mute.objects.filter(player=player_id, muted=other_id).delete()
    announce(player_id)


def hand_over_items(*, guest_id: int, member_id: int) -> None:
    """Games between the two stay the guest's, as they do in `games`."""
    guests = Item.objects.filter(player=guest_id).exclude(opponent=member_id)
    # `games` has already stored those under way in the member's name, and so filed them afresh.
    Item.objects.filter(player=member_id, game__in=guests.values("game")).delete()
    guests.update(player=member_id)
    Item.objects.filter(opponent=guest_id).exclude(player=member_id).update(opponent=member_id)
    pairs = Mute.objects.filter(Q(player=guest_id) | Q(muted=guest_id)).values_list(
        "player", "muted"
    )
    handed = ([member_id if pk == guest_id else pk for pk in pair] for pair in pairs)
    Mute.objects.bulk_create(
        [Mute(player_id=one, muted_id=another) for one, another in handed if one != another],
        ignore_conflicts=True,
    )
    announce(member_id)


def drop_mutes_of(*, player_id: int) -> None:
    Mute.objects.filter(Q(player=player_id) | Q(muted=player_id)).delete()
