"""A member and a mesh player, joined by the inbox and the outbox with no network between."""

import itertools
import os

import msgpack

from games import actions as games
from games.models import Game
from mesh.actions import accounts, inbox, outbox
from mesh.actions.accounts import Contact
from mesh.models import Outgoing, Session
from tests.cases import read_cases
from tests.members import member
from tests.scripted import at

TRANSCRIPTS = read_cases("lrgp-transcripts")
_written = itertools.count(1)


def transcript(app, name):
    return next(each for each in TRANSCRIPTS if (each["app"], each["name"]) == (app, name))


def envelope_of(message):
    return msgpack.unpackb(bytes.fromhex(message["envelope_hex"]))


def site_move(app, payload):
    """A move of the wire, as the site's boards send it."""
    if app == "chess.1":
        return {"e1h1": "e1g1", "e8h8": "e8g8"}.get(payload["m"], payload["m"])
    return str(payload["i" if app == "ttt.1" else "c"] + 1)


def letter(recipient, sender, envelope, written_s=None):
    """A packed LXMF message around a packed envelope. Only the gateway checks signatures."""
    head = b"".join(map(msgpack.packb, (float(written_s or next(_written)), b"", b"text")))
    fields = b"\x82\xcc\xfb\xa7lrgp.v1\xcc\xfd" + envelope
    return bytes.fromhex(recipient + sender) + bytes(64) + b"\x94" + head + fields


def mesh_member(address=None, name=None):
    player = member(name)
    accounts.turn_on(player_id=player.pk, now=at(0))
    player.address = address or os.urandom(16).hex()
    accounts.give_key(player_id=player.pk, address=player.address, private_key="5e" * 64)
    return player


def judge_all(contact, when=0):
    for message in inbox.next_to_judge():
        inbox.judge(message=message, sender=contact, now=at(when))


class Pair:
    """One session. `say` is the peer's doing and `do` the member's."""

    def __init__(self, app="ttt.1", player=None, peer=None, name="Deniz"):
        self.app, self.member = app, player or mesh_member()
        self.contact = Contact(peer or os.urandom(16).hex(), "ab" * 64, name)
        self.key = os.urandom(8).hex()

    def envelope(self, command, payload=None, **changes):
        keys = {"a": self.app, "c": command, "s": self.key, "p": payload or {}, "n": os.urandom(8)}
        return keys | changes

    def arrive(self, envelope, when=0, **options):
        packed = envelope if isinstance(envelope, bytes) else msgpack.packb(envelope)
        message = letter(
            self.member.address, self.contact.address, packed, options.get("written_s")
        )
        return inbox.store(packed=message, from_node=options.get("from_node", False), now=at(when))

    def send(self, envelope, when=0):
        self.arrive(envelope, when)
        judge_all(self.contact, when)
        return self

    def say(self, command, payload=None, when=0, **changes):
        return self.send(self.envelope(command, payload, **changes), when)

    def challenge(self, when=0):
        game = games.challenge(
            player_id=self.member.pk,
            opponent_id=self.peer.pk,
            rules_key=self.app,
            time_control=None,
            now=at(when),
        )
        self.key = Session.objects.get(game=game).key
        return self

    def do(self, action, when=0, **arguments):
        action(game_id=self.game.pk, player_id=self.member.pk, now=at(when), **arguments)
        return self

    def move(self, move, when=0):
        return self.do(games.play_move, when, ply=len(self.game.moves), move=move)

    def begin(self):
        """The peer has challenged and moves first, and nothing waits in the outbox."""
        self.say("challenge").do(games.answer_challenge, accept=True, starter=0)
        self.deliver()
        return self

    def play_chess(self, moves):
        for move in moves.split():
            if self.game.turn == 0:
                self.say("move", {"m": move, "n": len(self.game.moves), "x": ""})
            else:
                self.move(move)
        self.deliver()
        return self

    def due(self):
        mine = (self.member.pk, self.contact.address)
        return [each for each in outbox.next_to_send() if (each.account_id, each.recipient) == mine]

    def deliver(self):
        """Empties the outbox as the gateway would. Returns the envelopes, each with its text."""
        sent = []
        while due := self.due():
            sent.append(msgpack.unpackb(due[0].envelope) | {"text": due[0].text})
            outbox.settle(message=due[0], status=Outgoing.Status.DELIVERED)
        return sent

    def told(self):
        """The commands that the peer now gets, or for an error its code."""
        return [each["p"].get("code", each["c"]) for each in self.deliver()]

    @property
    def peer(self):
        return accounts.player_at(address=self.contact.address, player_id=self.member.pk)

    @property
    def session(self):
        return Session.objects.filter(account=self.member.pk, key=self.key).first()

    @property
    def game(self):
        return self.session and Game.objects.get(pk=self.session.pk)
