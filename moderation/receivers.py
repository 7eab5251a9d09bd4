from typing import Any

from django.dispatch import receiver

from moderation import actions
from players.models import Player
from players.signals import guest_signed_in


def prepare_moderators(**kwargs: Any) -> None:
    actions.prepare_moderators()


@receiver(guest_signed_in)
def hand_over_reports(guest: Player, member: Player, **kwargs: Any) -> None:
    actions.hand_over_reports(guest_id=guest.pk, member_id=member.pk)
