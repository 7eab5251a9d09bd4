"""A plain LXMF program that shares no code with the site: `lxmf_node.py FOLDER hub|peer`.

It takes orders as JSON lines, and reports what it receives in the same way.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

import LXMF
import msgpack
import RNS

folder, role = Path(sys.argv[1]), sys.argv[2]
# Without this file Reticulum would write its own, which reaches beyond loopback.
assert (folder / "config").is_file()
_reporting = threading.Lock()


def report(**facts):
    with _reporting:
        print(json.dumps(facts), flush=True)


def received(message):
    report(
        event="message",
        sender=message.source_hash.hex(),
        verified=message.signature_validated,
        method=message.method,
        stamped=message.stamp_valid,
        text=message.content_as_string(),
        protocol=message.fields[0xFB],
        envelope=msgpack.packb(message.fields[0xFD]).hex(),
    )


def wait_for(address):
    while not RNS.Transport.has_path(address):
        router.request_path(address)  # this one asks rarely: each request puts off the answer
        time.sleep(0.05)


def send(ref, to, envelope, method, claiming=None):
    wait_for(bytes.fromhex(to))
    identity = RNS.Identity.recall(bytes.fromhex(to))
    message = LXMF.LXMessage(
        RNS.Destination(identity, RNS.Destination.OUT, RNS.Destination.SINGLE, "lxmf", "delivery"),
        home,
        "[LRGP] A test",
        fields={0xFB: "lrgp.v1", 0xFD: msgpack.unpackb(bytes.fromhex(envelope))},
        desired_method=getattr(LXMF.LXMessage, method),
    )
    if claiming:
        message.pack()
        message.packed = message.packed[:16] + bytes.fromhex(claiming) + message.packed[32:]
    message.register_delivery_callback(lambda _: report(event="gone", ref=ref))
    router.handle_outbound(message)


def use_node(address):
    wait_for(bytes.fromhex(address))
    router.set_outbound_propagation_node(bytes.fromhex(address))


RNS.Reticulum(str(folder), logdest=lambda line: print(line, file=sys.stderr))
key = folder / "identity"
if not key.exists():
    RNS.Identity().to_file(str(key))
identity = RNS.Identity.from_file(str(key))
# Stamps, and the wait for the router's next round, would be most of a test's time.
LXMF.LXMRouter.PROCESSING_INTERVAL, LXMF.LXMRouter.PROPAGATION_COST_MIN = 0.5, 4
router = LXMF.LXMRouter(identity, str(folder), propagation_cost=4)
if role == "hub":
    router.enable_propagation()
    home = router.propagation_destination
else:
    home = router.register_delivery_identity(identity, display_name="Deniz")
    router.register_delivery_callback(received)


def announce(stamp_cost=None):
    home.stamp_cost = stamp_cost
    home.announce()


def collect():
    """Until it works, as a client would: on a busy machine a visit can come to nothing."""
    while router.propagation_transfer_state != router.PR_COMPLETE:
        router.cancel_propagation_node_requests()
        router.request_messages_from_propagation_node(identity)
        again_s = time.monotonic() + 5
        while router.propagation_transfer_state < router.PR_COMPLETE and time.monotonic() < again_s:
            time.sleep(0.05)


orders = {
    "announce": announce,
    "send": send,
    "use_node": use_node,
    "ask_for": lambda address: wait_for(bytes.fromhex(address)),
    "collect": collect,
}
report(event="ready", address=home.hash.hex())
# Not `sys.stdin`: a forked stamp worker would wait for ever for its lock.
for line in os.fdopen(os.dup(0)):
    order = json.loads(line)
    orders[order["do"]](**order["details"])
    report(event="done", ref=order["ref"])
os._exit(0)
