from typing import Any

from django.db import migrations, models

import games.models

HOUR_S = 60 * 60
DAY_S = 24 * HOUR_S


def terms_of(
    kind: str, clocked: bool, waiting: bool, rules_key: str, over_mesh: bool, *seated: str | None
) -> dict[str, Any]:
    """What each kind of game meant before games had terms."""
    bot_seat = seated.index("bot") if "bot" in seated else None
    hurried = clocked and bot_seat is None
    days = 1 if over_mesh and rules_key == "ttt.1" else 7
    return {
        "format": 1,
        "bot_seat": bot_seat,
        # A game that has begun has its wait in `first_move_ms`.
        "first_move_patience": (4 if waiting else 1) if hurried else None,
        "absence_loses": hurried,
        "answer_within_s": DAY_S + over_mesh * HOUR_S,
        "move_within_s": days * DAY_S + over_mesh * HOUR_S,
        "offers_defer_expiry": over_mesh,
        "may_offer_again": seated.index("mesh") if over_mesh and "mesh" in seated else None,
        "at_leisure": kind == "challenge" and not clocked,
        "needs_sender": kind == "challenge" and clocked,
        "starts_alternate": not over_mesh,
        "listed": kind in ("lobby", "bot"),
        "lists_show_turn": kind == "challenge" or not clocked,
        "help": kind == "bot",
    }


def derive_terms(apps: Any, schema_editor: Any) -> None:
    """One statement for each sort of game, however many there are."""
    stored = apps.get_model("games", "Game").objects.annotate(
        clocked=models.Q(initial_ms__isnull=False), waiting=models.Q(status="waiting")
    )
    facts = (
        "kind",
        "clocked",
        "waiting",
        "rules_key",
        "over_mesh",
        "player0__kind",
        "player1__kind",
    )
    for sort in list(stored.values_list(*facts).distinct()):
        stored.filter(**dict(zip(facts, sort, strict=True))).update(stored_terms=terms_of(*sort))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_time_given_back")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="stored_terms",
            field=models.JSONField(default=games.models.plain_terms),
        ),
        migrations.RunPython(derive_terms, migrations.RunPython.noop),
    ]
