"""The gateway's own decisions, at moments that a real network can't be made to hit."""

from unittest.mock import Mock

import pytest

from mesh.actions import inbox
from mesh.gateway.receiving import Receiver
from mesh.gateway.sending import Sender
from mesh.models import Account, Incoming
from tests.mesh.letters import Pair

pytestmark = pytest.mark.django_db


def network_that_knows(pair):
    return Mock(**{"contact.return_value": pair.contact, "is_signed.return_value": True})


@pytest.mark.parametrize(("has_played", "way"), [(True, "node"), (False, "packet")])
def test_an_error_is_left_at_the_node_only_for_someone_who_has_played(has_played, way):
    pair = Pair().begin() if has_played else Pair()
    Account.objects.update(route=Account.Route.NODE)
    pair.say("challenge", {"not": "empty"}, s="00" * 8)
    network = network_that_knows(pair)
    Sender(network, Mock(), patience_s=60).step()
    sent = network.send.call_args.kwargs
    assert (sent["envelope"].command, sent["by"]) == ("error", way)


def test_a_message_that_waited_for_its_key_is_played_before_a_later_one(monkeypatch):
    pair = Pair()
    pair.arrive(pair.envelope("challenge"))
    inbox.hold(message=Incoming.objects.get())
    pair.arrive(pair.envelope("decline"))
    judged = []
    monkeypatch.setattr(inbox, "take_action", lambda envelope, **_: judged.append(envelope.command))
    receiver = Receiver(network_that_knows(pair), Mock(collecting_for=None))
    receiver.step()
    receiver.step()
    assert judged == ["challenge", "decline"]
