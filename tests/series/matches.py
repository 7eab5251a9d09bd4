from games import actions as game_actions
from games.clock import TIME_CONTROLS
from games.models import Game
from players.actions import create_guest
from series import matches
from series.match_states import matches_of
from tests.scripted import T0, ScriptedGame, at


class ScriptedMatch:
    """`set` is its latest. Each call says when it happens, or happens at the time of the last."""

    def __init__(self, first):
        self.first, self.now = first, 0
        self.player_ids = first.player_ids

    @classmethod
    def with_friend(cls, sets=3, clock="5+3", rules="mangala.1", players=None):
        host, friend = players or (create_guest(), create_guest())
        control = TIME_CONTROLS.get(clock)
        link = game_actions.invite_friend(
            host=host, time_control=control, rules_key=rules, sets=sets, now=T0
        )
        game = game_actions.accept_invitation(game_id=link.pk, player_id=friend.pk, now=T0)
        return cls(ScriptedGame(game))

    @classmethod
    def at_leisure(cls, sets=3, rules="ttt.1", players=None):
        return cls(ScriptedGame.challenge(rules, players=players, sets=sets).accept())

    @property
    def state(self):
        return matches_of([self.first.game])[self.first.id]

    @property
    def sets(self):
        return [ScriptedGame(Game.objects.get(pk=box["game"])) for box in self.state["boxes"]]

    @property
    def set(self):
        return self.sets[-1]

    @property
    def result(self):
        state = self.state
        return state["ending"], state["winner"], state["score"]

    def act(self, action, seat, when=None, **arguments):
        self.now = self.now if when is None else when
        self.set.act(action, seat, self.now, **arguments)
        return self

    def end_set(self, winner):
        if winner is None:
            return self.act(game_actions.offer_draw, 0).act(game_actions.offer_draw, 1)
        return self.act(game_actions.resign, 1 - winner)

    def press(self, seat, when=None):
        return self.act(matches.next_set, seat, when)

    def wait_until(self, when):
        self.now = when
        game_actions.enforce_deadlines(now=at(when))
        matches.end_due_breaks(now=at(when))
        return self

    def play(self, *winners):
        """Ends a set for each, and starts the next while there is one."""
        for winner in winners:
            self.end_set(winner)
            if not self.state["ending"]:
                ended = self.set
                for seat in (0, 1):
                    if not ended.game.player_at(seat).is_bot:
                        ended.act(matches.next_set, seat, self.now)
        return self
