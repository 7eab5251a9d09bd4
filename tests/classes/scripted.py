"""A class driven through its teacher's pages, at the real time."""

from django.apps import apps
from django.test import Client
from django.utils import timezone

from classes.actions import door, roll, teaching
from classes.lists.readings import ListedPupil
from classes.models import Classroom, Pupil
from games import actions as games
from games.models import Game
from players.actions import set_online
from tests.members import browser_of, member
from tests.scripted import WON_GAMES
from tournaments.actions import boards, rounds
from tournaments.models import Tournament
from tournaments.systems.pairing import next_round

# No page has these of its own, and they are the same in JSON and in an address. They are long,
# since the random tokens of a few hundred pages spell any four letters in one run of thirty.
FIRST_NAME, SURNAME = "Zumrutnaz", "Qwyxoglu"


def real_name(place):
    return f"{FIRST_NAME} {SURNAME}{chr(97 + place // 26)}{chr(97 + place % 26)}"


def refusal(answer):
    return answer.get("Mangala-Refusal")


def signed_in(browser):
    return browser.get("/classes/guide/").context["user"].pk


def stored_text(only=()):
    """Every value in the database, or in the tables of some apps."""
    models = apps.get_models(include_auto_created=True)
    models = [each for each in models if not only or each._meta.app_label in only]
    return str([list(model._base_manager.values_list()) for model in models])


def challenge(sender, recipient, rules="ttt.1"):
    return games.challenge(
        player_id=sender.pk,
        opponent_id=recipient.pk,
        rules_key=rules,
        time_control=None,
        now=timezone.now(),
    )


def act(action, game, player, **arguments):
    return action(game_id=game.pk, player_id=player.pk, now=timezone.now(), **arguments)


def begun(sender, recipient, rules="ttt.1"):
    game = challenge(sender, recipient, rules)
    act(games.answer_challenge, game, recipient, accept=True)
    return Game.objects.get(pk=game.pk)


def played_out(game):
    """Its starter wins."""
    for ply, move in enumerate(WON_GAMES[game.rules_key]):
        game.refresh_from_db()
        act(games.play_move, game, game.player_at(game.turn), ply=ply, move=move)
    game.refresh_from_db()
    return game


def start_round(event):
    facts = {"tournament_id": event.pk, "by": event.organisers.first().pk, "now": timezone.now()}
    row = rounds.request_round(number=event.rounds.count() + 1, again=False, **facts)
    if wanted := rounds.draw_for(round_id=row.pk, now=timezone.now()):
        draw, ids = wanted
        rounds.store_pairs(round_id=row.pk, pairs=next_round(draw), ids=ids, now=timezone.now())
    rounds.start_round(round_id=row.pk, **facts)
    tend_boards()


def tend_boards():
    for pairing_id in boards.due_boards(now=timezone.now()):
        boards.tend(pairing_id=pairing_id, now=timezone.now())


class ScriptedClass:
    """`players` are its pupils' in the order of the list, and are named by `real_name`."""

    def __init__(self, size=2, teacher=None, name="4/A", names=None):
        self.teacher = teacher or member()
        self.browser = browser_of(self.teacher)
        self.id = teaching.open_class(by=self.teacher.pk, name=name, now=timezone.now()).pk
        self.url = f"/classes/{self.id}/"
        names = names or map(real_name, range(size))
        listed = [ListedPupil(each, f"{self.id}{at:03}") for at, each in enumerate(names)]
        self.call(roll.add_pupils, listed=listed)
        self.players = [each.player for each in self.pupils.select_related("player")]

    @property
    def classroom(self):
        return Classroom.objects.get(pk=self.id)

    @property
    def pupils(self):
        return Pupil.objects.filter(classroom=self.id).order_by("pk")

    @property
    def games(self):
        """Those that are going on or paused."""
        ids = [each.pk for each in self.players]
        return list(Game.objects.active().played_by(*ids).order_by("started_at", "pk"))

    def card(self, place=0):
        return Pupil.objects.get(pk=self.players[place].pk).card_code

    def call(self, action, **arguments):
        return action(class_id=self.id, by=self.teacher.pk, now=timezone.now(), **arguments)

    def press(self, verb, **fields):
        """The refusal's code, or None."""
        return refusal(self.browser.post(f"{self.url}do/{verb}/", fields))

    def add_teacher(self, colleague):
        self.call(teaching.invite_teacher, player_id=colleague.pk)
        assert browser_of(colleague).post(f"{self.url}invitation/", {"accept": ""}).url == self.url

    def to_pupil(self, verb, place=0, **fields):
        return self.press(verb, pupil_id=self.players[place].pk, **fields)

    def pair(self, **fields):
        usual = {"by_strength": False, "with_teacher": False, "rules_key": "mangala.1"}
        return self.press("pair", **usual | {"clock": "none", "sets": 1} | fields)

    def allow(self, **settings):
        fields = {"name": self.classroom.name, "names_outside": "hidden"} | settings
        assert self.browser.post(f"{self.url}settings/", fields).status_code == 302
        return self

    def open_door(self):
        assert self.press("door", on="1") is None
        return f"/join/{self.classroom.door_code}/"

    def tablet(self, place=0, browser=None):
        """A browser at which this pupil has typed their card."""
        browser = browser or Client()
        assert browser.post("/join/", {"code": self.card(place)}).url == "/classes/"
        return browser

    def arrive(self, *places):
        """Everyone, unless some are named."""
        for place in places or range(len(self.players)):
            door.sign_in_by_card(code=self.card(place), now=timezone.now())
            set_online(player_id=self.players[place].pk, online=True, now=timezone.now())
        return self

    def start_tournament(self, *others, **fields):
        ids = [each.id for each in (self, *others)]
        answer = self.browser.post("/classes/tournament/", {"class_ids": ids, **fields})
        return Tournament.objects.get(code=answer.url.split("/")[2])
