from games import actions as game_actions
from games.models import Game
from series import actions
from series.feeds import rematch_states, series_states
from tests.tables import Table, at


def finished(loser=1, **options):
    table = Table.start(**options)
    table.act(game_actions.resign, loser)
    return table


def ask(table, seat, when=0):
    table.act(actions.ask_rematch, seat, when)


def answer(table, seat, accept, when=0):
    table.act(actions.answer_rematch, seat, when, accept=accept)


def successor(table):
    game = Game.objects.filter(series_entry__previous=table.id).first()
    return game and Table(game)


def rematch(table, when=0):
    ask(table, 0, when)
    answer(table, 1, True, when)
    return successor(table)


def told(table, when=0):
    """The state that both players are told, and the seat that both are told it is about."""
    states = rematch_states([str(pk) for pk in table.player_ids], at(when))
    views = [
        next(each for each in states[str(pk)]["rematches"] if each["game"] == table.id)
        for pk in table.player_ids
    ]
    shared = [{key: view[key] for key in ("state", "next", "deadline")} for view in views]
    assert shared[0] == shared[1]
    about = [seat for seat, view in enumerate(views) if view["by_me"]]
    assert len(about) <= 1
    return views[0]["state"], about[0] if about else None


def strip(table):
    (state,) = series_states([str(table.game.series_entry.series_id)]).values()
    return state
