"""Puts every kind of data into a site's database, and prints it. Run through `Site.shell`."""

import json
import uuid
from datetime import timedelta

from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, models, transaction
from django.utils import timezone

from bots.actions import start_bot_game
from bots.analysis.keeping import keep_game, keep_played_game
from bots.analysis.lines import Line
from bots.analysis.one_device import PlayedOnOneDevice
from classes.actions import door, homework, lesson, roll, teaching
from classes.lists.readings import ListedPupil
from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules import RULES
from history.offline_wins import file_offline_win
from hosting.logos import name_for
from moderation.actions import report_opponent
from moderation.models import Notice
from players.actions import block, create_guest, set_online
from players.typed_names import tidy
from puzzles import actions as puzzles
from puzzles.choosing import daily
from puzzles.models import MistakeSet
from ratings.actions import set_hidden
from series.actions import ask_rematch
from series.matches import next_set
from tests.hosting.choices import choose, png
from tests.members import ban, member, moderator
from tests.offline.wins import WINS
from tests.ratings.scripted import rated
from tests.scripted import T0
from tests.tournaments.scripted import ScriptedEvent
from tournaments.actions.organising import invite_organiser, set_listed
from tournaments.actions.seats import offer_seat
from tournaments.names import Named
from tutorial.lessons import LESSONS
from tutorial.progress import merge_lessons

AWKWARD = 'İpek\'in "taş"ı \\ %s \u2028 🪨\n<b>'


def fill():
    now, ayla, guest = timezone.now(), member("Işık"), create_guest()
    first = actions.start_game(
        players=(ayla, guest), kind="lobby", time_control=None, starter=0, now=now
    )
    for ply, move in enumerate("21341664363"):
        game = Game.objects.get(pk=first.pk)
        mover = game.player_ids[game.turn]
        actions.play_move(game_id=game.pk, player_id=mover, ply=ply, move=move, now=now)
    for player in (ayla, guest):
        ask_rematch(game_id=first.pk, player_id=player.pk, now=now)
    report_opponent(game_id=first.pk, player_id=ayla.pk, category="other", details=AWKWARD, now=now)
    start_bot_game(player=ayla, level="hard", time_control=TIME_CONTROLS["10+5"], now=now)
    for rules in RULES.values():
        players = (ayla, create_guest())
        game = actions.start_game(
            players=players,
            kind="friend",
            time_control=None,
            starter=0,
            rules_key=rules.key,
            now=now,
        )
        move = rules.legal_moves(rules.start(0))[0]
        actions.play_move(game_id=game.pk, player_id=ayla.pk, ply=0, move=move, now=now)
    actions.challenge(
        player_id=guest.pk, opponent_id=ayla.pk, rules_key=rules.key, time_control=None, now=now
    )
    actions.invite_friend(host=create_guest(), time_control=None, now=now)
    link = actions.invite_friend(host=ayla, time_control=None, sets=3, now=now)
    actions.accept_invitation(game_id=link.pk, player_id=create_guest().pk, now=now)
    actions.resign(game_id=link.pk, player_id=ayla.pk, now=now)
    next_set(game_id=link.pk, player_id=ayla.pk, now=now)
    actions.begin_search(player_id=create_guest().pk, time_control="3+2", holder="h", now=now)
    block(player_id=ayla.pk, other_id=create_guest().pk, now=now)
    ban(member().pk, now=now)
    moderator().user_permissions.add(Permission.objects.first())
    Notice.objects.create(text_en=AWKWARD, text_tr="Bakım", until=now + timedelta(days=1))
    choose(name_tr="Işıklı", about_en=AWKWARD, logo=png(), logo_name=name_for(png()))
    entered = Line.from_fields({"moves": "521", "variations": "53,4"})
    keep_game(player_id=ayla.pk, name=AWKWARD, line=entered, now=now)
    at_home = Line.of(entered.start, "12")
    facts = {"name0": "Işık", "name1": "<b>", "ending": "resigned", "winner": "1"}
    played = PlayedOnOneDevice.from_fields(facts, at_home)
    keep_played_game(player_id=ayla.pk, line=at_home, played=played, now=now)
    _be_rated(ayla, now)
    _solve(ayla, now)
    _organise(ayla)
    _teach(ayla, now)
    SessionStore().create()
    for model in _all_models():
        _example_of(model)


def _be_rated(player, now):
    rival, since_s = member(), (now - T0).total_seconds()
    first, _ = (rated(player, rival, when=since_s) for _ in range(2))
    actions.set_annulled(game_id=first.id, annulled=True, note="", now=now)
    set_hidden(player_id=rival.pk, hidden=True)


def _solve(player, now):
    puzzle, facts = daily(now.date()), {"player_id": player.pk, "now": now}
    puzzles.report_try(puzzle=puzzle, moves=puzzle.answer, day=now.date(), **facts)
    puzzles.report_try(puzzle=daily(now.date() + timedelta(days=1)), moves="", **facts)
    puzzles.start_sprint(**facts)
    file_offline_win(game=WINS["easy"], **facts)
    made = {"format": 1, "puzzles": [{"played": "1", "puzzle": puzzle.stored()}]}
    MistakeSet.objects.create(game=Game.objects.earliest("created_at"), seat=0, stored=made)


def _organise(organiser):
    """An event at each stage."""
    entering = ScriptedEvent(3, organiser)
    entering.do(invite_organiser, player_id=member().pk)
    entering.add(Named(tidy(AWKWARD), "Gazi İlkokulu", "Minikler"))
    entering.to_entrant(offer_seat, 1)
    ScriptedEvent(5, organiser, format="round_robin").preview()
    running = ScriptedEvent.on_screens(5, organiser=organiser, format="swiss", sets=3, clock="none")
    running.start().enter("1-0", sets=[2, 1], stones=[80, 64]).add("Geç Kalan")
    ScriptedEvent(4, organiser, sets=3).start().enter("1/2")
    finished = ScriptedEvent(3, organiser, format="knockout", third_place=True).play_out()
    set_listed(tournament_id=finished.id, listed=True, now=timezone.now())


def _teach(teacher, now):
    """A class in the middle of a lesson, and one that is archived."""
    listed = [ListedPupil(tidy(AWKWARD), "007"), *[ListedPupil("Işıl Çağ")] * 3]
    for name in ("3/B", "4/İ"):
        classroom = teaching.open_class(by=teacher.pk, name=name, now=now)
        facts = {"class_id": classroom.pk, "by": teacher.pk, "now": now}
        roll.add_pupils(listed=listed, **facts)
        teaching.set_archived(on=name == "3/B", **facts)
    teaching.invite_teacher(player_id=(colleague := member()).pk, **facts)
    teaching.answer_invitation(accept=True, **facts | {"by": colleague.pk})
    teaching.invite_teacher(player_id=member().pk, **facts)
    door.set_door(on=True, **facts)
    for pupil in classroom.pupils.order_by("pk")[:3]:
        door.sign_in_by_card(code=pupil.card_code, now=now)
        set_online(player_id=pupil.pk, online=True, now=now)
        merge_lessons(player_id=pupil.pk, slugs=[LESSONS[0].topic.slug], now=now)
    homework.set_puzzles(theme="chain", grade="easy", count=4, due=now.date(), **facts)
    homework.set_homework(kind="bot", parts=["easy"], due=now.date(), **facts)
    lesson.pair_everyone(**facts)
    lesson.start_tournament(class_ids=[classroom.pk], by=teacher.pk, now=now)


def _all_models():
    return apps.get_models(include_auto_created=True)


def _example_of(model, place=0):
    """A table that the story above leaves empty gets a made-up row."""
    if found := list(model._base_manager.order_by("pk")):
        return found[place % len(found)]
    required = [
        field
        for field in model._meta.concrete_fields
        if not (field.null or field.has_default() or isinstance(field, models.AutoField))
    ]
    try:
        with transaction.atomic():
            return model._base_manager.create(
                **{field.name: _made_up(field, i) for i, field in enumerate(required)}
            )
    except DatabaseError as error:
        raise AssertionError(f"Make a {model._meta.label} in {__name__}.fill") from error


def _made_up(field, place):
    if field.is_relation:
        return _example_of(field.related_model, place)
    if field.name == "rules_key":
        return next(iter(RULES))
    if field.choices:
        return field.flatchoices[0][0]
    values = {
        models.BooleanField: True,
        models.IntegerField: 1,
        models.FloatField: 0.1,
        models.DateTimeField: timezone.now(),
        models.DurationField: timedelta(microseconds=1),
        models.BinaryField: bytes(range(256))[: field.max_length],
        models.JSONField: {"text": AWKWARD},
        models.UUIDField: uuid.uuid4(),
    }
    text = AWKWARD[: field.max_length]
    return next((value for kind, value in values.items() if isinstance(field, kind)), text)


def describe():
    """Every value, read through today's models and not through the backup's code."""

    def row_text(row):
        return json.dumps(row, sort_keys=True, default=lambda v: repr(_plain(v)))

    tables = {
        model._meta.label: sorted(map(row_text, model._base_manager.values()))
        for model in _all_models()
    }
    print(json.dumps(tables))


def _plain(value):
    return bytes(value) if isinstance(value, memoryview) else str(value)
