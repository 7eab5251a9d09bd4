"""Members of a running site, with a token each."""

import re
import uuid
from urllib.parse import urlencode

from terminal.site import Site
from tests.members import PASSWORD, sign_up_fields


def unique_name():
    # Hexadecimal digits could spell a reserved word.
    return f"P{uuid.uuid4().int % 10**9}".replace("0", "2").replace("1", "9")


class Member:
    """`socket` is the browser's kind, opened with the session's cookie."""

    def __init__(self, visitor):
        self.visitor, self.name = visitor, unique_name()
        visitor.post("/sign-up/", **sign_up_fields(self.name))
        self.token = self.new_token("first")
        self.api = Site(visitor.url, self.token)
        self.id = self.api.me()["player"]["id"]
        self._socket = None

    def new_token(self, name):
        form = self.visitor.get("/account/tokens/")
        guard = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        body = urlencode({"name": name, "current": PASSWORD, "csrfmiddlewaretoken": guard})
        with self.visitor._http.open(f"{self.visitor.url}/account/tokens/", body.encode()) as page:
            return re.search(r"mangala1_[0-9a-f]{40}", page.read().decode())[0]

    def revoke_newest_token(self):
        path = re.search(r"/account/tokens/\d+/revoke/", self.visitor.get("/account/tokens/"))[0]
        self.visitor.post(path)

    @property
    def socket(self):
        if self._socket is None or self._socket.raw.close_code:
            self._socket = self.visitor.connect()
        return self._socket

    def challenge(self, other, rules, clock="none", sets=1):
        return self.api.new_game(other.id, rules, clock, sets)["id"]

    def my_games(self, where=bool):
        assert self.socket.ask("list_my_games", show="all", page=0) is None
        return self.socket.latest("my_games", lambda found: where(found["games"]))["games"]

    def do(self, command, game, **fields):
        assert self.socket.ask(command, game=game, **fields) is None

    def state(self, game, where=lambda state: True):
        self.do("watch", game)
        return self.socket.latest("game", lambda state: state["id"] == game and where(state))

    def seat_in(self, state):
        return [seat["player"]["id"] for seat in state["seats"]].index(self.id)

    def play(self, game, move):
        """Waits for the turn first."""
        state = self.state(game, lambda state: state["turn"] == self.seat_in(state))
        self.do("move", game, ply=len(state["moves"]), move=move)


def start(one, another, rules):
    """A game at leisure in which `one` moves first."""
    game = one.challenge(another, rules)
    another.do("answer_challenge", game, accept=True)
    if another.state(game)["starter"] == 0:
        return game
    # The lot fell the other way, and a rematch turns it round.
    another.do("resign", game)
    following = one.api.rematch(game)["id"]
    another.do("answer_challenge", following, accept=True)
    for each in (one, another):
        each.do("forget_game", game)
    return following
