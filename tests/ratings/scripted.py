from games import actions
from games.terms import usual_terms
from ratings.models import Entry, Rating
from tests.scripted import WON_GAMES, ScriptedGame, at


def rated(one, another, rules="mangala.1", when=0, moves=None, winner=0):
    """`one` starts and wins, unless it stops after `moves`: then `winner` does, or it goes on."""
    terms = usual_terms("challenge", None, rated=True)
    game = actions.start_game(
        players=(one, another),
        kind="challenge",
        rules_key=rules,
        terms=terms,
        starter=0,
        now=at(when),
    )
    scripted = ScriptedGame(game).play(WON_GAMES[rules][:moves], when)
    if moves is not None and winner is not None:
        scripted.act(actions.resign, 1 - winner, when)
    return scripted


def annul(scripted, annulled=True):
    actions.set_annulled(game_id=scripted.id, annulled=annulled, note="", now=at(0))


def rating_of(player, rules="mangala.1"):
    found = Rating.objects.filter(player=player, rules_key=rules).first()
    return found and round(found.rating)


def whole_ledger():
    fields = ("account__player", "game", "kind", "at_ms", "stored_before", "stored_after")
    accounts = ("player", "rules_key", "in_school", "rating", "deviation", "volatility", "games")
    return sorted(Entry.objects.values_list(*fields)), sorted(Rating.objects.values_list(*accounts))
