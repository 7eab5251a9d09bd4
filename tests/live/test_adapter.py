"""What `live.adapter` assumes of its libraries. `test_transport.py` tries it over real sockets."""

import inspect
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest
from autobahn.websocket.protocol import WebSocketProtocol as Autobahn
from channels.consumer import AsyncConsumer
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from packaging.requirements import Requirement
from twisted.internet import tcp
from twisted.web import http

from live.adapter.consumer import LeanConsumer, session_user
from live.adapter.requests import BoundedRequest, Connections
from live.adapter.sockets import BoundedSocket
from tests.commands import ROOT
from tests.members import browser_of, member

OUR_OWN = {"send_text", "set_short_cut", "has_left", "take_at_once", "wait_for_reader", "write"}


@pytest.mark.parametrize("name", ["autobahn", "channels", "channels-redis", "daphne", "twisted"])
def test_range_admits_the_tested_version_and_has_an_end(name):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ranges = [each for each in map(Requirement, listed) if each.name == name]
    (here,) = [each for each in ranges if not each.marker or each.marker.evaluate()]
    assert version(name) in here.specifier
    for each in ranges:
        assert {bound.operator for bound in each.specifier} in ({">=", "<"}, {"=="})


@pytest.mark.parametrize("ours", [BoundedRequest, BoundedSocket, Connections, LeanConsumer])
def test_every_override_still_overrides_something(ours):
    methods = [name for name, value in vars(ours).items() if inspect.isfunction(value)]
    overrides = {name for name in methods if not name.startswith("_")} - OUR_OWN
    assert overrides
    assert [name for name in overrides if not hasattr(ours.__base__, name)] == []


def test_daphnes_server_has_the_hooks_and_the_attributes_that_ours_uses():
    # In a process of its own, since importing it installs a reactor.
    code = "import inspect, daphne.server as s; print(inspect.getsource(s))"
    source = subprocess.check_output([sys.executable, "-c", code], text=True)
    for assumed in (
        'addSystemEventTrigger("before", "shutdown", self.kill_all_applications)',
        "self.ready_callable()",
        "for socket_description in self.endpoints",
        "self.ws_factory =",
        "def create_application(self, protocol, scope)",
        '["application_instance"] =',
        "async def handle_reply(self, protocol, message)",
        "def protocol_disconnected(self, protocol)",
        "reactor.callLater(2, self.timeout_checker)",
        "def log_action(self, protocol, action, details)",
    ):
        assert assumed in source


@pytest.mark.parametrize(
    ("function", "assumed"),
    [
        # Settings are copied from the factory by name, only to be logged.
        (Autobahn._connectionMade, "for configAttr in self.CONFIG_ATTRS"),
        # With these three empty, no frame is half read.
        (Autobahn._connectionMade, "self.data = b"),
        (Autobahn._dataReceived, "self.data += data"),
        (Autobahn.processData, "self.current_frame is None"),
        (Autobahn.processData, "self.inside_message"),
        (Autobahn.processData, "self.onFrameBegin()"),
        (Autobahn.sendFrame, "self.sendData("),
        (WebSocketProtocol.onMessage, "self.application_queue.put_nowait("),
        (tcp.Connection.writeSomeData, "return main.CONNECTION_LOST"),
        (http.HTTPChannel.allHeadersReceived, "req.gotLength(self.length)"),
        (http.HTTPChannel.connectionMade, "self.setTimeout(self.timeOut)"),
        (http.Request.__init__, "parsePOSTFormSubmission"),
        (http.HTTPChannel.pauseProducing, "self._requestProducer.pauseProducing()"),
        (WebRequest.handle_reply, 'message.get("more_body"'),
        (AsyncConsumer.send, "await self.base_send(message)"),
        # The relay flushes the layer to get a new receiving task.
        (RedisSingleShardConnection.flush, "self._receive_task = None"),
        (RedisPubSubChannelLayer.__getattr__, '"flush"'),
    ],
)
def test_library_still_does(function, assumed):
    assert assumed in inspect.getsource(function)


@pytest.mark.django_db
def test_user_comes_from_the_session_unwrapped():
    player = member()
    found = session_user({"session": browser_of(player).session})
    assert (type(found), found.pk) == (type(player), player.pk)
