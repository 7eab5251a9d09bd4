"""A visitor without a browser: real HTTP with cookies, and real sockets."""

import itertools
import json
import re
import threading
from contextlib import suppress
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.servers import eventually

# A whole game in very few moves. Its starter wins.
SHORT_GAME = "21341664363"


def without_token(page):
    """The forms' random token differs each time, and now and then spells a short word."""
    return re.sub(r'csrfmiddlewaretoken" value="\w+', "", page)


def dial(url, cookies, origin):
    address, headers = f"{url.replace('http', 'ws')}/api/v1/socket/", {"Cookie": cookies}
    return connect(address, origin=origin, additional_headers=headers, proxy=None, legacy=True)


class Socket:
    """Keeps every message, and answers heartbeats while `answering` is true."""

    def __init__(self, url, cookies="", origin=None, dial=dial):
        self.raw = dial(url, cookies, origin or url)
        self.messages, self.answering = [], True
        self._refs = itertools.count(1)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self.raw:
                self.messages.append(json.loads(text))
                if self.messages[-1]["type"] == "ping" and self.answering:
                    with suppress(ConnectionClosed):
                        self.raw.send('{"type": "pong"}')

    def send(self, type, **fields):
        ref = next(self._refs)
        self.raw.send(json.dumps({"type": type, "ref": ref, **fields}))
        return ref

    def answer_to(self, ref):
        """The refusal's code, or None."""
        answers = eventually(lambda: [m for m in self.messages if m.get("ref") == ref])
        return answers[0].get("code")

    def ask(self, type, **fields):
        return self.answer_to(self.send(type, **fields))

    def all(self, type):
        return [message for message in self.messages if message["type"] == type]

    def latest(self, type, where=lambda message: True):
        """Waits until the newest message of a type meets a condition."""
        return eventually(lambda: next((m for m in self.all(type)[-1:] if where(m)), None))

    def close_code(self):
        eventually(lambda: not self._reader.is_alive())
        return self.raw.close_code

    def close(self):
        self.raw.close()


class Visitor:
    dial = staticmethod(dial)

    def __init__(self, url):
        self.url, self.sockets = url, []
        self._cookies = CookieJar()
        self._http = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))

    def get(self, path):
        with self._http.open(self.url + path) as response:
            return response.read().decode(errors="replace")

    def post(self, path, **fields):
        """Submits a form and returns the address that it leads to."""
        self.get("/")
        token = next(cookie.value for cookie in self._cookies if cookie.name == "csrftoken")
        body = urlencode({**fields, "csrfmiddlewaretoken": token}).encode()
        with self._http.open(self.url + path, body) as response:
            return response.url

    def start(self, path, **fields):
        """Submits a form that leads to a game, and returns the game's id."""
        return self.post(path, **fields).split("/")[-2]

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies)

    def connect(self, watch=None, cookies=None):
        self.sockets.append(Socket(self.url, cookies or self.cookie_header, dial=self.dial))
        if watch:
            assert self.sockets[-1].ask("watch", game=watch) is None
        return self.sockets[-1]


def friend_game(host, guest, clock="5+3", **settings):
    """Returns the game's id, and a socket for each seat."""
    game = host.start("/play/friend/", clock=clock, **settings)
    guest.post(f"/game/{game}/join/")
    return game, [host.connect(watch=game), guest.connect(watch=game)]


def play(sockets, moves):
    """Has whoever's turn it is make each move, and returns the state that all then have."""
    state = sockets[0].latest("game")
    for move in moves:
        ply = len(state["moves"])
        assert sockets[state["turn"]].ask("move", game=state["id"], ply=ply, move=move) is None
        for socket in sockets:
            state = socket.latest("game", lambda game, ply=ply: len(game["moves"]) == ply + 1)
    return state
