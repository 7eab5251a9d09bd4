from games import actions as game_actions
from games.models import Game
from series import actions
from series.feeds import rematch_states, series_states
from tests.scripted import ScriptedGame, at


def finished(loser=1, **options):
    scripted = ScriptedGame.start(**options)
    scripted.act(game_actions.resign, loser)
    return scripted


def ask(scripted, seat, when=0):
    scripted.act(actions.ask_rematch, seat, when)


def answer(scripted, seat, accept, when=0):
    scripted.act(actions.answer_rematch, seat, when, accept=accept)


def successor(scripted):
    game = Game.objects.filter(in_series__previous=scripted.id).first()
    return game and ScriptedGame(game)


def rematch(scripted, when=0):
    ask(scripted, 0, when)
    answer(scripted, 1, True, when)
    return successor(scripted)


def told(scripted, when=0):
    """The state that both players are told, and the seat that both are told it is about."""
    states = rematch_states([str(pk) for pk in scripted.player_ids], at(when))
    views = [
        next(each for each in states[str(pk)]["rematches"] if each["game"] == scripted.id)
        for pk in scripted.player_ids
    ]
    shared = [{key: view[key] for key in ("state", "next", "deadline")} for view in views]
    assert shared[0] == shared[1]
    about = [seat for seat, view in enumerate(views) if view["by_me"]]
    assert len(about) <= 1
    return views[0]["state"], about[0] if about else None


def strip(scripted):
    (state,) = series_states([str(scripted.game.in_series.series_id)]).values()
    return state
