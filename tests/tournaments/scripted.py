"""Events driven through the actions, at times that the test chooses."""

from games import actions as game_actions
from games.models import Game
from players.actions import create_guest, set_online
from series import matches
from tests.members import member
from tests.scripted import WON_GAMES, ScriptedGame, at
from tournaments.actions import boards, entering, organising, results, rounds, seats
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.names import Named
from tournaments.sheet import sheet_of
from tournaments.systems.pairing import next_round
from tournaments.systems.records import Result

PRINTOUTS = ("boards", "names", "slips", "standings", "certificates", "poster")


def pupil(seed):
    return f"Öğrenci {seed}"


def addresses(event, key, *, desk=False):
    """Of all its pages and files."""
    sheet = event.sheet
    entrants, started = sheet.entrants[:2], sheet.rounds[-1].boards[:1] if sheet.rounds else []
    paths = ["", "rounds/", "standings/", "standings/?by=school", "table/", "boards/"]
    paths += ["log/?show=all", "projector/", "standings.xlsx", "event.trf"]
    phase = len(sheet.rounds) + len(sheet.closed_rounds)
    paths += [f"projector/?phase={phase}&slide={slide}" for slide in (1, 2)]
    paths += [f"print/{each}/" for each in PRINTOUTS]
    paths += [f"players/{each.pk}/" for each in entrants]
    if desk:
        paths += ["desk/", "players/", "tools/", "settings/"]
        paths += [f"players/{each.pk}/edit/" for each in entrants[:1]]
        paths += [f"boards/{each.pk}/" for each in started]
    return [f"/tournaments/{key}/{path}" for path in paths]


class ScriptedEvent:
    """Entrants go by their seeds. Everything happens at `now`, and the timer follows at once."""

    def __init__(self, players=4, organiser=None, **settings):
        self.organiser, self.now = organiser or member(), 0
        made = organising.create_tournament(
            by=self.organiser.pk,
            names=[Named(pupil(seed)) for seed in range(1, players + 1)],
            now=at(0),
            **{"name": "Bahar Kupası", "seeded_by_lot": False, "on_wood": True} | settings,
        )
        self.id, self.code = made.pk, made.code

    @classmethod
    def on_screens(cls, players=2, seated=(), **settings):
        """Those who are not `seated` are guests. In round one, board 1 is seed 1's, who starts."""
        event = cls(players, on_wood=False, **{"format": "round_robin"} | settings)
        for seed in range(1, players + 1):
            player = seated[seed - 1] if seed <= len(seated) else create_guest()
            set_online(player_id=player.pk, online=True, now=at(0))
            event.as_player(seats.claim, player, entrant_id=event.entrant(seed).pk)
        return event

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def sheet(self):
        return sheet_of(self.tournament)

    @property
    def names(self):
        return [str(each) for each in self.sheet.entrants]

    @property
    def log(self):
        return list(self.tournament.log.order_by("pk").values_list("kind", flat=True))

    @property
    def points(self):
        return list(self.sheet.event.points().values())

    @property
    def ranking(self):
        sheet = self.sheet
        return [(each.rank, sheet.seeds[each.entrant.pk]) for each in sheet.standings]

    @property
    def pairs(self):
        """Of the preview, or else of the latest round."""
        sheet = self.sheet
        shown = sheet.coming or sheet.latest
        return [tuple(sheet.seeds[each.pk] for each in p.entrants) for p in shown.pairings]

    def entrant(self, seed):
        return Entrant.objects.filter(tournament=self.id).order_by("order", "pk")[seed - 1]

    def player(self, seed):
        return self.entrant(seed).player

    def board(self, number=1, round=None):
        found = Pairing.objects.filter(round__tournament=self.id, number=number)
        return (found.filter(round__number=round) if round else found).latest("round__number")

    def game(self, board=1):
        return ScriptedGame(Game.objects.get(pairing=self.board(board)))

    def call(self, action, by=None, **arguments):
        """Without the timer."""
        by = (by or self.organiser).pk
        return action(tournament_id=self.id, by=by, now=at(self.now), **arguments)

    def do(self, action, **arguments):
        answer = self.call(action, **arguments)
        self.tend()
        return answer

    def add_organiser(self, member):
        self.do(organising.invite_organiser, player_id=member.pk)
        self.do(organising.answer_invitation, by=member, accept=True)

    def to_entrant(self, action, seed, /, **arguments):
        return self.do(action, entrant_id=self.entrant(seed).pk, **arguments)

    def as_player(self, action, player, **arguments):
        answer = action(tournament_id=self.id, player_id=player.pk, now=at(self.now), **arguments)
        self.tend()
        return answer

    def tend(self):
        for _ in range(5):
            if not (due := boards.due_boards(now=at(self.now))):
                return self
            for pairing_id in due:
                boards.tend(pairing_id=pairing_id, now=at(self.now))
        raise AssertionError("A board never comes to rest.")

    def wait_until(self, when):
        self.now = when
        game_actions.enforce_deadlines(now=at(when))
        matches.end_breaks_of_the_parted(now=at(when))
        matches.end_due_breaks(now=at(when))
        return self.tend()

    def add(self, *names):
        listed = [each if isinstance(each, Named) else Named(each) for each in names]
        return self.do(entering.add_entrants, names=listed)

    def join(self, name, player=None, **arguments):
        return self.as_player(
            entering.join, player or create_guest(), named=Named(name), **arguments
        )

    def mark(self, seed, presence):
        self.to_entrant(entering.set_presence, seed, presence=presence)

    def hand_over(self, seed, player=None):
        player = player or create_guest()
        set_online(player_id=player.pk, online=True, now=at(self.now))
        self.to_entrant(seats.offer_seat, seed)
        self.as_player(seats.take_seat, player, seat_code=self.entrant(seed).seat_code)
        return player

    def pause(self, on=True):
        self.do(organising.pause, on=on)

    def preview(self, again=False):
        number = len(self.sheet.rounds) + 1
        row = self.call(rounds.request_round, number=number, again=again)
        if wanted := rounds.draw_for(round_id=row.pk, now=at(self.now)):
            draw, ids = wanted
            rounds.store_pairs(round_id=row.pk, pairs=next_round(draw), ids=ids, now=at(self.now))
        return row.pk

    def start(self):
        self.do(rounds.start_round, round_id=self.preview())
        return self

    def undo(self):
        self.do(rounds.undo_round, round_id=self.tournament.rounds.latest("number").pk)

    def enter(self, result, board=1, round=None, **arguments):
        pairing = self.board(board, round)
        arguments = {"pairing_id": pairing.pk, "seen": pairing.version} | arguments
        self.do(results.set_result, result=result and Result(result), **arguments)
        return self

    def close_round(self):
        """The better seed wins each board that is open."""
        sheet = self.sheet
        for each in sheet.latest.boards:
            if each.is_open:
                better_starts = sheet.seeds[each.a_id] < sheet.seeds[each.b_id]
                self.enter("1-0" if better_starts else "0-1", each.number)
        return self

    def play_out(self):
        while not self.tournament.is_over:
            (self if self.sheet.running else self.start()).close_round()
        return self

    def play(self, moves=None, board=1):
        """Without moves, a whole set that its starter wins."""
        self.game(board).play(moves or WON_GAMES[self.tournament.rules_key], self.now)
        return self.tend()

    def end_set(self, winner, board=1):
        for seat in (0, 1) if winner is None else (1 - winner,):
            action = game_actions.offer_draw if winner is None else game_actions.resign
            self.game(board).act(action, seat, self.now)
        return self.tend()

    def play_sets(self, *winners):
        for winner in winners:
            self.end_set(winner).wait_until(self.now + 20)
        return self
