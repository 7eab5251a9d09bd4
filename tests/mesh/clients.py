"""A chess client that keeps LRGP's states by itself, on a line where messages wait to be let go.

It is written on python-chess alone, and behaves as lrgp-py 0.4 does: what it sends is applied at
once, what it refuses is answered with an error, and an error changes nothing.
"""

import chess

from games import actions as games
from mesh.feeds import DELIVERY
from tests.mesh.letters import Pair

MEMBER, PEER = "member", "peer"


class Client:
    def __init__(self, challenger):
        self.pair, self.board, self.unsent = Pair("chess.1"), chess.Board(), []
        self.white = self.offered_by = self.end = None
        if challenger == PEER:
            self.pair.say("challenge")
        else:
            self.pair.challenge().deliver()

    @classmethod
    def after(cls, moves):
        """The peer is White."""
        client = cls(PEER)
        client.pair.do(games.answer_challenge, accept=True, starter=0)
        for move in moves.split():
            client.exchange()
            (client.move if client.board.turn else client.pair.move)(move)
        return client.exchange()

    def move(self, move):
        after = self.board.copy()
        after.push_uci(move)
        mate = {"x": "win", "r": "cm", "w": self.pair.contact.address}
        payload = {"m": move, "n": self.board.ply(), "x": ""}
        return self.send("move", payload | (mate if after.is_checkmate() else {}))

    def send(self, command, payload=None):
        """Whether its own state allowed that."""
        allowed = self._apply(PEER, command, payload or {})
        if allowed:
            self.unsent.append((command, payload))
        return allowed

    def let_go(self):
        while self.unsent:
            self.pair.say(*self.unsent.pop(0))

    def collect(self):
        for message in self.pair.deliver():
            command = message["c"]
            if command != "error" and not self._apply(MEMBER, command, message["p"]):
                self.unsent.append(
                    ("error", {"code": "protocol_error", "msg": "No", "ref": command})
                )

    def exchange(self):
        """What waits on either side crosses, and the answers follow until both are silent."""
        while self.unsent or self.pair.due():
            self.collect()
            self.let_go()
        return self

    @property
    def report(self):
        return DELIVERY.load([self.pair.game.pk])[self.pair.game.pk]

    @property
    def ends(self):
        """The site's, the client's, and the one that the site says the client has instead."""
        game = self.pair.game
        wins = {self.pair.session.seat: "your_win", None: "draw"}
        ours = wins.get(game.winner, "their_win") if game.has_result else "no_result"
        return ours if game.ending else "playing", self.end or "playing", self.report["differs"]

    def _apply(self, who, command, payload):
        if self.end or (self.white is None) != (command in ("accept", "decline")):
            return False
        wins, loses = ("their_win", "your_win") if who == PEER else ("your_win", "their_win")
        if command == "accept":
            self.white = PEER if payload["w"] == self.pair.contact.address else MEMBER
        elif command == "move":
            if (who == self.white) != self.board.turn or payload["n"] != self.board.ply():
                return False
            self.board.push_uci(payload["m"])
            self.offered_by, self.end = None, wins if self.board.is_checkmate() else None
        elif command in ("decline", "resign"):
            self.end = loses if command == "resign" else "no_result"
        else:
            return self._talk_of_a_draw(who, command, payload)
        return True

    def _talk_of_a_draw(self, who, command, payload):
        if command != "draw_offer":
            if self.offered_by in (None, who):
                return False
            self.offered_by, self.end = None, "draw" if command == "draw_accept" else None
        elif payload and self.board.is_repetition():
            self.end = "draw"
        elif self.offered_by:
            return False
        else:
            self.offered_by = who
        return True
