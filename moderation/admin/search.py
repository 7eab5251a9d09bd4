import re

from django.db.models import F, Q, QuerySet

from players import names
from players.models import GUEST_NUMBER_STEP, GUEST_NUMBERS, ID_PATTERN, Player, bot_names


def players_matching(text: str) -> QuerySet[Player]:
    """By part of a name in any case, by a guest's number, or by id ("#12" for nothing else)."""
    key = names.fold(text)
    if exact := re.fullmatch(f"#({ID_PATTERN})", key):
        return Player.objects.filter(pk=int(exact[1]))
    wanted = Q(kind=Player.Kind.MEMBER, username__regex=names.typed_plainly(text))
    wanted |= Q(Q(username__contains=key) | Q(name__icontains=key), kind=Player.Kind.MESH)
    bots = [level for level, name in bot_names().items() if key in names.fold(name)]
    wanted |= Q(kind=Player.Kind.BOT, bot_level__in=bots)
    if number := re.fullmatch(f"(guest|misafir|pupil|öğrenci)?({ID_PATTERN})", key):
        wanted |= Q(kind__in=[Player.Kind.GUEST, Player.Kind.PUPIL], number=int(number[2]))
        if not number[1]:
            wanted |= Q(pk=int(number[2]))
    numbered = Player.objects.alias(number=1000 + F("pk") * GUEST_NUMBER_STEP % GUEST_NUMBERS)
    return numbered.filter(wanted)
