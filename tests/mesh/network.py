"""A Reticulum network of real processes, joined by loopback TCP and nothing else."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

import msgpack

from tests.commands import MANGALA
from tests.servers import eventually

# A test run announces faster than people do, and ingress control would hold some back.
CONFIG = """\
[reticulum]
  share_instance = No
  enable_transport = {transport}
[logging]
  loglevel = 2
[interfaces]
  [[Loopback]]
    enabled = yes
    ingress_control = No
{interface}
"""
CLIENT = "type = TCPClientInterface\ntarget_host = 127.0.0.1\ntarget_port = {port}"
SERVER = "type = TCPServerInterface\nlisten_ip = 127.0.0.1\nlisten_port = {port}"
OPPORTUNISTIC, DIRECT, PROPAGATED = 1, 2, 3


def write_config(folder, port, *, hub=False):
    folder.mkdir(exist_ok=True)
    interface = (SERVER if hub else CLIENT).format(port=port)
    (folder / "config").write_text(CONFIG.format(transport=hub, interface=interface))
    return folder


class Node:
    """Another client, or the hub."""

    def __init__(self, folder, role):
        self.folder, self.role, self._refs = folder, role, itertools.count()
        self.start()

    def start(self):
        program = Path(__file__).with_name("lxmf_node.py")
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", program, self.folder, self.role],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.events, self.unread = [], []
        threading.Thread(target=self._read, daemon=True).start()
        self.address = eventually(lambda: self.events, within_s=60)[0]["address"]

    def _read(self):
        with self.process.stdout as lines:
            for event in map(json.loads, lines):
                (self.unread if event["event"] == "message" else self.events).append(event)

    def order(self, do, **details):
        ref = next(self._refs)
        order = json.dumps({"do": do, "ref": ref, "details": details})
        print(order, file=self.process.stdin, flush=True)
        eventually(lambda: {"event": "done", "ref": ref} in self.events, within_s=60)

    def send(self, to, envelope, method="OPPORTUNISTIC", **details):
        """Returns once the recipient, or the node, has it."""
        ref, packed = next(self._refs), msgpack.packb({"n": os.urandom(8), "p": {}} | envelope)
        self.order("send", ref=ref, to=to, envelope=packed.hex(), method=method, **details)
        eventually(lambda: {"event": "gone", "ref": ref} in self.events, within_s=90)

    def receive(self):
        message = eventually(lambda: self.unread, within_s=90).pop(0)
        assert (message["verified"], message["protocol"]) == (True, "lrgp.v1")
        return message | msgpack.unpackb(bytes.fromhex(message["envelope"]))

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class Gateway:
    """The real `mangala mesh`."""

    def __init__(self, site, config, *options):
        self.site, self.log = site, config.parent / "gateway.log"
        self.command = [*MANGALA, "mesh", "--config", str(config), *options]
        self.log.touch()
        self.start()

    def start(self):
        earlier = len(self.log.read_text())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.site.environment, stdout=log, stderr=log
            )

        def running():
            assert self.process.poll() is None, self.log.read_text()
            return "is running" in self.log.read_text()[earlier:]

        eventually(running, within_s=120)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Mesh:
    """A hub, which is also the propagation node, with the site's gateway and any peers on it."""

    def __init__(self, site, folder):
        self.site, self.folder, self.gateway = site, folder, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.hub = Node(write_config(folder / "hub", self.port, hub=True), "hub")
        self.nodes = [self.hub]

    def start_gateway(self, *options):
        config = write_config(self.folder / "gateway", self.port)
        self.gateway = Gateway(self.site, config, "--node", self.hub.address, *options)

    def peer(self, announces=True):
        folder = write_config(self.folder / f"peer-{len(self.nodes)}", self.port)
        self.nodes.append(Node(folder, "peer"))
        if announces:
            self.nodes[-1].order("announce")
        return self.nodes[-1]

    def dismiss_peers(self):
        for peer in self.nodes[1:]:
            peer.kill()

    def close(self):
        for each in filter(None, [self.gateway, *reversed(self.nodes)]):
            each.kill()
        if self.gateway:
            assert "Traceback" not in self.gateway.log.read_text(), self.gateway.log.read_text()


def own_address(visitor):
    page = "/games/mesh/"
    return eventually(lambda: re.search('"own-address">(.{32})<', visitor.get(page)))[1]
